export interface Quotation {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const maxLength = 300;
/** Scripts that put no space between words, or none before a particle. */
export const unspaced = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}`;

const pairs = ['""', '``', '“”', '””', '„“', '„”', '«»', '»«', '‹›', '「」', '『』', "''", '‘’', '’’', '‚‘'];
const before = String.raw`(?<=^|[\s([{*_:,=—–\p{Cf}${unspaced}，：])`;
const after = String.raw`(?=$|[\s\p{P}\p{Cf}${unspaced}])`;

/** The mark in "Grandma's house" closes nothing. */
function spanOf([open = '', close = '']: string): string {
  const apostrophe = /['’]/.test(close) ? String.raw`|(?<=\p{sc=Latin})${close}(?=\p{sc=Latin})` : '';
  return String.raw`${open}(?:[^${open}${close}\n]${apostrophe}){1,${maxLength}}?${close}`;
}

const quotation = new RegExp(`${before}(?:${pairs.map(spanOf).join('|')})${after}`, 'gu');

/** What stands in quotation marks or backticks on one line, in order. */
export function quotationsIn(text: string): Quotation[] {
  return Array.from(text.matchAll(quotation), ({ 0: quoted, index }) => ({
    text: quoted.slice(1, -1).trim(),
    start: index,
    end: index + quoted.length,
  }));
}
