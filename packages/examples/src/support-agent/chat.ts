import { Agent, run, RunState, user as userMessage, type AgentInputItem } from '@openai/agents';
import { InputError, type Binding, type Guard } from '@securetoolkit/guard';
import { guardTools, questionFor } from '@securetoolkit/openai-agents';
import { supportModel } from './model.js';
import { tools } from './shop.js';

export interface ChatView {
  readonly reply: string | undefined;
  readonly questions: readonly { readonly id: string; readonly text: string }[];
}

type State = RunState<undefined, Agent>;

/** One customer's conversation. Its state is kept in the guard's store, so any process can carry it on. */
export class Chat {
  readonly #binding: Binding;
  readonly #agent: Agent;

  private constructor(binding: Binding) {
    this.#binding = binding;
    this.#agent = new Agent({
      name: 'Support',
      instructions: 'You help a customer of a kitchen shop. Look an order up before you refund it.',
      model: supportModel(),
      tools: guardTools(Object.values(tools), binding),
    });
  }

  static async open(guard: Guard, user: string, id: string): Promise<Chat> {
    return new Chat({ guard, session: await guard.session({ id, user }) });
  }

  async view(): Promise<ChatView> {
    return this.#view(await this.#load(), undefined);
  }

  async say(text: string): Promise<ChatView> {
    const state = await this.#load();
    if (state?.getInterruptions().length) throw new InputError('Answer the open question first.');
    await this.#binding.session.userSaid(text);
    return this.#run([...(state?.history ?? []), userMessage(text)]);
  }

  async answer(id: string, approve: boolean): Promise<ChatView> {
    const state = await this.#load();
    for (const item of state?.getInterruptions() ?? []) {
      if (!state || (await questionFor(item, this.#binding))?.presentation.id !== id) continue;
      if (approve) state.approve(item);
      else state.reject(item);
      return this.#run(state);
    }
    throw new InputError('This chat has no such open question.');
  }

  async #run(input: State | AgentInputItem[]): Promise<ChatView> {
    const { guard, session } = this.#binding;
    const result = await run(this.#agent, input);
    const { state, interruptions } = result;
    await guard.documents.update(session, `chat-${session.id}`, () => state.toString(), { seconds: 30 * 24 * 3600 });
    return this.#view(state, interruptions.length > 0 ? undefined : result.finalOutput);
  }

  async #load(): Promise<State | undefined> {
    const { guard, session } = this.#binding;
    const stored = await guard.documents.get(session, `chat-${session.id}`);
    return typeof stored === 'string' ? RunState.fromString(this.#agent, stored) : undefined;
  }

  async #view(state: State | undefined, reply: string | undefined): Promise<ChatView> {
    const asked = await Promise.all((state?.getInterruptions() ?? []).map((item) => questionFor(item, this.#binding)));
    return {
      reply,
      questions: asked.flatMap((question) => (question ? [{ id: question.presentation.id, text: question.text }] : [])),
    };
  }
}
