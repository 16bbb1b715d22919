import type { Bound, Comparison, Result, Series, Unit } from './result.js';

/** Three significant digits, which is more than a run repeats. */
export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** Such as "2× faster", or "1.5× slower" for 1 / 1.5. */
export function ratio(speed: number): string {
  return speed >= 1 ? `${figure(speed)}× faster` : `${figure(1 / speed)}× slower`;
}

function amount(value: number, unit: Unit): string {
  return `${figure(value)} ${unit}`;
}

function verdict(target: string, met: boolean): string {
  return `${target}: ${met ? 'met' : '**missed**'}`;
}

function comparisonCells({ work, unit, ours, peer, theirs, required, goal }: Comparison): string[] {
  const against = (target: number | undefined): string => {
    if (target === undefined) return '';
    const wording = target === 1 ? 'level' : target < 1 ? `within ${figure(1 / target)}×` : `${target}×`;
    return verdict(wording, theirs / ours >= target);
  };
  return [work, amount(ours, unit), peer, amount(theirs, unit), ratio(theirs / ours), against(required), against(goal)];
}

function boundCells({ work, unit, ours, limit }: Bound): string[] {
  return [work, amount(ours, unit), verdict(`under ${amount(limit, unit)}`, ours < limit)];
}

function seriesCells({ work, unit, points }: Series): string[] {
  return [
    work,
    points.map(([size]) => size).join(' / '),
    `${points.map(([, cost]) => figure(cost)).join(' / ')} ${unit}`,
  ];
}

function markdown(heading: readonly string[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  const widths = heading.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: readonly string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  return [[heading, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n')];
}

/** A Markdown table for each kind of result. */
export function tablesOf(results: readonly Result[]): string {
  const of = <Kind extends Result['kind']>(kind: Kind): Extract<Result, { kind: Kind }>[] =>
    results.filter((result): result is Extract<Result, { kind: Kind }> => result.kind === kind);
  return [
    ...markdown(
      ['Work', 'Ours', 'Beside', 'Theirs', 'We are', 'Required', 'Goal'],
      of('comparison').map(comparisonCells),
    ),
    ...markdown(['Memory', 'Measured', 'Required'], of('bound').map(boundCells)),
    ...markdown(['Work', 'Sizes', 'Measured'], of('series').map(seriesCells)),
    ...of('skipped').map(({ work, why }) => `Skipped: ${work}, since ${why}.`),
  ].join('\n\n');
}
