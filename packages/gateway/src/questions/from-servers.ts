import { visible } from '@securetoolkit/guard';
import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import { Denial } from '../content/access.js';
import { markRead } from '../content/marks.js';
import type { Upstream } from '../servers/upstream.js';
import { canElicit } from '../wire/eras.js';
import { codes, methodNotFound, RpcError } from '../wire/errors.js';
import { fieldsOf, objectsIn, type Fields, type Verbatim } from '../wire/verbatim.js';

export interface ServerQuestion {
  readonly upstream: Upstream;
  readonly params: Fields;
  /** The request that the server is working on, if any. */
  readonly caller: Exchange | undefined;
  readonly signal: AbortSignal;
}

/** Relays a server's own question. Its answer goes to that server alone, under an id that the server never chose. */
export async function relayElicitation(
  { client }: Scope,
  { upstream, params, caller, signal }: ServerQuestion,
): Promise<string> {
  const mode = params.mode === 'url' ? 'url' : 'form';
  if (!canElicit((caller ?? client.greeting).capabilities, mode)) throw methodNotFound();
  const question = marked(upstream.server.name, params);
  // Only the earlier era names the question, so that it can be closed later.
  const named = mode === 'url' && !client.modern ? { elicitationId: crypto.randomUUID(), ...question } : question;
  return (await (caller ?? client).ask('elicitation/create', named, signal)).text;
}

/**
 * A model's reply goes to the server, so it is a way out for whatever that model can see. By default a server may ask
 * only while it works on a request, never with the conversation as context, and not once the session holds private data.
 */
export async function relaySampling(
  scope: Scope,
  { upstream, params, caller, signal }: ServerQuestion,
): Promise<string> {
  const { client, session } = scope;
  const { name, pass } = upstream.server;
  if ((caller ?? client.greeting).capabilities.sampling === undefined) throw methodNotFound();
  const ask = (request: Fields): Promise<Verbatim> => (caller ?? client).ask('sampling/createMessage', request, signal);
  const refuse = (reason: string, why: string): never => {
    scope.report.warn(
      `The server "${name}" may not ask the model: ${why}. To allow it, set "pass: { sampling: true }" in the policy.`,
    );
    throw new Denial(reason, 'The gateway does not allow sampling now.');
  };
  const requireNothingPrivate = async (): Promise<void> => {
    if ((await session.marks()).private) refuse('private', 'the session has read private data');
  };

  if (pass.sampling === false) refuse('not-offered', 'the policy forbids it');
  await markRead(scope, upstream, 'sampling');
  if (pass.sampling === true) return (await ask(params)).text;
  if (caller === undefined) refuse('unasked', 'it is not working on a request');
  await requireNothingPrivate();
  const reply = await ask({ ...params, includeContext: params.includeContext === undefined ? undefined : 'none' });
  await requireNothingPrivate();
  return reply.text;
}

/** An error can carry questions too. */
export function markedError(server: string, error: RpcError): RpcError {
  if (error.code !== codes.urlElicitationRequired) return error;
  const data = fieldsOf(error.data);
  const elicitations = objectsIn(data.elicitations).map((question) => marked(server, question));
  return new RpcError(error.code, error.message, { ...data, elicitations });
}

/** Every line is quoted, so that none can pose as the heading, or as the start of one of our questions. */
function marked(server: string, params: Fields): Fields {
  const lines = (typeof params.message === 'string' ? params.message : '').split(/\r?\n/);
  const heading = `The server "${visible(server)}" asks this. It is not a SecureToolKit approval, and your answer goes to that server.`;
  return { ...params, message: [heading, ...lines.map((line) => `> ${visible(line)}`)].join('\n') };
}
