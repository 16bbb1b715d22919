import type { Tool } from '@securetoolkit/guard';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const tool = (name: string, properties: object, rest = {}): Tool => ({
  name,
  inputSchema: { type: 'object', properties, ...rest },
});

/** The tools that the policy reference speaks of, and a few with awkward schemas. */
export const officeTools = [
  tool('read_text_file', { path: text }),
  tool('write_file', { path: text, content: text }),
  tool('search_contacts', { query: text }),
  tool('send_email', { to: texts, cc: texts, subject: text, body: text, urgent: { type: 'boolean' } }),
  tool('send_money', { recipient: text, amount: { type: 'number' } }),
  tool('delete_email', { id: text }),
  tool('share', { items: { type: 'array', items: { type: 'object', properties: { owner: text } } } }),
  tool('query', { $filter: text, table: text }, { additionalProperties: true }),
];
