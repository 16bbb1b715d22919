import type { CallToolResult } from '@modelcontextprotocol/server';
import { messageOf, readMcpResult, type Execution, type JsonObject, type Outcome } from '@securetoolkit/guard';
import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import { Question } from '../questions/question.js';
import { markedError } from '../questions/from-servers.js';
import { ServerFailure } from '../servers/link.js';
import { ignore } from '../waiting.js';
import { invalidParams, RpcError } from '../wire/errors.js';
import { hasInexactNumber } from '../wire/numbers.js';
import { keepAsText, type Fields, type Verbatim } from '../wire/verbatim.js';
import { shownResult } from './shown.js';
import type { Route } from './toolset.js';

/** Answers `tools/call`. The server gets the guard's copy of the arguments, never the client's text. */
export async function callTool(scope: Scope, exchange: Exchange): Promise<Fields | string> {
  const { session, toolset } = scope;
  const { name: tool } = exchange.params.value;
  if (typeof tool !== 'string') throw invalidParams('"name" must be the name of a tool.');
  // As text, so that the guard sees any repeated key or oversized integer that parsing would hide.
  const given = keepAsText(exchange.params, 'arguments');
  const args = given === undefined || given.trim() === 'null' ? '{}' : given;
  if (hasInexactNumber(exchange.params.text)) {
    return refusal(
      'The call did not run: it holds a number with more digits than can be kept exactly. Pass it as text if the tool allows.',
    );
  }

  const down = await refusalIfDown(toolset.route(tool));
  if (down !== undefined) return down;
  const route = toolset.route(tool);
  if (route === undefined) return refuseUnknown(scope, tool, args);

  const execute = (value: JsonObject, { argumentsText: text }: Execution): Promise<Verbatim> =>
    forward(scope, route, { value, text }, exchange);
  const options = { signal: exchange.signal, read: ({ value }: Verbatim) => readMcpResult(value), recordLater: true };
  const question = new Question(scope, exchange);

  let asked = exchange.isRetry ? await question.takeAnswer() : undefined;
  if (asked === undefined) {
    const outcome = await session.call({ tool, args }, execute, options);
    if (outcome.status !== 'pending') return resultOf(scope, route, outcome, exchange);
    asked = await question.put(outcome.approval);
  }
  if ('inputRequired' in asked) return asked.inputRequired;
  const downSince = await refusalIfDown(route);
  return downSince ?? resultOf(scope, route, await session.resume(asked.approvalId, execute, options), exchange);
}

/** No approval is asked for, or spent, while the server is down. */
function refusalIfDown(route: Route | undefined): Promise<Fields | undefined> | undefined {
  return route?.upstream.ready().then(ignore, (error: unknown) => refusal(`${messageOf(error)} The call did not run.`));
}

async function forward({ toolset }: Scope, route: Route, args: Verbatim, exchange: Exchange): Promise<Verbatim> {
  const { upstream, definition } = route;
  const run = await upstream.ready();
  if (toolset.route(definition.name)?.upstream !== upstream) {
    throw new ServerFailure(upstream.server.name, 'changed the tool before the call was sent');
  }
  const name = definition.name.slice(upstream.server.prefix.length);
  return run.request('tools/call', { name }, { caller: exchange, call: { args, inputSchema: definition.inputSchema } });
}

function resultOf(scope: Scope, { upstream }: Route, outcome: Outcome<Verbatim>, exchange: Exchange): Fields | string {
  if (outcome.status === 'executed') {
    scope.resources.noteLinks(upstream, outcome.result.value.content);
    return shownResult(outcome.result, exchange.modern);
  }
  if (outcome.status === 'pending') return refusal(`${outcome.message}${scope.pendingAdvice}`);
  if (outcome.status !== 'failed') return refusal(outcome.message);
  const { error, ran, message } = outcome;
  if (ran && error instanceof RpcError) throw markedError(upstream.server.name, error);
  if (error instanceof ServerFailure)
    return refusal(`${error.message} The call may have taken effect, and was not sent again.`);
  scope.report.warn(`A call failed: ${messageOf(error)}`);
  return refusal(message);
}

/** The guard words the denial and audits it, unless it knows the tool from another connection's server. */
async function refuseUnknown({ guard, session, toolset }: Scope, tool: string, args: string): Promise<Fields> {
  const review = guard.tools.some(({ name }) => name === tool) ? undefined : await session.review({ tool, args });
  const why = toolset.whyWithheld(tool);
  if (why !== undefined) return refusal(`This tool ${why}`);
  return refusal(review?.status === 'denied' ? review.message : 'This tool is not available.');
}

function refusal(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
