import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InputError, messageOf, type Place } from '@securetoolkit/guard';
import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';

export interface JsonFile {
  readonly file: string;
  readonly value: unknown;
  /** The place of an entry, or of the nearest one around it. */
  readonly locate: (path: readonly (string | number)[]) => Place;
}

const maxBytes = 16 * 1024 * 1024;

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
  const text = await readText(file);
  const placeAt = (offset: number): Place => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  };
  const errors: ParseError[] = [];
  // Only the first error is worth reporting, and a file of noise has millions.
  errors.push = ({ error, offset }: ParseError): never => {
    throw mistakeAt(placeAt(offset), causes[printParseErrorCode(error)] ?? 'This is not JSON.');
  };
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (tree === undefined) throw new InputError(`${file}: The file is empty.`);
    const offsetOf = (path: readonly (string | number)[]): number =>
      findNodeAtLocation(tree, [...path])?.offset ?? offsetOf(path.slice(0, -1));
    return { file, value: structuredClone(getNodeValue(tree)), locate: (path) => placeAt(offsetOf(path)) };
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${file}: The JSON is nested too deeply.`) : error;
  }
}

export function mistakeAt({ file, line, column }: Place, cause: string): InputError {
  return new InputError(`${file}:${line}:${column}: ${cause}`);
}

async function readText(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error: unknown) => {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError(`${file}: ${missing ? 'There is no such file.' : `It cannot be read (${messageOf(error)}).`}`);
  });
  if (bytes.length > maxBytes)
    throw new InputError(`${file}: A JSON file can be at most ${maxBytes / 1024 / 1024} MiB.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${file}: This is not UTF-8 text. Save it as UTF-8.`);
  }
}
