import { ApprovalError, type Answer, type Approval } from '../approvals/approval.js';
import type { Call, CallOptions, Review } from '../calls/call.js';
import type { Guard } from '../contract.js';
import { present } from '../presentation/present.js';
import type { Presentation } from '../presentation/presentation.js';
import { presentationText } from '../presentation/text.js';
import type { Session } from '../session/session.js';
import { snapshot } from './arguments.js';
import { callDigest, Pauses, type Pause } from './pauses.js';

export interface Binding {
  readonly guard: Guard;
  /** Opened for the user whom the host authenticated for this request. The framework's answers count as theirs. */
  readonly session: Session;
}

/** A call whose `args` are as the framework parsed them. */
export type Proposal = Call;

/** What to show the person. */
export interface Question {
  readonly text: string;
  readonly presentation: Presentation;
}

/** A tool's result, or what to tell the model instead. */
export type Attempt<Result> = { readonly result: Result; readonly repeated: boolean } | { readonly refusal: string };

const neverAsked = 'This call did not run: it came with an approval that was never asked for.';

/**
 * Joins a framework's approval flow to a session. A framework's history may have been through a client, so its answer
 * counts only where `pause` recorded a question beforehand, and handling an answer never records one.
 */
export class Gate {
  readonly #guard: Guard;
  readonly #session: Session;
  readonly #pauses: Pauses;
  readonly #channel: string;

  /** `channel` names the framework in the audit log. */
  constructor({ guard, session }: Binding, channel: string) {
    this.#guard = guard;
    this.#session = session;
    this.#pauses = new Pauses(guard.documents, session);
    this.#channel = channel;
  }

  static offers(guard: Guard, tool: string): boolean {
    return guard.tools.some(({ name }) => name === tool);
  }

  static question(approval: Approval): Question {
    const presentation = present(approval);
    return { text: presentationText(presentation), presentation };
  }

  review(proposal: Proposal): Promise<Review> {
    return this.#session.review(checked(proposal));
  }

  /** Records that the framework stops here to ask: about `approval`, or for the tool's own approval setting. */
  async pause(place: string, proposal: Proposal, approval: Approval | undefined): Promise<void> {
    const call = callDigest(checked(proposal));
    if (call !== undefined) await this.#pauses.put(place, { call, approval: approval?.id ?? null, decision: null });
  }

  /** The guard's question at a pause, in whatever state it now is. */
  async askedAt(place: string): Promise<Approval | undefined> {
    const id = (await this.#pauses.at(place))?.approval;
    return id == null ? undefined : this.#guard.approval(id, this.#session);
  }

  /** Whether the pause at this place is about exactly this call. */
  async pausedFor(place: string, proposal: Proposal): Promise<boolean> {
    const pause = await this.#pauses.at(place);
    return pause !== undefined && pause.call === callDigest(checked(proposal));
  }

  /** Takes the framework's word that this call was approved. Gives a refusal if that does not count. */
  async approve(place: string, proposal: Proposal, trust?: boolean): Promise<string | undefined> {
    const pause = await this.#pauses.at(place);
    if (pause === undefined) return this.#refuse(proposal, 'unknown-approval', neverAsked);
    if (pause.call === callDigest(checked(proposal))) return this.#relay(place, pause, { decision: 'approve', trust });

    const refusal = await this.#refuse(proposal, 'changed-call', 'This call did not run: another one was approved.');
    const review = await this.review(proposal);
    return review.status === 'ready' ? refusal : review.message;
  }

  /** Answers whichever question was asked at this place. Gives a refusal if the answer was not taken. */
  async answer(place: string, choice: Choice): Promise<string | undefined> {
    const pause = await this.#pauses.at(place);
    return pause === undefined ? neverAsked : this.#relay(place, pause, choice);
  }

  /** Rejects every open question about a tool in this session. */
  async rejectAll(tool: string): Promise<void> {
    for (const open of await this.#guard.pending(this.#session)) {
      if (open.session === this.#session.id && open.tool === tool) await this.#record(open.id, { decision: 'reject' });
    }
  }

  /** Runs the call if the session lets it, and throws what the tool throws. `execute` gets its own copy of what was checked. */
  async run<Result>(
    proposal: Proposal,
    execute: (args: unknown) => Promise<Result>,
    options: CallOptions<Result>,
  ): Promise<Attempt<Result>> {
    const { exact, checked: args } = snapshot(proposal.args);
    const outcome = await this.#session.call({ ...proposal, args }, () => execute(exact), options);
    if (outcome.status === 'executed') return outcome;
    if (outcome.status === 'failed' && outcome.ran) throw outcome.error;
    return { refusal: outcome.message };
  }

  async #relay(place: string, pause: Pause, choice: Choice): Promise<string | undefined> {
    if (pause.decision === 'reject') return notTaken('rejected');
    const refusal = pause.approval === null ? undefined : await this.#record(pause.approval, choice);
    if (refusal === undefined && pause.decision !== choice.decision) {
      await this.#pauses.put(place, { ...pause, decision: choice.decision });
    }
    return refusal;
  }

  async #record(id: string, choice: Choice): Promise<string | undefined> {
    const { user, tenant } = this.#session;
    try {
      const state = (await this.#guard.approval(id, this.#session))?.state;
      if (state === 'spent') return undefined;
      if (state !== 'approved') await this.#guard.answer(id, { ...choice, user, tenant, channel: this.#channel });
      else if (choice.decision === 'reject') await this.#guard.withdraw(id, this.#session);
      return undefined;
    } catch (error) {
      if (!(error instanceof ApprovalError)) throw error;
      // Another worker gave the same answer first. The session still lets only one of them run the call.
      return error.code === 'approved' || error.code === 'spent' ? undefined : notTaken(error.code);
    }
  }

  async #refuse({ tool }: Proposal, reason: string, refusal: string): Promise<string> {
    const audit = {
      event: 'answer',
      outcome: 'refused',
      // A client may have written the name, and the log holds no such text.
      tool: Gate.offers(this.#guard, tool) ? tool : undefined,
      reasons: [reason],
      channel: this.#channel,
    } as const;
    await this.#guard.documents.update(this.#session, 'pause-refused', () => undefined, { audit });
    return refusal;
  }
}

export type Choice = Pick<Answer, 'decision' | 'trust'>;

function checked(proposal: Proposal): Call {
  return { ...proposal, args: snapshot(proposal.args).checked };
}

function notTaken(code: ApprovalError['code']): string {
  switch (code) {
    case 'rejected':
    case 'withdrawn':
      return 'This call did not run: the user rejected it. Do not try it again unless they ask.';
    case 'passkey-required':
      return 'This call did not run: the user must approve it with a passkey, on the approval page.';
    case 'expired':
    case 'unknown':
      return 'This call did not run: its question has expired. Make the call again to ask anew.';
    default:
      return 'This call did not run: its approval does not count. Make the call again to ask anew.';
  }
}
