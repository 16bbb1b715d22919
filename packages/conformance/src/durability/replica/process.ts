// The program of a replica: a bank behind a guard, driven by messages from its parent.
import { messageOf, type Guard } from '@securetoolkit/guard';
import { openStore } from './address.js';
import { Bank, bankGuard, type Payment } from './bank.js';
import { runLoad } from './load.js';
import { withPoints } from './points.js';
import type { Death, ReplicaOptions, Reply, Request } from './replica.js';

const options = JSON.parse(process.argv[2] ?? '') as ReplicaOptions;
let { clockOffset = 0, death } = options;
let passed = 0;
let opening: Promise<Guard> | undefined;

function pass(point: string): void {
  if (death && point.includes(death.at) && ++passed >= death.count) process.kill(process.pid, 'SIGKILL');
}

function guard(): Promise<Guard> {
  return (opening ??= openStore(options.address).then((store) =>
    bankGuard(store.auditCapacity ? store : withPoints(store, pass), () => Date.now() + clockOffset),
  ));
}

async function bank(): Promise<Bank> {
  return new Bank(await guard(), options.witness, pass);
}

const commands = {
  /** Answers once the program is loaded, without opening the store. */
  loaded: () => undefined,
  open: async () => (await guard()).ping(),
  call: async (payment: Payment) => (await bank()).call(payment),
  approve: async (approval: string) => (await bank()).approve(approval),
  stateOf: async (approval: string) => (await bank()).stateOf(approval),
  resume: async (reference: string, approval: string) => (await bank()).resume(reference, approval),
  async contend(reference: string, approval: string, contenders: number) {
    const opened = await bank();
    return Promise.all(Array.from({ length: contenders }, () => opened.resume(reference, approval)));
  },
  load: async (first: number, count: number) => runLoad(await guard(), first, count),
  setClock(offset: number) {
    clockOffset = offset;
  },
  setDeath(next: Death) {
    [death, passed] = [next, 0];
  },
};

export type Commands = typeof commands;

async function serve({ id, command, args }: Request): Promise<Reply> {
  try {
    return { id, result: await (commands[command] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

process.on('message', (request: Request) => void serve(request).then((reply) => process.send?.(reply)));
process.on('disconnect', () => process.exit());
