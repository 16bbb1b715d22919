import { argumentsOf, valuesAt, type Json } from '@securetoolkit/requests';
import type { Limit } from '../policy/compiled.js';
import { digestOf } from '../session/names.js';
import type { SessionState } from '../session/state.js';
import type { Entry, Expectation } from '../store/store.js';
import { second } from '../vault/clock.js';
import type { Denied } from './call.js';
import type { Decided } from './decide.js';
import { denialBy } from './denials.js';

const decimals = 18;
/** Charges that are close in time share a slot, which leaves the window with its latest: late, never early. */
const slotsPerWindow = 240;

/** When a slot's first and last charges were made, and their total in decimal units. */
type Slot = readonly [first: number, last: number, units: string];

export interface Charges {
  readonly status: 'within';
  readonly expect: readonly Expectation[];
  readonly put: readonly Entry[];
}

export function limitsOf({ proposal, decision }: Decided): readonly Limit[] {
  const { limits } = proposal.tool;
  return limits.length === 0 ? limits : limits.filter((limit) => limit.applies(decision.input));
}

/** What the consuming transaction must expect and write so that no limit is overshot. */
export async function charge({ vault, identity }: SessionState, decided: Decided): Promise<Charges | Denied> {
  const expect: Expectation[] = [];
  const put: Entry[] = [];
  for (const limit of limitsOf(decided)) {
    const amount = amountOf(limit, argumentsOf(decided.proposal.request));
    if (amount === undefined) return refusal(limit, `needs ${limit.sum?.name ?? ''} to be a number, 0 or more`);

    const window = limit.seconds * second;
    const used = await vault.read<Slot[]>(`limit/${identity.author.owner}/${digestOf(limit.id)}`);
    const now = vault.clock.now();
    const slots = (used.value ?? []).filter(([, last]) => last + window > now);
    const total = slots.reduce((sum, [, , units]) => sum + BigInt(units), amount);
    if (total > unitsOf(limit.max)) return refusal(limit, 'would be exceeded by this call');

    const open = slots.at(-1);
    if (open && now - open[0] < window / slotsPerWindow)
      slots.splice(-1, 1, [open[0], Math.max(open[1], now), String(BigInt(open[2]) + amount)]);
    else slots.push([now, now, String(amount)]);
    expect.push(used);
    put.push(vault.entry(used.key, slots, Math.max(now, open?.[1] ?? 0) + window));
  }
  return { status: 'within', expect, put };
}

function amountOf({ sum }: Limit, args: Json): bigint | undefined {
  if (!sum) return unitsOf(1);
  const values = valuesAt(args, sum.path);
  const amounts = values.filter((value) => typeof value === 'number').filter((value) => value >= 0);
  if (amounts.length === 0 || amounts.length < values.length) return undefined;
  return amounts.reduce((total, amount) => total + unitsOf(amount), 0n);
}

/** Exact in the decimal digits that were written, so that 0.1 and 0.2 fit a limit of 0.3. Rounds up. */
function unitsOf(amount: number): bigint {
  const [mantissa = '', exponent] = amount.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const shift = Number(exponent) - (digits.length - 1) + decimals;
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift >= 0 ? BigInt(digits) * scale : (BigInt(digits) + scale - 1n) / scale;
}

function refusal({ id, place, sum }: Limit, problem: string): Denied {
  const reason = {
    code: 'limit',
    id,
    place,
    text: `The limit "${id}" ${problem}.`,
    arguments: sum ? [sum.name] : [],
  } as const;
  return denialBy([reason], `A limit on this tool ${problem}.`);
}
