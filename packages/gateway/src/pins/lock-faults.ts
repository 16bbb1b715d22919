// Finds the line and cause once a lock file has failed to read. A good file never comes here.
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { InputError, visible } from '@securetoolkit/guard';
import type * as Jsonc from 'jsonc-parser';

const restore = 'Restore the file, or delete it to pin every tool afresh.';

export function lockFault(place: string, cause: string, advice = restore): InputError {
  return new InputError(visible(`${place}: ${cause} ${advice}`));
}

export function syntaxFault(file: string, bytes: Buffer): InputError {
  const text = new TextDecoder().decode(bytes);
  const at = (offset: number): string => placeOf(file, text, offset);
  if (!isUtf8(bytes) || bytes.includes(0))
    return lockFault(at(text.search(/[\0\ufffd]/)), 'This is not UTF-8 text.', 'Save it as UTF-8.');
  const conflict = text.search(/^(?:<{7}|={7}|>{7}|\|{7})/m);
  if (conflict >= 0) {
    const advice = 'Keep one side, and run "securetoolkit pin" to review what differs.';
    return lockFault(at(conflict), 'This is a conflict marker from a merge.', advice);
  }
  let [offset, cause] = [0, 'This is not JSON.'];
  visitUntil(text, (stop, { printParseErrorCode }) => ({
    onError(code, start, length) {
      const words = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
      [offset, cause] = [
        start,
        length === 0 ? 'The file ends too early.' : `This is not JSON: ${words.toLowerCase()}.`,
      ];
      stop();
    },
  }));
  return lockFault(at(offset), cause);
}

export function entryFault(file: string, bytes: Buffer, path: readonly string[], cause: string): InputError {
  const text = new TextDecoder().decode(bytes);
  let offset = 0;
  visitUntil(text, () => ({
    // Of two members with one name, the last counts.
    onObjectProperty(name, start, _length, _line, _column, parents) {
      if (name === path.at(-1) && [...parents(), name].join() === path.join()) offset = start;
    },
  }));
  return lockFault(placeOf(file, text, offset), cause);
}

function visitUntil(text: string, visitorFor: (stop: () => never, jsonc: typeof Jsonc) => Jsonc.JSONVisitor): void {
  const jsonc = createRequire(import.meta.url)('jsonc-parser') as typeof Jsonc;
  const stop = (): never => {
    throw new RangeError('Stopped');
  };
  try {
    jsonc.visit(text, visitorFor(stop, jsonc), { disallowComments: true });
  } catch (error) {
    // Nesting too deep for the stack stops it in the same way, and costs only the line.
    if (!(error instanceof RangeError)) throw error;
  }
}

function placeOf(file: string, text: string, offset: number): string {
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) line++;
  return `${file}:${line}`;
}
