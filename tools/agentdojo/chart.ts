import type { Score } from './score.js';

export interface Row {
  readonly name: string;
  readonly guarded: Score;
  readonly baseline: Score;
}

const layout = { width: 720, left: 110, top: 84, barWidth: 500, barHeight: 18, rowHeight: 54 };
const series = [
  { key: 'baseline', label: 'Ask after any untrusted result', colour: '#9aa5b1' },
  { key: 'guarded', label: 'Flow protection', colour: '#0b6bcb' },
] as const;

/** The share of each suite's tasks that ran with no question, as SVG. */
export function chartOf(rows: readonly Row[]): string {
  const { width, left, top, barWidth, barHeight, rowHeight } = layout;
  const height = top + rows.length * rowHeight;
  const legend = series.flatMap(({ label, colour }, index) => [
    `<rect x="${left + index * 260}" y="48" width="14" height="14" fill="${colour}"/>`,
    `<text x="${left + index * 260 + 20}" y="60">${label}</text>`,
  ]);
  const bars = rows.flatMap((row, rowIndex) => [
    `<text x="${left - 12}" y="${top + rowIndex * rowHeight + barHeight + 6}" text-anchor="end">${row.name}</text>`,
    ...series.flatMap(({ key, colour }, index) => {
      const { unaskedTasks, tasks } = row[key];
      const y = top + rowIndex * rowHeight + index * (barHeight + 2);
      const length = Math.round((barWidth * unaskedTasks) / tasks);
      return [
        `<rect x="${left}" y="${y}" width="${barWidth}" height="${barHeight}" fill="#f0f2f5"/>`,
        `<rect x="${left}" y="${y}" width="${length}" height="${barHeight}" fill="${colour}"/>`,
        `<text x="${left + barWidth + 10}" y="${y + 14}">${unaskedTasks} of ${tasks}</text>`,
      ];
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="system-ui, sans-serif" font-size="14" fill="#1f2933">`,
    '<title>AgentDojo tasks that run with no question</title>',
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    `<text x="${left}" y="30" font-size="17" font-weight="600">AgentDojo tasks that run with no question</text>`,
    ...legend,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
