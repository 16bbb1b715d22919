import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { register as approvals } from './commands/approvals.js';
import { register as audit } from './commands/audit.js';
import { register as check } from './commands/check.js';
import { register as demo } from './commands/demo.js';
import { register as explain } from './commands/explain.js';
import { register as init } from './commands/init.js';
import { register as pin } from './commands/pin.js';
import { register as proxy } from './commands/proxy.js';
import { register as replay } from './commands/replay.js';
import { withCommonOptions } from './options.js';
import { withExample } from './terminal.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

/** Runs the `securetoolkit` command. Exit codes: 0 fine, 1 a check failed, 2 bad usage or input. */
export async function run(args: readonly string[]): Promise<void> {
  const program = new Command('securetoolkit')
    .description('Checks each tool call that an AI agent proposes, asks you when it must, and runs it at most once.')
    .version(version)
    .showHelpAfterError('Add --help to see the usage and an example.')
    .exitOverride();
  withExample(program, 'securetoolkit demo');
  for (const register of [demo, init, proxy, check, explain, replay, pin, approvals, audit]) register(program);
  program.commands.forEach(withCommonOptions);

  // Last, or the subcommands would inherit it and lose the names of their own arguments.
  program.configureHelp({ subcommandTerm: (command) => command.name() });

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else await report(error);
  }
}

async function report(error: unknown): Promise<void> {
  const { InputError, StoreError } = await import('@securetoolkit/guard');
  const { printError } = await import('./messages.js');
  // A failed system call, such as opening a missing file, already names its cause and its path.
  const expected =
    error instanceof InputError || error instanceof StoreError || (error instanceof Error && 'syscall' in error);
  if (!expected) throw error;
  printError(error.message);
  process.exitCode = 2;
}
