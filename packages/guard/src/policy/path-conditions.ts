import type { Condition } from '@securetoolkit/policy';
import { resolvePath } from '../paths/resolve.js';
import { absoluteFolder, readFolder } from './folders.js';
import { quote, type Path, type Problems } from './problems.js';
import { literalsOf, mentionsNames } from './read-conditions.js';
import type { FieldCondition, ToolStatement } from './statement.js';

type Locate = (written: string) => string;

const nameOfPath = /(?:^|[._-])(?:path|pathname|file|filename|filepath|dir|directory|directories|folder|cwd)s?$/;
const startOfPath = /^(?:~|\.\.?)?\//;
const globOfPaths = /^\.|\//;

/** Gives a rule's condition its reading as a path, if its argument is one or may be. */
export function withPathReading(
  field: FieldCondition,
  tools: readonly ToolStatement[],
  problems: Problems,
): FieldCondition {
  const { condition, at } = field;
  const literals = literalsOf(condition);
  const tests = (['equals', 'in', 'glob'] as const).filter((key) => condition[key] !== undefined);
  if (tests.length === 0 && condition.matches === undefined) return field;
  if (mentionsNames(condition) || !literals.every((literal) => typeof literal === 'string')) return field;
  const as = readingOf(field, tools);
  if (as === undefined || problems.isFaulty(at)) return field;
  if (tests.length > 1) problems.error(at, 'Test a path with only one of "equals", "in" and "glob".', 'key');

  const locate: Locate = (written) => {
    if (as === 'path') return readFolder(written, at, problems);
    const absolute = absoluteFolder(written, problems.source);
    return resolvePath(absolute, undefined) ?? absolute;
  };
  // What was written stays beside its anchored form, where it can raise a doubt. `{}` fits the empty text.
  const globs = [
    ...literals.flatMap((literal) => (literal === '' ? '{}' : [literal, locate(literal)].map(escaped))),
    ...[condition.glob ?? []].flat().flatMap((glob) => [glob, anchored(glob, locate)]),
  ];
  if (as === 'path') checkPathGlobs(condition, at, problems);
  return { ...field, asPath: { as, ...(globs.length > 0 && { glob: [...new Set(globs)] }) } };
}

function readingOf({ name, condition }: FieldCondition, tools: readonly ToolStatement[]): Condition['as'] {
  if (name.startsWith('$')) return undefined;
  const kinds = tools.flatMap(({ targets }) =>
    targets.filter((target) => target.name === name).map(({ kind }) => kind),
  );
  if (kinds.includes('path') || condition.within !== undefined) return 'path';
  const globs = [condition.glob ?? []].flat();
  if (kinds.length === tools.length || globs.some((glob) => glob.includes('://'))) return undefined;
  const looksLikePath =
    nameOfPath.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase()) ||
    globs.some((glob) => startOfPath.test(glob) || (globOfPaths.test(glob) && !glob.includes(' '))) ||
    literalsOf(condition).some((literal) => startOfPath.test(String(literal)));
  return looksLikePath ? 'pathOrText' : undefined;
}

/** A path is tested once resolved, so all that comes before a glob's first wildcard must be resolved too. */
export function anchored(glob: string, locate: Locate): string {
  if (glob.startsWith('**')) return glob;
  if (!/[*?{[\\]/.test(glob)) return escaped(locate(glob));
  const folder = /^[^*?{[\\]*\//.exec(glob)?.[0] ?? '';
  return `${escaped(locate(folder || '.')).replace(/\/$/, '')}/${glob.slice(folder.length)}`;
}

function escaped(literal: string): string {
  return literal.replace(/[*?{}[\]\\]/g, '\\$&');
}

/** Refuses the globs that no resolved path could fit. */
export function checkPathGlobs({ glob: globs = [] }: Condition, at: Path, problems: Problems): void {
  for (const glob of [globs].flat()) {
    if (glob.endsWith('/'))
      problems.error([...at, 'glob'], `${quote(glob)} ends in /. Add ** for all that is in that folder.`);
    else if (/[{,]~\/|[*?{[](?:.*[/,{])?(?<![*?[])\.\.?\//.test(glob))
      problems.error([...at, 'glob'], `${quote(glob)} has ~, . or .. after a wildcard or {. List each folder's glob.`);
  }
}
