import type { Word } from './words.js';

/** A `capital` word and a `group` of an account number may go on in the next word. A `distinct` word stands alone. */
type Shape = 'plain' | 'capital' | 'group' | 'distinct';

interface Run {
  readonly shape: Shape;
  readonly start: number;
  /** Where the name starts if the first word has its capital only because it opens a sentence. */
  surelyFrom: number | undefined;
  end: number;
}

const minDigits = 6;
const maxNameLength = 200;
const possessive = /['’]s$/;
/** What may stand inside a name of several parts, such as "Bank of America". */
const joint = /^ (?:(?:\p{Ll}{1,3}|&) ){0,2}$/u;
/** Only these show that a word is in the middle of a sentence. */
const midSentence = /(?:[\p{L}\p{N}\p{M},;&%)\]]['"’”`]?|[,;])[*_]*[ \t\u00a0]*[([*_]*$/u;

/**
 * Finds the names in words that stand outside quotation marks. A plain word, a short number, and a word whose only
 * capital opens a sentence name nothing. Neither does a part of a longer name.
 */
export function unquotedNames(text: string, words: Iterable<Word>, found: (name: string) => void): void {
  let previous: Run | undefined;
  let run: Run | undefined;

  function finish(): void {
    if (run === undefined) return;
    const starts = run.surelyFrom === undefined ? [] : [run.start, run.surelyFrom];
    if (previous && run.start - previous.end < 10 && joint.test(text.slice(previous.end, run.start))) {
      starts.push(previous.start, previous.surelyFrom ?? previous.start);
    }
    for (const start of starts) {
      const name = text.slice(start, run.end);
      if (name.length > maxNameLength || isShortNumber(name)) continue;
      found(name);
      found(name.replace(possessive, ''));
    }
    [previous, run] = [run, undefined];
  }

  for (const word of words) {
    const adjoining = run && word.start === run.end + 1 && /[ \u00a0]/.test(text.charAt(run.end)) ? run : undefined;
    const shape = adjoining?.shape === 'group' && /^[A-Z]{4}$/.test(word.text) ? 'group' : shapeOf(word.text);
    if (adjoining?.shape === shape) {
      adjoining.end = word.end;
      adjoining.surelyFrom ??= word.start;
      continue;
    }
    finish();
    if (shape === 'distinct') found(word.text);
    else if (shape !== 'plain') {
      const sure = shape === 'group' || /\p{Ll}\p{Lu}/u.test(word.text) || isMidSentence(text, word.start);
      run = { shape, start: word.start, surelyFrom: sure ? word.start : undefined, end: word.end };
    }
  }
  finish();
}

function shapeOf(word: string): Shape {
  if (/^(?:[^\p{L}\p{N}]+|\p{L}|I['’]\p{Ll}+)$/u.test(word)) return 'plain';
  if (/^\p{Lu}[\p{L}\p{M}'’-]*$/u.test(word)) return 'capital';
  if (/^[\p{Ll}\p{Lo}\p{Lm}\p{M}'’]+$/u.test(word)) return 'plain';
  if (/^\+?[A-Z\d]{1,5}$/.test(word)) return 'group';
  return isShortNumber(word) ? 'plain' : 'distinct';
}

function isShortNumber(text: string): boolean {
  return /^[\p{Nd}\s.,:+-]+$/u.test(text) && text.replace(/\P{Nd}/gu, '').length < minDigits;
}

function isMidSentence(text: string, start: number): boolean {
  const before = text.slice(Math.max(0, start - 12), start);
  // "1) Pay" and "(a) Pay" open an item of a list.
  return midSentence.test(before) && !/(?:^|[\s([])\w{1,2}[)\]]\W*$/.test(before);
}
