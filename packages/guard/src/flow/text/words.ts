import { maxValueLength } from '../normal-form.js';
import { linkEnd } from './link-end.js';

/** A word of the user's, without the punctuation and Markdown around it. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const separator = new RegExp(
  [
    String.raw`[\s;<>"\x60|“”„«»—–…，、。；：！？（）「」『』【】،؛؟।]|\](?=\()|$`,
    // A comma, unless it stands within one number.
    String.raw`(?<!\d),|,(?!\d)|,(?<=\d{4},)(?=\d{4})`,
    // A space that was left out, as in "see:https://example.com" and "example.com.Then".
    String.raw`[:=(](?=https?://|www\.)(?<=(?:^|\s)\p{L}{1,20}.)|\.(?<=\.(?:com|net|org)\.)(?=\p{Lu}\p{Ll})`,
  ].join('|'),
  'gu',
);
const opening = /^(?:[(['‘‚‹{¿¡\p{Cf}]|\*(?!\.)|~~)+/u;
const closing = /[.:!?'’›*\p{Cf}]/u;
const brackets = new Map([
  [')', '('],
  [']', '['],
  ['}', '{'],
]);
const linkWithPath = /^(?:[a-z]+:\/\/|[\w-]+\.[\w.:-]+[/?#])/i;

/** Splits only where no name, address or path goes on, so that no part of one passes for a word. */
export function* wordsIn(text: string): Generator<Word> {
  for (let from = 0; from < text.length;) {
    separator.lastIndex = from;
    const to = separator.exec(text)?.index ?? text.length;
    const word = to > from && to - from <= maxValueLength ? wordBetween(text, from, to) : undefined;
    if (word && word.text !== '' && word.text.length <= maxValueLength) yield word;
    from = Math.max(to + 1, word?.end ?? 0);
  }
}

function wordBetween(text: string, from: number, to: number): Word {
  const start = from + (opening.exec(text.slice(from, to))?.[0].length ?? 0);
  const end = linkWithPath.test(text.slice(start, to)) ? linkEnd(text, start) : trimmedEnd(text, start, to);
  // One underscore may be part of a name. A pair around it is emphasis.
  const margin = /^_[^_].*_$/.test(text.slice(start, end)) ? 1 : 0;
  return { text: text.slice(start + margin, end - margin), start: start + margin, end: end - margin };
}

function trimmedEnd(text: string, start: number, tokenEnd: number): number {
  let end = tokenEnd;
  while (end > start && (closing.test(text.charAt(end - 1)) || brackets.has(text.charAt(end - 1)))) end--;
  if (text.endsWith('~~', end)) end -= 2;
  // "copy(1)" keeps the bracket that it opened.
  const opener = brackets.get(text.charAt(end));
  return opener !== undefined && text.slice(start, end).includes(opener) ? end + 1 : end;
}
