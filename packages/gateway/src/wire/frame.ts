import { isUtf8 } from 'node:buffer';
import type { NotificationMethod, RequestId, RequestMethod } from '@modelcontextprotocol/server';
import { messageOf } from '@securetoolkit/guard';
import { codes, RpcError } from './errors.js';
import { isFields, membersOf, textOf, type Fields, type Verbatim } from './verbatim.js';

export type Id = RequestId;

export interface Request {
  readonly kind: 'request';
  readonly id: Id;
  readonly method: string;
  readonly params: Verbatim;
}

export interface Notification {
  readonly kind: 'notification';
  readonly method: string;
  readonly params: Verbatim;
}

export interface Response {
  readonly kind: 'response';
  readonly id: Id | null;
  readonly outcome: Verbatim | RpcError;
}

/** What could not be read as one message. Its id, where one could be made out, spares the sender a long wait. */
interface Fault {
  readonly kind: 'fault';
  readonly id: Id | null;
  /** True if it seems to answer a request of ours. */
  readonly answers: boolean;
  readonly error: RpcError;
}

export type Frame = Request | Notification | Response | Fault;

/** Twice the most that a call's arguments may hold. */
export const maxFrameBytes = 32 * 1024 * 1024;

export const tooLarge = new RpcError(codes.invalidRequest, 'A message may hold at most 32 MiB.');

/** How much of each end of an unreadable frame is searched for its id. */
export const edgeLength = 256;

const noParams: Verbatim = { value: {}, text: '{}' };
const idPattern = String.raw`"id"\s*:\s*(-?\d{1,15}|"[\w:.-]*")\s*`;
const plainMembers = String.raw`(?:"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*,\s*)*`;
const leadingId = new RegExp(String.raw`^\s*\{\s*${plainMembers}${idPattern},`);
const trailingId = new RegExp(String.raw`,\s*${idPattern}(?:,\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*)*\}\s*$`);
const notAnObject = new RpcError(codes.parse, 'A message must be one JSON object.');
const batch = new RpcError(codes.invalidRequest, 'Batches are not supported. Send one message at a time.');

/** Reads one JSON-RPC message. The text that it keeps has no line breaks, so it fits any framing. */
export function parseFrame(source: string): Frame {
  const text = source.trim();
  if (text[0] !== '{') return { kind: 'fault', id: null, answers: false, error: text[0] === '[' ? batch : notAnObject };
  try {
    const members = membersOf(text);
    return classify(JSON.parse(text) as Fields, members);
  } catch (error) {
    const cause = error instanceof RpcError ? error : new RpcError(codes.parse, 'The message is not valid JSON.');
    return fault(text.slice(0, edgeLength), text.slice(-edgeLength), cause);
  }
}

/** Reads a frame that must be UTF-8: a replaced byte would change what the sender wrote. */
export function decodeFrame(bytes: Buffer): Frame {
  if (isUtf8(bytes)) return parseFrame(bytes.toString());
  const error = new RpcError(codes.parse, 'The message is not valid UTF-8.');
  return fault(bytes.subarray(0, edgeLength).toString(), bytes.subarray(-edgeLength).toString(), error);
}

export function oversized(head: string, tail: string): Fault {
  return fault(head, tail, tooLarge);
}

function fault(head: string, tail: string, error: RpcError): Fault {
  const id = (leadingId.exec(head) ?? trailingId.exec(tail))?.[1];
  const answers = /^[^{]*\{[^{]*"(?:result|error)"\s*:/.test(head);
  return { kind: 'fault', id: id === undefined ? null : id[0] === '"' ? id.slice(1, -1) : Number(id), answers, error };
}

function classify(message: Fields, members: ReadonlyMap<string, string>): Frame {
  const { jsonrpc, id, method, params, result, error } = message;
  const validId = isId(id) ? id : null;
  const invalid = (problem: string): Fault => ({
    kind: 'fault',
    id: validId,
    answers: method === undefined && (result !== undefined || error !== undefined),
    error: new RpcError(codes.invalidRequest, problem),
  });
  const verbatim = (key: string, value: Fields): Verbatim => ({ value, text: oneLine(members.get(key) ?? '{}') });

  if (jsonrpc !== '2.0') return invalid('"jsonrpc" must be "2.0".');
  if (typeof method === 'string') {
    if (params !== undefined && params !== null && !isFields(params)) return invalid('"params" must be an object.');
    const body = isFields(params) ? verbatim('params', params) : noParams;
    if (id === undefined) return { kind: 'notification', method, params: body };
    if (validId === null) return invalid('"id" must be a string or an integer below 2^53.');
    return { kind: 'request', id: validId, method, params: body };
  }
  if (isFields(error) && typeof error.code === 'number' && typeof error.message === 'string') {
    return {
      kind: 'response',
      id: validId,
      outcome: new RpcError(error.code, error.message, error.data, verbatim('error', error).text),
    };
  }
  if (isFields(result)) return { kind: 'response', id: validId, outcome: verbatim('result', result) };
  return invalid('A message needs a "method", a "result" object or an "error".');
}

/** In valid JSON a line break can only be white space. */
function oneLine(text: string): string {
  return text.includes('\n') || text.includes('\r') ? text.replace(/[\r\n]/g, '') : text;
}

export function isId(value: unknown): value is Id {
  return typeof value === 'string' || Number.isSafeInteger(value);
}

export function requestText(id: Id, method: RequestMethod, params: Fields | string): string {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"method":${JSON.stringify(method)},"params":${textOf(params)}}`;
}

export function notificationText(method: NotificationMethod, params: Fields | string = {}): string {
  return `{"jsonrpc":"2.0","method":${JSON.stringify(method)},"params":${textOf(params)}}`;
}

export function resultText(id: Id, result: Fields | string): string {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${textOf(result)}}`;
}

export function errorText(id: Id | null, error: unknown): string {
  const { code, message, data, text } =
    error instanceof RpcError ? error : new RpcError(codes.internal, messageOf(error));
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"error":${text ?? JSON.stringify({ code, message, data })}}`;
}
