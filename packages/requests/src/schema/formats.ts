import type { Format } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { LinearPattern } from '../patterns/linear-pattern.js';

const shortFormats = ['date', 'time', 'date-time', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'] as const;

/** No real value of a short format is longer, and up to here its backtracking expression is quick. */
const maxShortLength = 320;

/** RFC 3987, loosely: a scheme, then no space or control character. Real URLs hold `[`, `|` and accents unescaped. */
const uri = '^[A-Za-z][A-Za-z0-9+.-]*:[^\\x00-\\x20\\x7f]*$';

/** The formats that are asserted. Any other is an annotation, as JSON Schema has it. */
export function assertedFormats(): Record<string, Format> {
  const pattern = new LinearPattern(uri);
  return {
    ...Object.fromEntries(shortFormats.map((name) => [name, bounded(fullFormats[name])])),
    uri: (text) => pattern.test(text),
  };
}

function bounded(format: Format): Format {
  const test = (typeof format === 'object' && 'validate' in format ? format.validate : format) as
    RegExp | ((text: string) => boolean);
  return (text) => text.length <= maxShortLength && (test instanceof RegExp ? test.test(text) : test(text));
}
