import { visible, type AuditOutcome, type AuditRecord } from '@securetoolkit/guard';
import { colours } from '../../terminal.js';

// Rows are printed as they come, so the widths are fixed, and a longer value pushes its row along.
const widths = [19, 11, 9, 20, 24];

const paints: Partial<Record<AuditOutcome, (text: string) => string>> = {
  denied: colours.red,
  refused: colours.red,
  failed: colours.red,
  pending: colours.yellow,
  executed: colours.green,
};

export const heading = colours.bold(cells(['TIME (UTC)', 'EVENT', 'OUTCOME', 'USER', 'TOOL', 'DETAILS']));

export function tableRow(record: AuditRecord): string {
  const { time, event, outcome, user, tool = '-', tenant, reasons, channel, approval } = record;
  const details = Object.entries({ tenant, reasons: reasons?.join(','), channel, approval })
    .filter(([, value]) => value)
    .map(([name, value = '']) => `${name}=${value}`);
  const row = cells([time.slice(0, 19).replace('T', ' '), event, outcome, user, tool, details.join(' ')]);
  return paints[outcome]?.(row) ?? row;
}

function cells(values: readonly unknown[]): string {
  // A record that was edited can hold anything.
  const padded = values.map((value, column) => visible(String(value)).padEnd(widths[column] ?? 0));
  return padded.join('  ').trimEnd();
}

/** The same value as `JSON.stringify` gives, in ASCII, so that it cannot steer a terminal. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
