import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import type { JsonObject } from '@securetoolkit/guard';
import type { ClientServers } from './configuration.js';
import type { Variable } from './secrets.js';

/** How a client starts the gateway. Every path in it is absolute. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
}

/** The gateway's entry, inside the keys under which this client expects it. */
export function clientEntry(
  launch: Launch,
  { section, servers }: ClientServers,
  commands: readonly string[],
  variables: readonly Variable[],
): JsonObject {
  let name = 'securetoolkit';
  for (let count = 2; servers.some((server) => server.name === name); count++) name = `securetoolkit-${count}`;
  const env = {
    PATH: searchPath(launch, commands),
    ...Object.fromEntries(variables.map((variable) => [variable.name, variable.entry])),
  };
  const entry = {
    ...(section[0] !== 'mcpServers' && { type: 'stdio' }),
    command: launch.command,
    args: [...launch.args],
    env,
  };
  return section.reduceRight<JsonObject>((inner, key) => ({ [key]: inner }), { [name]: entry });
}

/** A client that was started from the desktop has little or no PATH, so it gets the one with which the servers just ran. */
function searchPath(launch: Launch, commands: readonly string[]): string {
  const addedByNpm = /node_modules[/\\]\.bin$|node-gyp-bin$/;
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && existsSync(folder))
    .filter((folder) => !addedByNpm.test(folder) || commands.some((command) => existsSync(join(folder, command))));
  return [...new Set([...folders, dirname(launch.command)])].join(delimiter);
}
