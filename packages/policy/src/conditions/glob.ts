import { fail } from '@securetoolkit/foundation';
import { RE2JS } from 're2js';
import { parseUrl } from '../addresses/url.js';
import { doubt, no, yes, type Truth } from './truth.js';

/** The characters, as a class of a pattern, that `*` and `?` (narrow) and `**` (wide) stand for. */
interface Wildcards {
  readonly narrow: string;
  readonly wide: string;
}

const anything: Wildcards = { narrow: '.', wide: '.' };
const bySegment: Wildcards = { narrow: '[^/]', wide: '.' };
const inText: Wildcards = { narrow: '[^/\\\\\\p{Cc}]', wide: '\\P{Cc}' };
const inHost: Wildcards = { narrow: '[\\w.-]', wide: '[\\w.-]' };
const inMailbox: Wildcards = { narrow: "[\\w.+'=-]", wide: "[\\w.+'=-]" };

/** Counted repeats are written out, so a short pattern can stand for a huge one. */
const maxPatternSteps = 50_000;

const token = /\\.|\*{2,}\/?|\[!?[^\]]+\]|./gsu;
/** A scheme, a host and the rest. Braces that span those parts leave it an ordinary glob. */
const urlGlob = /^((?:[^/{}]|\{[^/{}]*\})*:\/\/)((?:[^/{}]|\{[^/{}]*\})*)(\/.*)?$/s;
const webUrlGlob = /^(?:http|ws|ftp|[*{])[^/]*:\/\//i;
const parentSegment = /(?:^|[/\\]|%2f|%5c)(?:\.|%2e){2}(?:$|[/\\?#;]|%2f|%5c)/i;

function translate(glob: string, { narrow, wide }: Wildcards): string {
  let depth = 0;
  const pattern = glob.replace(token, (text: string, at: number) => {
    if (text === '*') return `${narrow}*`;
    if (text === '?') return narrow;
    if (text.startsWith('**')) {
      if (!text.endsWith('/')) return `${wide}*`;
      return at === 0 || glob[at - 1] === '/' ? `(?:${wide}*/)?` : `${wide}*/`;
    }
    if (text === '{' || text === '}') {
      depth += text === '{' ? 1 : -1;
      return text === '{' ? '(?:' : ')';
    }
    if (text === ',' && depth > 0) return '|';
    if (text.startsWith('[') && text.length > 1) return translateClass(text);
    if (text === '[' || text === '\\') fail('invalidOperand', 'condition');
    return RE2JS.quote(text.startsWith('\\') ? text.slice(1) : text);
  });
  return depth === 0 ? pattern : fail('invalidOperand', 'condition');
}

function translateClass(text: string): string {
  const members = text.replace(/^\[[!^]?|\]$/g, '').replace(/[\\[^]/g, '\\$&');
  return /^\[[!^]/.test(text) ? `[^/${members}]` : `[${members}]`;
}

export function compilePattern(pattern: string, flags = 0): RE2JS {
  try {
    const compiled = RE2JS.compile(pattern, flags);
    if (compiled.programSize() <= maxPatternSteps) return compiled;
  } catch {
    // The library's message quotes the pattern.
  }
  return fail('invalidOperand', 'condition');
}

/** A glob over plain names, such as those of tools, in which no character is a separator. It runs in linear time. */
export function compileNameGlob(glob: string): (name: string) => boolean {
  const pattern = compilePattern(translate(glob, anything), RE2JS.DOTALL);
  return (name) => pattern.testExact(name);
}

function narrowestReading(glob: string): string {
  const [, scheme, host = '', rest = ''] = urlGlob.exec(glob) ?? [];
  if (scheme !== undefined) return translate(scheme + host, inHost) + translate(rest, inText);
  return translate(glob, glob.includes('@') && !glob.includes('/') ? inMailbox : inText);
}

function widestReading(glob: string, ofPaths: boolean): string {
  // A bare name, such as `.env`, may mean a file of that name in any folder.
  if (ofPaths && !glob.includes('/')) return `(?:.*/)?${translate(glob, bySegment)}`;
  const [, , host, rest = ''] = urlGlob.exec(glob) ?? [];
  if (host !== undefined)
    return `[^/]*://${translate(host, bySegment)}(?::\\d+)?${translate(rest || '{,/}', bySegment)}`;
  return translate(glob, glob.includes('/') ? bySegment : anything);
}

function tidyPath(text: string): string {
  return text
    .replace(/[/\\]+/g, '/')
    .replace(/\/\.(?=\/)/g, '')
    .replace(/^\.\/|(?<=.)\/\.?$/g, '');
}

/**
 * A glob is read twice. It matches for certain under its narrowest reading, and fails for certain only if its widest
 * reading (any case, any scheme and port, `*` across `/` in a glob that has none) fits no spelling of the text. The rest is doubt.
 */
export function compileGlobs(globs: readonly string[], ofPaths: boolean): (text: string) => Truth {
  const ofWebUrls = compileAlike(
    globs.filter((glob) => webUrlGlob.test(glob)),
    ofPaths,
    (text) => parseUrl(text)?.href,
  );
  const others = compileAlike(
    globs.filter((glob) => !webUrlGlob.test(glob)),
    ofPaths,
    tidyPath,
  );
  return (text) => (parentSegment.test(text) ? doubt : ofWebUrls(text) | others(text));
}

/** For globs that tidy a text in one way. It fits if any of them does. */
function compileAlike(
  globs: readonly string[],
  ofPaths: boolean,
  tidied: (text: string) => string | undefined,
): (text: string) => Truth {
  if (globs.length === 0) return () => no;
  const narrowest = globs.map((glob) => compilePattern(narrowestReading(glob), RE2JS.DOTALL));
  const widest = globs.map((glob) =>
    compilePattern(widestReading(glob, ofPaths), RE2JS.DOTALL | RE2JS.CASE_INSENSITIVE),
  );
  const fits = (patterns: readonly RE2JS[], text: string): boolean =>
    patterns.some((pattern) => pattern.testExact(text));
  return (text) => {
    const tidy = tidied(text);
    if (tidy === undefined) return doubt;
    if (fits(narrowest, text)) return yes;
    return fits(widest, text) || (tidy !== text && fits(widest, tidy)) ? doubt : no;
  };
}
