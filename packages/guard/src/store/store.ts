export type Awaitable<T> = T | Promise<T>;

/** A record that the guard encrypted. A store never looks inside. */
export interface Entry {
  /** Printable ASCII. Keys order by their bytes. */
  readonly key: string;
  /** Chosen by the guard, and new at every write. */
  readonly version: string;
  readonly value: Uint8Array;
  /** Milliseconds since 1970. From then on `purge` removes the entry; until it does, the entry is like any other. */
  readonly expiresAt: number;
}

export interface Expectation {
  readonly key: string;
  /** `undefined` expects no entry. */
  readonly version: string | undefined;
}

export interface AuditEvent {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** A digest of the tenant and user. */
  readonly owner: string;
  /** Well-formed JSON text, kept exactly. */
  readonly body: string;
}

export interface AuditRow extends AuditEvent {
  /** Chains are numbered from 1 without gaps, and so are the rows of each. */
  readonly chain: number;
  readonly sequence: number;
  readonly mac: string;
}

/** Makes the row that follows `previous` in a chain. Only the guard has the means. */
export type Link = (chain: number, previous: AuditRow | undefined, event: AuditEvent) => AuditRow;

/** One transaction: all of it happens, or none. */
export interface Change {
  /**
   * Each must hold. One on a key that the change also writes excludes every other writer of that key; any other sees
   * at least what was committed before `commit` was called.
   */
  readonly expect: readonly Expectation[];
  readonly put: readonly Entry[];
  readonly remove: readonly string[];
  readonly events: readonly AuditEvent[];
  readonly link: Link;
  /** Whether it must survive a power cut, and not only a crash of this process, once `commit` has answered. */
  readonly durable: boolean;
}

export interface AuditRange {
  readonly chain: number;
  /** Rows past this sequence number, in the direction of reading. Without it, from that end of the chain. */
  readonly beyond?: number | undefined;
  readonly newestFirst?: boolean | undefined;
  readonly owner?: string | undefined;
  readonly limit: number;
}

/** Where a guard keeps its state. A method that cannot do its job throws, and the next call tries afresh. */
export interface Store {
  /** The host key: at least 32 secret bytes, kept apart from the data. */
  readonly key: Uint8Array;
  /** Absolute paths of the store's own files or folders, which no call may name. */
  readonly paths: readonly string[];
  /** For a store that cannot grow: the guard prunes each chain to about this many rows. */
  readonly auditCapacity?: number | undefined;

  get(key: string): Awaitable<Entry | undefined>;
  /** Up to `limit` entries whose keys start with `prefix` and follow `after`, in key order. */
  list(prefix: string, after: string, limit: number): Awaitable<readonly Entry[]>;
  /** Answers with the key of the first expectation that failed, or `undefined` when the change was made. */
  commit(change: Change): Awaitable<string | undefined>;
  /** Removes the entries that expire at or before `now`. */
  purge(now: number): Awaitable<void>;

  /** The last row of each chain, in chain order. */
  auditHeads(): Awaitable<readonly AuditRow[]>;
  readAudit(range: AuditRange): Awaitable<readonly AuditRow[]>;
  /** Removes a chain's rows up to and including `through`, which is never its last. */
  pruneAudit(chain: number, through: number): Awaitable<void>;

  /** Finishes the commits under way, then lets go of files and connections. */
  close(): Awaitable<void>;
}
