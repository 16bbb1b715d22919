import { constants } from 'node:os';
import { messageOf } from '@securetoolkit/guard';
import { gatewayLaunch } from '../../launch.js';
import { printError } from '../../messages.js';
import { colours } from '../../terminal.js';
import { Agent } from './agent.js';
import { makeScratch, policyLines } from './scratch.js';
import { say, showQuoted } from './screen.js';
import { Quit, tour } from './tour.js';

export async function demo(): Promise<void> {
  const interruption = interrupted();
  const scratch = makeScratch();
  const agent = new Agent(gatewayLaunch(scratch.policy, scratch.state));
  say(`${colours.bold('SecureToolKit')} stands between a real MCP client and the real filesystem server.`, '');
  say('They work in a scratch folder, under this policy:\n', '');
  showQuoted(policyLines);
  try {
    await Promise.race([interruption, agent.connect().then(() => tour(agent, scratch))]);
    say(
      `\nTo protect your own client, run ${colours.bold('securetoolkit init')}, as docs/getting-started.md shows.`,
      '',
    );
  } catch (error) {
    process.exitCode = error instanceof Quit ? 128 + constants.signals[error.signal] : 1;
    if (!(error instanceof Quit))
      printError(`The demo did not go as it should. ${messageOf(error)}\n${agent.log}`.trimEnd());
  } finally {
    // The gateway must be gone before its folder is.
    await agent.close();
  }
  // An interrupted tour may still be waiting for its answer.
  if (process.exitCode) process.exit();
}

function interrupted(): Promise<never> {
  return new Promise((_resolve, reject) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => reject(new Quit(signal)));
  });
}
