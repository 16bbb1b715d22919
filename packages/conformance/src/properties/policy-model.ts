import type { Clause, Condition, Rule } from '@securetoolkit/policy';

/**
 * The policy's meaning, written from its prose with no thought for speed, and sharing no code with the engine. It knows
 * only well-formed addresses and paths; their hard cases have properties of their own.
 */

export interface ModelCall {
  readonly tool: string;
  readonly args: unknown;
  readonly context: Readonly<Record<'subject' | 'tenant' | 'assurance', string>>;
  readonly provenance: Readonly<Record<string, string>>;
  readonly influences: readonly string[];
  readonly influenced: boolean;
  readonly capabilities: readonly string[];
  readonly resources: readonly string[];
}

type Verdict = 'match' | 'miss' | 'unsure';

const absent = Symbol('absent');
const barred = Symbol('barred');

function leaves(value: unknown, keys: readonly string[]): unknown[] {
  if (value === undefined || value === null) return [absent];
  if (Array.isArray(value)) return value.length === 0 ? [absent] : value.flatMap((item) => leaves(item, keys));
  const [key, ...rest] = keys;
  if (key === undefined) return [value];
  return typeof value === 'object' ? leaves(new Map(Object.entries(value)).get(key), rest) : [barred];
}

function verdict(readable: boolean, matches: boolean): Verdict {
  if (!readable) return 'unsure';
  return matches ? 'match' : 'miss';
}

function judge(test: string, operand: unknown, value: unknown): Verdict {
  const operands = [operand].flat();
  const text = typeof value === 'string' ? value : '';
  if (test === 'equals' || test === 'in')
    return verdict(
      operands.some((member) => typeof member === typeof value),
      operands.includes(value),
    );
  if (test === 'matches') return verdict(typeof value === 'string', new RegExp(String(operand)).test(text));
  if (test === 'glob')
    return verdict(typeof value === 'string', new RegExp(`^${String(operand).replaceAll('**', '.*')}$`).test(text));
  if (test === 'within') return verdict(text.startsWith('/'), `${text}/`.startsWith(`${String(operand)}/`));
  if (test === 'domain') return verdict(/^\w+@[\w.]+$/.test(text), operands.includes(text.split('@')[1]));
  if (test === 'host') {
    const host = /^(?:https:\/\/)?([a-z.]+)(?:\/|$)/.exec(text)?.[1];
    return verdict(host !== undefined, operands.includes(host));
  }
  const gap = Number(typeof value === 'number' && value) - Number(operand);
  return verdict(
    typeof value === 'number',
    { above: gap > 0, below: gap < 0, atLeast: gap >= 0, atMost: gap <= 0 }[test] === true,
  );
}

function judgeField(value: unknown, path: string, { optional, ...tests }: Condition): Verdict[] {
  return leaves(value, path === '.' ? [] : path.split('.'))
    .filter((leaf) => !(optional && leaf === absent))
    .map((leaf) => {
      const verdicts = Object.entries(tests).map(([test, operand]) => judge(test, operand, leaf));
      if (verdicts.includes('miss')) return 'miss';
      return verdicts.includes('unsure') ? 'unsure' : 'match';
    });
}

function judgeClause(clause: Clause, call: ModelCall): Verdict[] {
  if ('argument' in clause) return judgeField(call.args, clause.argument, clause.is);
  if ('context' in clause) return judgeField(call.context[clause.context], '.', clause.is);
  if ('provenance' in clause) return [verdict(true, call.provenance[clause.provenance] === clause.trust)];
  if ('influence' in clause) return [verdict(true, call.influences.includes(clause.influence))];
  return [verdict(true, call.influenced === clause.influenced)];
}

export function decideNaively(
  rules: readonly Rule[],
  call: ModelCall,
): { outcome: string; reasons: string[]; obligations: string[] } {
  const surely = (clause: Clause): boolean => judgeClause(clause, call).every((item) => item === 'match');
  const possibly = (clause: Clause): boolean => judgeClause(clause, call).some((item) => item !== 'miss');
  const holds = ({ when = [], unless }: Rule): boolean => when.every(surely) && !unless?.every(possibly);
  const mayHold = ({ when = [], unless }: Rule): boolean => when.every(possibly) && !unless?.every(surely);
  const applies = (rule: Rule): boolean => (rule.effect === 'allow' ? holds(rule) : mayHold(rule));
  const beyond = ({ scope }: Rule): boolean =>
    call.capabilities.some((id) => scope?.capabilities?.includes(id) === false) ||
    call.resources.some((id) => scope?.resources?.includes(id) === false);
  const ids = (chosen: readonly Rule[]): string[] => chosen.map(({ id }) => id).sort();

  const own = rules.filter(({ tools }) => tools.includes(call.tool));
  const applied = (effect: string): Rule[] => own.filter((rule) => rule.effect === effect && applies(rule));
  const denying = [...applied('deny'), ...own.filter((rule) => beyond(rule) && (applies(rule) || mayHold(rule)))];
  const outcome = applied('confirm').length > 0 ? 'requireConfirmation' : 'allow';
  const granting = applied(outcome === 'allow' ? 'allow' : 'confirm');
  if (denying.length > 0 || granting.length === 0) return { outcome: 'deny', reasons: ids(denying), obligations: [] };
  const obligations = [...new Set(applied('oblige').flatMap((rule) => rule.obligations ?? []))].sort();
  return { outcome, reasons: ids([...granting, ...applied('oblige')]), obligations };
}
