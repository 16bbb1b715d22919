import {
  compileCondition,
  isInside,
  parseEmail,
  parsePath,
  parseUrl,
  type Condition,
  type Scalar,
} from '@securetoolkit/policy';
import type { CompiledPolicy } from './compiled.js';
import { readFolder } from './folders.js';
import { anchored, checkPathGlobs } from './path-conditions.js';
import type { Policy } from './policy.js';
import { nearest, quote, suggest, type Path, type Problems } from './problems.js';
import { literalsOf, mapLiterals, readCondition } from './read-conditions.js';
import { parsedKinds } from './read-tools.js';
import { sortedBy, type FieldCondition, type ToolStatement } from './statement.js';

const ownTests = new Map<string, keyof Condition>([
  ['email', 'domain'],
  ['url', 'host'],
  ['path', 'within'],
]);

export function readTrusted(trusted: Policy['trusted'], problems: Problems): FieldCondition[] {
  const entries = Object.entries(trusted ?? {}).flatMap(([name, written]) =>
    [written].flat().map((condition, index) => {
      const at = Array.isArray(written) ? ['trusted', name, index] : ['trusted', name];
      checkTests(name, condition, at, problems);
      return { name, at, condition: inNormalForm(name, readCondition(condition, at, problems), at, problems) };
    }),
  );
  return sortedBy('name', entries);
}

function checkTests(kind: string, condition: Condition, at: Path, problems: Problems): void {
  const own = ownTests.get(kind);
  for (const key of Object.keys(condition)) {
    const fits = own ? ['equals', 'in', 'glob', 'matches', own].includes(key) : key !== 'within' && key !== 'optional';
    if (!fits)
      problems.error(
        [...at, key],
        `"${key}" cannot test a target of the kind ${quote(kind)}.${own ? ` Did you mean "${own}"?` : ''}`,
        'key',
      );
  }
  if (kind === 'url' && [condition.glob ?? []].flat().some((glob) => !glob.includes('://'))) {
    problems.error([...at, 'glob'], 'A glob of URLs begins with a scheme, as in https://example.com/**.');
  }
}

function inNormalForm(kind: string, condition: Condition, at: Path, problems: Problems): Condition {
  if (!ownTests.has(kind)) return condition;
  const normal = mapLiterals(condition, (literal) => {
    if (literal === '$user' || literal === '$tenant') return literal;
    const form =
      kind === 'path' && typeof literal === 'string' ? readFolder(literal, at, problems) : normalForm(kind, literal);
    if (form === undefined)
      problems.error(at, `${quote(String(literal))} is not one plain ${kind}, so no target could equal it.`);
    return form ?? literal;
  });
  if (kind !== 'path' || condition.glob === undefined) return normal;
  checkPathGlobs(condition, at, problems);
  const locate = (folder: string): string => readFolder(folder, at, problems);
  return { ...normal, glob: [condition.glob].flat().map((glob) => anchored(glob, locate)) };
}

function normalForm(kind: string, value: unknown): Scalar | undefined {
  if (typeof value !== 'string')
    return !ownTests.has(kind) && (typeof value === 'number' || typeof value === 'boolean') ? value : undefined;
  if (kind === 'email') return parseEmail(value)?.address;
  return kind === 'url' ? parseUrl(value)?.href : value;
}

export function checkKindsAreUsed(
  trusted: readonly FieldCondition[],
  tools: readonly ToolStatement[],
  problems: Problems,
): void {
  const kinds = new Set(tools.flatMap(({ targets }) => targets.map(({ kind }) => kind)));
  // Links in what is sent are targets too.
  if (tools.some(({ effect }) => effect === 'send')) kinds.add('url');
  for (const { name } of trusted) {
    if (kinds.has(name)) continue;
    const message = `No tool has a target of the kind ${quote(name)}, so this trusts nothing.${suggest(name, [...kinds])}`;
    // A built-in kind is no misspelling: its last tool may only have been taken out.
    if (parsedKinds.includes(name)) problems.warn(['trusted', name], message);
    else problems.error(['trusted', name], message, 'key');
  }
  for (const { kind, at } of tools.flatMap(({ vouches }) => vouches)) {
    if (!kinds.has(kind) && nearest(kind, kinds))
      problems.warn(at, `No tool has a target of the kind ${quote(kind)}.${suggest(kind, [...kinds])}`);
  }
}

export function compileTrusted(trusted: readonly FieldCondition[]): CompiledPolicy['trusts'] {
  const tests = new Map<string, ((value: Scalar) => boolean)[]>();
  for (const { name: kind, condition } of trusted) {
    const test = compileCondition(mapLiterals(condition, (literal) => normalForm(kind, literal) ?? literal));
    const holds = (value: Scalar): boolean =>
      test(value) === 'yes' && (kind !== 'path' || namesItsDotFiles(condition, String(value)));
    tests.getOrInsert(kind, []).push(holds);
  }
  return (kind, value) => {
    const alternatives = tests.get(kind);
    const normal = alternatives && normalForm(kind, value);
    return normal !== undefined && alternatives?.some((holds) => holds(normal)) === true;
  };
}

/** Hooks and editors' settings run code, so trusting a folder trusts none of them that the condition does not spell out. */
function namesItsDotFiles(condition: Condition, path: string): boolean {
  const segments = parsePath(path)?.segments;
  if (segments === undefined) return false;
  if (literalsOf(condition).length > 0) return true;
  const folders = [condition.within ?? []].flat().filter((folder) => isInside(path, folder));
  const depth = Math.max(0, ...folders.map((folder) => parsePath(folder)?.segments.length ?? 0));
  const hidden = segments.slice(depth).filter((segment) => segment.startsWith('.'));
  if (hidden.length === 0) return true;
  const spelling = [condition.glob ?? []]
    .flat()
    .filter((glob) => hidden.every((segment) => glob.split('/').includes(segment)));
  return spelling.length > 0 && compileCondition({ glob: spelling })(path) === 'yes';
}
