import { InputError, type Place } from '@securetoolkit/guard';
import { readTextFile } from '@securetoolkit/policy-file';
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type JSONVisitor,
} from 'jsonc-parser';

export interface JsonFile {
  readonly file: string;
  readonly value: unknown;
  /** The place of an entry, or of the nearest one around it. */
  readonly locate: (path: readonly (string | number)[]) => Place;
}

const maxMebibytes = 16;
const maxValues = 1_000_000;
const maxDepth = 256;
const syntax = { allowTrailingComma: true, allowEmptyContent: true };

const causes: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'This is not JSON. Names and text stand in straight double quotes.',
  PropertyNameExpected: 'A name in double quotes is missing.',
  ValueExpected: 'A value is missing.',
  ColonExpected: 'A colon is missing.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'There is more after the end of the JSON value.',
  UnexpectedEndOfComment: 'This comment is not closed.',
  UnexpectedEndOfString: 'This text has no closing quote on its line.',
  InvalidEscapeCharacter: String.raw`A backslash in this text must be doubled, as in "C:\\Users".`,
  InvalidUnicode: String.raw`A backslash in this text must be doubled, as in "C:\\users".`,
  InvalidCharacter: 'This text holds a tab or another control character.',
};

/** Reads JSON that may have comments and trailing commas. No error quotes the file, which may hold secrets. */
export async function readJsonFile(file: string): Promise<JsonFile> {
  const text = await readTextFile(file, { maxMebibytes });
  const placeAt = (offset: number): Place => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  };
  checkSyntax(text, (offset, cause) => {
    throw mistakeAt(placeAt(offset), cause);
  });
  const tree = parseTree(text, [], syntax);
  if (tree === undefined) throw new InputError(`${file}: The file is empty.`);
  const offsetOf = (path: readonly (string | number)[]): number =>
    findNodeAtLocation(tree, [...path])?.offset ?? offsetOf(path.slice(0, -1));
  return { file, value: structuredClone(getNodeValue(tree)), locate: (path) => placeAt(offsetOf(path)) };
}

export function mistakeAt({ file, line, column }: Place, cause: string): InputError {
  return new InputError(`${file}:${line}:${column}: ${cause}`);
}

/** Builds nothing, and stops at the first fault: a file of noise has millions. */
function checkSyntax(text: string, refuse: (offset: number, cause: string) => never): void {
  let [values, depth] = [0, 0];
  const count = (offset: number): void => {
    if (++values > maxValues) refuse(offset, `This file can hold at most ${maxValues.toLocaleString('en')} values.`);
  };
  const enter = (offset: number): void => {
    count(offset);
    if (++depth > maxDepth) refuse(offset, `This is nested more than ${maxDepth} deep.`);
  };
  const leave = (): void => {
    depth--;
  };
  const visitor: JSONVisitor = {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: (_, offset) => count(offset),
    onError: (error, offset, length) =>
      refuse(
        offset,
        pastedCause(text.slice(offset, offset + length)) ?? causes[printParseErrorCode(error)] ?? 'This is not JSON.',
      ),
  };
  visit(text, visitor, syntax);
}

/** What comes along when JSON is copied from a chat or a web page. */
function pastedCause(token: string): string | undefined {
  if (token.startsWith('```')) return 'This is a Markdown fence. Remove it, and the one that matches it.';
  return /^[^\S\t\n\r ]/.test(token) ? 'This is a no-break or other special space. Use plain spaces.' : undefined;
}
