import type { CompiledTool } from '../policy/compiled.js';
import type { Entry, Expectation } from '../store/store.js';
import { day, hour, minute } from '../vault/clock.js';
import { again, untilSettled } from '../vault/contention.js';
import type { Absent, Found, Vault } from '../vault/vault.js';
import type { Identity } from './identity.js';
import type { SessionMarks } from './session.js';

/** Sources past this many fold into one, so that a long session stays within the protocol's limits. */
const maxSources = 32;
const overflow = '(other sources)';
/** Forgetting a mark lifts a restriction, so marks long outlive any conversation that could go on. */
export const marksKept = 400 * day;
const privateInherited = 12 * hour;

/** What the model has read. It only ever restricts. */
export interface Influence {
  readonly sources: readonly string[];
  readonly private: boolean;
  /** It may have read more than we were told of. Opening the session again with a better promise does not undo that. */
  readonly partial: boolean;
}

/** A session's marks as they are stored. */
export interface Sheet extends Influence {
  readonly id: string;
  readonly conversation: string;
  /** An inherited `private` is not passed on again, or it would never lapse. */
  readonly passesPrivate: boolean;
  /** Changes at a reset, which leaves all earlier evidence behind. */
  readonly epoch?: string;
  readonly updatedAt: number;
}

export interface MarksUpdate {
  readonly from: Expectation;
  readonly to: Found<Sheet>;
  readonly put: readonly Entry[];
}

export function marksPrefix(owner: string): string {
  return `marks/${owner}/`;
}

export function inheritanceKey(conversation: string): string {
  return `private/${conversation}`;
}

export function summaryOf({ id, sources, private: isPrivate, updatedAt }: Sheet, evidence: number): SessionMarks {
  return { id, influences: sources, private: isPrivate, evidence, updatedAt };
}

/** This process's copy of a session's marks. A call is consumed only on the expectation that the copy is current. */
export class Marks {
  readonly #vault: Vault;
  readonly #identity: Identity;
  readonly #blank: Sheet;
  #stored: Found<Sheet> | Absent;

  constructor(vault: Vault, identity: Identity) {
    const { id, conversation, author, key } = identity;
    this.#vault = vault;
    this.#identity = identity;
    this.#blank = { id, conversation, sources: [], private: false, partial: false, passesPrivate: false, updatedAt: 0 };
    this.#stored = { key: marksPrefix(author.owner) + key, version: undefined, value: undefined };
  }

  get sheet(): Sheet {
    return this.#stored.value ?? this.#blank;
  }

  get expectation(): Expectation {
    return this.#stored;
  }

  async refresh(): Promise<void> {
    const stored = await this.#vault.read<Sheet>(this.#stored.key);
    if (stored.version !== this.#stored.version) this.#stored = stored;
  }

  /** What must be stored before the model reads from `source`, if anything. Marks in use are renewed now and then. */
  #plan(source: string | undefined, isPrivate: boolean, now: number): MarksUpdate | undefined {
    const { sheet } = this;
    const isNew = source !== undefined && sheet.sources.length <= maxSources && !sheet.sources.includes(source);
    const passesPrivate = sheet.passesPrivate || (isPrivate && this.#identity.hasLineage);
    const partial = sheet.partial || !this.#identity.complete;
    const isDue = now - sheet.updatedAt > (passesPrivate ? 10 * minute : day);
    const isSame = (sheet.private || !isPrivate) && passesPrivate === sheet.passesPrivate && partial === sheet.partial;
    if (isSame && !isNew && !isDue) return undefined;

    const sources = isNew ? sheet.sources.concat(sheet.sources.length < maxSources ? source : overflow) : sheet.sources;
    return this.#updateTo({ ...sheet, sources, private: sheet.private || isPrivate, partial, passesPrivate }, now);
  }

  planFor(tool: CompiledTool, now: number): MarksUpdate | undefined {
    return this.#plan(tool.trustedResult ? undefined : tool.name, tool.private, now);
  }

  adopt({ from, to }: MarksUpdate): void {
    if (this.#stored === from) this.#stored = to;
  }

  note(source: string | undefined, isPrivate: boolean): Promise<void> {
    return this.#write((now) => this.#plan(source, isPrivate, now));
  }

  noteResultOf(tool: CompiledTool): Promise<void> {
    return this.#write((now) => this.planFor(tool, now));
  }

  /** Evidence is listed and reset through the sheet, so a session has one before it can have any. */
  async ensureStored(): Promise<void> {
    if (!this.#stored.value) await this.note(undefined, false);
  }

  async inherit(): Promise<void> {
    const { value: until = 0 } = await this.#vault.read<number>(inheritanceKey(this.#identity.conversation));
    await this.#write((now) =>
      now < until && !this.sheet.private ? this.#updateTo({ ...this.sheet, private: true }, now) : undefined,
    );
  }

  passOn(): Promise<void> {
    return this.#write((now) => (this.sheet.passesPrivate ? this.#updateTo(this.sheet, now) : undefined));
  }

  #write(plan: (now: number) => MarksUpdate | undefined): Promise<void> {
    return untilSettled(async () => {
      await this.refresh();
      const update = plan(this.#vault.clock.now());
      if (!update) return undefined;
      if (await this.#vault.commit({ expect: [update.from], put: update.put })) return again;
      this.adopt(update);
      return undefined;
    });
  }

  #updateTo(changed: Sheet, now: number): MarksUpdate {
    const sheet = { ...changed, updatedAt: now };
    const entry = this.#vault.entry(this.#stored.key, sheet, now + marksKept);
    const until = now + privateInherited;
    const put = sheet.passesPrivate
      ? [entry, this.#vault.entry(inheritanceKey(sheet.conversation), until, until)]
      : [entry];
    return { from: this.#stored, to: { key: entry.key, version: entry.version, value: sheet }, put };
  }
}
