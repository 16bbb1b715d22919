import { canonicalText, copyArguments } from '@securetoolkit/requests';
import { messageOf } from '../errors.js';
import { vouchedMarks } from '../flow/vouch.js';
import type { SessionState } from '../session/state.js';
import { warnOf } from '../vault/vault.js';
import type { CallOptions, Executed, Executor, Failed } from './call.js';
import type { Consumed } from './consume.js';
import { keep } from './repeats.js';

export function toolFailure(error: unknown): Failed {
  return { status: 'failed', ran: true, error, message: `The tool failed: ${messageOf(error)}` };
}

/** The cause may name the host's files or servers, so it is kept from the model. */
export function blocked(error: unknown): Failed {
  return {
    status: 'failed',
    ran: false,
    error,
    message: 'The call was not made, because the guard could not record it. Tell the user, or try again later.',
  };
}

/** The only place where a tool runs. */
export async function execute<Result, Args>(
  session: SessionState,
  consumed: Consumed,
  executor: Executor<Result, Args>,
  { signal, read, recordLater = false }: CallOptions<Result>,
): Promise<Executed<Result> | Failed> {
  const { vault, identity } = session;
  const { id, request, proposal } = consumed;
  const { tool } = proposal;

  let outcome: Executed<Result> | Failed;
  if (signal?.aborted) {
    outcome = { status: 'failed', ran: false, error: signal.reason, message: 'The call was cancelled before it ran.' };
  } else {
    try {
      outcome = {
        status: 'executed',
        result: await executor(copyArguments(request) as Args, {
          tool: tool.name,
          signal,
          argumentsText: canonicalText(request),
        }),
        repeated: false,
      };
    } catch (error) {
      outcome = toolFailure(error);
    }
  }

  // The tool has run and its marks are stored, so a fault from here on must not lose the result.
  const unrecorded = (error: unknown): void => warnOf(`The outcome of ${tool.name} was not recorded`, error);
  try {
    const reading =
      outcome.status === 'executed' ? (read?.(outcome.result) ?? { failed: false, data: outcome.result }) : undefined;
    const succeeded = reading?.failed === false;
    const event = identity.author.event(vault.clock.now(), {
      event: 'outcome',
      outcome: succeeded ? 'executed' : 'failed',
      tool: tool.name,
      consumption: id,
    });
    const put = keep(vault, consumed, outcome);
    const record = { put, events: [event], durable: false };
    if (recordLater && put === undefined) vault.commitLater(record).catch(unrecorded);
    else await vault.commit(record);
    if (succeeded && tool.vouches.length > 0) await session.log.append(vouchedMarks(tool, request, reading.data));
  } catch (error) {
    unrecorded(error);
  }
  return outcome;
}
