import { readToolName } from '@securetoolkit/requests';
import type { ToolPolicy } from './policy.js';
import { nearest, quote, type Path, type Problems } from './problems.js';
import { contextKeys, readConditions, readField, succeeds } from './read-conditions.js';
import { sortedBy, type NamedField, type ToolStatement } from './statement.js';

/** The kinds that are compared as what they mean. Any other is an opaque name. */
export const parsedKinds: readonly string[] = ['email', 'url', 'path'];

export function readTool(name: string, tool: ToolPolicy, problems: Problems): ToolStatement {
  const at = ['tools', name];
  if (!succeeds(() => readToolName(name)))
    problems.error(at, `${quote(name)} is not a tool's name, which is 1 to 128 visible ASCII characters.`, 'key');
  const targets = Object.entries(tool.targets ?? {}).map(([field, kind]) =>
    readKinded(field, kind, [...at, 'targets', field], problems),
  );
  const content = readFields(tool.content, [...at, 'content'], problems);
  for (const field of content) {
    if (targets.some((target) => target.name === field.name))
      problems.error(field.at, `${quote(field.name)} is a target, so it cannot also be content.`);
  }
  const vouches = Object.entries(tool.vouches ?? {}).map(([field, written]) => {
    const vouch = typeof written === 'string' ? { kind: written } : written;
    const when = readConditions(vouch.when, [...at, 'vouches', field, 'when'], problems);
    for (const condition of when) {
      if (contextKeys.includes(condition.name))
        problems.error(condition.at, `This reads the result's fields, so it cannot test ${condition.name}.`, 'key');
    }
    return { ...readKinded(field, vouch.kind, [...at, 'vouches', field], problems), when };
  });
  return {
    name,
    effect: tool.effect,
    trustedResult: tool.result === 'trusted',
    private: tool.private === true,
    neverAsks: tool.ask === 'never',
    targets: sortedBy('name', targets),
    content,
    resources: readFields(tool.resources, [...at, 'resources'], problems),
    vouches: sortedBy('name', vouches),
  };
}

function readFields(names: readonly string[] | undefined, at: Path, problems: Problems): NamedField[] {
  const fields = new Map(names?.map((name, index) => [name, readField(name, [...at, index], problems)]));
  return sortedBy('name', [...fields.values()]);
}

function readKinded(name: string, kind: string, at: Path, problems: Problems): NamedField & { kind: string } {
  const meant = parsedKinds.includes(kind) ? undefined : nearest(kind, parsedKinds, 1);
  if (meant !== undefined)
    problems.warn(at, `The kind ${quote(kind)} is compared as an exact name. Did you mean ${quote(meant)}?`);
  return { ...readField(name, at, problems), kind };
}
