import type { Conditions, OneOrMore, Policy, Rule } from '@securetoolkit/guard';
import { compileNameGlob } from '@securetoolkit/policy';

/** The `read` tools that the rules allow, each with the path arguments that they test. With none, it is free to use. */
export type OpenReads = ReadonlyMap<string, readonly string[]>;

/** A read that the rules restrict by anything but paths is left out, since a resource cannot be judged as it is. */
export function openReads({ tools, rules }: Policy): OpenReads {
  const reads = Object.keys(tools).filter((name) => tools[name]?.effect === 'read');
  const named = (entries: OneOrMore<string> = []): string[] =>
    [entries].flat().flatMap((entry) => (Object.hasOwn(tools, entry) ? [entry] : reads.filter(compileNameGlob(entry))));
  const rulesOn = new Map(reads.map((name) => [name, [] as Rule[]]));
  for (const rule of rules)
    for (const name of named(rule.allow ?? rule.deny ?? rule.confirm ?? rule.limit)) rulesOn.get(name)?.push(rule);
  return new Map(
    [...rulesOn].flatMap(([name, own]) => {
      const paths = testedPaths(own);
      return paths === undefined ? [] : [[name, paths] as const];
    }),
  );
}

function testedPaths(rules: readonly Rule[]): string[] | undefined {
  const conditionsOf = ({ when = {}, unless = {} }: Rule): [string, Conditions[string]][] => [
    ...Object.entries(when),
    ...Object.entries(unless),
  ];
  const allowing = rules.filter(({ allow }) => allow !== undefined);
  const always = allowing.some((rule) => conditionsOf(rule).length === 0);
  const restricting = always ? rules.filter(({ allow }) => allow === undefined) : rules;
  const paths = new Set(
    restricting
      .flatMap(conditionsOf)
      .flatMap(([field, test]) => (typeof test === 'object' && 'within' in test ? [field] : [])),
  );
  const onPaths = (rule: Rule): boolean => {
    const fields = conditionsOf(rule).map(([field]) => field);
    return rule.limit === undefined && fields.length > 0 && fields.every((field) => paths.has(field));
  };
  return allowing.length > 0 && restricting.every(onPaths) ? [...paths] : undefined;
}
