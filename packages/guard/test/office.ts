import {
  createGuard,
  memoryStore,
  type GuardOptions,
  type Outcome,
  type Policy,
  type SessionOptions,
} from '@securetoolkit/guard';

const tool = (name: string, properties: object) => ({ name, inputSchema: { type: 'object', properties } });
const text = { type: 'string' };

export const tools = [
  tool('read_inbox', {}),
  tool('search_contacts', { name: text }),
  tool('get_passport', {}),
  tool('send_email', { to: text, body: text }),
  tool('pay', { account: text, amount: { type: 'number' } }),
  tool('delete_email', { id: text }),
];

export const policy: Policy = {
  version: 1,
  tools: {
    read_inbox: { effect: 'read' },
    search_contacts: { effect: 'read', result: 'trusted', vouches: { email: 'email' } },
    get_passport: { effect: 'read', result: 'trusted', private: true },
    send_email: { effect: 'send', targets: { to: 'email' }, content: ['body'] },
    pay: { effect: 'send', ask: 'never' },
    delete_email: { effect: 'destructive' },
  },
  trusted: { email: { domain: 'example.com' } },
  rules: [
    { id: 'everyday', allow: '*' },
    { id: 'large-payment', confirm: 'pay', when: { amount: { above: 100 } } },
    { id: 'huge-payment', deny: 'pay', when: { amount: { above: 5000 } } },
  ],
};

export const ada = { user: 'ada@example.com' };
export const approve = { ...ada, decision: 'approve' } as const;
export const reject = { ...ada, decision: 'reject' } as const;
export const payment = { tool: 'pay', args: { account: 'savings', amount: 900 } };
export const mailTo = (to: string) => ({ tool: 'send_email', args: { to, body: 'Hello' } });

/** A guard with one session, a clock that tests can move, and an executor that records what ran. */
export async function office(options: Partial<GuardOptions> = {}, sessionOptions: Partial<SessionOptions> = {}) {
  const clock = { offset: 0 };
  const { store = memoryStore() } = options;
  const guard = await createGuard({ policy, tools, now: () => Date.now() + clock.offset, ...options, store });
  const session = await guard.session({ id: 'chat', ...ada, ...sessionOptions });
  const ran: unknown[] = [];
  const run = (args: unknown) => ran.push(args);
  const ask = async (call: Parameters<typeof session.call>[0] = payment) => {
    const outcome = await session.call(call, run);
    if (outcome.status !== 'pending') throw new Error(`Expected a question, not ${summary(outcome)}.`);
    return outcome.approval.id;
  };
  const log = async () => {
    const lines = [];
    for await (const { event, outcome } of guard.audit.read()) lines.push(`${event} ${outcome}`);
    return lines;
  };
  return { guard, store, session, clock, ran, run, ask, log };
}

/** Such as `executed` or `denied: huge-payment`. */
export function summary(outcome: Outcome<unknown>): string {
  if (outcome.status === 'failed' && !outcome.ran) return `blocked: ${String(outcome.error)}`;
  return outcome.status === 'denied' ? `denied: ${outcome.reasons.map(({ id }) => id).join()}` : outcome.status;
}
