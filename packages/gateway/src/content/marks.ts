import type { Session } from '@securetoolkit/guard';
import type { Gateway } from '../gateway.js';
import type { Upstream } from '../servers/upstream.js';

/** Keeps the session's marks true for what reaches the model other than through a tool. */
export class Marks {
  readonly #gateway: Gateway;
  readonly #session: Session;

  constructor(gateway: Gateway, session: Session) {
    this.#gateway = gateway;
    this.#session = session;
  }

  /** Call it before the content reaches the client. `holdsData` where it may be what the server's private tools read. */
  read({ server, tools = [] }: Upstream, kind: string, holdsData = false): Promise<void> {
    const stated = this.#gateway.policy.tools;
    const isPrivate = holdsData && tools.some(({ name }) => stated[name]?.private === true);
    return this.#session.modelRead(`${server.name} ${kind}`, { private: isPrivate });
  }

  async isPrivate(): Promise<boolean> {
    return (await this.#session.marks()).private;
  }
}
