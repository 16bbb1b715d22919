import { expect, it } from 'vitest';
import { office } from '../../test/office.js';

it('finds a link in any key of any record, in each argument that has it', async () => {
  const { session } = await office({
    policy: {
      version: 1,
      tools: { post: { effect: 'send', content: ['notes', 'rows'] } },
      rules: [{ id: 'all', allow: '*' }],
    },
    tools: [{ name: 'post', inputSchema: { type: 'object' } }],
  });
  const [first, second] = ['https://a.test/1', 'https://b.test/2'];
  const rows = [{ name: 1 }, { [first]: 1 }, { [first]: 2 }, { name: [{ [second]: 1 }] }];
  const { origins } = await session.explain({ tool: 'post', args: { notes: { [first]: 1 }, rows } });
  expect(origins.map(({ argument, value }) => `${argument} ${value}`)).toEqual([
    `notes ${first}`,
    `rows ${first}`,
    `rows ${second}`,
  ]);
});
