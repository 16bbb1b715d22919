import { compileCondition } from '@securetoolkit/policy';
import { referenceTool, type RegistrySnapshot } from '@securetoolkit/requests';
import { withNames } from './clauses.js';
import { fieldOf, type CheckedPolicy, type CompiledRules } from './compile-rules.js';
import type { CompiledTool } from './compiled.js';
import { absoluteFolder } from './folders.js';
import type { RegisteredTool } from './register.js';

export function compileTool(
  { stated, given }: RegisteredTool,
  registry: RegistrySnapshot,
  checked: CheckedPolicy,
  { person, demands }: CompiledRules,
): CompiledTool {
  const { name, effect, trustedResult, neverAsks, targets, content, vouches } = stated;
  const { limits = [], testedPaths = [] } = demands.get(name) ?? {};
  const pathNames = new Set([
    ...targets.filter(({ kind }) => kind === 'path').map((target) => target.name),
    ...testedPaths,
  ]);
  return {
    name,
    given,
    reference: referenceTool(registry, name),
    effect,
    trustedResult,
    private: stated.private,
    neverAsks,
    targets: targets.map((target) => ({ ...fieldOf(target), kind: target.kind })),
    content: content.map(fieldOf),
    vouches: vouches.map((vouch) => ({
      ...fieldOf(vouch),
      kind: vouch.kind,
      when: vouch.when.map((field) => {
        const test = compileCondition(withNames(field.condition, person));
        return { ...fieldOf(field), holds: (value) => test(value) === 'yes' };
      }),
    })),
    pathFields: [...pathNames].map((pathName) => fieldOf({ name: pathName })),
    base: given.base === undefined ? (checked.statement.base ?? undefined) : absoluteFolder(given.base, checked.source),
    limits,
  };
}
