import { Evidence } from '../flow/evidence.js';
import type { EvidenceMark } from '../flow/origin.js';
import { day } from '../vault/clock.js';
import { again, untilSettled } from '../vault/contention.js';
import type { Vault } from '../vault/vault.js';

/** Forgetting evidence costs only a question. */
const evidenceKept = 30 * day;

/**
 * A session's evidence, as numbered entries that are only ever added, so that each call reads only what is new.
 * A copy that lags behind trusts less, never more.
 */
export class EvidenceLog {
  readonly evidence = new Evidence();
  readonly epoch: string | undefined;
  readonly #vault: Vault;
  readonly #prefix: string;
  #last = 0;
  #count = 0;

  constructor(vault: Vault, sessionKey: string, epoch: string | undefined) {
    this.epoch = epoch;
    this.#vault = vault;
    this.#prefix = `evidence/${sessionKey}/${epoch ?? 0}/`;
  }

  get count(): number {
    return this.#count;
  }

  refresh(): Promise<void> {
    return this.#vault.turns.take(this.#prefix, () => this.#readNew());
  }

  append(marks: readonly EvidenceMark[]): Promise<void> {
    const attempt = async (): Promise<typeof again | undefined> => {
      const unseen = marks.filter((mark) => !this.evidence.has(mark));
      if (unseen.length === 0) return undefined;
      const key = this.#keyOf(this.#last + 1);
      const put = [this.#vault.entry(key, unseen, this.#vault.clock.now() + evidenceKept)];
      if (await this.#vault.commit({ expect: [{ key, version: undefined }], put, durable: false })) {
        await this.#readNew();
        return again;
      }
      this.#add(key, unseen);
      return undefined;
    };
    return this.#vault.turns.take(this.#prefix, () => untilSettled(attempt));
  }

  async #readNew(): Promise<void> {
    for await (const { key, value } of this.#vault.list<EvidenceMark[]>(this.#prefix, this.#keyOf(this.#last)))
      this.#add(key, value);
  }

  #add(key: string, marks: readonly EvidenceMark[]): void {
    for (const mark of marks) this.evidence.add(mark);
    this.#last = Number(key.slice(this.#prefix.length));
    this.#count += marks.length;
  }

  #keyOf(number: number): string {
    return this.#prefix + String(number).padStart(10, '0');
  }
}
