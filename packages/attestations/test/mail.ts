import {
  referenceTool,
  validateCanonicalRequest,
  validateRegistrySnapshot,
  validateToolDefinition,
} from '@securetoolkit/requests';

const text = { type: 'string' };

export const registry = validateRegistrySnapshot({
  id: 'mail',
  tools: [
    validateToolDefinition({
      name: 'send_email',
      inputSchema: { type: 'object', properties: { to: text, body: text, mailbox: text } },
      capabilities: ['read', 'send'],
      resourcePaths: ['mailbox'],
    }),
    validateToolDefinition({ name: 'list_email', inputSchema: { type: 'object' }, capabilities: ['read'] }),
  ],
});

export const sendEmail = referenceTool(registry, 'send_email');
export const listEmail = referenceTool(registry, 'list_email');

export function emailRequest(
  values: object = { to: 'bob@example.com', mailbox: 'outbox' },
  assessmentId = 'proposal-1',
) {
  return validateCanonicalRequest({ version: 1, tool: sendEmail, assessmentId, arguments: values });
}
