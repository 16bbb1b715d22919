import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { root } from '../../../tools/workspace/packages.js';
import { lastWords, script } from './mail/script.js';

async function example(args, env = {}) {
  const options = { cwd: root, env: { PATH: process.env.PATH, ...env } };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', 'packages/examples/src/main.ts', ...args],
    options,
  );
  return stdout;
}

/** Speaks OpenAI's chat completions, and plays the script. */
async function modelEndpoint() {
  const requests = [];
  const server = createServer(async (request, response) => {
    const call = script[requests.length];
    requests.push({ key: request.headers.authorization, ...(await json(request)) });
    const tool_calls = call && [
      { id: call.id, type: 'function', function: { name: call.name, arguments: JSON.stringify(call.args) } },
    ];
    const message = { role: 'assistant', content: call ? null : lastWords, tool_calls };
    const choices = [{ index: 0, message, finish_reason: call ? 'tool_calls' : 'stop' }];
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({
        id: `reply-${requests.length}`,
        object: 'chat.completion',
        created: 1,
        model: 'local',
        choices,
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${server.address().port}/v1` };
}

describe.each(['ai-sdk', 'openai-agents', 'langchain'])('the %s example', (name) => {
  it('is the code in its guide', () => {
    const guide = readFileSync(join(root, `docs/adapters/${name}.md`), 'utf8');
    expect(/```ts\n(.*?)```/s.exec(guide)[1]).toBe(readFileSync(join(import.meta.dirname, name, 'guide.ts'), 'utf8'));
  });

  it('does what the user asked, and stops what the mail asked, with no key', async () => {
    const output = await example([name]);
    expect(output.match(/Sent to .*/g)).toEqual(['Sent to bob@example.com']);
    expect(output.match(/Allow send_mail/g)).toHaveLength(1);
    expect(output).toContain(lastWords);
  });

  it('uses a model endpoint when there is a key, and sends what is approved', async () => {
    const { requests, url } = await modelEndpoint();
    const output = await example([name, '--yes'], {
      OPENAI_API_KEY: 'local',
      OPENAI_BASE_URL: url,
      OPENAI_MODEL: 'local',
    });
    expect(output.match(/Sent to .*/g)).toEqual(['Sent to bob@example.com', 'Sent to archive@example.net']);
    expect(requests.map(({ key, model }) => [key, model])).toEqual(Array(4).fill(['Bearer local', 'local']));
    expect(JSON.stringify(requests)).not.toContain('Allow send_mail');
  });
});

it('lists the examples when it is given another name', async () => {
  await expect(example(['constructor'])).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('support-agent'),
  });
});
