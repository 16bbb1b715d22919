import type { Series } from './result.js';

/** Does one operation. `index` counts on from round to round. */
export type Operation = (index: number) => unknown;

/** Microseconds since some moment. */
export type Clock = () => number;

/** All threads of this process, so work that V8's collector does on the side counts too. */
export const processorTime: Clock = () => {
  const { user, system } = process.cpuUsage();
  return user + system;
};

export const wallTime: Clock = () => performance.now() * 1000;

export interface Plan {
  readonly clock?: Clock;
  readonly rounds?: number;
  /** The least time of one contender's turn. */
  readonly milliseconds?: number;
  /** How many operations are under way at once. */
  readonly callers?: number;
  /** Operations that each contender does first, so that its code is compiled however slow the machine. */
  readonly warmUp?: number;
}

const warmingRounds = 2;

/** The usual microseconds of one operation for each contender. They take turns, so all meet the same machine. */
export async function interleave<Name extends string>(
  contenders: Record<Name, Operation>,
  { clock = processorTime, rounds = 11, milliseconds = 100, callers = 1, warmUp = 0 }: Plan = {},
): Promise<Record<Name, number>> {
  const runners = Object.entries<Operation>(contenders).map(([name, operation]) => ({
    name,
    operation,
    done: warmUp,
    count: callers,
    costs: [] as number[],
  }));
  for (const { operation } of runners) await repeat(operation, 0, warmUp, callers);
  for (let round = 0; round < warmingRounds + rounds; round++) {
    for (const runner of round % 2 === 0 ? runners : runners.toReversed()) {
      const [start, first] = [clock(), runner.done];
      for (const until = performance.now() + milliseconds; performance.now() < until;) {
        await repeat(runner.operation, runner.done, runner.count, callers);
        runner.done += runner.count;
        // Batches grow to a quarter of a turn, so that reading the time costs nothing.
        runner.count = Math.max(runner.count, Math.floor((runner.done - first) / 4));
      }
      if (round >= warmingRounds) runner.costs.push((clock() - start) / (runner.done - first));
    }
  }
  const usual = usualCosts(runners.map(({ costs }) => costs));
  return Object.fromEntries(runners.map(({ name }, index) => [name, usual[index]])) as Record<Name, number>;
}

/**
 * A shared machine changes speed from one second to the next, so plain medians could come from different rounds. Each
 * cost is first taken relative to its round's pace, which is the geometric mean of all contenders' costs in it.
 */
export function usualCosts(costs: readonly (readonly number[])[]): number[] {
  const paces = pick(costs, 0).map((_, round) =>
    costs.reduce((pace, own) => pace * pick(own, round) ** (1 / costs.length), 1),
  );
  return costs.map((own) => median(paces) * median(own.map((cost, round) => cost / pick(paces, round))));
}

/** Times one piece of work at several sizes, which are the contenders' names. */
export async function seriesOf(work: string, sizes: Record<string, Operation>, plan: Plan): Promise<Series> {
  const points = Object.entries(await interleave(sizes, plan));
  return points.some(([, cost]) => cost > 10_000)
    ? { kind: 'series', work, unit: 'ms', points: points.map(([size, cost]) => [size, cost / 1000]) }
    : { kind: 'series', work, unit: 'µs', points };
}

/** A synchronous operation is not made to wait for a promise. */
export async function repeat(operation: Operation, first: number, count: number, callers = 1): Promise<void> {
  let next = first;
  const caller = async (): Promise<void> => {
    while (next < first + count) {
      const result = operation(next++);
      if (result instanceof Promise) await result;
    }
  };
  await Promise.all(Array.from({ length: callers }, caller));
}

export function median(values: readonly number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1] ?? NaN;
}

/** Goes round and round a list. */
export function pick<Item>(items: readonly Item[], index: number): Item {
  return items[index % items.length] as Item;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
