import type { Condition as ProtocolCondition, Scalar } from '@securetoolkit/policy';
import type { TypedRule, TypedTools } from './typed.js';

/** What a tool does to the world. */
export type Effect = 'read' | 'write' | 'send' | 'destructive';

export type { Scalar };

/** Tests of one value, joined by and. */
export type Condition = Omit<ProtocolCondition, 'as'>;
export type OneOrMore<T> = T | readonly T[];

/** Field paths, or `$user`, `$tenant`, `$assurance` and `$influenced`, to what each must meet. Only the last takes a bare boolean. */
export type Conditions = Readonly<Record<string, Condition | boolean>>;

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

/** What the gateway passes beside tools. Where a key is absent, only what is no way around a rule on tools. */
export interface Passing {
  readonly resources?: boolean;
  readonly prompts?: boolean;
  readonly sampling?: boolean;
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
  readonly pass?: Passing;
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
  /** The place of an entry, or of the nearest one around it. By default that of a mapping's key, not of its value. */
  readonly locate: (path: readonly (string | number)[], part?: 'key' | 'value') => Place;
}

export interface PolicyOf<Tools, ToolRule> {
  readonly version: 1;
  readonly servers?: Readonly<Record<string, ServerEntry>>;
  /** For every server that does not say otherwise. Only the gateway reads it. */
  readonly pass?: Passing;
  /** The folder against which tools without a server's `base` read a relative path. */
  readonly base?: string;
  readonly tools: Tools;
  readonly trusted?: Readonly<Record<string, OneOrMore<Condition>>>;
  readonly rules: readonly ToolRule[];
  readonly approvals?: { readonly require?: 'passkey'; readonly expire?: string };
  readonly source?: PolicySource;
}

/**
 * A policy, as the file holds it. Given `Arguments`, a type that maps each tool's name to its arguments, a misspelt tool
 * or argument does not compile.
 */
export type Policy<Arguments = never> = [Arguments] extends [never]
  ? PolicyOf<Readonly<Record<string, ToolPolicy>>, Rule>
  : PolicyOf<TypedTools<Arguments>, TypedRule<Arguments>>;

/** A tool as MCP lists it. Other keys are ignored. */
export interface Tool {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema: object;
  /** The folder against which this tool reads a relative path. */
  readonly base?: string | undefined;
}
