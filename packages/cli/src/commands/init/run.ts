import { existsSync, realpathSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { draftStarter } from '@securetoolkit/gateway';
import { InputError } from '@securetoolkit/guard';
import { parsePolicy } from '@securetoolkit/policy-file';
import { defaultStateFolder } from '@securetoolkit/store-sqlite';
import { readJsonFile } from '../../json-file.js';
import { gatewayLaunch } from '../../launch.js';
import type { PolicyOptions } from '../../options.js';
import { printStarter } from './report.js';

export interface InitOptions extends PolicyOptions {
  readonly from?: string;
  readonly env?: readonly string[];
  readonly state?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export async function init(command: readonly string[], options: InitOptions): Promise<void> {
  const { from, force = false, state = defaultStateFolder() } = options;
  if (from === undefined && command.length === 0) throw new InputError(whatToGive());
  if (/\.jsonc?$/i.test(command[0] ?? '')) throw new InputError("Name a client's configuration with --from.");
  const file = resolve(options.policy);
  const client = from === undefined ? undefined : await readJsonFile(from);
  requireRoom(file, options);

  const launch = gatewayLaunch(file, resolve(state));
  const schema = pathToFileURL(
    createRequire(import.meta.url).resolve('@securetoolkit/policy-file/policy.schema.json'),
  ).href;
  if (process.stderr.isTTY) console.error('Starting the servers to list their tools...');
  const starter = await draftStarter({ file, schema, launch, client, command, variables: options.env });
  // Whatever names the servers gave, nothing is written that the gateway could not load.
  parsePolicy(starter.policy, file);
  await writeFile(file, starter.policy, { flag: force ? 'w' : 'wx' });
  printStarter(starter, file, launch, options);
  if (starter.failures.length > 0) process.exitCode = 1;
}

function requireRoom(file: string, { policy, from, force }: InitOptions): void {
  if (!existsSync(dirname(file))) throw new InputError(`There is no folder ${dirname(file)} to write the policy in.`);
  if (!existsSync(file)) return;
  if (statSync(file).isDirectory()) throw new InputError(`${policy} is a folder. Name a file with --policy.`);
  if (from !== undefined && realpathSync(from) === realpathSync(file))
    throw new InputError('--policy and --from name the same file.');
  if (!force)
    throw new InputError(`${policy} exists already. Name another file with --policy, or replace it with --force.`);
}

function whatToGive(): string {
  const settings =
    process.platform === 'darwin'
      ? join(homedir(), 'Library/Application Support')
      : (process.env.APPDATA ?? join(homedir(), '.config'));
  const found = [
    ...['.vscode/mcp.json', '.cursor/mcp.json', '.mcp.json', join(homedir(), '.cursor/mcp.json')],
    ...['Claude/claude_desktop_config.json', 'Code/User/mcp.json'].map((file) => join(settings, file)),
  ].filter((file) => existsSync(file));
  return [
    "Give a client's configuration with --from, or a server's command after --.",
    ...found.map((file) => `  securetoolkit init --from "${file}"`),
  ].join('\n');
}
