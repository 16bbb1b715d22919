import { ApprovalError, type Answer, type Approval } from '../approvals/approval.js';
import type { Call, Reading, Review } from '../calls/call.js';
import type { Guard } from '../contract.js';
import { present } from '../presentation/present.js';
import type { Presentation } from '../presentation/presentation.js';
import { presentationText } from '../presentation/text.js';
import type { Session } from '../session/session.js';
import { snapshot } from './arguments.js';
import { callDigest, digest, Pauses, type Pause } from './pauses.js';
import { askAgain, changedCall, neverAsked, notTaken } from './refusals.js';
import { readResult } from './results.js';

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
export type Attempt<Result> =
  | { readonly result: Result; readonly repeated: boolean }
  /** `askAgain`: the question arose after `review` had said ready, so the framework has not paused for it. */
  | { readonly refusal: string; readonly askAgain?: true };

export interface RunOptions<Result> {
  readonly signal: AbortSignal | undefined;
  /** Takes off the framework's own wrapping. What is left may be an MCP result. */
  readonly unwrap?: (result: Result) => Reading;
}

/**
 * Joins a framework's approval flow to a session. A framework's history may have been through a client, so its answer
 * counts only where `pause` recorded a question beforehand, and handling an answer never records one.
 */
export class Gate {
  readonly #guard: Guard;
  readonly #session: Session;
  readonly #pauses: Pauses;
  readonly #channel: string;
  readonly #reviewedReady = new Set<string | undefined>();
  /** Questions that arose too late for a pause, by their tool and arguments. */
  readonly #unasked = new Map<string | undefined, string>();

  /** `channel` names the framework in the audit log. */
  constructor({ guard, session }: Binding, channel: string) {
    this.#guard = guard;
    this.#session = session;
    this.#pauses = new Pauses(guard.documents, session);
    this.#channel = channel;
  }

  /** The names of the tools that a model may be shown. */
  static offered(guard: Guard): ReadonlySet<string> {
    return new Set(guard.tools.map(({ name }) => name));
  }

  /** A provider's id is unique only within `scope`: some number their calls afresh in every response. */
  static callId(scope: string, providerId: string): string {
    return digest(JSON.stringify([scope, providerId]));
  }

  static question(approval: Approval): Question {
    const presentation = present(approval);
    return { text: presentationText(presentation), presentation };
  }

  async review(proposal: Proposal): Promise<Review> {
    const review = await this.#session.review(checked(proposal));
    if (review.status === 'ready') this.#reviewedReady.add(proposal.id);
    return review;
  }

  /** Records that the framework stops here to ask: about `approval`, or for the tool's own approval setting. */
  async pause(place: string, proposal: Proposal, approval: Approval | undefined): Promise<void> {
    const call = callDigest(checked(proposal));
    if (call !== undefined) await this.#pauses.put(place, { call, approval: approval?.id ?? null, decision: null });

    // The person is asked now, so the same question need not wait for them anywhere else.
    const unasked = this.#unasked.get(contentOf(proposal));
    this.#unasked.delete(contentOf(proposal));
    if (approval && unasked !== undefined && unasked !== approval.id) {
      await this.#guard.withdraw(unasked, this.#session).catch((error: unknown) => {
        if (!(error instanceof ApprovalError)) throw error;
      });
    }
  }

  /** Lets a place be found again from what a framework hands back. A later place takes the label over. */
  label(label: readonly string[], place: string): Promise<void> {
    return this.#pauses.label(label, place);
  }

  labelled(label: readonly string[]): Promise<string | undefined> {
    return this.#pauses.labelled(label);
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

    const refusal = await this.#refuse(proposal, 'changed-call', changedCall);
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
    { signal, unwrap }: RunOptions<Result>,
  ): Promise<Attempt<Result>> {
    const { exact, checked: args } = snapshot(proposal.args);
    const read = (result: Result): Reading => {
      const inner = unwrap?.(result) ?? { failed: false, data: result };
      return inner.failed ? inner : readResult(inner.data);
    };
    const wasReady = this.#reviewedReady.delete(proposal.id);
    const outcome = await this.#session.call({ ...proposal, args }, () => execute(exact), { signal, read });
    if (outcome.status === 'executed') return outcome;
    if (outcome.status === 'failed' && outcome.ran) throw outcome.error;
    if (outcome.status !== 'pending' || !wasReady) return { refusal: outcome.message };
    this.#unasked.set(contentOf(proposal), outcome.approval.id);
    return { refusal: askAgain, askAgain: true };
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
      tool: Gate.offered(this.#guard).has(tool) ? tool : undefined,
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

function contentOf({ tool, args }: Proposal): string | undefined {
  return callDigest(checked({ tool, args }));
}
