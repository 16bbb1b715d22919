import { normalForm } from '../normal-form.js';
import { unquotedNames } from './names.js';
import { quotationsIn, unspaced, type Quotation } from './quotations.js';
import { isSurelySite } from './sites.js';
import { wordsIn, type Word } from './words.js';

/** Every kind but `email` and `url` is a `name`. */
export type NamedKind = 'email' | 'url' | 'name';

type Found = (kind: NamedKind, value: string) => void;

const betweenScripts = new RegExp(`(?<=[${unspaced}])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])(?=[${unspaced}])`, 'u');

/** Reports, in normal form, each value that stands whole in a message of the user's. */
export function namedValues(text: string, found: Found): void {
  const quotations = quotationsIn(text);
  for (const quotation of quotations) {
    found('name', quotation.text);
    // Some styles put the sentence's punctuation inside the marks.
    found('name', quotation.text.replace(/(?<=[\p{L}\p{N}])[.,]$/u, ''));
  }
  unquotedNames(text, readWords(text, quotations, found), (name) => found('name', name));
}

/** Reports addresses, wherever they stand, and yields the words outside quotations: a quoted name has no parts. */
function* readWords(text: string, quotations: readonly Quotation[], found: Found): Generator<Word> {
  let next = 0;
  for (const word of wordsIn(text)) {
    if (/[.:]/.test(word.text)) for (const part of partsOf(word.text)) findAddress(part, found);
    while ((quotations[next]?.end ?? Infinity) <= word.start) next++;
    if (word.end <= (quotations[next]?.start ?? Infinity)) yield word;
  }
}

/** A path or a query may hold any script, so a link is never cut after its host. */
function partsOf(word: string): string[] {
  const path = word.search(/(?<![:/])[/?#]/);
  const parts = (path < 0 ? word : word.slice(0, path)).split(betweenScripts);
  return path < 0 ? parts : parts.with(-1, `${parts.at(-1) ?? ''}${word.slice(path)}`);
}

function findAddress(word: string, found: Found): void {
  const host = /^[^/?#:]*/.exec(word)?.[0] ?? '';
  const hasPath = word[host.length] === '/';
  const isUrl = /^[a-z]+:\/\/|^localhost:\d/i.test(word) || (!host.includes('@') && isSurelySite(host, hasPath));
  const kind = isUrl ? 'url' : 'email';
  // An address may follow a label with no space, as in "cc:bob@example.com" and "Bob(bob@example.com)".
  const value = normalForm(kind, isUrl ? word : word.replace(/^\p{L}+[:(]|\)$|['’]s$/gu, ''));
  if (value !== undefined) found(kind, value);
}
