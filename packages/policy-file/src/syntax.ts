import { Composer, CST, Lexer, Parser, type ErrorCode, type LineCounter, type YAMLError } from 'yaml';
import { anySpecialSpace, specialSpace, unspacedKey } from './special-spaces.js';

const maxOpenNodes = 64;
/** The parser takes some hundreds of bytes for each word, space and punctuation mark. */
const maxLexemes = 1_000_000;
/** Each of these makes an entry, which takes up to a kilobyte until the whole document has been read. */
const entryMarks = new Set([':', ',', '-', '?', '[', '{']);
const maxMarks = 300_000;
// The library's own check of duplicate keys takes quadratic time.
const options = { schema: 'core', uniqueKeys: false, resolveKnownTags: false } as const;

type OnError = (source: unknown, code: ErrorCode, message: string, isWarning?: boolean) => void;

interface Fault {
  readonly offset: number;
  readonly message: string;
}

export interface ParsedYaml {
  readonly contents?: unknown;
  /** Only the first, since the rest are mostly its echoes. */
  readonly fault?: Fault;
}

/** Parses one document, and stops early if it is too long or too deep. */
export function parseYaml(text: string, lines: LineCounter): ParsedYaml {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  let [lexemes, marks] = [0, 0];
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (tokens.at(-1)?.type === 'error') break;
    if (lexeme !== CST.SCALAR) lexemes++;
    if (entryMarks.has(lexeme)) marks++;
    const message = excessOf(lexemes, marks, parser.stack.length);
    if (message !== undefined) return { fault: { offset: parser.offset, message } };
  }
  const [document, second] = firstFaultComposer().compose([...tokens, ...parser.end()], true, text.length);
  const error = document?.errors[0] ?? document?.warnings[0];
  if (error) return { fault: faultOf(error, text) };
  if (second)
    return { fault: { offset: second.range[0], message: 'A policy is one YAML document. Remove this "---".' } };
  return { contents: document?.contents };
}

/**
 * The library makes an `Error` of every fault, and a file of noise has millions. It has no option to stop, so this wraps
 * its private handler. Of its warnings, only an unknown tag changes what a value means.
 */
function firstFaultComposer(): Composer {
  const composer = new Composer(options);
  const handlers = composer as unknown as { onError: OnError };
  const record = handlers.onError;
  let found = false;
  handlers.onError = (source, code, message, isWarning = false) => {
    if (found || (isWarning && code !== 'TAG_RESOLVE_FAILED')) return;
    found = true;
    record(source, code, message, isWarning);
  };
  return composer;
}

function excessOf(lexemes: number, marks: number, openNodes: number): string | undefined {
  if (lexemes > maxLexemes)
    return `A policy can hold at most ${maxLexemes.toLocaleString('en')} words, spaces and punctuation marks.`;
  if (marks > maxMarks)
    return `A policy can hold at most ${maxMarks.toLocaleString('en')} colons, commas, dashes and opening brackets.`;
  return openNodes > maxOpenNodes ? 'This is nested too deeply.' : undefined;
}

function faultOf(error: YAMLError, text: string): Fault {
  const [offset] = error.pos;
  // A key followed by a special space is no key, and the parser stumbles only on a later line.
  const key = unspacedKey.exec(text.slice(0, offset));
  if (key) return { offset: key.index + key[0].length, message: specialSpace };
  return { offset, message: explainSyntax(error, text) };
}

/** Words a YAML error by its cause, where the parser's own message would name only the symptom. */
function explainSyntax({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  const line = /^.*/.exec(text.slice(start, start + 2000))?.[0] ?? '';
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) return 'This line is indented with a tab. YAML needs spaces.';
  if (anySpecialSpace.test(line)) return specialSpace;
  if (line.startsWith('```')) return 'This is a Markdown fence. Remove it, and the one that matches it.';
  if (code === 'BAD_DQ_ESCAPE')
    return 'In double quotes a backslash starts an escape. Put patterns and Windows paths in single quotes.';

  if (code === 'TAG_RESOLVE_FAILED') return 'YAML reads a value that starts with ! as a tag. Put it in quotes.';
  if (text[offset] === '*' || text[offset - 1] === '*') return unquotedStar;
  const unquoted = line.replace(/"[^"]*"|'[^']*'/g, '');
  if (unquoted.includes('${'))
    return 'Inside { } or [ ], YAML takes the braces of ${NAME} for its own. Put the value in quotes: "${NAME}".';
  if (/[“”‘’]/.test(unquoted)) return curlyQuotes;
  return `This is not valid YAML: ${message}.`;
}

export const unquotedStar =
  'YAML reads a value that starts with * as an alias, and no anchor has this name. Put a glob in quotes, as in "*".';
export const curlyQuotes = 'These are curly quotes, which YAML takes as part of the text. Use straight ones.';
