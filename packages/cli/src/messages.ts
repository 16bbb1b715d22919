import { visible } from '@securetoolkit/guard';
import { errorColours } from './terminal.js';

/** Keeps the message's own lines, and shows whatever else in it could steer a terminal. */
export function printError(message: string): void {
  const lines = message.split('\n').map((line) => visible(line));
  console.error(`${errorColours.red('error:')} ${lines.join('\n')}`);
}
