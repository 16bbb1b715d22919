/** Less is better, in every unit but the last. */
export type Unit = 'µs' | 'ms' | 'KB' | 'MB' | 'calls/s';

/** `required` and `goal` are how many times faster than the peer we mean to be. Under 1, we may be slower. */
export interface Target {
  readonly required?: number;
  readonly goal?: number;
}

export interface Comparison extends Target {
  readonly kind: 'comparison';
  readonly work: string;
  readonly unit: Unit;
  readonly ours: number;
  readonly peer: string;
  readonly theirs: number;
}

export interface Bound {
  readonly kind: 'bound';
  readonly work: string;
  readonly unit: Unit;
  readonly ours: number;
  readonly limit: number;
}

/** One piece of work at several sizes. */
export interface Series {
  readonly kind: 'series';
  readonly work: string;
  readonly unit: Unit;
  readonly points: readonly (readonly [size: string, cost: number])[];
}

export interface Skipped {
  readonly kind: 'skipped';
  readonly work: string;
  readonly why: string;
}

export type Result = Comparison | Bound | Series | Skipped;

/** Each file in `groups/` exports one as `measure`. */
export type Group = () => AsyncGenerator<Result>;

export interface Run {
  readonly version: 1;
  readonly machine: string;
  /** One-minute load averages, before and after. */
  readonly load: readonly [number, number];
  readonly results: readonly Result[];
}
