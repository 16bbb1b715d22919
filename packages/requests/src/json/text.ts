import { Refusal } from '../refusal.js';
import { maxJsonDepth, requireFewEnough, requireFittingText, tooDeep, unsafeInteger } from './limits.js';

const quote = 0x22;
const backslash = 0x5c;
const comma = 0x2c;
const colon = 0x3a;
const integerToken = /^\d+$/;

/** Parses JSON text. `keyCount` is how many keys were written: if the value has fewer, one was repeated. */
export function parseText(text: string): { readonly value: unknown; readonly keyCount: number } {
  requireFittingText(text);
  const keyCount = survey(text);
  try {
    return { value: JSON.parse(text), keyCount };
  } catch {
    // The parser's own message quotes the input.
    throw new Refusal('invalidJsonText', 'is not valid JSON');
  }
}

/** Checks what `JSON.parse` would hide or pay dearly for, and counts the keys. The syntax is left to the parser. */
function survey(text: string): number {
  let keyCount = 0;
  let commas = 0;
  let containers = 0;
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit === quote) index = closingQuote(text, index);
    else if (unit === colon) keyCount++;
    else if (unit >= 0x30 && unit <= 0x39) index = lastOfNumber(text, index);
    else if (unit === comma) commas++;
    else if (unit === 0x5d || unit === 0x7d) depth--;
    else if (unit === 0x5b || unit === 0x7b) {
      containers++;
      if (++depth > maxJsonDepth) throw tooDeep();
    }
  }
  // There are at least as many values as commas. The copy counts them exactly.
  requireFewEnough(commas, containers);
  return keyCount;
}

function closingQuote(text: string, opening: number): number {
  for (let index = text.indexOf('"', opening + 1); index !== -1; index = text.indexOf('"', index + 1)) {
    let before = index - 1;
    while (text.charCodeAt(before) === backslash) before--;
    if ((index - before) % 2 === 1) return index;
  }
  return text.length;
}

function lastOfNumber(text: string, first: number): number {
  let end = first + 1;
  while (end < text.length && isNumberUnit(text.charCodeAt(end))) end++;
  // Once parsed, 1000000000000000000000001 could not be told from the magnitude 1e24.
  if (end - first > 21 && integerToken.test(text.slice(first, end))) throw unsafeInteger();
  return end - 1;
}

function isNumberUnit(unit: number): boolean {
  return (
    (unit >= 0x30 && unit <= 0x39) || unit === 0x2e || unit === 0x65 || unit === 0x45 || unit === 0x2b || unit === 0x2d
  );
}
