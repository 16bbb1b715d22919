import { unwatchFile, watchFile } from 'node:fs';
import { describeProblem, messageOf, type Guard, type Policy, type Tool } from '@securetoolkit/guard';
import { lockFileFor, readLock, samePin, writePins, type Pin, type Pins } from '../pins/lock.js';
import type { Report } from '../report.js';
import type { ToolDefinition } from '../servers/listing.js';
import type { Server } from '../servers/server.js';
import { problemIn } from './schemas.js';

export interface Offer {
  readonly server: Server;
  readonly tools: readonly ToolDefinition[];
}

/** What became of the tools that the policy lists. */
export interface Admission {
  readonly usable: ReadonlySet<ToolDefinition>;
  /** Why each of the others is withheld: the end of a sentence that begins with the tool. */
  readonly withheld: ReadonlyMap<string, string>;
}

interface Known extends Pin {
  readonly tool: Tool;
}

const maxWarnings = 10;
const held = 'has changed since it was pinned, and is held. The user can review the change with "securetoolkit pin".';

/** The tools that the guard knows, for all connections. Pins give each name one definition, so they can share it. */
export class Catalog {
  /** Called when the lock file changes. */
  readonly listeners = new Set<() => void>();
  readonly #guard: Guard;
  readonly #policy: Policy;
  readonly #report: Report;
  readonly #file: string;
  readonly #baseless = new Set<string>();
  #pins: Pins;
  #known: ReadonlyMap<string, Known> = new Map();

  constructor(guard: Guard, policy: Policy, report: Report) {
    this.#guard = guard;
    this.#policy = policy;
    this.#report = report;
    this.#file = lockFileFor(policy);
    this.#pins = readLock(this.#file);
    watchFile(this.#file, { persistent: false, interval: 500 }, this.#lockChanged);
  }

  /** Pins what is new and holds what has changed. If the policy does not fit, it throws a `PolicyError` and changes nothing. */
  admit(offers: readonly Offer[]): Admission {
    const listed = offers.flatMap(({ server, tools }) =>
      tools.filter(({ name }) => Object.hasOwn(this.#policy.tools, name)).map((definition) => ({ server, definition })),
    );
    // Another gateway may have pinned it a moment ago.
    if (listed.some(({ definition }) => !this.#pins.has(definition.name))) this.#reread();

    const known = new Map(this.#known);
    const fresh = new Map<string, Pin>();
    const withheld = new Map<string, string>();
    const matching: ToolDefinition[] = [];
    for (const { server, definition } of listed) {
      const { name, description, inputSchema } = definition;
      const pin = { server: server.name, definition };
      const pinned = this.#pins.get(name) ?? fresh.get(name);
      const current = known.get(name);
      const problem = pinned !== undefined && !samePin(pinned, pin) ? held : brokenSchema(definition);
      if (problem !== undefined) {
        withheld.set(name, problem);
        if (current?.server === server.name) known.delete(name);
        continue;
      }
      if (pinned === undefined) fresh.set(name, pin);
      matching.push(definition);
      const base = this.#baseless.has(server.name) ? undefined : server.base;
      if (current === undefined || !samePin(current, pin))
        known.set(name, { ...pin, tool: { name, description, inputSchema, base } });
    }

    this.#setKnown(known);
    this.#pin(fresh);
    const accepted = new Set(this.#guard.tools.map(({ name }) => name));
    return { usable: new Set(matching.filter(({ name }) => accepted.has(name))), withheld };
  }

  /** Warns of listed tools that cannot be used. */
  explain(withheld: Admission['withheld']): void {
    const warnings = [
      ...[...withheld].map(([name, problem]) => `The tool "${name}" ${problem}`),
      ...this.#guard.warnings
        .filter(({ path }) => path[0] !== 'tools' || !withheld.has(String(path[1])))
        .map(describeProblem),
    ];
    for (const warning of warnings.slice(0, maxWarnings)) this.#report.warn(warning);
    if (warnings.length > maxWarnings) this.#report.warn(`And ${warnings.length - maxWarnings} more like these.`);
  }

  /** From now on, a relative path for this server is in doubt. */
  forgetBase({ name }: Server): void {
    this.#baseless.add(name);
    const forget = (entry: Known): Known =>
      entry.server === name && entry.tool.base !== undefined
        ? { ...entry, tool: { ...entry.tool, base: undefined } }
        : entry;
    this.#setKnown(new Map([...this.#known].map(([tool, entry]) => [tool, forget(entry)])));
  }

  close(): void {
    unwatchFile(this.#file, this.#lockChanged);
  }

  #setKnown(known: ReadonlyMap<string, Known>): void {
    if (known.size === this.#known.size && [...known].every(([name, entry]) => this.#known.get(name) === entry)) return;
    this.#guard.setTools(Array.from(known.values(), ({ tool }) => tool));
    this.#known = known;
  }

  #pin(fresh: Pins): void {
    if (fresh.size === 0) return;
    this.#pins = new Map([...this.#pins, ...fresh]);
    try {
      writePins(this.#file, fresh);
    } catch (error) {
      this.#report.warn(
        `New tools are pinned only until the gateway stops, since the lock file cannot be written: ${messageOf(error)}`,
      );
    }
  }

  /** A pin that vanishes from the file still holds here, so deleting the file accepts nothing until a restart. */
  #reread(): void {
    try {
      this.#pins = new Map([...this.#pins, ...readLock(this.#file)]);
    } catch (error) {
      this.#report.warn(messageOf(error));
    }
  }

  readonly #lockChanged = (): void => {
    this.#reread();
    for (const listener of this.listeners) listener();
  };
}

function brokenSchema({ inputSchema }: ToolDefinition): string | undefined {
  const problem = problemIn(inputSchema);
  return problem === undefined ? undefined : `is disabled, since its schema is broken: ${problem}.`;
}
