import type { SessionState } from '../session/state.js';
import type { Call, Explanation, RuleVerdict } from './call.js';
import { decide } from './decide.js';
import { charge, limitsOf } from './limits.js';
import { propose } from './propose.js';
import { reasonsOf, verdictsOf } from './reasons.js';

export async function explain(session: SessionState, call: Call): Promise<Explanation> {
  const proposal = propose(session, call);
  if (proposal.status === 'denied') return { outcome: 'deny', reasons: proposal.reasons, rules: [], origins: [] };

  await session.refresh();
  const decided = decide(session, proposal);
  const { decision, origins } = decided;
  const counting = limitsOf(decided);
  const verdicts = verdictsOf(proposal.policy, decision);
  const rules = [
    ...verdicts.values(),
    ...proposal.tool.limits.map((limit): RuleVerdict => {
      const { id, place, sum } = limit;
      return {
        id,
        effect: 'limit',
        place,
        applies: counting.includes(limit) ? 'yes' : 'no',
        arguments: sum ? [sum.name] : [],
      };
    }),
  ];
  const charges = decided.outcome === 'deny' ? undefined : await charge(session, decided);
  return charges?.status === 'denied'
    ? { outcome: 'deny', reasons: charges.reasons, rules, origins: origins.values }
    : {
        outcome: decided.outcome,
        reasons: reasonsOf(proposal.policy, decision, origins, verdicts),
        rules,
        origins: origins.values,
      };
}
