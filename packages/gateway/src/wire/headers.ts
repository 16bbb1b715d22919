// Over HTTP, the 2026 revision repeats parts of a request in its headers, for routers to read.
import { fieldsOf, isFields, type Fields } from './verbatim.js';

const nameFields = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

/** The headers that must go with a request. A tool's schema may name arguments to repeat, under `x-mcp-header`. */
export function routingHeaders(method: string, params: Fields, inputSchema?: unknown): Record<string, string> {
  const headers: Record<string, string> = { 'mcp-method': method };
  const field = nameFields.get(method);
  const name = field === undefined ? undefined : params[field];
  if (typeof name === 'string') headers['mcp-name'] = encoded(name);
  addArguments(headers, inputSchema, params.arguments);
  return headers;
}

/** Nothing if it claims to be Base64, and is not exactly what an encoder would write. */
export function decodedHeader(value: string): string | undefined {
  const base64 = /^=\?base64\?(.*)\?=$/.exec(value)?.[1];
  if (base64 === undefined) return value;
  const text = Buffer.from(base64, 'base64').toString();
  return Buffer.from(text).toString('base64') === base64 ? text : undefined;
}

function addArguments(headers: Record<string, string>, schema: unknown, value: unknown): void {
  const { properties, 'x-mcp-header': header } = fieldsOf(schema);
  if (isFields(value)) {
    for (const [key, property] of Object.entries(fieldsOf(properties))) addArguments(headers, property, value[key]);
  } else if (typeof header === 'string' && ['string', 'number', 'boolean'].includes(typeof value)) {
    headers[`mcp-param-${header.toLowerCase()}`] = encoded(String(value));
  }
}

function encoded(value: string): string {
  const plain = /^[ -~]+$/.test(value) && value === value.trim() && value === decodedHeader(value);
  return plain ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}
