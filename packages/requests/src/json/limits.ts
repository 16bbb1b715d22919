import { Refusal } from '../refusal.js';

/** The most UTF-8 bytes in JSON text, and in the canonical form of a value: 16 MiB. */
export const maxJsonBytes = 16_777_216;

/** The most objects and lists inside one another. The outermost is level 1. */
export const maxJsonDepth = 64;

/**
 * The most items and members in a call's arguments, and the most objects and lists. Each takes tens of bytes of memory
 * however short its text, so 16 MiB of empty objects would otherwise take a gigabyte.
 */
export const maxJsonValues = 2_000_000;
export const maxJsonContainers = 500_000;

export function requireFewEnough(values: number, containers: number): void {
  if (values > maxJsonValues)
    throw new Refusal('limitExceeded', 'must not hold more than 2,000,000 values', maxJsonValues);
  if (containers > maxJsonContainers)
    throw new Refusal('limitExceeded', 'must not hold more than 500,000 objects and lists', maxJsonContainers);
}

export function tooLarge(): Refusal {
  return new Refusal('limitExceeded', 'must not exceed 16 MiB', maxJsonBytes);
}

export function tooDeep(): Refusal {
  return new Refusal('limitExceeded', `must not be nested more than ${maxJsonDepth} levels deep`, maxJsonDepth);
}

export function unsafeInteger(): Refusal {
  return new Refusal('unsafeInteger', 'holds an integer too large to be exact (beyond 2^53 - 1)');
}

export function requireFittingText(text: string): void {
  if (text.length * 3 <= maxJsonBytes) return;
  let bytes = text.length;
  for (let index = 0; index < text.length && bytes <= maxJsonBytes; index++) {
    const unit = text.charCodeAt(index);
    // Each half of a surrogate pair stands for two of its four bytes.
    if (unit >= 0x80) bytes += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  if (bytes > maxJsonBytes) throw tooLarge();
}
