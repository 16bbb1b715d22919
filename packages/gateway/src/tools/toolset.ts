import { InputError, messageOf } from '@securetoolkit/guard';
import type { Report } from '../report.js';
import { toolsForGuard, type ToolDefinition } from '../servers/listing.js';
import type { Upstream } from '../servers/upstream.js';
import { atMost } from '../waiting.js';
import type { Fields } from '../wire/verbatim.js';
import type { Admission, Catalog, Offer } from './catalog.js';
import { shownTool } from './shown.js';

export interface Route {
  readonly upstream: Upstream;
  readonly definition: ToolDefinition;
}

/** How long a list waits for a server that is slow to say whether its tools have changed. */
const relistMilliseconds = 1000;

/** The tools that one connection's servers offer, and that the policy and the pins let it see. */
export class Toolset {
  readonly #upstreams: readonly Upstream[];
  readonly #catalog: Catalog;
  readonly #report: Report;
  readonly #changed: () => void;
  #routes: ReadonlyMap<string, Route> | undefined;
  #withheld: Admission['withheld'] = new Map();
  /** What the client was last given, as text. */
  #shown: string | undefined;

  constructor(upstreams: readonly Upstream[], catalog: Catalog, report: Report, changed: () => void) {
    this.#upstreams = upstreams;
    this.#catalog = catalog;
    this.#report = report;
    this.#changed = changed;
  }

  /** Throws an `InputError` if two tools share a name, or if the policy does not fit the tools. */
  load(): void {
    const offers = this.#offers();
    toolsForGuard(offers.map(({ server, tools }) => ({ server: server.name, base: server.base, tools })));
    this.#take([this.#catalog.admit(offers)]);
    this.#catalog.listeners.add(this.update);
  }

  /** Once the gateway runs, a server whose tools no longer fit loses them, and the others go on. */
  readonly update = (): void => {
    if (this.#routes === undefined) return;
    const admissions = this.#offers().flatMap((offer) => {
      try {
        return [this.#catalog.admit([offer])];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.#report.warn(
          `The tools of "${offer.server.name}" are withheld, since the policy does not fit them: ${messageOf(error)}`,
        );
        return [];
      }
    });
    this.#take(admissions);
    if (this.#shown !== undefined && this.#shown !== this.#text()) {
      this.#shown = this.#text();
      this.#changed();
    }
  };

  route(name: string): Route | undefined {
    return this.#routes?.get(name);
  }

  /** The end of a sentence that begins with the tool. */
  whyWithheld(name: string): string | undefined {
    return this.#withheld.get(name);
  }

  /** Not every server announces changes, so each list but the first asks again. */
  async list(modern: boolean): Promise<Fields> {
    const first = this.#shown === undefined;
    this.#shown = undefined;
    const current = this.#upstreams
      .filter(({ live }) => live)
      .map((upstream) => (first ? upstream.ready() : upstream.relist()));
    await atMost(relistMilliseconds, Promise.allSettled(current));
    this.#shown = this.#text();
    return { tools: this.#definitions().map((definition) => shownTool(definition, modern)) };
  }

  close(): void {
    this.#catalog.listeners.delete(this.update);
  }

  #offers(): Offer[] {
    return this.#upstreams.map(({ server, tools = [] }) => ({ server, tools }));
  }

  #take(admissions: readonly Admission[]): void {
    const usable = new Set(admissions.flatMap((admission) => [...admission.usable]));
    this.#routes = new Map(
      this.#upstreams.flatMap((upstream) =>
        (upstream.tools ?? [])
          .filter((definition) => usable.has(definition))
          .map((definition) => [definition.name, { upstream, definition }] as const),
      ),
    );
    this.#withheld = new Map(admissions.flatMap(({ withheld }) => [...withheld]));
    if (this.#upstreams.some(({ tools }) => tools !== undefined)) this.#catalog.explain(this.#withheld);
  }

  #definitions(): ToolDefinition[] {
    return Array.from(this.#routes?.values() ?? [], ({ definition }) => definition);
  }

  #text(): string {
    return JSON.stringify(this.#definitions());
  }
}
