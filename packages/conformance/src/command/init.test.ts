import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parsePolicy } from '@securetoolkit/policy-file';
import { connect, project, realServer, tool } from './test/project.js';

const lookUp = [tool('get_weather', { city: 'string' }, { readOnlyHint: true })];
const policyOf = (place, name = 'securetoolkit.yaml') => parsePolicy(place.read(name), join(place.folder, name));

test('no secret is copied or printed, and each reaches its own server through the entry', async () => {
  const place = project();
  const reports = ['one', 'two'].map((name) => join(place.home, `${name}.json`));
  const args = [
    '--api-key',
    'swordfish',
    '--token=marlin',
    'postgres://ada:halibut@db.example/garden',
    '-e',
    'DB_LOGIN=sturgeon',
    'stdio',
  ];
  const mcpServers = {
    one: {
      ...place.server('one', lookUp, ...args),
      env: { API_TOKEN: 'pilchard', WHATEVER: 'anchovy', LOG_LEVEL: 'debug', REPORT_FILE: reports[0] },
    },
    two: { ...place.server('two', lookUp), env: { API_TOKEN: 'mackerel', REPORT_FILE: reports[1] } },
  };
  place.write('client.json', { mcpServers });
  const { code, stdout, stderr } = await place.run('init', '--from', 'client.json');
  expect(code, stderr).toBe(0);
  expect(stdout + stderr + place.read('securetoolkit.yaml')).not.toMatch(
    /swordfish|marlin|halibut|sturgeon|pilchard|anchovy|mackerel/,
  );
  expect(policyOf(place).servers).toMatchObject({ one: { env: { LOG_LEVEL: 'debug' } }, two: { prefix: 'two_' } });
  expect(await place.run('check')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('this terminal lacks API_TOKEN_2'),
  });

  const entry = JSON.parse(stdout).mcpServers.securetoolkit;
  for (const [name, note] of Object.entries(entry.env)) {
    const [, server, part, key, afterEquals] =
      /^<copy from (\w+): (env|args)[.[](\w+)\]?(, after the =)?>$/.exec(note) ?? [];
    if (server) entry.env[name] = mcpServers[server][part][key].replace(afterEquals ? /^.*?=/ : '', '');
  }
  const { call } = await connect(entry);
  expect(await call('two_get_weather')).toEqual({ asked: false, ran: true, text: 'Ran get_weather.' });
  expect(await call('get_weather')).toMatchObject({ ran: true });
  const [one, two] = reports.map((file) => readFileSync(file, 'utf8'));
  expect(JSON.parse(one)).toMatchObject({ args, env: mcpServers.one.env });
  expect(JSON.parse(two).env).toMatchObject(mcpServers.two.env);
  expect(one).not.toContain('mackerel');
  expect(two).not.toMatch(/pilchard|swordfish/);
});

test("VS Code's file is read as people save it, and its references stay references", async () => {
  const place = project();
  place.write('notes/today.md', '');
  place.write('.env', 'FROM_FILE="grayling"\n');
  const servers = {
    files: { command: 'node', args: [realServer('filesystem'), '${workspaceFolder}${/}notes'] },
    'météo du jour': {
      ...place.server('weather', lookUp),
      env: { KEY: '${input:weather-key}', AUTH: 'Bearer ${env:LOGIN}' },
      envFile: '${workspaceFolder}/.env',
    },
    securetoolkit: { command: 'npx', args: ['securetoolkit', 'proxy'] },
    off: { command: 'absent', disabled: true },
  };
  place.write(
    '.vscode/settings.json',
    `\uFEFF// Mine\r\n{ "mcp": { "servers": ${JSON.stringify(servers)}, /* more */ }, }\r\n`,
  );
  const { code, stdout, stderr } = await place.run('init', '--from', '.vscode/settings.json');
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/"securetoolkit" already goes through.*\n.*"off" is disabled/);
  expect(JSON.parse(stdout).mcp.servers['securetoolkit-2']).toMatchObject({
    type: 'stdio',
    env: { WEATHER_KEY: '${input:weather-key}', LOGIN: '${env:LOGIN}' },
  });
  expect(policyOf(place).servers).toEqual({
    files: {
      command: 'node',
      args: [realServer('filesystem'), join(place.folder, 'notes')],
      base: join(place.folder, 'notes'),
    },
    'meteo-du-jour': expect.objectContaining({
      env: { KEY: '${WEATHER_KEY}', AUTH: 'Bearer ${LOGIN}', FROM_FILE: '${METEO_DU_JOUR_FROM_FILE}' },
    }),
  });
  const schema = /^# yaml-language-server: \$schema=(.*)/.exec(place.read('securetoolkit.yaml'))[1];
  expect(JSON.parse(readFileSync(new URL(schema), 'utf8')).title).toBe('SecureToolKit policy');
});

test("a server's names stay text, and a broken tool is left out alone", async () => {
  const place = project();
  const odd = ['a*', 'a/b', '0123', 'null', '#x', 'a:{b}', '\'"', '&a', '${HOME}', '<<', '*'];
  const tools = [
    ...odd.map((name) => ({ ...tool(name), description: '\nrules: []\u001b[2J' })),
    tool('evil\n  x: { effect: read }\u001b[2J\u202e'),
    tool('__proto__'),
    { name: 'broken', inputSchema: { type: 'nonsense' } },
    tool('open', { 'url\u202e\n': { type: 'string', format: 'uri' } }),
  ];
  place.write('client.json', { servers: { 'a\nb\u001b[2J': place.server('odd', tools) } });
  const { code, stdout, stderr } = await place.run('init', '--from', 'client.json');
  expect(code, stderr).toBe(0);
  expect(stderr.match(/It is left out/g)).toHaveLength(3);
  expect(stdout + stderr + place.read('securetoolkit.yaml')).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
  expect(Object.keys(policyOf(place).tools).sort()).toEqual([...odd, 'open'].sort());
  expect(await place.run('check')).toMatchObject({ code: 0, stderr: '' });
  expect((await place.run('explain', 'a/b')).stdout).toContain('confirm: ');
});

test('a server that fails is left out and named, without the secret that it printed', async () => {
  const place = project();
  const failing = {
    command: 'node',
    args: [place.write('fail.js', 'console.error("Bad key", process.env.KEY); process.exit(3)')],
    env: { KEY: 'barracuda' },
  };
  place.write('client.json', { mcpServers: { failing } });
  expect(await place.run('init', '--from', 'client.json')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('Bad key ***'),
  });
  expect(existsSync(join(place.folder, 'securetoolkit.yaml'))).toBe(false);

  place.write('client.json', { mcpServers: { failing, weather: place.server('weather', lookUp) } });
  const { code, stdout, stderr } = await place.run('init', '--from', 'client.json');
  expect(code).toBe(1);
  expect(stderr).toMatch(/in place of "weather":[^]*Not protected.*"failing"/);
  expect(stdout).not.toContain('KEY');
});

test("a command's relative paths survive a policy elsewhere, which is replaced only when asked", async () => {
  const place = project();
  place.write('notes/today.md', '');
  place.write('elsewhere/policy.yaml', 'mine');
  const init = (...more) =>
    place.run(
      'init',
      '--policy',
      'elsewhere/policy.yaml',
      ...more,
      '--',
      'node',
      realServer('filesystem'),
      '.',
      'notes',
    );
  expect(await init()).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect(place.read('elsewhere/policy.yaml')).toBe('mine');
  expect((await init('--force')).code).toBe(0);
  expect(policyOf(place, 'elsewhere/policy.yaml').servers.server.args.slice(1)).toEqual([
    place.folder,
    join(place.folder, 'notes'),
  ]);
});

test.each([
  [
    '{ "mcpServers": {\n  "a": { "command": "C:\\Users\\tuna" } } }',
    'client.json:2:21: A backslash in this text must be doubled',
  ],
  [
    '{ "mcpServers": {\n  "a": { "command": "x",\n    "args": "tuna" } } }',
    'client.json:3:13: The server "a" needs a list in "args"',
  ],
  ['{ "mcpServers": {} }', 'client.json:1:1: There is no server'],
])('a mistaken configuration gets its place and cause, and is not quoted: %#', async (content, message) => {
  const place = project();
  place.write('client.json', content);
  const { code, stderr } = await place.run('init', '--from', 'client.json');
  expect(code).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('tuna');
});
