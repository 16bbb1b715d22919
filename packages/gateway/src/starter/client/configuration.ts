import { InputError, type Place } from '@securetoolkit/guard';

type Path = readonly (string | number)[];
type Fields = Readonly<Record<string, unknown>>;

/** The parsed configuration of Claude Desktop, Cursor, VS Code or a client like them. */
export interface ClientConfiguration {
  readonly file: string;
  readonly value: unknown;
  readonly locate: (path: Path) => Place;
}

/** A server as its client starts it, secrets and all. */
export interface ClientServer {
  readonly name: string;
  readonly command?: string | undefined;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly url?: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly type?: string | undefined;
  readonly cwd?: string | undefined;
  readonly envFile?: string | undefined;
  readonly disabled?: boolean;
  readonly place: Place;
}

export interface ClientServers {
  /** The keys under which this client lists its servers. */
  readonly section: readonly string[];
  readonly servers: readonly ClientServer[];
}

const sections = [['mcpServers'], ['servers'], ['mcp', 'servers'], ['mcp.servers'], ['settings', 'mcp', 'servers']];
const maxServers = 100;

/** No error quotes a value, since any may be a secret. */
export function serversIn(client: ClientConfiguration): ClientServers {
  const found = sections.flatMap((section) => {
    const value = section.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), client.value);
    if (value === undefined) return [];
    if (!isRecord(value)) throw mistake(client, section, `"${section.join('.')}" must map names to servers.`);
    return Object.keys(value).length === 0 ? [] : [{ section, entries: Object.entries(value) }];
  });
  const [first, second] = found;
  if (first === undefined)
    throw mistake(client, [], 'There is no server under "mcpServers", "servers" or "mcp.servers".');
  const { section, entries } = first;
  if (second !== undefined) {
    const both = `"${section.join('.')}" and "${second.section.join('.')}"`;
    throw mistake(client, second.section, `Both ${both} list servers. Keep the one that your client reads.`);
  }
  if (entries.length > maxServers) throw mistake(client, section, `There can be at most ${maxServers} servers.`);
  return { section, servers: entries.map(([name, entry]) => readServer(client, [...section, name], name, entry)) };
}

/** Whether an entry starts this gateway. */
export function isGateway({ command = '', args }: ClientServer): boolean {
  const words = [command, ...args];
  return words.some(
    (word, index) =>
      /(?:^|[/\\@])securetoolkit(?:\/cli)?(?:\.js|\.cmd|@[^/\\]+)?$/i.test(word) && words[index + 1] === 'proxy',
  );
}

function readServer(client: ClientConfiguration, at: Path, name: string, entry: unknown): ClientServer {
  const wrong = (path: Path, cause: string): InputError =>
    mistake(client, [...at, ...path], `The server "${name}" ${cause}`);
  if (!isRecord(entry)) throw wrong([], 'must be an object with a "command" or a "url".');

  const text = (value: unknown, ...path: Path): string => {
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
    throw wrong(path, `needs text in "${path.join('.')}".`);
  };
  const optional = (key: string): string | undefined => ((entry[key] ?? '') === '' ? undefined : text(entry[key], key));
  const texts = (key: string): Record<string, string> => {
    const values = entry[key] ?? {};
    if (!isRecord(values)) throw wrong([key], `needs an object in "${key}".`);
    const present = Object.entries(values).filter(([, value]) => value !== null);
    return Object.fromEntries(present.map(([field, value]) => [field, text(value, key, field)]));
  };
  const args = entry.args ?? [];
  if (!Array.isArray(args)) throw wrong(['args'], 'needs a list in "args".');

  const server = {
    name,
    place: client.locate(at),
    command: optional('command'),
    args: args.map((value, index) => text(value, 'args', index)),
    env: texts('env'),
    url: optional('url') ?? optional('serverUrl'),
    headers: texts('headers'),
    type: optional('type'),
    cwd: optional('cwd'),
    envFile: optional('envFile'),
    disabled: entry.disabled === true || entry.enabled === false,
  };
  if (server.command === undefined && server.url === undefined && !server.disabled)
    throw wrong([], 'needs a "command" or a "url".');
  return server;
}

function mistake(client: ClientConfiguration, path: Path, cause: string): InputError {
  const { file, line, column } = client.locate(path);
  return new InputError(`${file}:${line}:${column}: ${cause.replaceAll('\n', ' ')}`);
}

function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
