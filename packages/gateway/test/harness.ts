import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { memoryStore, openLedger } from '@securetoolkit/guard';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../store-sqlite/test/folder.js';
import { serveHttp, serveStdio } from '../src/index.js';
import { connectClient, type ClientSetup } from './clients.js';

export const person = { user: 'ada' };
export const allowAll = [{ id: 'all', allow: '*' }];

export const until = <T>(condition: () => T) => vi.waitFor(condition, { timeout: 30_000, interval: 20 });
export const reads = (...names: string[]) => Object.fromEntries(names.map((name) => [name, { effect: 'read' }]));

export function scripted(name: string, more = {}) {
  return { command: process.execPath, args: [join(import.meta.dirname, 'scripted-server.js'), name], ...more };
}

export function sdkServer(era: string) {
  return { command: process.execPath, args: [join(import.meta.dirname, 'sdk-server.js'), era] };
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A container may have nobody to collect an orphan that has ended.
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A folder, a policy and a store, on which gateways can be started in this process. */
export function site(stated: object) {
  const folder = temporaryFolder();
  const file = join(folder, 'securetoolkit.yaml');
  const source = { file, locate: () => ({ file, line: 1, column: 1 }) };
  const policy = { version: 1, servers: { one: scripted('one') }, rules: allowAll, ...stated, source };
  const memory = memoryStore();
  // It outlives each gateway, as a durable store would.
  const store = new Proxy(memory, {
    get: (target, key) =>
      key === 'close'
        ? async () => {}
        : key === 'paths'
          ? [join(folder, 'state')]
          : (target[key]?.bind?.(target) ?? target[key]),
  });
  const warnings: string[] = [];
  const options = { policy, openStore: () => store, report: { warn: (line) => warnings.push(line), log: () => {} } };

  function start(more = {}) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    const stop = new AbortController();
    const served = serveStdio({ ...options, person, input, output, signal: stop.signal, ...more });
    const settled = served.catch(() => {});
    const close = () => (stop.abort(), settled);
    onTestFinished(close);
    return { input, output, served, close };
  }

  return {
    folder,
    policy,
    warnings,
    start,
    ledger: () => openLedger({ store }),
    /** The file is replaced whole, since the server may be reading it. */
    offer(server: string, tools: unknown[]) {
      const draft = join(folder, 'offer.json');
      writeFileSync(draft, JSON.stringify(tools));
      renameSync(draft, join(folder, `${server}.tools.json`));
    },
    /** The lines that a scripted server got for a method. */
    heard(method: string, server = 'one'): string[] {
      const log = join(folder, `${server}.heard`);
      return existsSync(log)
        ? readFileSync(log, 'utf8')
            .split('\n')
            .filter((line) => line.includes(`"method":"${method}"`))
        : [];
    },
    async connect(setup?: ClientSetup, more = {}) {
      const gateway = start(more);
      // This transport is only lines on two streams, so it serves a client as well.
      return { ...gateway, ...(await connectClient(new StdioServerTransport(gateway.output, gateway.input), setup)) };
    },
    /** A client that writes its own frames. */
    async raw(capabilities?: object) {
      const gateway = start();
      const lines: string[] = [];
      createInterface({ input: gateway.output }).on('line', (line) => lines.push(line));
      const nextLine = () => until(() => lines.shift() ?? Promise.reject(new Error('No frame has come.')));
      const write = (frame) =>
        gateway.input.write(
          typeof frame === 'string' ? `${frame}\n` : `${JSON.stringify({ jsonrpc: '2.0', ...frame })}\n`,
        );
      const next = async () => JSON.parse(await nextLine());
      const send = (frame) => (write(frame), next());
      if (capabilities)
        await send({ id: 0, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities } });
      return { ...gateway, write, next, nextLine, send };
    },
    async listen(more = {}) {
      const gateway = await serveHttp({ ...options, port: 0, identity: { person }, ...more });
      onTestFinished(() => gateway.close(AbortSignal.abort()));
      return gateway;
    },
  };
}

/** The `_meta` of a request in the later era. */
export function envelope(capabilities = {}) {
  return {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': capabilities,
  };
}
