import { RegExpParser } from '@eslint-community/regexpp';
import { atWordBoundary, Automata } from './automaton.js';
import { Scanner } from './scanner.js';

/**
 * An ECMAScript regular expression that is matched in time proportional to the text. RE2 has no lookahead, which
 * generated schemas use, so each lookaround is settled for every position in one pass of its own.
 */
export class LinearPattern {
  readonly #source: string;
  readonly #whole: Scanner;
  readonly #lookarounds: readonly { readonly fact: number; readonly scanner: Scanner }[];
  readonly #usesWordBoundary: boolean;

  constructor(source: string) {
    // JSON Schema asks for Unicode mode, but real patterns such as `[\w-.]` and `\@` are valid only without it.
    const unicode = isUnicodePattern(source);
    const pattern = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, { unicode });
    const { whole, lookarounds, usesWordBoundary } = new Automata(pattern, unicode ? 'u' : '');
    this.#source = source;
    this.#whole = new Scanner(whole, unicode);
    this.#lookarounds = [...lookarounds.values()].map(({ fact, automaton }) => ({
      fact,
      scanner: new Scanner(automaton, unicode),
    }));
    this.#usesWordBoundary = usesWordBoundary;
  }

  test(text: string): boolean {
    if (this.#lookarounds.length === 0 && !this.#usesWordBoundary) return this.#whole.scan(text, undefined);
    const marks = new Uint16Array(text.length + 1);
    if (this.#usesWordBoundary) for (const { index } of text.matchAll(/\b/g)) marks[index] = atWordBoundary;
    for (const { fact, scanner } of this.#lookarounds) scanner.scan(text, marks, fact);
    return this.#whole.scan(text, marks);
  }

  /** ajv shares compiled patterns by this text. */
  toString(): string {
    return this.#source;
  }
}

function isUnicodePattern(source: string): boolean {
  try {
    new RegExp(source, 'u');
    return true;
  } catch {
    return false;
  }
}
