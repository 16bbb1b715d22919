import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Guard, GuardOptions } from './contract.js';
import { ledgerOf } from './ledger/ledger.js';
import { Protection } from './paths/protection.js';
import { compilerOf, type Compiler } from './policy/compile.js';
import { listOf, oneOf } from './options.js';
import { openSession } from './session/open.js';
import type { Session } from './session/session.js';
import type { Host } from './session/state.js';
import { Telemetry } from './telemetry.js';
import { minute } from './vault/clock.js';
import { openVault } from './vault/open.js';

const optionNames = ['policy', 'tools', 'store', 'now', 'protect', 'toolsMayChange', 'eager'];

/** The file of pinned tool definitions that belongs to a policy file. */
export function lockFileOf(policyFile: string): string {
  return join(dirname(policyFile), 'securetoolkit.lock');
}

/** Throws a `PolicyError` if the policy does not fit the tools, and an `InputError` if the store's key is the wrong one. */
export async function createGuard(options: GuardOptions): Promise<Guard> {
  const { policy, toolsMayChange, eager } = options;
  for (const name of Object.keys(options)) oneOf(name, optionNames, 'An option of the guard');
  return guardOf(compilerOf(policy, { toolsMayChange, eager }), options);
}

/** For those who make many guards of one policy. */
export async function guardOf(compile: Compiler, options: GuardOptions): Promise<Guard> {
  const { policy, tools, store, protect = [] } = options;
  const compiled = compile(tools);
  const open = await openVault(options);

  const policyFiles = policy.source ? [policy.source.file, lockFileOf(policy.source.file)] : [];
  const protection = new Protection(store.paths, [...policyFiles, ...listOf(protect, 'protect')]);
  const host: Host = { vault: open.vault, protection, telemetry: new Telemetry(), policy: compiled };
  // Only a saving: a session that has been evicted is read from the store again. `max` would allocate every slot now.
  const sessions = new LRUCache<string, Session>({
    maxSize: 10_000,
    sizeCalculation: () => 1,
    ttl: 15 * minute,
    ttlAutopurge: true,
  });

  return {
    ...ledgerOf(open, host.telemetry),
    async session(sessionOptions) {
      const key = JSON.stringify(sessionOptions);
      const session = sessions.get(key) ?? (await openSession(host, sessionOptions));
      if (!sessions.has(key)) sessions.set(key, session);
      return session;
    },
    get tools() {
      return [...host.policy.tools.values()].map(({ given }) => given);
    },
    get warnings() {
      return host.policy.warnings;
    },
    setTools(current) {
      host.policy = compile(current);
    },
    async close() {
      sessions.clear();
      await open.close();
    },
  };
}
