import type { EvidenceMark, Origin } from './origin.js';
import { namedValues, type NamedKind } from './text/named-values.js';

/** What speaks for targets in one session. A look-up costs the same however much it holds. */
export class Evidence {
  #said: Set<string> | undefined;
  /** Messages are read at the first look-up, so a session that only reads never pays for them. */
  #unread: string[] | undefined;
  #named: Record<NamedKind, Set<string>> | undefined;
  #marked: Map<string, Map<string, Origin>> | undefined;

  add(mark: EvidenceMark): void {
    if (this.has(mark)) return;
    if (mark.from === 'user') {
      (this.#said ??= new Set()).add(mark.text);
      (this.#unread ??= []).push(mark.text);
      return;
    }
    this.#marked ??= new Map();
    const values = this.#marked.getOrInsertComputed(mark.kind, () => new Map());
    values.set(mark.value, mark.from === 'tool' ? { from: 'tool', tool: mark.tool } : { from: 'choice' });
  }

  /** Whether the mark would add nothing. */
  has(mark: EvidenceMark): boolean {
    if (mark.from === 'user') return this.#said?.has(mark.text) ?? false;
    return this.markedBy(mark.kind, mark.value) !== undefined;
  }

  /** The tool that vouched for a value in normal form, or the person's choice of it. */
  markedBy(kind: string, value: string): Origin | undefined {
    return this.#marked?.get(kind)?.get(value);
  }

  /** Whether a value in normal form stands whole in the user's own words. */
  userNamed(kind: string, value: string): boolean {
    if (this.#unread) {
      const named = (this.#named ??= { email: new Set(), url: new Set(), name: new Set() });
      for (const text of this.#unread) namedValues(text, (foundKind, found) => named[foundKind].add(found));
      this.#unread = undefined;
    }
    return this.#named?.[kind === 'email' || kind === 'url' ? kind : 'name'].has(value) ?? false;
  }
}
