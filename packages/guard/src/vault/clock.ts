import { performance } from 'node:perf_hooks';

export const second = 1000;
export const minute = 60 * second;
export const hour = 60 * minute;
export const day = 24 * hour;

/** Follows the wall clock forwards only. If that is set back, time runs on from the latest moment seen. */
export class Clock {
  readonly #wall: () => number;
  /** The latest moment seen, less the monotonic reading at that moment. */
  #origin = -Infinity;

  constructor(wall: () => number) {
    this.#wall = wall;
  }

  now(): number {
    return this.reach(this.#wall());
  }

  /** How far this is ahead of the wall clock: 0 unless that has been set back, or another replica's is ahead. */
  lead(): number {
    return Math.max(0, this.now() - this.#wall());
  }

  /** Takes note that `time` has come, for example on another replica. */
  reach(time: number): number {
    const elapsed = performance.now();
    this.#origin = Math.max(this.#origin, time - elapsed);
    return Math.round(this.#origin + elapsed);
  }
}

/** The protocol counts whole seconds. */
export function secondsOf(time: number): number {
  return Math.floor(time / second);
}
