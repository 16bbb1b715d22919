import { maxJsonBytes } from '@securetoolkit/requests';
import { startTurn } from '../approvals/thread.js';
import { admit, admitApproved, admitAsNew, type Admission } from '../calls/admit.js';
import type { Call, CallOptions, Executor, Explanation, Outcome, Review } from '../calls/call.js';
import { clear } from '../calls/clear.js';
import { consumptionKey } from '../calls/consume.js';
import { blocked, execute } from '../calls/execute.js';
import { explain } from '../calls/explain.js';
import { propose, type Proposal } from '../calls/propose.js';
import { refuse } from '../calls/refuse.js';
import { InputError } from '../errors.js';
import { again, untilSettled } from '../vault/contention.js';
import { readIdentity } from './identity.js';
import { summaryOf } from './marks.js';
import { readName } from './names.js';
import type { Session, SessionMarks, SessionOptions } from './session.js';
import { SessionState, type Host } from './state.js';

const maxSourceLength = 200;

export async function openSession(host: Host, options: SessionOptions): Promise<Session> {
  const state = new SessionState(host, readIdentity(options));
  await state.refresh();
  if (state.identity.hasLineage) await state.marks.inherit();
  return new GuardedSession(state);
}

/** Checked first, or a slip would spend an approval on a call that cannot run. */
function requireFunction(executor: unknown): void {
  if (typeof executor !== 'function') throw new InputError('"execute" must be the function that runs the tool.');
}

/** A call is proposed, admitted (decided, cleared and consumed), then executed. Any fault before that blocks it. */
class GuardedSession implements Session {
  readonly id: string;
  readonly user: string;
  readonly tenant: string | undefined;
  readonly #state: SessionState;

  constructor(state: SessionState) {
    ({ id: this.id, user: this.user, tenant: this.tenant } = state.identity);
    this.#state = state;
    Object.freeze(this);
  }

  async userSaid(text: string): Promise<void> {
    if (typeof text !== 'string' || text.length > maxJsonBytes)
      throw new InputError('What the user said must be text of at most 16 MiB.');
    await this.#state.marks.ensureStored();
    await this.#state.refresh();
    await Promise.all([
      this.#state.log.append([{ from: 'user', text }]),
      startTurn(this.#state.vault, this.#state.identity.conversation),
    ]);
  }

  async modelRead(source: string, options: { readonly private?: boolean | undefined } = {}): Promise<void> {
    const name = readName(typeof source === 'string' ? source.slice(0, maxSourceLength) : source, 'source');
    await this.#state.marks.note(name, Boolean(options.private));
  }

  call<Result, Args>(
    call: Call,
    executor: Executor<Result, Args>,
    options: CallOptions<Result> = {},
  ): Promise<Outcome<Result>> {
    return this.#state.host.telemetry.watch(this.#nameOf(call), () => {
      requireFunction(executor);
      const proposal = propose(this.#state, call);
      if (proposal.status === 'denied') return refuse(this.#state, proposal, { tool: call.tool }).catch(blocked);
      if (proposal.repeatId === undefined) return this.#run(proposal, executor, options);
      // A repeat that arrives while the first is running waits for its outcome.
      return this.#state.vault.turns.take(proposal.repeatId, () => this.#run(proposal, executor, options));
    });
  }

  resume<Result, Args>(
    approvalId: string,
    executor: Executor<Result, Args>,
    options: CallOptions<Result> = {},
  ): Promise<Outcome<Result>> {
    return this.#state.host.telemetry.watch(undefined, async () => {
      requireFunction(executor);
      const admitted = await admitApproved(this.#state, approvalId, options.signal).catch(blocked);
      return admitted.status === 'consumed' ? execute(this.#state, admitted, executor, options) : admitted;
    });
  }

  async review(call: Call): Promise<Review> {
    const state = this.#state;
    const proposal = propose(state, call);
    if (proposal.status === 'denied') return refuse(state, proposal, { tool: call.tool }).catch(blocked);
    return untilSettled<Review>(async () => {
      if (proposal.repeatId !== undefined && (await state.vault.store.get(consumptionKey(proposal.repeatId))))
        return { status: 'ready' };
      const cleared = await clear(state, proposal);
      return cleared !== again && cleared.status === 'cleared' ? { status: 'ready' } : cleared;
    }).catch(blocked);
  }

  explain(call: Call): Promise<Explanation> {
    return explain(this.#state, call);
  }

  async marks(): Promise<SessionMarks> {
    await this.#state.refresh();
    return summaryOf(this.#state.marks.sheet, this.#state.log.count);
  }

  async close(): Promise<void> {
    if (this.#state.identity.hasLineage) await this.#state.marks.passOn();
  }

  async #run<Result, Args>(
    proposal: Proposal,
    executor: Executor<Result, Args>,
    options: CallOptions<Result>,
  ): Promise<Outcome<Result>> {
    let admitted: Admission<Result> | typeof again;
    try {
      admitted = await admitAsNew(this.#state, proposal, options.signal);
      if (admitted === again) admitted = await admit<Result>(this.#state, proposal, options.signal);
    } catch (error) {
      return blocked(error);
    }
    return admitted.status === 'consumed' ? await execute(this.#state, admitted, executor, options) : admitted;
  }

  /** A name that the policy does not list is the model's own text, which telemetry must not carry. */
  #nameOf({ tool }: Call): string | undefined {
    return this.#state.host.policy.tools.get(tool)?.name;
  }
}
