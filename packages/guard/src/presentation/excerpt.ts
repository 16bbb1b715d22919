import type { Json } from '@securetoolkit/requests';
import { visible } from './visible.js';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Spaces are counted where they would go unnoticed, or could push what follows out of view. */
function shown(text: string, spaces: RegExp): string {
  return visible(text).replace(spaces, (run) => `⟨${counted(run.length, 'space')}⟩`);
}

const spacesInName = /^ {1,9999}| {2,9999}| $/g;
const spacesInContent = / {17,9999}/g;

/** Moves a cut off the middle of a surrogate pair. */
function boundary(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

function omission(length: number): string {
  return `⟨${counted(length, 'more character')}⟩`;
}

/** Indenting a large value would multiply its size by its depth. */
function laidOut(value: Json): string {
  if (typeof value === 'string') return value;
  const compact = JSON.stringify(value);
  return compact.length > 60 && compact.length < 20_000 ? JSON.stringify(value, null, 2) : compact;
}

/** Cuts values before it escapes them, so that a huge one costs little, and remembers whether it had to. */
export class Excerpts {
  readonly #full: boolean;
  shortened = false;

  constructor(full: boolean) {
    this.#full = full;
  }

  fits(value: Json, most: number): boolean {
    return this.#full || (typeof value === 'string' ? value : JSON.stringify(value)).length <= most;
  }

  first<Item>(items: readonly Item[], most: number): readonly Item[] {
    if (this.#full || items.length <= most) return items;
    this.shortened = true;
    return items.slice(0, most);
  }

  /** Keeps both ends, since the end of an address or a path matters as much as its start. */
  line(value: Json, most: number): string {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    if (text === '') return '⟨empty⟩';
    if (this.fits(text, most)) return shown(text, spacesInName);
    this.shortened = true;
    const head = text.slice(0, boundary(text, Math.floor(most / 2)));
    const tail = text.slice(boundary(text, text.length - Math.floor(most / 4)));
    return shown(head, spacesInName) + omission(text.length - head.length - tail.length) + shown(tail, spacesInName);
  }

  lines(value: Json, most: { readonly characters: number; readonly lines: number }): string[] {
    const text = laidOut(value);
    if (text.length < 100 && text.trim() === '') return [this.line(text, 100)];
    const head = this.#full ? text : text.slice(0, boundary(text, most.characters));
    const kept = this.first(head.split('\n'), most.lines);
    const rest = text.length - kept.reduce((length, line) => length + line.length + 1, -1);
    const lines = kept.map((line) => shown(line, spacesInContent));
    if (rest === 0) return lines;
    this.shortened = true;
    return [...lines, omission(rest)];
  }
}
