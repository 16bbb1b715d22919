import type { Policy, Session } from '@securetoolkit/guard';
import type { ToolDefinition } from '../servers/listing.js';
import type { Upstream } from '../servers/upstream.js';
import type { Toolset } from '../tools/toolset.js';
import { fieldsOf } from '../wire/verbatim.js';
import type { OpenReads } from './reads.js';

/** How far the policy lets one server's tools reach, as they are now. Its resources and prompts may go no further. */
export class Reach {
  readonly #tools: readonly ToolDefinition[];
  readonly #stated: Policy['tools'];
  readonly #open: OpenReads;
  readonly #usableReads: readonly ToolDefinition[];

  constructor(upstream: Upstream, { tools }: Policy, open: OpenReads, toolset: Toolset) {
    this.#tools = upstream.tools ?? [];
    this.#stated = tools;
    this.#open = open;
    this.#usableReads = this.#tools.filter(({ name }) => open.has(name) && toolset.route(name)?.upstream === upstream);
  }

  /** A read can be given any text already. But a server that can send might pass it on, unless it keeps private data itself. */
  get takesPrivateText(): boolean {
    const stated = this.#tools.map(({ name }) => this.#stated[name]);
    const outward = stated.some((tool) => tool?.effect === 'send') && !stated.some((tool) => tool?.private === true);
    return this.#usableReads.length > 0 && !outward;
  }

  /** A tool that is kept from reading what any of the server's resources or prompts might hold. */
  get restrictedRead(): string | undefined {
    const readable = this.#usableReads.length > 0;
    return this.#tools.find(({ name }) => {
      const effect = this.#stated[name]?.effect;
      return effect === 'read' ? !readable || !this.#open.has(name) : effect === undefined && !readable;
    })?.name;
  }

  get hasPathRules(): boolean {
    return this.#tools.some(({ name }) => (this.#open.get(name)?.length ?? 0) > 0);
  }

  /** The tools that can do more than a free read does. Reading cannot stand in for a write, so writes do not count. */
  get guarded(): string[] {
    return this.#tools
      .map(({ name }) => name)
      .filter((name) => this.#stated[name]?.effect !== 'write' && this.#open.get(name)?.length !== 0);
  }

  /** Whether the rules let the server's tools read this path without asking. Only a tool that needs no more than a path can tell. */
  async includes(path: string, session: Session): Promise<boolean> {
    const calls = this.#usableReads.flatMap(({ name: tool, inputSchema }) => {
      const [field, another] = this.#open.get(tool) ?? [];
      const { properties, required = [] } = fieldsOf(inputSchema);
      if (field === undefined || another !== undefined || [required].flat().some((name) => name !== field)) return [];
      const { type } = fieldsOf(fieldsOf(properties)[field]);
      return [{ tool, args: { [field]: type === 'array' ? [path] : path } }];
    });
    const verdicts = await Promise.all(calls.map((call) => session.explain(call)));
    return verdicts.length > 0 && verdicts.every(({ outcome }) => outcome === 'allow');
  }
}
