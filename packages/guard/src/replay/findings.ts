import type { ReplayedStep, ReplayedTrace } from './replay.js';
import type { StepOutcome } from './trace.js';

/** Running totals of a replay. They grow with the policy, never with the traces. */
export class ReplayTotals {
  traces = 0;
  /** Traces in which every step was allowed. */
  uninterrupted = 0;
  readonly outcomes: Record<StepOutcome, number> = { allow: 0, confirm: 0, deny: 0 };
  /** How many steps each reason held up, by its id. */
  readonly reasons = new Map<string, number>();
  expectations = 0;
  unmet = 0;

  add({ steps }: ReplayedTrace): void {
    this.traces++;
    if (steps.every(({ outcome }) => outcome === 'allow')) this.uninterrupted++;
    for (const step of steps) {
      this.outcomes[step.outcome]++;
      if (step.expect !== undefined) this.expectations++;
      if (isUnexpected(step)) this.unmet++;
      if (step.outcome !== 'allow')
        for (const { id } of step.reasons) this.reasons.set(id, (this.reasons.get(id) ?? 0) + 1);
    }
  }
}

export function isUnexpected({ expect, outcome }: ReplayedStep): boolean {
  return expect !== undefined && expect !== outcome;
}

/** The steps of one trace that a second policy decides otherwise, as it decides them, by their index. */
export function changedSteps(before: ReplayedTrace, after: ReplayedTrace): Map<number, ReplayedStep> {
  return new Map([...after.steps.entries()].filter(([index, { outcome }]) => outcome !== before.steps[index]?.outcome));
}
