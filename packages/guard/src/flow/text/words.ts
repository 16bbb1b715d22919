import { linkEnd } from './link-end.js';

/** A word of the user's, without the punctuation and Markdown around it. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const token = /(?:[^\s,;<>"`|“”„«»—–…，、。；：！？（）「」『』【】،؛؟।\]]|(?<=\d),(?=\d)|\](?!\())+/g;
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
  const tokens = new RegExp(token);
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    let start = match.index + (opening.exec(match[0])?.[0].length ?? 0);
    let end = tokens.lastIndex;
    if (linkWithPath.test(text.slice(start, Math.min(end, start + 300)))) {
      end = linkEnd(text, start);
      tokens.lastIndex = Math.max(end, tokens.lastIndex);
    } else {
      end = trimmedEnd(text, start, end);
      // One underscore may be part of a name. A pair around it is emphasis.
      while (end - start > 2 && text[start] === '_' && text[end - 1] === '_' && text[start + 1] !== '_') {
        start++;
        end--;
      }
    }
    if (end > start) yield { text: text.slice(start, end), start, end };
  }
}

function trimmedEnd(text: string, start: number, tokenEnd: number): number {
  let end = tokenEnd;
  while (end > start && (closing.test(text.charAt(end - 1)) || brackets.has(text.charAt(end - 1)))) end--;
  if (text.endsWith('~~', end)) end -= 2;
  // "copy(1)" keeps the bracket that it opened.
  const opener = brackets.get(text.charAt(end));
  return opener !== undefined && text.slice(start, end).includes(opener) ? end + 1 : end;
}
