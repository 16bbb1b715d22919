import type { Gateway } from '../gateway.js';
import type { Upstream } from '../servers/upstream.js';
import type { Toolset } from '../tools/toolset.js';
import { codes, RpcError } from '../wire/errors.js';
import type { Marks } from './marks.js';
import { unrestrictedTools } from './unrestricted.js';

export type Kind = 'resources' | 'prompts';

/**
 * Rules speak of tools, and nothing says which resource or prompt does the same as which tool. So unless the policy's
 * `pass` says otherwise, a server's resources and prompts pass only as far as its tools would anyway.
 */
export class Access {
  readonly #gateway: Gateway;
  readonly #toolset: Toolset;
  readonly #marks: Marks;
  #unrestricted: ReadonlySet<string> | undefined;

  constructor(gateway: Gateway, toolset: Toolset, marks: Marks) {
    this.#gateway = gateway;
    this.#toolset = toolset;
    this.#marks = marks;
  }

  /** The servers that are up and whose resources or prompts a client may see. */
  open(upstreams: readonly Upstream[], kind: Kind): Upstream[] {
    return upstreams.filter((upstream) => {
      if (upstream.live?.capabilities[kind] === undefined) return false;
      const stated = upstream.server.pass[kind];
      if (stated !== undefined) return stated;
      const restricted = this.#restrictedTool(upstream);
      if (restricted !== undefined)
        this.refuse(upstream, kind, `they might give what the policy keeps from its tool "${restricted}"`);
      return restricted === undefined;
    });
  }

  /** Throws unless text of the client's choosing may go to the server: in a URI, a prompt's arguments or a completion. */
  async requireFreeText(upstream: Upstream, kind: Kind): Promise<void> {
    if (upstream.server.pass[kind] === true) return;
    const effects = (upstream.tools ?? []).map(({ name }) => this.#gateway.policy.tools[name]?.effect);
    if (effects.includes('send') || effects.includes('destructive')) {
      throw this.refuse(upstream, kind, 'it can send data out or run code, so only what it lists itself passes');
    }
    // A server with an unrestricted read can be given any text already.
    if (!effects.includes('read') && (await this.#marks.isPrivate())) {
      throw this.refuse(upstream, kind, 'the session has read private data, so only what it lists itself passes');
    }
  }

  /** Tells the operator why and what to do, and gives the error for the client. */
  refuse({ server }: Upstream, kind: Kind, why: string): RpcError {
    this.#gateway.report.warn(
      `The ${kind} of "${server.name}" are restricted: ${why}. To allow them, set "pass: { ${kind}: true }" for it.`,
    );
    return new RpcError(
      codes.refused,
      `The gateway's policy does not allow this use of the ${kind} of "${server.name}".`,
    );
  }

  /** Reading cannot stand in for a write, so rules on writes close nothing. */
  #restrictedTool(upstream: Upstream): string | undefined {
    const { policy } = this.#gateway;
    const unrestricted = (this.#unrestricted ??= unrestrictedTools(policy));
    const isFree = (name: string): boolean =>
      unrestricted.has(name) && this.#toolset.route(name)?.upstream === upstream;
    return upstream.tools?.find(({ name }) => policy.tools[name]?.effect !== 'write' && !isFree(name))?.name;
  }
}
