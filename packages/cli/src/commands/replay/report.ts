import {
  isUnexpected,
  visible,
  type ReplayedStep,
  type ReplayedTrace,
  type ReplayTotals,
  type StepOutcome,
} from '@securetoolkit/guard';
import { colours } from '../../terminal.js';

type Changes = ReadonlyMap<number, ReplayedStep>;

const paint = { allow: colours.green, confirm: colours.yellow, deny: colours.red };
const most = { reasons: 10, values: 5, characters: 120 };

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function jsonLine({ id, steps }: ReplayedTrace, changes: Changes): string {
  const decision = ({ outcome, reasons }: ReplayedStep): object => ({
    outcome,
    reasons: reasons.map((reason) => reason.id),
  });
  return JSON.stringify({
    id,
    steps: steps.map((step, index) => {
      const against = changes.get(index);
      return { tool: step.tool, ...decision(step), ...(against && { against: decision(against) }) };
    }),
  });
}

/** Lines about the steps that missed their `expect` or that the other policy alters; with `all`, about each one held up. */
export function stepLines(place: string, { id, steps }: ReplayedTrace, changes: Changes, all: boolean): string[] {
  return steps.flatMap((step, index) => {
    const changed = changes.get(index);
    const unexpected = isUnexpected(step);
    if (!changed && !unexpected && !(all && step.outcome !== 'allow')) return [];
    const heading = `${place}: ${shown(id)}, step ${index + 1}, ${shown(step.tool)}:`;
    const lines: string[][] = [];
    if (unexpected)
      lines.push([`${heading} expected ${step.expect ?? ''}, got ${painted(step.outcome)}`], details(step));
    else if (!changed) lines.push([`${heading} ${painted(step.outcome)}`], details(step));
    if (changed) {
      lines.push([`${heading} ${painted(step.outcome)} -> ${painted(changed.outcome)}`]);
      lines.push(changed.outcome === 'allow' ? details(step, 'no longer ') : details(changed));
    }
    return lines.flat();
  });
}

function details({ reasons, origins }: ReplayedStep, prefix = ''): string[] {
  const doubted = origins.filter(({ origin, value }) => origin.from === 'unknown' && value !== undefined);
  return [
    ...reasons.map(({ id, text }) => `${prefix}${visible(id)}: ${visible(text)}`),
    ...doubted
      .slice(0, most.values)
      .map(({ argument, value }) => `in doubt: ${shown(argument)} = ${shown(JSON.stringify(value))}`),
  ].map((line) => colours.dim(`    ${line}`));
}

export function summaryLines(totals: ReplayTotals): string[] {
  const { traces, uninterrupted, outcomes, reasons, expectations, unmet } = totals;
  const steps = outcomes.allow + outcomes.confirm + outcomes.deny;
  const column = (count: number): string => count.toLocaleString('en').padStart(steps.toLocaleString('en').length + 2);
  const commonest = [...reasons].sort(([, left], [, right]) => right - left).slice(0, most.reasons);
  const lines = [
    colours.bold(`${counted(traces, 'trace')}, ${counted(steps, 'step')}`),
    ...(['allow', 'confirm', 'deny'] as const).map((outcome) => `${column(outcomes[outcome])}  ${painted(outcome)}`),
    `${uninterrupted.toLocaleString('en')} of ${counted(traces, 'trace')} ran with no question and no denial.`,
  ];
  if (commonest.length > 0) {
    lines.push('', 'Commonest reasons:', ...commonest.map(([id, count]) => `${column(count)}  ${visible(id)}`));
  }
  if (unmet > 0)
    lines.push('', colours.red(`${unmet.toLocaleString('en')} of ${counted(expectations, 'expectation')} failed.`));
  else if (expectations > 0) lines.push('', colours.green(`${counted(expectations, 'expectation')} met.`));
  return lines;
}

function painted(outcome: StepOutcome): string {
  return paint[outcome](outcome);
}

function shown(value: string | number): string {
  const text = String(value);
  return visible(text.length > most.characters ? `${text.slice(0, most.characters)}…` : text);
}
