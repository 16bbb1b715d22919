import { setTimeout as sleep } from 'node:timers/promises';
import type { RequestMethod } from '@modelcontextprotocol/server';
import { ignore } from '../waiting.js';
import { amendResult, legacyVersions, metaKeys, modernVersion, type Greeting } from '../wire/eras.js';
import { codes, RpcError } from '../wire/errors.js';
import { routingHeaders } from '../wire/headers.js';
import { fieldsOf, joinMembers, objectsIn, textOf, type Fields, type Verbatim } from '../wire/verbatim.js';
import { Dialogue, type Caller, type DialogueEvents } from './dialogue.js';
import { ServerFailure, type Link, type LinkEvents } from './link.js';
import type { Server } from './server.js';

interface Asking<Who> {
  readonly caller?: Who | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Milliseconds, or `null` for no deadline. By default, the server's `timeout`. */
  readonly timeout?: number | null;
  /** For `tools/call`: the arguments, whose text is sent as it is, and the tool's schema. */
  readonly call?: { readonly args: Verbatim; readonly inputSchema: unknown };
}

/** A first start may have to download the server. */
const startMilliseconds = 60_000;
const maxRounds = 32;
const maxListed = 100_000;

/** One run of a server, spoken to in its own era. Its results have the same shape in both. */
export class Run<Who extends Caller> {
  readonly dialogue: Dialogue<Who>;
  capabilities: Fields = {};
  instructions: unknown;
  readonly #server: Server;
  readonly #events: DialogueEvents<Who>;
  #greeting: Greeting | undefined;

  constructor(server: Server, connect: (events: LinkEvents) => Link, events: DialogueEvents<Who>) {
    this.#server = server;
    this.#events = events;
    this.dialogue = new Dialogue(server, connect, events);
  }

  /**
   * Finds the server's era without starting it twice. A child is tried in the earlier era first, since some die of an
   * unknown method. An HTTP server is tried in the later one, since in the earlier it may be unable to ask questions.
   */
  async greet(greeting: Greeting): Promise<void> {
    this.#greeting = greeting;
    const timeout = Math.max(this.#server.timeout, startMilliseconds);
    const legacy = (): Promise<Fields> => this.#initialize(greeting, timeout);
    const modern = (): Promise<Fields> => this.#discover(timeout);
    const { capabilities, instructions } = await ('url' in this.#server.address
      ? modern().catch(legacy)
      : legacy().catch((error: unknown) => {
          if (!(error instanceof RpcError)) throw error;
          return modern().catch(() => Promise.reject(error));
        }));
    this.capabilities = fieldsOf(capabilities);
    this.instructions = instructions;
  }

  async request(method: RequestMethod, params: Fields, asking: Asking<Who> = {}): Promise<Verbatim> {
    let result = await this.#send(method, params, asking);
    if (!this.dialogue.modern) return result;
    // The server has stopped short and asks to be called again, so this continues the call and does not repeat it.
    for (let round = 1; result.value.resultType === 'input_required'; round++) {
      if (round > maxRounds) throw new ServerFailure(this.#server.name, `still wanted input after ${maxRounds} rounds`);
      const { inputRequests, requestState } = result.value;
      const inputResponses = await this.#gather(fieldsOf(inputRequests), asking.caller);
      result = await this.#send(method, { ...params, requestState }, asking, inputResponses);
    }
    if ((result.value.resultType ?? 'complete') === 'complete') return withoutEnvelope(result);
    throw new ServerFailure(this.#server.name, 'sent a kind of result that the gateway does not know');
  }

  /** Every page of a list. */
  async list(method: RequestMethod, key: string, asking?: Asking<Who>): Promise<Fields[]> {
    const items: Fields[] = [];
    const cursors = new Set<unknown>();
    for (let cursor: unknown; ; cursors.add(cursor)) {
      const { value } = await this.request(method, { cursor }, asking);
      for (const item of objectsIn(value[key])) items.push(item);
      cursor = value.nextCursor;
      if (typeof cursor !== 'string' || cursor === '') return items;
      if (cursors.has(cursor) || items.length + cursors.size > maxListed) {
        throw new ServerFailure(this.#server.name, `has a list of ${key} that does not end`);
      }
    }
  }

  /** Whether the server still answers. An error is an answer, unless it comes from the transport. */
  alive(timeout: number): Promise<boolean> {
    return this.request(this.dialogue.modern ? 'server/discover' : 'ping', {}, { timeout }).then(
      () => true,
      (error: unknown) => error instanceof RpcError && error.code === codes.methodNotFound,
    );
  }

  async #initialize({ version, capabilities, clientInfo }: Greeting, timeout: number): Promise<Fields> {
    this.dialogue.modern = false;
    const { value } = await this.#send(
      'initialize',
      { protocolVersion: version, capabilities, clientInfo },
      { timeout },
    );
    const agreed = legacyVersions.find((known) => known === value.protocolVersion);
    if (agreed === undefined)
      throw new ServerFailure(this.#server.name, 'speaks no revision of MCP that the gateway knows');
    this.dialogue.link.agreed(agreed);
    await this.dialogue.notify('notifications/initialized');
    this.dialogue.link.listen();
    return value;
  }

  async #discover(timeout: number): Promise<Fields> {
    this.dialogue.modern = true;
    const { value } = await this.#send('server/discover', {}, { timeout });
    if (Array.isArray(value.supportedVersions) && value.supportedVersions.includes(modernVersion)) return value;
    throw new ServerFailure(this.#server.name, `does not speak MCP ${modernVersion}`);
  }

  #send(method: RequestMethod, params: Fields, asking: Asking<Who>, inputResponses?: string): Promise<Verbatim> {
    const { caller, signal, timeout = this.#server.timeout, call } = asking;
    const { modern } = this.dialogue;
    const body = (id: number): string => {
      let _meta = caller?.wantsProgress === true ? { ...caller.meta, progressToken: id } : caller?.meta;
      if (modern) _meta = { ..._meta, ...this.#envelope(caller) };
      let opening = JSON.stringify({ ...params, _meta }).slice(0, -1);
      if (call) opening += `,"arguments":${call.args.text}`;
      if (inputResponses !== undefined) opening += `,"inputResponses":${inputResponses}`;
      return `${opening}}`;
    };
    const headers = (): Record<string, string> => {
      if (!modern) return {};
      const routing = routingHeaders(method, { ...params, arguments: call?.args.value }, call?.inputSchema);
      return { 'mcp-protocol-version': modernVersion, ...routing };
    };
    return this.dialogue.request(method, body, { caller, signal, timeout: timeout ?? undefined, headers });
  }

  #envelope(caller: Who | undefined): Fields {
    return {
      [metaKeys.version]: modernVersion,
      [metaKeys.clientInfo]: this.#greeting?.clientInfo,
      [metaKeys.capabilities]: (caller ?? this.#greeting)?.capabilities,
      [metaKeys.logLevel]: caller?.logLevel,
    };
  }

  async #gather(requests: Fields, caller: Who | undefined): Promise<string | undefined> {
    const entries = Object.entries(requests);
    if (entries.length === 0) return sleep(250).then(ignore);
    if (entries.length > maxRounds) throw new ServerFailure(this.#server.name, 'asked too many questions at once');
    const signal = caller?.signal ?? new AbortController().signal;
    const answers = entries.map(async ([key, request]) => {
      const { method, params } = fieldsOf(request);
      return [key, textOf(await this.#events.asked(String(method), fieldsOf(params), caller, signal))] as const;
    });
    return joinMembers(await Promise.all(answers));
  }
}

function withoutEnvelope({ value, text }: Verbatim): Verbatim {
  return {
    value,
    text: amendResult(text, { resultType: undefined, ttlMs: undefined, cacheScope: undefined }, undefined),
  };
}
