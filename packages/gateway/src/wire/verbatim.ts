// Parsing and printing JSON again rounds large numbers and hides repeated keys. So what the gateway only passes on
// stays text, and is cut and joined at the edges of an object's members.
import { maxJsonContainers } from '@securetoolkit/requests';
import { codes, RpcError } from './errors.js';

export type Fields = Readonly<Record<string, unknown>>;

/** A JSON object beside the text that it was read from. */
export interface Verbatim {
  readonly value: Fields;
  readonly text: string;
}

const longText = 65_536;
const maxDepth = 512;
/** Twice what a call's arguments may hold. Parsed, a frame full of empty objects would take gigabytes. */
const maxContainers = 2 * maxJsonContainers;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is an object, and otherwise an empty one. */
export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** The objects in the value, if it is a list. */
export function objectsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

export function textOf(body: Fields | string): string {
  return typeof body === 'string' ? body : JSON.stringify(body);
}

/** The text of each member of an object. It refuses a repeated key and what is past a limit, but not bad syntax. */
export function membersOf(text: string): Map<string, string> {
  const members = new Map<string, string>();
  let depth = 0;
  let containers = 0;
  let key: string | undefined;
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text[index];
    if (unit === '"') {
      const opening = index;
      index = closingQuote(text, opening);
      key ??= keyOf(text.slice(opening, index + 1));
    } else if (unit === '{' || unit === '[') {
      if (++depth > maxDepth)
        throw new RpcError(codes.invalidRequest, `A message may nest at most ${maxDepth} levels.`);
      if (++containers > maxContainers)
        throw new RpcError(codes.invalidRequest, 'A message may hold at most 1,000,000 objects and lists.');
    } else if (depth > 1) {
      if (unit === '}' || unit === ']') depth--;
    } else if (unit === ':') {
      start = index + 1;
    } else if (key !== undefined && (unit === ',' || unit === '}')) {
      if (members.has(key)) throw new RpcError(codes.invalidRequest, 'The message repeats a key.');
      members.set(key, text.slice(start, index));
      key = undefined;
    }
  }
  return members;
}

/** A member's text. If that is long, its parsed value, which takes several times the memory, is dropped until read. */
export function keepAsText({ value, text }: Verbatim, key: string): string | undefined {
  const member = membersOf(text).get(key);
  if (member !== undefined && member.length > longText)
    Object.defineProperty(value, key, { get: (): unknown => JSON.parse(member) });
  return member;
}

/** The object with these members replaced, or removed where `undefined`. The others keep their text. */
export function amend(text: string, changes: Fields): string {
  return amendMembers(membersOf(text), changes);
}

export function amendMembers(members: Map<string, string>, changes: Fields): string {
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) members.delete(key);
    else members.set(key, JSON.stringify(value));
  }
  return joinMembers(members);
}

export function joinMembers(members: Iterable<readonly [key: string, text: string]>): string {
  let text = '';
  for (const [key, member] of members) text += `${text === '' ? '' : ','}${JSON.stringify(key)}:${member}`;
  return `{${text}}`;
}

export function closingQuote(text: string, opening: number): number {
  for (let index = text.indexOf('"', opening + 1); index !== -1; index = text.indexOf('"', index + 1)) {
    let before = index - 1;
    while (text[before] === '\\') before--;
    if ((index - before) % 2 === 1) return index;
  }
  return text.length;
}

function keyOf(quoted: string): string {
  return quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
}
