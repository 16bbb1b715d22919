import type { OneOrMore, Policy } from '@securetoolkit/guard';
import { compileNameGlob } from '@securetoolkit/policy';

/** The listed tools that the rules allow whatever their arguments, and that no other kind of rule names. */
export function unrestrictedTools({ tools, rules }: Policy): ReadonlySet<string> {
  const listed = Object.keys(tools);
  const named = (entries: OneOrMore<string> = []): string[] =>
    [entries]
      .flat()
      .flatMap((entry) => (Object.hasOwn(tools, entry) ? [entry] : listed.filter(compileNameGlob(entry))));
  const allowed = rules.flatMap(({ allow, when, unless }) =>
    when === undefined && unless === undefined ? named(allow) : [],
  );
  const restricted = new Set(rules.flatMap(({ deny, confirm, limit }) => named(deny ?? confirm ?? limit)));
  return new Set(allowed.filter((name) => !restricted.has(name)));
}
