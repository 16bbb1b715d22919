// MCP has two eras. Up to 2025 a connection opens with `initialize`, and either side may send requests. From 2026
// each request carries an envelope in `_meta`, and a server asks by returning `input_required` and being called again.
import type { ClientCapabilities, Implementation } from '@modelcontextprotocol/server';
import { gatewayInfo } from '../gateway-info.js';
import { amend, amendMembers, fieldsOf, isFields, membersOf, type Fields } from './verbatim.js';

export const modernVersion = '2026-07-28';
export const latestLegacyVersion = '2025-11-25';
export const legacyVersions: readonly string[] = [
  latestLegacyVersion,
  '2025-06-18',
  '2025-03-26',
  '2024-11-05',
  '2024-10-07',
];

export const metaKeys = {
  version: 'io.modelcontextprotocol/protocolVersion',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  logLevel: 'io.modelcontextprotocol/logLevel',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  subscription: 'io.modelcontextprotocol/subscriptionId',
} as const;

export const logLevels: readonly string[] = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
];

/** -1 for anything that is not a level. */
export function severityOf(level: unknown): number {
  return logLevels.findIndex((known) => known === level);
}

const ownMeta = new Set<string>(['progressToken', ...Object.values(metaKeys)]);

/** What passes of a `_meta`. The rest is between two neighbours, and the gateway writes its own. */
export function withoutOwnMeta(meta: unknown): Fields | undefined {
  const passed = isFields(meta) ? Object.entries(meta).filter(([key]) => !ownMeta.has(key)) : [];
  return passed.length === 0 ? undefined : Object.fromEntries(passed);
}

/** A result with these members changed, and with the `serverInfo` in its `_meta` replaced or removed. */
export function amendResult(text: string, changes: Fields, serverInfo: Implementation | undefined): string {
  const members = membersOf(text);
  const written = members.get('_meta')?.trim();
  const meta = amend(written?.startsWith('{') === true ? written : '{}', { [metaKeys.serverInfo]: serverInfo });
  if (meta === '{}') members.delete('_meta');
  else members.set('_meta', meta);
  return amendMembers(members, changes);
}

/** What a client says of itself, as far as servers get to hear it. */
export interface Greeting {
  /** The revision to offer a server of the earlier era. */
  readonly version: string;
  readonly capabilities: Fields;
  readonly clientInfo: Fields;
}

export function greetingOf(version: unknown, capabilities: unknown, clientInfo: unknown): Greeting {
  return {
    version: legacyVersions.find((known) => known === version) ?? latestLegacyVersion,
    capabilities: relayedCapabilities(capabilities),
    clientInfo: isFields(clientInfo) ? clientInfo : gatewayInfo,
  };
}

/** For listing without a client. Some servers offer a tool only to one that could answer it. */
export const capableGreeting: Greeting = {
  version: latestLegacyVersion,
  capabilities: { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} } satisfies ClientCapabilities,
  clientInfo: gatewayInfo,
};

/** Tasks and extensions bring methods that the gateway does not govern, so servers are not offered them. */
export function relayedCapabilities(capabilities: unknown): Fields {
  const { elicitation, sampling, roots } = fieldsOf(capabilities);
  return Object.fromEntries(Object.entries({ elicitation, sampling, roots }).filter(([, value]) => isFields(value)));
}

export function isModern(params: Fields): boolean {
  return isFields(params._meta) && metaKeys.version in params._meta;
}

export function canElicit(capabilities: Fields, mode: 'form' | 'url'): boolean {
  const { elicitation } = capabilities;
  if (!isFields(elicitation)) return false;
  // A client from before there were modes declares neither, and takes forms.
  return elicitation[mode] !== undefined || (mode === 'form' && elicitation.url === undefined);
}
