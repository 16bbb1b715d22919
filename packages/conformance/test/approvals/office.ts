import { onTestFinished } from 'vitest';
import { serveLocally } from '@securetoolkit/approvals';
import { createGuard, memoryStore } from '@securetoolkit/guard';

export const ada = { user: 'ada@example.com' };

const policy = {
  version: 1,
  tools: {
    send_email: { effect: 'send', targets: { to: 'email', cc: 'email' }, content: ['subject', 'body'] },
    delete_file: { effect: 'destructive' },
  },
  rules: [{ id: 'everyday', allow: '*' }],
};
const tools = Object.keys(policy.tools).map((name) => ({ name, inputSchema: { type: 'object' } }));

/** A real guard, and an agent whose mail goes to `sent`. It lasts as long as the running test. */
export async function office({ person = ada, store = memoryStore(), approvals = undefined, now = undefined } = {}) {
  const guard = await createGuard({ policy: { ...policy, ...(approvals && { approvals }) }, tools, store, now });
  onTestFinished(() => guard.close());
  const session = await guard.session({ id: 'chat', ...person });
  const sent = [];
  const mail = (args, from = session) => from.call({ tool: 'send_email', args }, (checked) => sent.push(checked));
  return {
    guard,
    session,
    sent,
    mail,
    ask: async (args = { to: 'eve@evil.test' }, from = session) => (await mail(args, from)).approval,
    stateOf: async ({ id }) => (await guard.approval(id, person)).state,
    async serve() {
      const server = await serveLocally({ ledger: guard, person });
      onTestFinished(() => server.close());
      return server;
    },
    async audit(filter) {
      const records = [];
      for await (const record of guard.audit.read(filter)) records.push(record);
      return records;
    },
  };
}

/** Follows a link as a browser would, and gives a client that holds its cookie. */
export async function signIn(link) {
  const entry = await fetch(link, { redirect: 'manual' });
  const { origin, pathname } = new URL(link);
  const base = `${origin}/${pathname.split('/')[1]}`;
  const Cookie = entry.headers.get('Set-Cookie').split(';')[0];
  return {
    entry,
    base,
    Cookie,
    get: (path) => fetch(base + path, { headers: { Cookie } }),
    post: (path, body = {}, headers = {}) =>
      fetch(base + path, {
        method: 'POST',
        body: typeof body === 'string' ? body : JSON.stringify(body),
        headers: { Cookie, Origin: origin, 'Content-Type': 'application/json', ...headers },
      }),
  };
}
