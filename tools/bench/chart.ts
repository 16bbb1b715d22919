import type { Comparison, Run } from './result.js';
import { ratio } from './table.js';

const layout = { width: 920, labels: 490, level: 560, top: 84, rowHeight: 24, barHeight: 14, doubling: 32 };
const colours = { met: '#0b6bcb', missed: '#c2410c', ink: '#1f2933' };
const title = 'SecureToolKit beside its peers';

/** Each comparison that has a requirement, as a bar on a logarithmic scale from "level". */
export function chartOf({ results, machine }: Run): string {
  const { width, level, top, rowHeight } = layout;
  const rows = results
    .filter((result) => result.kind === 'comparison')
    .filter(({ required }) => required !== undefined);
  const height = top + rows.length * rowHeight + 12;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="${colours.ink}">`,
    `<title>${title}</title>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    `<text x="16" y="28" font-size="17" font-weight="600">${title}</text>`,
    `<text x="16" y="48">Logarithmic scale. A tick marks what is required, and an orange bar misses it. ${escaped(machine)}.</text>`,
    `<text x="${level - 8}" y="${top - 10}" text-anchor="end">slower</text>`,
    `<text x="${level + 8}" y="${top - 10}">faster</text>`,
    ...rows.flatMap((row, index) => barOf(row, top + index * rowHeight)),
    `<path d="M${level} ${top - 22}V${height - 12}" stroke="#9aa5b1"/>`,
    '</svg>\n',
  ].join('\n');
}

function barOf({ work, peer, ours, theirs, required = 1 }: Comparison, y: number): string[] {
  const { labels, level, barHeight, doubling } = layout;
  const xOf = (speed: number): number => Math.round(level + Math.log2(speed) * doubling);
  const [end, tick] = [xOf(theirs / ours), xOf(required)];
  const colour = theirs / ours >= required ? colours.met : colours.missed;
  return [
    `<text x="${labels}" y="${y + 11}" text-anchor="end">${escaped(work)} <tspan fill="#616e7c">· ${escaped(peer)}</tspan></text>`,
    `<rect x="${Math.min(level, end)}" y="${y}" width="${Math.abs(end - level)}" height="${barHeight}" fill="${colour}"/>`,
    `<path d="M${tick} ${y - 3}v${barHeight + 6}" stroke="${colours.ink}" stroke-width="2"/>`,
    `<text x="${Math.max(level, end, tick) + 8}" y="${y + 11}">${ratio(theirs / ours)}</text>`,
  ];
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
