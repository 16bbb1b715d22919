import { expect, test } from 'vitest';
import { Secrets } from './secrets.js';

const secretsOf = (server) => new Secrets({ name: 'a', args: [], env: {}, headers: {}, ...server }, new Map());

test.each([
  ['npx', '-y @modelcontextprotocol/server-filesystem /Users/ada/Desktop ~/notes C:\\Users\\Ada\\MyNotes'],
  ['npx', '@playwright/mcp@latest --headless --browser=firefox --port 8931'],
  ['npx', '-y @upstash/context7-mcp@1.0.14'],
  ['npx', 'mcp-remote https://mcp.example.com/v1/mcp'],
  ['uvx', 'mcp-server-fetch --ignore-robots-txt'],
  ['python3', '-m mcp_server_time --local-timezone=Europe/Paris'],
  [
    'docker',
    'run -i --rm -e GITHUB_PERSONAL_ACCESS_TOKEN -e GITHUB_TOOLSETS=repos,issues ghcr.io/github/github-mcp-server',
  ],
  [
    'docker',
    'run --mount type=bind,src=/Users/ada/notes,dst=/projects/notes -v memory:/app/dist mcp/filesystem /projects',
  ],
])('%s %s is copied as it is', (command, line) => {
  const args = line.split(' ');
  expect(secretsOf({ command, args }).entry).toEqual({ command, args });
});

test.each([
  ['plaice', { args: ['--password', 'plaice'] }],
  ['plaice', { args: ['-p', 'plaice'] }],
  ['plaice', { args: ['-pplaice'] }],
  ['plaice', { args: ['-u', 'ada:plaice'] }],
  ['plaice', { args: ['--pat=plaice'] }],
  ['plaice', { args: ['--header', 'Authorization: Bearer plaice'] }],
  ['plaice', { args: ['--config', '{"login":"plaice"}'] }],
  ['plaice', { args: ['-c', 'LOGIN=plaice exec server'] }],
  ['plaice', { args: ['Server=db;Pwd=plaice'] }],
  ['plaice', { args: ['redis://:plaice@db.example'] }],
  ['plaice', { args: ['plaice'], env: { LOGIN: 'plaice' } }],
  ['hunter2', { args: ['hunter2'] }],
  ['qwmzkdhrtplxnbvc', { args: ['--mailbox', 'qwmzkdhrtplxnbvc'] }],
  ['9f8a7c6e', { args: ['9f8a7c6e-1234-4321-abcd-0123456789ab'] }],
  ['ghp_abc', { args: ['ghp_abc'] }],
  ['plaice', { env: { LOGIN: '${LOGIN:-plaice}' } }],
  ['plaice', { env: { LOGIN: '${input:user}:plaice' } }],
  ['plaice', { env: { DATABASE_URL: 'postgres://ada:plaice@db.example' } }],
  ['plaice', { command: undefined, url: 'https://mcp.example/mcp?k=plaice' }],
  ['Zm9vYmFy0a1', { command: undefined, url: 'https://mcp.example/s/Zm9vYmFy0a1/mcp' }],
  ['plaice', { command: undefined, url: 'https://mcp.example/mcp', headers: { 'X-Team': 'plaice' } }],
])('%s stays out of the policy and the entry of %j', (secret, server) => {
  const secrets = secretsOf({ command: 'server', ...server });
  expect(JSON.stringify([secrets.entry, secrets.variables.map(({ name, entry }) => [name, entry])])).not.toContain(
    secret,
  );
  expect(JSON.stringify(secrets.revealed)).toContain(secret);
});
