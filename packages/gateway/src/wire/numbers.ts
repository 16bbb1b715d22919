import { closingQuote } from './verbatim.js';

/** Up to 15 digits with a short exponent always survive, and nearly every message has nothing longer. */
const suspect = /[\d.]{16}|\d[eE][+-]?\d{3}/;
const quoteOrNumber = /"|\d[\d.]*(?:[eE][+-]?\d+)?/g;

/** Whether valid JSON text holds a number that would be another number once parsed, such as 1.000000000000000001. */
export function hasInexactNumber(text: string): boolean {
  if (!suspect.test(text)) return false;
  quoteOrNumber.lastIndex = 0;
  for (let found = quoteOrNumber.exec(text); found !== null; found = quoteOrNumber.exec(text)) {
    if (found[0] === '"') quoteOrNumber.lastIndex = closingQuote(text, found.index) + 1;
    else if (suspect.test(found[0]) && !survives(found[0])) return true;
  }
  return false;
}

function survives(written: string): boolean {
  const value = Number(written);
  const digits = significantDigits(written);
  if (!Number.isFinite(value)) return false;
  // Some languages print every double with 17 digits, so that 0.1 arrives as 0.10000000000000001.
  const printed = digits.length === 17 && !Number.isInteger(value) ? value.toPrecision(17) : '';
  return digits === significantDigits(String(value)) || digits === significantDigits(printed);
}

function significantDigits(number: string): string {
  const [mantissa = ''] = number.split(/e/i);
  return /[1-9](?:\d*[1-9])?/.exec(mantissa.replace('.', ''))?.[0] ?? '';
}
