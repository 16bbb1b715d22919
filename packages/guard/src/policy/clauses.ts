import { compileCondition, type Clause, type Condition } from '@securetoolkit/policy';
import type { Person } from '../approvals/approval.js';
import { subjectId, tenantId } from '../session/names.js';
import { literalsOf, mapLiterals, mentionsNames } from './read-conditions.js';
import type { FieldCondition, RuleStatement, Statement } from './statement.js';

/** Half of a surrogate pair, which no argument and no identifier can equal. */
const nobody = '\ud800';

/** Whether any condition needs a person's real names, where the protocol has only their digests. */
export function readsRealNames({ rules, tools, trusted }: Statement): boolean {
  const conditions = [
    ...trusted,
    ...rules.flatMap(({ when, unless }) => [...when, ...unless]),
    ...tools.flatMap(({ vouches }) => vouches.flatMap(({ when }) => when)),
  ];
  return conditions.some(
    ({ name, condition }) =>
      mentionsNames(condition) || ((name === '$user' || name === '$tenant') && !isExact(condition)),
  );
}

/** An address or a URL has other spellings, which a digest cannot show. */
function isExact(condition: Condition): boolean {
  return (
    Object.keys(condition).every((key) => key === 'equals' || key === 'in') &&
    !literalsOf(condition).some((literal) => /@|:\/\//.test(String(literal)))
  );
}

export function withNames(condition: Condition, person: Person | undefined): Condition {
  return mapLiterals(condition, (literal) => {
    if (literal === '$user') return person?.user ?? nobody;
    if (literal !== '$tenant') return literal;
    return person?.tenant === undefined || person.tenant === '' ? nobody : person.tenant;
  });
}

/** A rule's conditions as the protocol takes them. */
export function clausesOf(
  { verb, when, unless }: RuleStatement,
  person: Person | undefined,
): { when?: Clause[]; unless?: Clause[] } {
  return {
    ...(when.length > 0 && { when: when.map((field) => clauseOf(field, person, verb === 'allow')) }),
    ...(unless.length > 0 && { unless: unless.map((field) => clauseOf(field, person, verb !== 'allow')) }),
  };
}

/** `loosens` is whether the clause, by holding, makes the outcome more lenient. */
function clauseOf(
  { name, condition: written, asPath }: FieldCondition,
  person: Person | undefined,
  loosens: boolean,
): Clause {
  if (asPath) {
    const others = Object.entries(written).filter(([key]) => key !== 'equals' && key !== 'in');
    return { argument: name, is: { ...Object.fromEntries(others), ...asPath } };
  }
  const condition = withNames(written, person);
  if (name === '$influenced') return { influenced: condition.equals === true };
  if (name === '$assurance') return { context: 'assurance', is: condition };
  if (name !== '$user' && name !== '$tenant') return { argument: name, is: condition };

  const [context, digest, realName] =
    name === '$user'
      ? (['subject', subjectId, person?.user] as const)
      : (['tenant', tenantId, person?.tenant] as const);
  if (!person) return { context, is: mapLiterals(condition, (literal) => digest(String(literal))) };
  // The name is tested here, and the clause then holds for that one digest or for none.
  const truth = compileCondition(condition)(realName ?? '');
  const holds = loosens ? truth === 'yes' : truth !== 'no';
  return { context, is: { equals: holds ? digest(realName ?? '') : nobody } };
}
