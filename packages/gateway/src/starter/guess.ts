import type { ToolPolicy } from '@securetoolkit/guard';
import type { ToolDefinition } from '../servers/listing.js';

export interface Guess {
  readonly policy: ToolPolicy;
  readonly why: string;
}

const reading = /\b(?:get|list|read|search|find|describe|show|view|count|status|lookup|query|diff|log|info|inspect)\b/;
const drastic =
  /\b(?:delete|remove|drop|destroy|wipe|purge|erase|clear|reset|kill|run|exec|execute|eval|shell|install)\b/;
const changing =
  /\b(?:create|add|set|update|write|edit|put|move|rename|send|post|publish|upload|share|pay|transfer|mark|apply|replace|save|and)\b/;
const address = /\b(?:urls?|uris?|href|links?|endpoint|webhook|website|host|hostname|domain)\b/;
const plainAddress = /\b(?:urls?|uris?|href)$/;
const reaching = /\b(?:command|cmd|script|code|sql|to|recipients?|output|filename|destination)\b/;

/** For a tool that no preset knows. A server's annotations can only confirm what its name and arguments suggest. */
export function guess(tool: ToolDefinition): Guess {
  const name = spaced(tool.name);
  const hints = fieldsOf(tool.annotations);
  if (takesUrl(tool) && !drastic.test(name)) {
    const targets = Object.entries(argumentsOf(tool))
      .filter(([key, schema]) => /^[\w-]{1,64}$/.test(key) && (plainAddress.test(spaced(key)) || hasUrlFormat(schema)))
      .map(([key]): [string, string] => [key, 'url']);
    return {
      policy: { effect: 'send', private: true, ...(targets.length > 0 && { targets: Object.fromEntries(targets) }) },
      why: 'takes a URL',
    };
  }
  const readsByName = reading.test(name) && !drastic.test(name) && !changing.test(name);
  const reaches = Object.keys(argumentsOf(tool)).some((key) => reaching.test(spaced(key)));
  if (hints.readOnlyHint !== true) return unrecognised('not recognised');
  if (!readsByName || reaches || hints.destructiveHint === true)
    return unrecognised('not recognised; its server says that it only reads');
  return hints.openWorldHint === true
    ? { policy: { effect: 'send', private: true }, why: 'only reads, its server says, but from outside' }
    : { policy: { effect: 'read', private: true }, why: 'only reads, by its name and its server' };
}

function unrecognised(why: string): Guess {
  return { policy: { effect: 'destructive', private: true }, why };
}

export function argumentsOf({ inputSchema }: ToolDefinition): Readonly<Record<string, unknown>> {
  return fieldsOf(fieldsOf(inputSchema).properties);
}

/** At any depth, and in any definition that an argument could refer to. */
export function takesUrl({ inputSchema }: ToolDefinition): boolean {
  const schemas: unknown[] = [inputSchema];
  for (const schema of schemas) {
    const fields = fieldsOf(schema);
    if (hasUrlFormat(schema) || Object.keys(fieldsOf(fields.properties)).some((key) => address.test(spaced(key))))
      return true;
    for (const inner of Object.values(fields)) if (typeof inner === 'object') schemas.push(inner);
  }
  return false;
}

export function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

function hasUrlFormat(schema: unknown): boolean {
  const { format } = fieldsOf(schema);
  return typeof format === 'string' && /^(?:ur[il]|iri)/.test(format);
}

function spaced(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|[^a-zA-Z\d]+/g, ' ').toLowerCase();
}
