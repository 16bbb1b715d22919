import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { root } from '../../../../tools/workspace/packages.js';
import { reads, site } from '../../../gateway/test/harness.js';
import { serveOverHttp, toolNames } from '../../../gateway/test/sdk-server.js';
import { temporaryFolder } from '../../../store-sqlite/test/folder.js';

const suite = join(root, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');

/** Each scenario, and whether all its checks passed. */
async function verdictsOn(url: string) {
  const cwd = temporaryFolder();
  const output = await new Promise((resolve) =>
    execFile(process.execPath, [suite, 'server', '--url', url], { cwd }, (_error, stdout) => resolve(stdout)),
  );
  return Object.fromEntries(
    [...output.matchAll(/^\S+ ([\w-]+): (\d+) passed, (\d+) failed/gm)].map(([, name, passed, failed]) => [
      name,
      passed > 0 && failed === '0',
    ]),
  );
}

/** The suite cannot send a token, so this adds one and changes nothing else. */
async function withToken({ url, token }) {
  const server = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const onward = request(url, { method: incoming.method, headers }, (response) => {
      outgoing.writeHead(response.statusCode, response.headers).flushHeaders();
      response.pipe(outgoing);
    });
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

it("passes every scenario of MCP's own suite that the server passes directly", async () => {
  const server = await serveOverHttp('legacy');
  onTestFinished(server.close);
  const gateway = await site({ servers: { fixture: { url: server.url } }, tools: reads(...toolNames) }).listen();
  const [directly, through] = await Promise.all([verdictsOn(server.url), verdictsOn(await withToken(gateway))]);
  const passing = Object.keys(directly).filter((name) => directly[name]);
  expect(passing.length).toBeGreaterThanOrEqual(30);
  expect(passing.filter((name) => !through[name])).toEqual([]);
});
