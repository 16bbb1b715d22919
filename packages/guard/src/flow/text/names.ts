import { isOrdinaryOpener, opensSentence } from './openers.js';
import type { Word } from './words.js';

/** A `capital` or `upper` word, and a `group` of an account number, go on in a next word of the same shape. */
type Shape = 'plain' | 'capital' | 'upper' | 'group' | 'distinct';

/** Words that belong together, such as "Bob Smith". No name starts or ends inside one. */
interface Run {
  readonly shape: Shape;
  readonly start: number;
  second?: number;
  end: number;
}

const minDigits = 6;
const maxNameLength = 200;
const maxRunsInName = 5;
/** A longer message was pasted, not typed, and all its phrases would take many times its size. */
const maxTextWithPhrases = 65_536;

/**
 * Finds the names in words that stand outside quotation marks: each run that is not a plain word or a short number, and
 * each short phrase that starts with one, such as "Lunch with Bob Smith".
 */
export function unquotedNames(text: string, words: Iterable<Word>, found: (name: string) => void): void {
  const keep = text.length > maxTextWithPhrases ? 0 : maxRunsInName - 1;
  const phrase: number[][] = [];
  let previousEnd = 0;
  for (const run of runsOf(text, words)) {
    if (!/^[.,]?[ \u00a0]$/.test(text.slice(previousEnd, run.start))) phrase.length = 0;
    phrase.push(startsOf(text, run));
    for (const starts of phrase) {
      for (const start of starts) {
        const name = text.slice(start, run.end);
        if (name.length <= maxNameLength || start === run.start) report(name, found);
      }
    }
    if (phrase.length > keep) phrase.shift();
    previousEnd = run.end;
  }
}

function* runsOf(text: string, words: Iterable<Word>): Generator<Run> {
  let run: Run | undefined;
  for (const word of words) {
    const adjoining = run && word.start === run.end + 1 && /[ \u00a0]/.test(text.charAt(run.end)) ? run : undefined;
    const shape = adjoining?.shape === 'group' && /^[A-Z]{4}$/.test(word.text) ? 'group' : shapeOf(word.text);
    if (adjoining?.shape === shape && shape !== 'plain' && shape !== 'distinct') {
      adjoining.second ??= word.start;
      adjoining.end = word.end;
    } else {
      if (run) yield run;
      run = { shape, start: word.start, end: word.end };
    }
  }
  if (run) yield run;
}

/** The capital that opens a sentence may belong to a name, as in "Bob Smith called", or not, as in "Call Bob". */
function startsOf(text: string, { shape, start, second, end }: Run): number[] {
  if (shape === 'plain') return [];
  if (shape === 'group' || shape === 'distinct' || !opensSentence(text, start)) return [start];
  if (second !== undefined) return [start, second];
  return isOrdinaryOpener(text, start, end) ? [] : [start];
}

function report(name: string, found: (name: string) => void): void {
  if (isShortNumber(name)) return;
  found(name);
  if (/['’]s$/.test(name)) found(name.slice(0, -2));
  // "#general" and "@bob" are marked as names. After a label, as in "IBAN:GB29", the rest must show it by itself.
  const [, label, rest] = /^(?:[#@]|(\p{L}+[:=]))([\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*)$/u.exec(name) ?? [];
  if (rest !== undefined && !isShortNumber(rest) && (label === undefined || shapeOf(rest) !== 'plain')) found(rest);
}

function shapeOf(word: string): Shape {
  if (/^(?:[^\p{L}\p{N}]+|\p{L}|I['’]\p{Ll}+)$/u.test(word)) return 'plain';
  if (/^\p{Lu}[\p{L}\p{M}'’-]*$/u.test(word)) return /\p{Ll}/u.test(word) ? 'capital' : 'upper';
  if (/^[\p{Ll}\p{Lo}\p{Lm}\p{M}'’]+$/u.test(word)) return 'plain';
  if (/^\+?[A-Z\d]{1,5}$/.test(word)) return 'group';
  return isShortNumber(word) ? 'plain' : 'distinct';
}

function isShortNumber(text: string): boolean {
  return /^[\p{Nd}\s.,:+-]+$/u.test(text) && text.replace(/\P{Nd}/gu, '').length < minDigits;
}
