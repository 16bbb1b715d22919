import { join } from 'node:path';
import { createGuard } from '@securetoolkit/guard';
import { loadPolicy } from '@securetoolkit/policy-file';

/** The circumstances in which each release's folder was written. */
export const key = 'ab'.repeat(32);
export const person = { user: 'ada@example.com' };
export const pay = (amount: number, id?: string) => ({ id, tool: 'pay', args: { amount } });
export const fileOf = (release: string, name: string) => join(import.meta.dirname, release, name);

const text = { type: 'string' };
const properties = { send_email: { to: text, body: text }, pay: { amount: { type: 'number' } } };

export async function guardOn(release: string, store, minutesLater: number) {
  const policy = await loadPolicy(fileOf(release, 'securetoolkit.yaml'));
  const tools = Object.keys(policy.tools).map((name) => ({
    name,
    inputSchema: { type: 'object', properties: properties[name] ?? {} },
  }));
  return createGuard({ policy, tools, store, now: () => Date.UTC(2027, 0, 1, 12, minutesLater) });
}
