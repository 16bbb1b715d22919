import type { Rule, ToolPolicy } from '@securetoolkit/guard';

export interface KnownTool {
  /**
   * The arguments that it must have, then those that it may have, each with a `?`. A final `...` admits others, where
   * one could do no harm or would be asked about.
   */
  readonly signature: string;
  readonly policy: ToolPolicy;
}

/** How a server is started, without its secrets. */
export interface Setting {
  readonly command: string;
  readonly args: readonly string[];
  /** Where it starts. */
  readonly folder: string;
}

export interface NotedRule {
  readonly note: string;
  /** It may name tools that the server lacks. */
  readonly rule: Rule;
}

/** What we know of one server's tools. */
export interface Preset {
  readonly name: string;
  readonly note: string;
  readonly tools: ReadonlyMap<string, KnownTool>;
  readonly rules?: readonly NotedRule[];
  readonly base?: string | undefined;
  /** The folders that it writes in. */
  readonly folders?: readonly string[];
}

/** Each row gives tools' names, the signature that they share, and what they are. */
export function knownTools(...rows: [names: string, signature: string, policy: ToolPolicy][]): Map<string, KnownTool> {
  return new Map(
    rows.flatMap(([names, signature, policy]) => words(names).map((name) => [name, { signature, policy }])),
  );
}

export function words(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export const privateRead: ToolPolicy = { effect: 'read', private: true };
export const quietWrite: ToolPolicy = { effect: 'write', ask: 'never' };
export const destructive: ToolPolicy = { effect: 'destructive' };
