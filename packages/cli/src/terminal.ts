import type { Command } from 'commander';
import picocolors from 'picocolors';

export type Colours = ReturnType<typeof picocolors.createColors>;

/** Node's own test honours NO_COLOR and TERM. */
function coloursFor(stream: NodeJS.WriteStream): Colours {
  return picocolors.createColors(stream.isTTY ? stream.hasColors() : false);
}

export const colours: Colours = coloursFor(process.stdout);
export const errorColours: Colours = coloursFor(process.stderr);

/** Diagnostics go to standard error. Pass untrusted text through `visible` first. */
export function warn(message: string): void {
  console.error(`${errorColours.yellow('warning:')} ${message}`);
}

export function withExample(command: Command, ...examples: string[]): Command {
  return command.addHelpText('after', `\nExample:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}
