import type { ToolRunnableConfig } from '@langchain/core/tools';
import { interrupt, isGraphInterrupt } from '@langchain/langgraph';
import { Gate, type Approval, type Choice, type Presentation, type Proposal } from '@securetoolkit/guard';
import type { HITLRequest, ToolApprovalRequest } from 'langchain';
import { z } from 'zod';

/** An interrupt's value. It has both of the shapes that `humanInTheLoopMiddleware` gives, so an interface for either works. */
export type GuardInterrupt = ToolApprovalRequest & HITLRequest & { readonly presentation: Presentation };

const decision = z.discriminatedUnion('type', [
  z.object({ type: z.literal('approve'), trust: z.boolean().optional() }),
  z.object({ type: z.literal('reject'), message: z.string().optional() }),
]);
const response = z.union([decision, z.object({ decisions: z.tuple([decision]) })]);
/** Only for display: if LangGraph did the checking, a mistyped answer would end the call. */
const responseSchema = z.toJSONSchema(response);
type Decision = z.infer<typeof decision>;

/** LangGraph's notes on one run of one task. */
interface Scratchpad {
  readonly interruptCounter: number;
}

/** LangGraph hands a task its answers in the order in which it interrupts, so the task's calls take turns. */
const turns = new WeakMap<Scratchpad, Promise<unknown>>();

/** Interrupts the graph until the call has nothing to wait for. Gives a refusal if it may not run. */
export function settle(gate: Gate, proposal: Proposal, config: ToolRunnableConfig): Promise<string | undefined> {
  const { __pregel_scratchpad: scratchpad, checkpoint_ns: task } = (config.configurable ?? {}) as {
    __pregel_scratchpad?: Scratchpad;
    checkpoint_ns?: string;
  };
  // Outside a graph nothing can pause. The question is still stored, and can be answered through the guard.
  if (scratchpad === undefined || proposal.id === undefined) return Promise.resolve(undefined);

  const place = (): string => JSON.stringify([config.configurable?.thread_id, task, scratchpad.interruptCounter + 1]);
  // Once one call interrupts, those after it fail with that same interrupt: a task shows only one.
  const turn = (turns.get(scratchpad) ?? Promise.resolve()).then(() =>
    takeTurn(gate, proposal, config.toolCall?.id ?? '', place),
  );
  turns.set(scratchpad, turn);
  return turn;
}

async function takeTurn(
  gate: Gate,
  proposal: Proposal,
  shownId: string,
  nextPlace: () => string,
): Promise<string | undefined> {
  for (;;) {
    const place = nextPlace();
    // An answer belongs to the question that was shown at its place, whichever call now comes by.
    let question = await gate.askedAt(place);
    const askedBefore = question !== undefined;
    if (question === undefined) {
      const review = await gate.review(proposal);
      if (review.status === 'ready') return undefined;
      if (review.status !== 'pending') return review.message;
      question = review.approval;
    }

    let answer: Decision | undefined;
    try {
      answer = ask(question, shownId);
    } catch (error) {
      if (isGraphInterrupt(error) && !askedBefore) await gate.pause(place, proposal, question);
      throw error;
    }

    if (!askedBefore) return gate.approve(place, proposal);
    if (answer === undefined) continue;
    const refusal = await gate.answer(place, choiceOf(answer));
    if (await gate.pausedFor(place, proposal)) return refusal ?? rejection(answer);
  }
}

/** Undefined for an answer that is neither an approval nor a rejection. */
function ask(question: Approval, id: string): Decision | undefined {
  const { text: description, presentation } = Gate.question(question);
  const action = { name: question.tool, args: question.args, description };
  const value: GuardInterrupt = {
    type: 'tool_approval',
    tool_call_id: id,
    ...action,
    actionRequests: [action],
    reviewConfigs: [{ actionName: action.name, allowedDecisions: ['approve', 'reject'] }],
    presentation,
  };
  const { data } = response.safeParse(interrupt(value, { responseSchema }));
  return data && 'decisions' in data ? data.decisions[0] : data;
}

function choiceOf(answer: Decision): Choice {
  return answer.type === 'approve' ? { decision: 'approve', trust: answer.trust } : { decision: 'reject' };
}

function rejection(answer: Decision): string | undefined {
  if (answer.type === 'approve') return undefined;
  return answer.message ?? 'The user rejected this call. Do not try it again unless they ask.';
}
