import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../../store-sqlite/test/folder.js';

export const bin = fileURLToPath(new URL('../../../../cli/bin/securetoolkit.js', import.meta.url));
export const listedServer = fileURLToPath(new URL('listed-server.mjs', import.meta.url));
export const realServer = (name) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);

export function tool(name, properties = {}, annotations = undefined) {
  const typed = Object.entries(properties).map(([key, type]) => [key, typeof type === 'string' ? { type } : type]);
  return { name, inputSchema: { type: 'object', properties: Object.fromEntries(typed) }, annotations };
}

/** A working folder and a home folder of their own, in which the built command runs. */
export function project() {
  const [folder, home] = [temporaryFolder(), temporaryFolder()];
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
  const write = (name, content) => {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
    return file;
  };
  return {
    folder,
    home,
    env,
    write,
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    /** A client's entry for a server that lists these tools. */
    server: (name, tools, ...args) => ({
      command: 'node',
      args: [listedServer, write(`${name}.tools.json`, { tools }), ...args],
    }),
    async run(...args) {
      const child = spawn(process.execPath, [bin, ...args], { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
      const [stdout, stderr, [code]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, 'close'),
      ]);
      return { code, stdout, stderr };
    },
  };
}

/** Starts an entry as a desktop client might: from the root folder, with nothing in the environment but the entry's own. */
export async function connect({ command, args, env }, answer = () => ({ decision: 'reject' })) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { elicitation: {} } });
  let asked = 0;
  client.setRequestHandler(
    ElicitRequestSchema,
    ({ params }) => (asked++, { action: 'accept', content: answer(params) }),
  );
  const assignments = Object.entries(env).map((pair) => pair.join('='));
  await client.connect(
    new StdioClientTransport({
      command: 'env',
      args: ['-i', ...assignments, command, ...args],
      cwd: '/',
      stderr: 'ignore',
    }),
  );
  onTestFinished(() => client.close());
  return {
    client,
    async call(name, input = {}) {
      const before = asked;
      const { isError = false, content } = await client.callTool({ name, arguments: input });
      return { asked: asked > before, ran: !isError, text: content[0]?.text };
    },
  };
}
