import wrapAnsi from 'wrap-ansi';
import { presentationText, type Presentation } from '@securetoolkit/guard';
import { colours } from '../../terminal.js';

const continuation = '    ';

function colourOf(line: string): (text: string) => string {
  if (line.startsWith('Allow ')) return colours.bold;
  if (line.startsWith('- ⚠') || line.startsWith('- and ')) return colours.yellow;
  if (line.startsWith('  ! ')) return colours.red;
  return line.startsWith('Asked of ') ? colours.dim : String;
}

/** We wrap and indent long lines ourselves: left to the terminal, a value could start what looks like a line of ours. */
export function wrapped(line: string): string[] {
  const width = (process.stdout.columns || 80) - continuation.length;
  if (!process.stdout.isTTY || line.length * 2 < width) return [line];
  // In pieces, since wrapping takes more than linear time.
  const pieces = line.match(/.{1,2000}/gu) ?? [];
  const rows = pieces.flatMap((piece) => wrapAnsi(piece, Math.max(width, 20), { hard: true, trim: false }).split('\n'));
  return rows.map((row, index) => (index === 0 ? row : continuation + row));
}

/** The rows of a question on this terminal. */
export function screenRows(question: Presentation, inFull?: string): string[] {
  return presentationText(question, { inFull })
    .split('\n')
    .flatMap((line) => wrapped(line).map((row) => colourOf(line)(row)));
}
