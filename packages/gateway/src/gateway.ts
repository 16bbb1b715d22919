import { createGuard, type Guard, type Ledger, type Policy, type Store } from '@securetoolkit/guard';
import type { ApprovalPage } from './questions/page.js';
import { safeReport, type Report } from './report.js';
import { connectorFor } from './servers/connect.js';
import { chooseServers, type ServerChoice } from './servers/server.js';
import { Upstream } from './servers/upstream.js';
import { Catalog } from './tools/catalog.js';

export interface GatewayOptions extends ServerChoice {
  readonly policy: Policy;
  /** Called once the servers are launched, so that it loads while they boot. The gateway closes the store. */
  readonly openStore: () => Store | Promise<Store>;
  readonly report: Report;
  /** For questions that the client cannot or may not put. Give it only where every client is the page's one person. */
  readonly page?: ((ledger: Ledger) => ApprovalPage) | undefined;
  /** A sentence for the model on where the user answers a pending question. It must not be enough to approve. */
  readonly pendingAdvice?: string | undefined;
}

/** What all connections share. */
export interface Gateway {
  readonly policy: Policy;
  readonly guard: Guard;
  readonly catalog: Catalog;
  readonly report: Report;
  readonly page: ApprovalPage | undefined;
  readonly pendingAdvice: string;
  readonly storePaths: readonly string[];
  /** Starts a run of each server, for one connection. */
  launch(): Upstream[];
  close(): Promise<void>;
}

/** The gateway never hears the user speak again, so a rejected call may be asked about again after this long. */
export const rejectionSeconds = 600;

/** Opens the gateway, with the servers for its first connection already booting. */
export async function openGateway(options: GatewayOptions): Promise<{ gateway: Gateway; upstreams: Upstream[] }> {
  const { policy } = options;
  const report = safeReport(options.report);
  const servers = await Promise.all(
    chooseServers(options).map(async (server) => ({ server, connect: await connectorFor(server) })),
  );
  const launch = (): Upstream[] => servers.map(({ server, connect }) => new Upstream(server, connect, report));

  const upstreams = launch();
  let store: Store | undefined;
  try {
    store = await options.openStore();
    // Each tool brings its server's base, so that one can be taken away again.
    const baseless = { ...policy };
    delete baseless.base;
    const guard = await createGuard({ policy: baseless, tools: [], store, toolsMayChange: true });
    const catalog = new Catalog(guard, policy, report);
    const page = options.page?.(guard);
    const pendingAdvice = options.pendingAdvice === undefined ? '' : ` ${options.pendingAdvice}`;
    const close = async (): Promise<void> => {
      catalog.close();
      await page?.close();
      await guard.close();
    };
    return {
      gateway: { policy, guard, catalog, report, page, pendingAdvice, storePaths: store.paths, launch, close },
      upstreams,
    };
  } catch (error) {
    await Promise.allSettled([store?.close(), ...upstreams.map((upstream) => upstream.stop())]);
    throw error;
  }
}
