import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { checkReceipts, Customer } from '../customer.js';
import { checkPromises } from '../promises.js';
import { Killed, type Replica } from '../replica/replica.js';
import type { Site } from '../site.js';

export interface KillFigures {
  readonly kills: number;
  readonly executions: number;
  readonly acknowledgedAnswers: number;
  readonly unknown: number;
}

/** Kills one process after another in the middle of four customers' payments, which the next process takes up. */
export async function kills(site: Site, count: number, seed: string): Promise<KillFigures> {
  const customers = ['a', 'b', 'c', 'd'].map((name) => new Customer(name));
  let replica = site.start();
  for (let life = 0; life < count; life++) {
    const successor = site.start();
    const dice = createHash('sha256').update(`${seed} ${life}`).digest();
    await replica.run('loaded');
    const { killing } = await doom(replica, dice);
    await Promise.all([killing, ...customers.map((customer) => payUntilKilled(customer, replica))]);
    replica = successor;
  }

  await Promise.all(customers.map((customer) => customer.pay(replica)));
  await checkPromises(site);
  const executions = site.executions();
  const acknowledgedAnswers = customers.reduce((sum, customer) => sum + customer.acknowledgedAnswers, 0);
  assert(
    executions.length > count && acknowledgedAnswers > 0,
    'Too little was done between the kills to show anything.',
  );
  return {
    kills: count,
    executions: executions.length,
    acknowledgedAnswers,
    unknown: checkReceipts(customers, executions),
  };
}

/** A kill from outside can land anywhere, also inside the database's own code. The others aim at the narrow places. */
async function doom(replica: Replica, dice: Buffer): Promise<{ killing?: Promise<void> }> {
  const roll = dice.readUInt16BE(1);
  const death = [
    { at: '', count: 1 + (roll % 400) },
    { at: 'commit', count: 1 + (roll % 60) },
    { at: 'consumption', count: 1 + (roll % 30) },
    { at: 'tool', count: 1 + (roll % 20) },
  ][dice.readUInt8(0) % 5];
  if (death) await replica.run('setDeath', death);
  return death ? {} : { killing: setTimeout(roll % 250).then(() => replica.kill()) };
}

async function payUntilKilled(customer: Customer, replica: Replica): Promise<void> {
  try {
    for (;;) await customer.pay(replica);
  } catch (error) {
    if (!(error instanceof Killed)) throw error;
  }
}
