import { reviewPins, type PinChange } from '@securetoolkit/gateway';
import { visible } from '@securetoolkit/guard';
import { loadPolicy } from '@securetoolkit/policy-file';
import type { PolicyOptions } from '../../options.js';
import { colours } from '../../terminal.js';
import { choose, hasTerminal } from '../approvals/prompt.js';
import type { ServerCommandOptions } from '../proxy/server-command.js';

export interface PinOptions extends PolicyOptions, ServerCommandOptions {
  readonly yes?: boolean;
  readonly json?: boolean;
}

/** A tool that has no pin gets one, as it would in the gateway. A change that is left held is a failed check. */
export async function pin(
  command: readonly string[],
  { policy, env, yes = false, json = false }: PinOptions,
): Promise<void> {
  const review = await reviewPins({ policy: await loadPolicy(policy), command, variables: env });
  const { file, unchanged, changes } = review;
  const fresh = changes.filter(({ state }) => state === 'new');
  const changed = changes.filter(({ state }) => state === 'changed');

  const accepted: PinChange[] = [];
  let asking = !yes && !json && hasTerminal();
  for (const change of changed) {
    if (!json) show(change);
    const answer: string | undefined = asking
      ? await choose('Accept this change? (yes, no)', ['yes', 'no'])
      : undefined;
    asking &&= answer !== undefined;
    if (yes || answer === 'yes') accepted.push(change);
  }
  review.accept([...fresh, ...accepted]);

  const held = changed.length - accepted.length;
  if (held > 0) process.exitCode = 1;
  if (json) {
    const listed = changes.map((change) => ({
      ...change,
      held: change.state === 'changed' && !accepted.includes(change),
    }));
    console.log(JSON.stringify({ file, unchanged, changes: listed }, null, 2));
    return;
  }
  if (fresh.length > 0) console.log(`Pinned for the first time: ${fresh.map(({ tool }) => visible(tool)).join(', ')}`);
  console.log(
    `${visible(file)}: ${unchanged} unchanged, ${fresh.length} new, ${accepted.length} accepted, ${held} held.`,
  );
  if (held > 0 && !hasTerminal()) console.error('To accept the changes, run this at a terminal, or add --yes.');
}

function show({ tool, server, difference }: PinChange): void {
  console.log(`${colours.bold(visible(tool))}, of the server "${visible(server)}", has changed:`);
  for (const { change, text } of difference)
    console.log(change === 'added' ? colours.green(`  + ${text}`) : colours.red(`  - ${text}`));
  console.log();
}
