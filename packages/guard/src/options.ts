import { InputError } from './errors.js';

export function oneOf<Word extends string>(word: Word, words: readonly Word[], what: string): Word {
  if (words.includes(word)) return word;
  throw new InputError(`${what} must be one of ${words.join(', ')}; not ${JSON.stringify(word)}.`);
}

export function listOf<Item>(items: readonly Item[], what: string): readonly Item[] {
  if (Array.isArray(items)) return items as Item[];
  throw new InputError(`"${what}" must be a list.`);
}
