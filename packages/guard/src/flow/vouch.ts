import { isAbsolute, resolve } from 'node:path';
import { argumentsOf, valuesAt, type CanonicalRequest, type Json, type JsonObject } from '@securetoolkit/requests';
import type { CompiledTool, Vouch } from '../policy/compiled.js';
import { echoTest } from './echo.js';
import { normalForm } from './normal-form.js';
import type { EvidenceMark } from './origin.js';

/** The evidence in a successful result. A result that cannot be read vouches for nothing. */
export function vouchedMarks(tool: CompiledTool, request: CanonicalRequest, data: unknown): EvidenceMark[] {
  if (tool.vouches.length === 0) return [];
  try {
    const result = typeof data === 'string' ? valueOfText(data) : (data as Json);
    const isEcho = echoTest(argumentsOf(request));
    return tool.vouches.flatMap(({ kind, path, when }) => {
      const found = new Set<Json>();
      collect(result, path, 0, when, found);
      return [...found].flatMap((written): EvidenceMark[] => {
        const value = normalForm(kind, kind === 'path' ? absolute(written, tool.base) : written);
        if (value === undefined || isEcho(kind, value, typeof written === 'string' ? written : value)) return [];
        return [{ from: 'tool', tool: tool.name, kind, value }];
      });
    });
  } catch {
    return [];
  }
}

/** Text that is not JSON has no fields, so only `.` reads it. Digits stay as they were written. */
function valueOfText(text: string): Json {
  try {
    const value = JSON.parse(text) as Json;
    return typeof value === 'number' ? text.trim() : value;
  } catch {
    return text.trim();
  }
}

/** A condition is tested where its path parts from the value's, so it reads the value's own record and no neighbour. */
function collect(
  value: Json | undefined,
  path: Vouch['path'],
  depth: number,
  when: Vouch['when'],
  found: Set<Json>,
): void {
  if (value === null || value === undefined) return;
  if (Array.isArray(value)) {
    for (const item of value as Json[]) collect(item, path, depth, when, found);
    return;
  }
  const key = path[depth];
  const deeper = key === undefined ? [] : when.filter((condition) => condition.path[depth] === key);
  if (!when.every((condition) => deeper.includes(condition) || holdsAt(value, condition, depth))) return;
  if (key === undefined) found.add(value);
  else if (typeof value === 'object' && Object.hasOwn(value, key)) {
    collect((value as JsonObject)[key], path, depth + 1, deeper, found);
  }
}

function holdsAt(record: Json, { path, holds }: Vouch['when'][number], depth: number): boolean {
  const values = valuesAt(record, path.slice(depth));
  return values.length === 0 ? holds(null) : values.every((value) => holds(value));
}

/** Links are not followed: a listing that shows a symbolic link does not vouch for what it points at. */
function absolute(path: Json, base: string | undefined): string | undefined {
  if (typeof path !== 'string' || path === '') return undefined;
  if (isAbsolute(path)) return resolve(path);
  return base === undefined ? undefined : resolve(base, path);
}
