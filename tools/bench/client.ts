import assert from 'node:assert/strict';
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { Program } from './project.js';
import type { PlainCall } from './workload.js';

interface Reply {
  readonly id?: number;
  readonly result?: { readonly tools?: readonly unknown[]; readonly isError?: boolean };
}

const greeting = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };

/** The least that an MCP client can be: one request at a time, over stdio. */
export class Client {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  #id = 0;
  #receive: ((reply: Reply) => void) | undefined;

  private constructor(program: Program) {
    this.#child = spawn(process.execPath, program, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#child.on('exit', () => this.#receive?.({}));
    createInterface({ input: this.#child.stdout }).on('line', (line) => {
      const reply = JSON.parse(line) as Reply;
      if (reply.id === this.#id) this.#receive?.(reply);
    });
  }

  /** Starts a program, and waits for its list of tools. */
  static async start(program: Program, toolCount: number): Promise<Client> {
    const client = new Client(program);
    await client.#request('initialize', JSON.stringify(greeting));
    client.#child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
    assert.equal((await client.#request('tools/list', '{}')).tools?.length, toolCount);
    return client;
  }

  async call({ tool, args }: PlainCall): Promise<void> {
    const result = await this.#request('tools/call', `{"name":"${tool}","arguments":${args}}`);
    if (result.isError === true) throw new Error(`A call failed: ${JSON.stringify(result)}`);
  }

  /** The most memory that the program has held, in bytes. Only Linux tells. */
  peakBytes(): number {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.#child.pid ?? 0}/status`, 'utf8'))?.[1]) * 1024;
  }

  async stop(): Promise<void> {
    this.#child.stdin.end();
    await once(this.#child, 'exit');
  }

  async #request(method: string, params: string): Promise<NonNullable<Reply['result']>> {
    this.#child.stdin.write(`{"jsonrpc":"2.0","id":${++this.#id},"method":"${method}","params":${params}}\n`);
    const reply = await new Promise<Reply>((resolve) => (this.#receive = resolve));
    if (!reply.result) throw new Error(`${method} got no result: ${JSON.stringify(reply)}`);
    return reply.result;
  }
}
