import type { Reading } from '../calls/call.js';

type Fields = Readonly<Record<string, unknown>>;

const resultKeys = ['content', 'structuredContent', 'isError', 'resultType', '_meta'];
const textKeys = ['type', 'text', 'annotations', 'structuredContent', 'meta', '_meta'];
const blockTypes: readonly unknown[] = ['text', 'image', 'audio', 'resource', 'resource_link'];

/** What an MCP tool's result means: its structured content, or else its one block of text. */
export function readMcpResult({ content, structuredContent, isError }: Fields): Reading {
  const texts = (Array.isArray(content) ? content : []).filter(isFields).filter(({ type }) => type === 'text');
  return { failed: isError === true, data: structuredContent ?? (texts.length === 1 ? texts[0]?.text : undefined) };
}

/** A framework's tool may hand on an MCP result, or only its content. Any other result is its own data. */
export function readResult(result: unknown): Reading {
  if (isContent(result) && result.length > 0) return readMcpResult({ content: result });
  if (!isFields(result)) return { failed: false, data: result };
  if (isBlock(result) && result.type === 'text') return readMcpResult({ ...result, content: [result] });
  const isMcp = hasOnly(resultKeys, result) && (isContent(result.content) || 'structuredContent' in result);
  return isMcp ? readMcpResult(result) : { failed: result.isError === true, data: result };
}

function isContent(value: unknown): value is Fields[] {
  return Array.isArray(value) && value.every(isBlock);
}

/** An application's own records may have a `type` too, but then they have fields that a block does not. */
function isBlock(value: unknown): boolean {
  if (!isFields(value) || !blockTypes.includes(value.type)) return false;
  if (value.type === 'text') return typeof value.text === 'string' && hasOnly(textKeys, value);
  return 'data' in value || 'resource' in value || 'uri' in value;
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function hasOnly(keys: readonly string[], fields: Fields): boolean {
  return Object.keys(fields).every((key) => keys.includes(key));
}
