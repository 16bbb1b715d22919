import type { Launch, Starter, StarterServer } from '@securetoolkit/gateway';
import { visible } from '@securetoolkit/guard';
import { printError } from '../../messages.js';
import { errorColours, warn } from '../../terminal.js';
import { jsonLine } from '../audit/table.js';
import { counted } from '../replay/report.js';
import type { InitOptions } from './run.js';

/** Only the entry goes to standard output, so that it can be piped to the clipboard. */
export function printStarter(starter: Starter, file: string, launch: Launch, options: InitOptions): void {
  const { entry, servers, trustedFolders, toCopy, failures, warnings } = starter;
  for (const { problem } of failures) printError(problem);
  for (const warning of warnings) warn(visible(warning));
  if (launch.args.some((argument) => /[/\\]_npx[/\\]/.test(argument))) {
    warn("The entry points into npx's cache, which npm may empty. Install the command, and run init again.");
  }
  if (options.json) {
    console.log(jsonLine({ ...starter, policy: file }));
    return;
  }

  const names = (list: readonly { name: string }[]): string => list.map(({ name }) => `"${visible(name)}"`).join(', ');
  const where = options.from === undefined ? "your client's MCP configuration" : visible(options.from);
  const replaced = options.from === undefined ? "the server's own entry" : names(servers);
  console.error(`${errorColours.green('Wrote')} ${visible(file)}`);
  for (const server of servers) console.error(`  ${described(server)}`);
  for (const folder of trustedFolders)
    console.error(`  Writes in ${visible(folder)} will not ask, since it is in Git.`);
  console.error(`\nIn ${where}, put this in place of ${replaced}:\n`);
  console.log(
    JSON.stringify(entry, undefined, 2).replace(/[^\n -~]+/g, (text) =>
      visible(text) === text ? text : jsonLine(text).slice(1, -1),
    ),
  );
  console.error();
  if (toCopy.length > 0) {
    console.error(
      `No secret was copied. Replace each <copy from ...> with the value that it names: ${toCopy.join(', ')}.`,
    );
    console.error('The gateway reads them from its entry, and hands each to its own server only.');
  }
  if (failures.length > 0)
    console.error(`Not protected, for as long as the client starts them itself: ${names(failures)}.`);
  console.error('Then restart the client. "securetoolkit audit" shows what the agent has done.');
}

function described({ name, preset, prefix, tools, guessed }: StarterServer): string {
  const facts = [
    counted(tools, 'tool'),
    preset && `${preset} preset`,
    guessed > 0 && `${guessed} guessed (review them)`,
    prefix && `prefix ${prefix}`,
  ];
  return `${visible(name)}: ${facts.filter(Boolean).join(', ')}`;
}
