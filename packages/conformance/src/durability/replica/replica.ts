import { fork, type ChildProcess } from 'node:child_process';
import type { Address } from './address.js';
import type { Commands } from './process.js';
import { replicaProgram } from './program.js';

/** The process sends itself SIGKILL when it has passed `count` points whose names hold `at`. */
export interface Death {
  readonly at: string;
  readonly count: number;
}

export interface ReplicaOptions {
  readonly address: Address;
  readonly witness: string;
  /** Milliseconds added to the wall clock. */
  readonly clockOffset?: number;
  readonly death?: Death;
}

export interface Request {
  readonly id: number;
  readonly command: keyof Commands;
  readonly args: readonly unknown[];
}

export interface Reply {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: string;
}

/** The process was sent SIGKILL before it answered. */
export class Killed extends Error {}

/** A real process with a guard of its own. */
export class Replica {
  readonly #child: ChildProcess;
  readonly #ended: Promise<Error>;
  readonly #waiting = new Map<number, (reply: Reply | Error) => void>();
  #end: Error | undefined;
  #requests = 0;

  constructor(options: ReplicaOptions) {
    this.#child = fork(replicaProgram(), [JSON.stringify(options)], {
      execArgv: ['--expose-gc', '--disable-warning=SecureToolKitWarning'],
    });
    this.#child.on('message', (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    this.#ended = new Promise((resolve) => {
      this.#child.once('close', (code, signal) => {
        this.#end = signal === 'SIGKILL' ? new Killed() : new Error(`A replica ended with ${signal ?? String(code)}.`);
        for (const settle of this.#waiting.values()) settle(this.#end);
        resolve(this.#end);
      });
    });
  }

  get pid(): number {
    return this.#child.pid ?? NaN;
  }

  async run<Command extends keyof Commands>(
    command: Command,
    ...args: Parameters<Commands[Command]>
  ): Promise<Awaited<ReturnType<Commands[Command]>>> {
    const id = ++this.#requests;
    const reply =
      this.#end ??
      (await new Promise<Reply | Error>((resolve) => {
        this.#waiting.set(id, resolve);
        // A message that cannot be sent is answered by the end of the process.
        this.#child.send({ id, command, args } satisfies Request, () => undefined);
      }));
    this.#waiting.delete(id);
    if (reply instanceof Error) throw reply;
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply.result as Awaited<ReturnType<Commands[Command]>>;
  }

  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#ended;
  }
}
