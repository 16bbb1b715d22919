import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';
import { codes, invalidParams, RpcError } from '../wire/errors.js';
import { Reach } from './reach.js';
import { openReads, type OpenReads } from './reads.js';
import { filledParts, isFileUri, isWebAddress, looksLikePath, namesAny, pathOf, staysOnServer } from './uris.js';

export type Kind = 'resources' | 'prompts';

/** A use of something other than a tool that the policy does not allow. It goes in the audit log under its `reason`. */
export class Denial extends RpcError {
  readonly reason: string;

  constructor(reason: string, message: string, code: number = codes.refused, data?: unknown) {
    super(code, message, data);
    this.reason = reason;
  }
}

const maxFilledLength = 8192;
const explanations = {
  file: 'no rule lets a tool read the file that was asked for',
  address: 'the request chooses a host or a page',
  private: 'the session has read private data, so only what the server lists itself passes',
};

/** Rules speak of tools. Unless the policy's `pass` decides, this keeps resources and prompts from going round them. */
export class Access {
  readonly #scope: Scope;
  #reads: OpenReads | undefined;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** The servers that are up and whose resources or prompts a client may see. */
  open(kind: Kind): Upstream[] {
    return this.#scope.upstreams.filter((upstream) => {
      if (upstream.live?.capabilities[kind] === undefined) return false;
      const stated = upstream.server.pass[kind];
      if (stated !== undefined) return stated;
      const tool = this.#reach(upstream).restrictedRead;
      if (tool !== undefined)
        this.#warn(upstream, kind, `they might give what the policy keeps from its tool "${tool}"`);
      return tool === undefined;
    });
  }

  /** A prompt with a tool's name is taken to do as the tool does, like the fetch server's `fetch`. */
  showsPrompt(upstream: Upstream, name: string): boolean {
    if (upstream.server.pass.prompts === true || !this.#reach(upstream).guarded.includes(name)) return true;
    this.#warn(upstream, 'prompts', `"${name}" has the name of a tool that is not free to use`);
    return false;
  }

  /** For a URI that the server itself gave. */
  async showsResource(upstream: Upstream, uri: string): Promise<boolean> {
    if (upstream.server.pass.resources === true || !isFileUri(uri)) return true;
    const reach = this.#reach(upstream);
    return !reach.hasPathRules || this.#mayRead(reach, uri);
  }

  async requireListed(upstream: Upstream, uri: string): Promise<void> {
    if (!(await this.showsResource(upstream, uri))) throw this.#deny(upstream, 'resources', 'file');
  }

  /** For a URI that the client made from a template, which gave it the `fixed` start. */
  async requireFilled(upstream: Upstream, fixed: string, uri: string): Promise<void> {
    if (upstream.server.pass.resources === true) return;
    const reach = this.#reach(upstream);
    if (isFileUri(uri)) {
      if (!(await this.#mayRead(reach, uri))) throw this.#deny(upstream, 'resources', 'file');
      return this.requireTexts(upstream, 'resources', [uri]);
    }
    if (!staysOnServer(fixed, uri)) throw this.#deny(upstream, 'resources', 'address');
    if (uri.length > maxFilledLength)
      throw invalidParams(`A URI that no server gave may hold at most ${maxFilledLength} characters.`);
    const parts = filledParts(fixed, uri);
    // Only the server knows which folder such a path starts from, so the rules cannot judge it.
    if (reach.hasPathRules && parts.some((part) => looksLikePath(part, upstream.server)))
      throw this.#deny(upstream, 'resources', 'file');
    return this.requireTexts(upstream, 'resources', parts);
  }

  /** For text of the client's choosing: in a URI, a prompt's arguments or a completion. */
  async requireTexts(upstream: Upstream, kind: Kind, texts: readonly string[]): Promise<void> {
    texts.forEach((text) => this.requireOutsideStore(text));
    if (texts.length === 0 || upstream.server.pass[kind] === true) return;
    const reach = this.#reach(upstream);
    if (reach.guarded.length > 0 && texts.some(isWebAddress)) throw this.#deny(upstream, kind, 'address');
    for (const text of reach.hasPathRules ? texts : []) {
      if (looksLikePath(text, upstream.server) && !(await this.#mayRead(reach, text)))
        throw this.#deny(upstream, kind, 'file');
    }
    if (!reach.takesPrivateText && (await this.#scope.session.marks()).private)
      throw this.#deny(upstream, kind, 'private');
  }

  requireOutsideStore(text: string): void {
    if (namesAny(text, this.#scope.storePaths))
      throw new Denial('own-store', "The request names the gateway's own store.");
  }

  async #mayRead(reach: Reach, written: string): Promise<boolean> {
    const path = pathOf(written);
    return path !== undefined && (await reach.includes(path, this.#scope.session));
  }

  #reach(upstream: Upstream): Reach {
    const { policy, toolset } = this.#scope;
    return new Reach(upstream, policy, (this.#reads ??= openReads(policy)), toolset);
  }

  #deny(upstream: Upstream, kind: Kind, reason: keyof typeof explanations): Denial {
    this.#warn(upstream, kind, explanations[reason]);
    const use = `this use of the ${kind} of "${upstream.server.name}"`;
    return new Denial(reason, `The gateway's policy does not allow ${use}: ${explanations[reason]}.`);
  }

  #warn({ server }: Upstream, kind: Kind, why: string): void {
    this.#scope.report.warn(
      `The ${kind} of "${server.name}" are restricted: ${why}. To allow them, set "pass: { ${kind}: true }" in the policy.`,
    );
  }
}
