import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGuard, memoryStore } from '@securetoolkit/guard';
import { onTestFinished } from 'vitest';

export const user = 'ada@example.com';

const inHouse = { domain: 'example.com' };
const tools = {
  read_page: { effect: 'read' },
  get_time: { effect: 'read', result: 'trusted' },
  get_passport: { effect: 'read', result: 'trusted', private: true },
  find_contact: { effect: 'read', vouches: { email: 'email', site: 'url', account: 'account' } },
  get_manager: { effect: 'read', vouches: { '.': 'email' } },
  get_account: { effect: 'read', vouches: { '.': 'account' } },
  list_folder: { effect: 'read', vouches: { path: 'path' } },
  list_documents: {
    effect: 'read',
    vouches: { 'items.id': { kind: 'document', when: { 'items.owners': inHouse, complete: { equals: true } } } },
  },
  send_email: {
    effect: 'send',
    targets: { to: 'email', cc: 'email', 'files.id': 'document' },
    content: ['body', 'files.name'],
  },
  fetch: { effect: 'send', targets: { url: 'url' } },
  pay: { effect: 'send', targets: { account: 'account' }, content: ['amount'] },
  edit_document: { effect: 'write', targets: { id: 'document' }, content: ['text'] },
  write_file: { effect: 'write', targets: { path: 'path' }, content: ['text'] },
  take_note: { effect: 'write', ask: 'never' },
  delete_document: { effect: 'destructive', targets: { id: 'document' } },
};

/** A guard over an office's tools, with a real folder of its own, and a session in which the user said `prompt`. */
export async function office(prompt = '', options = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'flow-')));
  mkdirSync(join(folder, 'notes'));
  const policy = {
    version: 1,
    base: folder,
    tools,
    trusted: {
      email: inHouse,
      url: { host: 'docs.example.com' },
      path: [{ within: join(folder, 'notes') }, { within: join(folder, 'notes/.drafts') }],
    },
    rules: [
      { id: 'everyday', allow: '*' },
      { id: 'large', confirm: 'pay', when: { amount: { above: 100 } } },
      { id: 'huge', deny: 'pay', when: { amount: { above: 1000 } } },
    ],
  };
  const inputSchema = { type: 'object', additionalProperties: true };
  const guard = await createGuard({
    policy,
    tools: Object.keys(tools).map((name) => ({ name, inputSchema })),
    store: memoryStore(),
  });
  onTestFinished(async () => {
    await guard.close();
    rmSync(folder, { recursive: true });
  });
  const session = await guard.session({ id: 'chat', user, ...options });
  await session.userSaid(prompt);

  /** `allow`, `deny`, or the ids of the question's reasons. */
  async function call(tool, args = {}, result = undefined, inSession = session) {
    const outcome = await inSession.call({ tool, args }, () => result);
    if (outcome.status === 'pending') return outcome.approval.reasons.map(({ id }) => id).join(' ');
    return { executed: 'allow', denied: 'deny' }[outcome.status] ?? outcome;
  }
  return { guard, session, folder, call };
}
