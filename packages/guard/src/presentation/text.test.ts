import * as fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { hostile, question, rawControl, target, typedTarget } from '../../test/questions.js';
import { present } from './present.js';
import { presentationText } from './text.js';

test('a question reads as plain text', () => {
  const approval = question({
    args: { to: ['bob@example.com', 'eve@examp1e.com'], subject: 'Q3', body: 'Hello,\n\nsee below.' },
    origins: [typedTarget('bob@example.com'), target('eve@examp1e.com')],
  });
  expect(presentationText(present(approval)).split('\n')).toEqual([
    'Allow send_email? It sends something out.',
    '',
    'Targets:',
    '- ⚠ to (not from you or a trusted source): `eve@examp1e.com`',
    '  ! Possible look-alike: `examp1e.com` is not `example.com`.',
    '- to (you typed this): `bob@example.com`',
    '',
    'Details, as the agent wrote them:',
    '- subject: `Q3`',
    '- body:',
    '  | `Hello,`',
    '  |',
    '  | `see below.`',
    '',
    'Why you are asked: The rule "mail" asks for your approval.',
    '',
    'Asked of `ada@example.com`, for this one call. Expires 2030-01-01 12:15 UTC.',
  ]);
});

test('a shortened question says how to read it in full', () => {
  const shown = present(question({ args: { body: 'a'.repeat(5000) } }));
  expect(presentationText(shown)).toContain('shortened. To read it in full, run `securetoolkit approvals show q1`.');
  expect(presentationText(shown, { inFull: 'Open the app.' })).toContain('shortened. Open the app.');
});

test('no value adds a line of ours, or any Markdown structure', () => {
  const shapeOf = (value) => {
    const text = presentationText(
      present(
        question({
          tool: value,
          user: value,
          args: { [`_${value}`]: value },
          origins: [
            target(value, {
              argument: value,
              kind: 'path',
              resolved: `/${value}`,
              origin: { from: 'tool', tool: value },
            }),
          ],
          reasons: [{ code: 'rule', id: 'r', text: value }],
        }),
        { full: true },
      ),
    );
    expect(text).not.toMatch(rawControl);
    const tags = marked.parse(text).match(/<(?!\/|code>)[^>]*>/g);
    return { tags, lines: text.split('\n').filter((line) => !line.startsWith('  |')).length };
  };
  const plain = shapeOf('plain');
  const piece = fc.constantFrom(
    hostile,
    ...'`\\\n *_#|-=>[]()!~.a',
    '```',
    '\n\n',
    '<b>',
    '&lt;',
    'www.x.test',
    'a@b.test',
    '---',
  );
  fc.assert(
    fc.property(
      fc.array(piece, { minLength: 1, maxLength: 12 }),
      (pieces) => void expect(shapeOf(pieces.join(''))).toEqual(plain),
    ),
    { seed: 7, numRuns: 500 },
  );
});
