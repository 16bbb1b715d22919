import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, resolve, sep } from 'node:path';
import { parseEnv } from 'node:util';
import type { ClientServer } from './configuration.js';
import { reference } from './references.js';

/** The project to which a configuration belongs. A client's global one belongs to none. */
export function workspaceOf(file: string): string | undefined {
  const folder = dirname(resolve(file));
  if (/^\.(?:vscode|cursor)$/.test(basename(folder)))
    return dirname(folder) === homedir() ? undefined : dirname(folder);
  return /^\.mcp\.json$|\.code-workspace$/.test(basename(file)) ? folder : undefined;
}

/** The same server, for a gateway that knows no workspace and starts it in `policyFolder`. */
export function relocated(server: ClientServer, workspace: string, policyFolder: string): ClientServer {
  const known = new Map([
    ['workspaceFolder', workspace],
    ['workspaceRoot', workspace],
    ['workspaceFolderBasename', basename(workspace)],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  const filled = (text: string): string => text.replace(reference, (whole, inner: string) => known.get(inner) ?? whole);
  const start = resolve(workspace, filled(server.cwd ?? '.'));
  const anchored = (text: string): string => {
    if (start === policyFolder || text === '' || isAbsolute(text)) return text;
    return existsSync(resolve(start, text)) && /[./\\]/.test(text) ? resolve(start, text) : text;
  };
  const anchoredArgument = (text: string, index: number, all: readonly string[]): string => {
    // A bare word before others is more likely a subcommand, such as "run", than the folder of that name.
    const trailing = all.slice(index).every((later) => later !== '' && isFolder(resolve(start, later)));
    return trailing && start !== policyFolder ? resolve(start, text) : anchored(text);
  };
  const each = (values: Readonly<Record<string, string>>, change: (text: string) => string): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, change(value)]));
  const fromFile =
    server.envFile === undefined
      ? ''
      : new TextDecoder().decode(readFileSync(resolve(workspace, filled(server.envFile))));

  return {
    ...server,
    command: server.command && anchored(filled(server.command)),
    args: server.args.map(filled).map(anchoredArgument),
    env: each({ ...(parseEnv(fromFile) as Record<string, string>), ...server.env }, (text) => anchored(filled(text))),
    url: server.url && filled(server.url),
    headers: each(server.headers, filled),
  };
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
