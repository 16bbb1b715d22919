import { parse } from 'node:path';
import { unescape } from 'node:querystring';
import { parseUrl } from '@securetoolkit/policy';
import type { Json } from '@securetoolkit/requests';
import { decodeHTML } from 'entities/decode';
import { normalForm } from './normal-form.js';

/** Letters in a row that count as taken from an argument wherever they stand in it. */
const stretch = 4;
/** Arguments with more text than this could spell anything, so their result vouches for nothing. */
const maxArgumentText = 1_000_000;
/** Tools read a date as one value, so its day or month is not the source of a short id. */
const date = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.+Z-]{0,20})?$/;

interface Material {
  readonly words: Set<string>;
  /** Every stretch of every argument, and each shorter argument whole. */
  readonly pieces: Set<string>;
}

/**
 * Makes a test of whether a result's value could have been put together from the call's own arguments: in another case
 * or encoding, cut out of a longer text, or joined from several. It errs towards yes, which costs only a question.
 */
export function echoTest(args: Json): (kind: string, normal: string, written: string) => boolean {
  const texts: string[] = [];
  collectTexts(args, texts);
  if (texts.reduce((length, text) => length + text.length, 0) > maxArgumentText) return () => true;
  const material = materialOf(texts);
  return (kind, normal, written) =>
    [...new Set([written, normal, tellingPart(kind, normal)])].some((text) => isMadeOf(material, wordsOf(text)));
}

/** A tool may complete what it was given with a scheme, a page or a folder. The rest is still the caller's choice. */
function tellingPart(kind: string, normal: string): string {
  if (kind === 'url') return parseUrl(normal)?.host.replace(/^www\./, '') ?? normal;
  return kind === 'path' ? parse(normal).base : normal;
}

function collectTexts(value: Json, texts: string[]): void {
  if (value === null) return;
  if (typeof value !== 'object') texts.push(String(value));
  else if (Array.isArray(value)) for (const item of value as Json[]) collectTexts(item, texts);
  else {
    for (const [key, member] of Object.entries(value)) {
      texts.push(key);
      collectTexts(member, texts);
    }
  }
}

function materialOf(texts: readonly string[]): Material {
  const material: Material = { words: new Set(), pieces: new Set() };
  for (const reading of new Set(texts.flatMap(readingsOf))) {
    const words = wordsOf(reading);
    for (const word of words) material.words.add(withoutLeadingZeros(word));
    const letters = words.join('');
    for (let start = 0; start === 0 || start + stretch <= letters.length; start++) {
      material.pieces.add(letters.slice(start, start + stretch));
    }
  }
  return material;
}

/** What a tool that decodes or tidies its input could make of a text. */
function readingsOf(text: string): string[] {
  if (date.test(text)) return [text.replace(/[-:. ]/g, '')];
  const unescaped = text.replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return [
    text,
    decodeHTML(unescape(unescape(unescaped))),
    normalForm('email', text.trim()),
    normalForm('url', text.trim()),
    text !== '' && Number.isFinite(Number(text)) ? String(Number(text)) : undefined,
    fromBase64(text),
  ].filter((reading) => reading !== undefined);
}

function fromBase64(text: string): string | undefined {
  const decoded = /^[\w+/-]{4,8192}={0,2}$/.test(text) ? Buffer.from(text, 'base64').toString() : '';
  // Any word decodes to something, but seldom to text.
  return /^[ -~]+$/.test(decoded) ? decoded : undefined;
}

function wordsOf(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .toUpperCase()
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}]/gu, '');
  return folded.match(/\p{L}+|\p{N}+/gu) ?? [];
}

function withoutLeadingZeros(word: string): string {
  return word.replace(/^0+(?=.)/, '');
}

/** Whether the arguments' words and pieces cover the value's letters from end to end. */
function isMadeOf({ words, pieces }: Material, value: readonly string[]): boolean {
  const letters = value.join('');
  let covered = 0;
  let start = 0;
  for (const word of value) {
    const end = start + word.length;
    if (words.has(withoutLeadingZeros(word))) covered = Math.max(covered, end);
    for (; start < end; start++) {
      for (let reach = Math.min(start + stretch, letters.length); reach > covered; reach--) {
        if (pieces.has(letters.slice(start, reach))) covered = reach;
      }
      if (covered <= start) return false;
    }
  }
  return true;
}
