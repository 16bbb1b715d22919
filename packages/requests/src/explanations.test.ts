import { describe, expect, it } from 'vitest';
import { toolWith } from '../test/fixtures.js';
import { explainArguments } from './index.js';

const tagged = (kind: string, name: string) => ({
  type: 'object',
  properties: { kind: { const: kind }, [name]: { type: 'number' } },
  required: [name],
});
const { definition } = toolWith({
  inputSchema: {
    required: ['to'],
    properties: {
      to: { type: 'array', items: { type: 'string', format: 'email' } },
      subject: { anyOf: [{ type: 'string', maxLength: 3 }, { type: 'null' }] },
      payment: { oneOf: [tagged('card', 'number'), tagged('bank', 'account')] },
      folder: {},
    },
  },
  resourcePaths: ['folder'],
});
const explain = (claim) => {
  const found = explainArguments(definition, claim);
  return found && `${found.path}: ${found.problem}`;
};

describe('an explanation', () => {
  it.each([
    [{}, undefined],
    [{ subjcet: 'secret' }, 'subjcet: is not an argument of this tool'],
    [{ Subject: 'secret' }, 'Subject: must be written "subject"'],
    [{ to: ['a@example.com', 'secret'] }, 'to[1]: must match format "email"'],
    [{ subject: 7 }, 'subject: must be string or null'],
    [{ subject: 'secret' }, 'subject: must NOT have more than 3 characters'],
    [{ payment: { kind: 'bank', account: 'secret', number: 1 } }, 'payment.account: must be number'],
    [{ payment: { kind: 'bank' } }, 'payment.account: is required'],
    [{ payment: { kind: 'secret' } }, 'payment.kind: must be one of the allowed values'],
    [{ folder: [{ n: NaN }] }, 'folder[0].n: is not a JSON value'],
    [
      { folder: 'Secret' },
      'folder: must name at most 16 resources, each of up to 64 lower-case letters, digits and inner hyphens',
    ],
    [{ 'a\n\u202e': 1 }, '["a\\n\\u202e"]: is not an argument of this tool'],
    [{ ['k'.repeat(999)]: 1 }, `["${'k'.repeat(64)}..."]: is not an argument of this tool`],
  ])('names the first thing wrong (%#)', (change, words) =>
    expect(explain({ arguments: { to: [], ...change } })).toBe(words),
  );

  it('reads text too, without quoting it', () => {
    expect(explain({ argumentsText: '{}' })).toBe('to: is required');
    expect(explain({ argumentsText: '{secret' })).toBe('arguments: is not valid JSON');
  });

  it('says when the fault is in the schema', () => {
    expect(explainArguments(toolWith({ inputSchema: { type: 7 } }).definition, { arguments: {} })?.problem).toMatch(
      /schema is unusable/,
    );
  });
});
