/** What a tool does to the world. */
export type Effect = 'read' | 'write' | 'send' | 'destructive';

export type Scalar = string | number | boolean;
export type OneOrMore<T> = T | readonly T[];

/** Tests of one value, joined by and. */
export interface Condition {
  readonly equals?: Scalar;
  readonly in?: readonly Scalar[];
  readonly above?: number;
  readonly below?: number;
  readonly atLeast?: number;
  readonly atMost?: number;
  readonly glob?: OneOrMore<string>;
  readonly matches?: string;
  readonly within?: OneOrMore<string>;
  readonly host?: OneOrMore<string>;
  readonly domain?: OneOrMore<string>;
  readonly optional?: boolean;
}

export type Conditions = Readonly<Record<string, Condition>>;

export interface ToolPolicy {
  readonly effect: Effect;
  readonly result?: 'trusted' | 'untrusted';
  readonly private?: boolean;
  /** Argument path to kind. */
  readonly targets?: Readonly<Record<string, string>>;
  readonly content?: readonly string[];
  /** Result path to kind. */
  readonly vouches?: Readonly<Record<string, string | { readonly kind: string; readonly when?: Conditions }>>;
  readonly ask?: 'never';
  /** Argument paths that hold resource identifiers, which the session must have been opened with. */
  readonly resources?: readonly string[];
}

/** Has exactly one of `allow`, `confirm`, `deny` and `limit`. */
export interface Rule {
  readonly id: string;
  readonly allow?: OneOrMore<string>;
  readonly confirm?: OneOrMore<string>;
  readonly deny?: OneOrMore<string>;
  readonly limit?: OneOrMore<string>;
  readonly when?: Conditions;
  readonly unless?: Conditions;
  readonly sum?: string;
  readonly max?: number;
  readonly per?: string;
}

/** An entry as in a client's `mcpServers`. Only the gateway reads it. */
export interface ServerEntry {
  readonly type?: string;
  readonly command?: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly url?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** The folder against which the server reads a relative path. */
  readonly base?: string;
  readonly prefix?: string;
  /** How long a call may take, such as `60s`. */
  readonly timeout?: string;
}

export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Where a policy was written. */
export interface PolicySource {
  /** An absolute path. Folders in the policy are relative to it, and no call may change it. */
  readonly file: string;
  readonly locate: (path: readonly (string | number)[]) => Place;
}

/** A policy, as the file holds it. */
export interface Policy {
  readonly version: 1;
  readonly servers?: Readonly<Record<string, ServerEntry>>;
  /** The folder against which tools without a server's `base` read a relative path. */
  readonly base?: string;
  readonly tools: Readonly<Record<string, ToolPolicy>>;
  readonly trusted?: Readonly<Record<string, OneOrMore<Condition>>>;
  readonly rules: readonly Rule[];
  readonly approvals?: { readonly require?: 'passkey'; readonly expire?: string };
  readonly source?: PolicySource;
}

/** A tool as MCP lists it. Other keys are ignored. */
export interface Tool {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema: object;
  /** The folder against which this tool reads a relative path. */
  readonly base?: string | undefined;
}
