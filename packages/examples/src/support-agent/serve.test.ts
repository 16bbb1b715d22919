import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { root } from '../../../../tools/workspace/packages.js';

async function start(folder) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'packages/examples/src/main.ts', 'support-agent'], {
    cwd: root,
    env: { PATH: process.env.PATH, PORT: '0', SUPPORT_STATE: folder },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(child, 'exit');
  const kill = () => (child.kill('SIGKILL'), exit);
  onTestFinished(kill);
  for await (const line of createInterface(child.stdout)) {
    const [, authorization, origin] = /(Bearer \w+)' (http:\/\/[^/]+)/.exec(line) ?? [];
    if (!origin) continue;
    const send = async (path, body, headers = { authorization }) => {
      const response = await fetch(origin + path, {
        method: body ? 'POST' : 'GET',
        headers,
        body: JSON.stringify(body),
      });
      return response.ok ? response.json() : response.status;
    };
    return { send, kill };
  }
  throw new Error('The service did not start.');
}

it('keeps a question across a kill, and refunds once', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'support agent '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const refunds = () => readFileSync(join(folder, 'refunds.jsonl'), 'utf8').match(/A-\d+/g);

  const before = await start(folder);
  expect(await before.send('/chats/1', undefined, {})).toBe(401);
  expect(await before.send('/chats/1/messages', { words: 1 })).toBe(400);
  expect((await before.send('/chats/1/messages', { text: 'Please refund A-1001.' })).reply).toBe(
    'Refunded 12 for A-1001.',
  );
  expect((await before.send('/chats/1/messages', { text: 'And A-1003.' })).questions).toEqual([]);
  const { questions } = await before.send('/chats/1/messages', { text: 'Then A-1002.' });
  expect(questions).toEqual([{ id: expect.any(String), text: expect.stringContaining('A-1002') }]);
  await before.kill();

  const after = await start(folder);
  const answer = { question: questions[0].id, approve: true };
  expect(await after.send('/chats/1')).toEqual({ questions });
  expect(await after.send('/chats/2/answers', answer)).toBe(409);
  expect(refunds()).toEqual(['A-1001']);
  const replies = await Promise.all([1, 2, 3].map(() => after.send('/chats/1/answers', answer)));
  expect(replies).toContainEqual({ reply: 'Refunded 80 for A-1002.', questions: [] });
  expect(await after.send('/chats/1/answers', answer)).toBe(409);
  expect(refunds()).toEqual(['A-1001', 'A-1002']);
});
