import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  ElicitRequestFormParams,
  ElicitRequestURLParams,
  InputRequest,
  InputRequiredResult,
} from '@modelcontextprotocol/server';
import { ApprovalError, messageOf, present, presentationText, type Approval } from '@securetoolkit/guard';
import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import { ignore } from '../waiting.js';
import { canElicit } from '../wire/eras.js';
import { invalidParams } from '../wire/errors.js';
import { fieldsOf, type Fields } from '../wire/verbatim.js';
import { choiceIn, formFor, type Choice } from './form.js';
import { issueTicket, takeTicket, type Mode } from './tickets.js';

/** Either the asking is over, with or without an answer, or the client must come back with one. */
type Asked = { readonly approvalId: string } | { readonly inputRequired: InputRequiredResult };

/** Only the earlier era gives a link an id. */
type Link = Omit<ElicitRequestURLParams, 'elicitationId'>;

const inputKey = 'securetoolkit-approval';
const pollMilliseconds = 200;
const heartbeatMilliseconds = 10_000;

/** Puts the guard's question about one call to the person, and records the answer. It decides nothing. */
export class Question {
  readonly #scope: Scope;
  readonly #exchange: Exchange;

  constructor(scope: Scope, exchange: Exchange) {
    this.#scope = scope;
    this.#exchange = exchange;
  }

  /** Asks in the client's form, else on the desktop, else through a link that the client opens, else not at all. */
  async put(approval: Approval): Promise<Asked> {
    const { capabilities } = this.#exchange;
    const { page } = this.#scope;
    if (!approval.requiresPasskey && canElicit(capabilities, 'form')) return this.#elicit(approval, formFor(approval));
    const unavailable = (error: unknown): undefined => {
      this.#scope.report.warn(`The approval page failed: ${messageOf(error)}`);
    };
    if ((await page?.openOnDesktop(approval.id).catch(unavailable)) === true) {
      await this.#waiting((signal) => this.#answeredElsewhere(approval, signal));
    } else if (canElicit(capabilities, 'url')) {
      const url = await page?.linkTo(approval.id).catch(unavailable);
      if (url !== undefined)
        return this.#elicit(approval, { mode: 'url', message: presentationText(present(approval)), url });
    }
    return { approvalId: approval.id };
  }

  /** Takes the answer in a repeated request. Gives nothing if the request must be judged as a new call. */
  async takeAnswer(): Promise<Asked | undefined> {
    const { guard, person } = this.#scope;
    const call = this.#exchange.params.value;
    const ticket = await takeTicket(guard, person, call.requestState, call);
    const approval = ticket?.sameCall === true ? await guard.approval(ticket.approvalId, person) : undefined;
    if (ticket === undefined || approval === undefined) {
      await this.#scope.audit({ event: 'answer', outcome: 'refused', tool: String(call.name), channel: 'elicitation' });
      // Judged afresh, a repeat of a call that has run could run it again.
      if (ticket === undefined && call.requestState !== undefined)
        throw invalidParams('"requestState" is unknown, or was used already.');
      return undefined;
    }
    const response = fieldsOf(fieldsOf(call.inputResponses)[inputKey]);
    await this.#waiting((signal) => this.#act(approval, ticket.mode, response, signal));
    return { approvalId: approval.id };
  }

  async #elicit(approval: Approval, params: ElicitRequestFormParams | Link): Promise<Asked> {
    const mode = params.mode ?? 'form';
    const { guard, person } = this.#scope;
    const exchange = this.#exchange;
    const method = 'elicitation/create';
    if (exchange.modern) {
      const requestState = await issueTicket(guard, person, approval, mode, exchange.params.value);
      return {
        inputRequired: {
          resultType: 'input_required',
          inputRequests: { [inputKey]: { method, params } as InputRequest },
          requestState,
        },
      };
    }
    const link = mode === 'url' ? { elicitationId: randomUUID() } : undefined;
    await this.#waiting((signal) => {
      const response = exchange.ask(method, { ...params, ...link }, signal).then(
        ({ value }) => value,
        () => ({}),
      );
      const answeredHere = response.then((value) => this.#act(approval, mode, value, signal));
      return Promise.race([answeredHere, this.#answeredElsewhere(approval, signal)]);
    });
    if (link !== undefined) exchange.notify('notifications/elicitation/complete', link);
    return { approvalId: approval.id };
  }

  /** Accepting a link only agrees to open it. The answer itself is given on the page. */
  async #act(approval: Approval, mode: Mode, response: Fields, signal: AbortSignal): Promise<void> {
    if (mode === 'url' && response.action === 'accept') return this.#answeredElsewhere(approval, signal);
    const choice = choiceIn(response, approval);
    if (choice !== undefined && !signal.aborted) await this.#record(approval, choice);
  }

  async #record({ id }: Approval, choice: Choice): Promise<void> {
    const { guard, person } = this.#scope;
    try {
      await guard.answer(id, { ...person, ...choice, channel: 'elicitation' });
    } catch (error) {
      if (!(error instanceof ApprovalError)) throw error;
      // A no still stops a call that was approved elsewhere. Any other refusal is worded when the call is resumed.
      if (error.code === 'approved' && choice.decision === 'reject') await guard.withdraw(id, person);
    }
  }

  async #answeredElsewhere({ id }: Approval, signal: AbortSignal): Promise<void> {
    const { guard, person } = this.#scope;
    do await sleep(pollMilliseconds, undefined, { signal }).catch(ignore);
    while (!signal.aborted && (await guard.approval(id, person))?.state === 'pending');
  }

  /** Runs a wait that ends with the request, or when the gateway stops. Progress keeps the client's own timer from ending it. */
  async #waiting(wait: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const over = new AbortController();
    const endings = [this.#exchange.signal, this.#scope.ending];
    for (const ending of endings) {
      if (ending.aborted) return;
      ending.addEventListener('abort', () => over.abort(), { signal: over.signal });
    }
    let beats = 0;
    // Progress must rise, and the tool's own is still to come.
    const beat = (): void => this.#exchange.progress({ progress: ++beats / 1e9, message: 'Waiting for approval' });
    const heartbeat = setInterval(beat, heartbeatMilliseconds);
    try {
      await wait(over.signal);
    } finally {
      clearInterval(heartbeat);
      over.abort();
    }
  }
}
