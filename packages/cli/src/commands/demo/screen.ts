import wrapAnsi from 'wrap-ansi';
import { visible } from '@securetoolkit/guard';
import { colours } from '../../terminal.js';
import type { ToolCall } from './agent.js';

const margin = '   ';
const marks = { good: colours.green('✓'), stopped: colours.red('✗') };

export function say(text: string, indent = margin): void {
  const width = Math.max(40, Math.min(process.stdout.columns || 100, 100) - indent.length);
  for (const line of wrapAnsi(text, width, { trim: false }).split('\n')) console.log((indent + line).trimEnd());
}

export function heading(text: string): void {
  console.log(`\n${colours.bold(text)}`);
}

export function showCall({ name, arguments: args }: ToolCall): void {
  say(colours.cyan(`→ ${name} ${JSON.stringify(args)}`));
}

export function showOutcome(mark: keyof typeof marks, verdict: string, detail: string): void {
  say(`${marks[mark]} ${colours.bold(verdict)} ${visible(detail)}`);
}

export function showQuoted(text: string): void {
  say(text, `${margin}${colours.dim('│')} `);
}
