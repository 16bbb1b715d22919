import { isUtf8 } from 'node:buffer';
import { messageOf } from '../errors.js';
import { parseTrace, type Trace } from './trace.js';

/** A line of a trace file, counted from 1: a trace, or why it is none. */
export type TraceLine = { readonly line: number } & ({ readonly trace: Trace } | { readonly problem: string });

const maxLineMebibytes = 128;
const maxLineBytes = maxLineMebibytes * 2 ** 20;
const lineFeed = 0x0a;
const decoder = new TextDecoder();

/** Reads JSON Lines as they arrive, holding one line at a time. It skips blank lines and `#` or `//` comments, and goes on after a bad line. */
export async function* readTraces(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<TraceLine> {
  let line = 0;
  for await (const bytes of linesOf(chunks)) {
    line++;
    if (bytes === undefined) yield { line, problem: `the line is longer than ${maxLineMebibytes} MiB` };
    else if (!isUtf8(bytes) || bytes.includes(0))
      yield { line, problem: 'the line is not UTF-8 text; save the file as UTF-8' };
    else yield* tracesIn(decoder.decode(bytes).trim(), line);
  }
}

function tracesIn(text: string, line: number): TraceLine[] {
  if (/^(?:$|#|\/\/)/.test(text)) return [];
  try {
    return [{ line, trace: parseTrace(text) }];
  } catch (error) {
    return [{ line, problem: messageOf(error) }];
  }
}

/** Yields `undefined` for a line that is too long, as soon as it is, and keeps none of it. */
async function* linesOf(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<Uint8Array | undefined> {
  let parts: Uint8Array[] | undefined = [];
  let length = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const found = chunk.indexOf(lineFeed, start);
      const end = found < 0 ? chunk.length : found;
      length += end - start;
      parts?.push(chunk.subarray(start, end));
      if (parts && length > maxLineBytes) yield (parts = undefined);
      if (found >= 0) {
        if (parts) yield Buffer.concat(parts);
        [parts, length] = [[], 0];
      }
      start = end + 1;
    }
  }
  if (parts?.length) yield Buffer.concat(parts);
}
