// SDK clients refuse a whole list if one tool in it is odd. Behind a gateway, that would cost every other server's tools.
import type { ToolDefinition } from '../servers/listing.js';
import {
  amend,
  fieldsOf,
  isFields,
  joinMembers,
  membersOf,
  objectsIn,
  type Fields,
  type Verbatim,
} from '../wire/verbatim.js';
import { problemIn } from './schemas.js';

const isText = (value: unknown): boolean => typeof value === 'string';
const hint = (value: unknown, key: string): boolean =>
  key === 'title' ? isText(value) : !key.endsWith('Hint') || typeof value === 'boolean';

const wellFormed = new Map<string, (value: unknown) => boolean>([
  ['title', isText],
  ['description', isText],
  ['annotations', (value) => isFields(value) && Object.entries(value).every(([key, member]) => hint(member, key))],
  ['icons', (value) => Array.isArray(value) && value.every((icon) => isText(fieldsOf(icon).src))],
  ['_meta', isFields],
  // Tasks are not relayed.
  ['execution', (value) => fieldsOf(value).taskSupport === 'forbidden'],
]);

/** The definition as a client gets it: unchanged, unless a part would make the client refuse it. */
export function shownTool(definition: ToolDefinition, modern: boolean): Fields {
  const { inputSchema, outputSchema } = definition;
  const parts = Object.entries(definition).filter(([key, value]) => wellFormed.get(key)?.(value) ?? true);
  const fits = isFields(outputSchema) && (modern || outputSchema.type === 'object');
  const output = fits && problemIn(outputSchema) === undefined ? outputSchema : undefined;
  return {
    ...Object.fromEntries(parts),
    inputSchema: withObjectProperties({ ...inputSchema, type: 'object' }),
    outputSchema: output && withObjectProperties(output),
  };
}

/** The result as a client gets it. Before 2026 a structured result had to be an object, and from then `content` must be there. */
export function shownResult({ value, text }: Verbatim, modern: boolean): string {
  const { content, structuredContent: structured } = value;
  if (modern) return content === undefined ? amend(text, { content: [] }) : text;
  if (structured === undefined || isFields(structured)) return text;
  const members = membersOf(text);
  const written = members.get('structuredContent') ?? 'null';
  const blocks = objectsIn(content);
  if (!blocks.some(({ type }) => type === 'text'))
    members.set('content', JSON.stringify([...blocks, { type: 'text', text: written }]));
  return joinMembers(members.set('structuredContent', `{"result":${written}}`));
}

/** `true` and `false` are schemas too, but not to every client. */
function withObjectProperties(schema: Fields): Fields {
  if (!isFields(schema.properties) || Object.values(schema.properties).every(isFields)) return schema;
  const spelt = (property: unknown): Fields => (property === false ? { not: {} } : fieldsOf(property));
  const properties = Object.entries(schema.properties).map(([name, property]) => [name, spelt(property)] as const);
  return { ...schema, properties: Object.fromEntries(properties) };
}
