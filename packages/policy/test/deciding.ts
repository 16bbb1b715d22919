import { evaluatePolicy, validatePolicySnapshot, type Rule } from '@securetoolkit/policy';
import { bindResolvedPaths, type ResolvedPathEntry } from '@securetoolkit/requests';
import { buildInput, type InputSketch } from '../../evaluation-input/test/inputs.js';
import { requestOf } from '../../requests/test/fixtures.js';

export type RuleSketch = Partial<Rule> & Pick<Rule, 'effect'>;

/** Rules on `send_email` unless they say otherwise, with the ids `rule-0`, `rule-1` and so on. */
export function snapshotOf(...rules: RuleSketch[]) {
  return validatePolicySnapshot({
    version: 1,
    id: 'policy-1',
    rules: rules.map((rule, index) => ({ id: `rule-${index}`, tools: ['send_email'], ...rule })),
  });
}

export function inputOf(args: object = {}, { paths, ...sketch }: InputSketch & { paths?: ResolvedPathEntry[] } = {}) {
  const request = requestOf(args);
  return buildInput({ request: paths ? bindResolvedPaths(request, paths) : request, ...sketch });
}

export function outcomeOf(rules: RuleSketch[], ...call: Parameters<typeof inputOf>) {
  return evaluatePolicy(snapshotOf(...rules), inputOf(...call)).outcome;
}
