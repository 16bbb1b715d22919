import { describe, expect, it } from 'vitest';
import { officeTools } from '../../test/office-tools.js';
import { checkPolicy, describeProblem } from './index.js';

const tools = {
  send_money: { effect: 'send', targets: { recipient: 'account' } },
  send_email: { effect: 'send', targets: { to: 'email' } },
  write_file: { effect: 'write', targets: { path: 'path' } },
  share: { effect: 'write' },
  query: { effect: 'read' },
};
const report = (change: object) => checkPolicy({ version: 1, tools, rules: [], ...change }, officeTools);
const rule = (written: object) => ({ rules: [{ id: 'r', ...written }] });
const when = (conditions: object, deny = 'send_money') => rule({ deny, when: conditions });
const tool = (written: object) => ({ tools: { send_money: { effect: 'send', ...written } } });

describe('what could never work is one error', () => {
  it.each<[object, string]>([
    [{ version: 2 }, 'policy.version: This release reads'],
    [{ rule: [] }, 'policy.rule: Unknown key "rule". Did you mean "rules"?'],
    [{ rules: undefined }, '"rules" is missing'],
    [tool({ effect: 'sned' }), 'Did you mean "send"?'],
    [tool({ private: 'no' }), 'must be true or false, not the text "no"'],
    [tool({ content: 'amount' }), 'square brackets'],
    [tool({ targets: { recipent: 'account' } }), 'no argument "recipent". Did you mean "recipient"?'],
    [tool({ targets: { amount: 'email' } }), 'is a number, so it cannot be a target'],
    [tool({ targets: { amount: 'sum' }, content: ['amount'] }), 'cannot also be content'],
    [tool({ vouches: { id: { kind: 'a', wehn: {} } } }), 'Did you mean "when"?'],
    [tool({ vouches: { id: { kind: 'a', when: { $user: { equals: 'a' } } } } }), 'cannot test $user'],
    [{ tools: { send_mony: { effect: 'send' } } }, 'is not offered. Did you mean "send_money"?'],
    [
      rule({ allow: 'send_mony' }),
      'policy.rules[0].allow: The tool "send_mony" is not listed under "tools". Did you mean "send_money"?',
    ],
    [rule({ allow: ['share', 'get_*'] }), 'policy.rules[0].allow[1]: The glob "get_*" matches no tool'],
    [rule({ allow: 'constructor' }), 'is not listed'],
    [rule({}), 'exactly one of'],
    [rule({ allow: 'share', deny: 'share' }), 'exactly one of'],
    [rule({ allow: 'share', max: 1 }), 'only in a "limit" rule'],
    [rule({ allow: 'share', when: undefined }), '"when" is missing'],
    [rule({ deny: 'share', unless: {} }), '"unless" is empty'],
    [rule({ limit: 'share', max: 1 }), 'needs both'],
    [rule({ limit: 'share', max: 1, per: 'day' }), 'not a duration'],
    [rule({ limit: 'send_money', sum: 'recipient', max: 1, per: '1h' }), '"sum" adds numbers'],
    [rule({ limit: 'send_*', sum: 'amount', max: 1, per: '1h' }), '"send_email" has no argument "amount"'],
    [rule({ deny: ['write_file', 'share'], unless: { path: { within: '.' } } }), '"share" has no argument "path"'],
    [
      {
        rules: [
          { id: 'a', allow: '*' },
          { id: 'a', deny: '*' },
        ],
      },
      'policy.rules[1].id: Another rule',
    ],
    [
      when({ amonut: { above: 1 } }),
      'policy.rules[0].when.amonut: The tool "send_money" has no argument "amonut". Did you mean "amount"?',
    ],
    [when({ amonut: { above: 1, optional: true } }, '*'), 'Did you mean "amount"?'],
    [when({ 'items.ownr': { equals: 'a' } }, 'share'), 'Did you mean "owner"?'],
    [when({ 'items[0].owner': { equals: 'a' } }, 'share'), 'passes through lists'],
    [when({ tabel: { equals: 'a' } }, 'query'), 'Did you mean "table"?'],
    [when({ amount: { gt: 1 } }), 'Did you mean "above"?'],
    [when({ amount: 5 }), 'Name a test'],
    [when({ amount: { optional: true } }), 'has no test'],
    [when({ amount: { above: 1, below: undefined } }), '"below" is missing'],
    [when({ amount: { above: 9, below: 1 } }), 'No number is in this range'],
    [when({ amount: { glob: '1*' } }), '"glob" tests text'],
    [when({ recipient: { above: 1 } }), '"above" tests a number, but "recipient" of "send_money" is text.'],
    [when({ recipient: { in: ['a', 12] } }), 'never equals 12. Put it in quotes.'],
    [when({ recipient: { matches: '(?=a)' } }), 'not a valid pattern'],
    [when({ recipient: { host: 'https://example.com' } }), 'not a host'],
    [when({ recipient: { domain: '@example.com' } }), 'not a mail domain'],
    [when({ recipient: { within: './notes/**' } }), 'is a glob'],
    [when({ recipient: { within: '${HOME}/.ssh' } }), 'only under "servers"'],
    [when({ recipient: { equals: '$usr' } }), 'Did you mean "$user"?'],
    [when({ recipient: { within: '/home/$user' } }), 'only for a whole value'],
    [when({ $usr: { equals: 'a' } }), 'Did you mean "$user"?'],
    [when({ $assurance: { equals: 'multifactor' } }), 'Did you mean "multiFactor"?'],
    [when({ $influenced: { equals: 'yes' } }), 'true or false'],
    [when(JSON.parse('{"__proto__":{"equals":1},"amount":{"above":1}}')), 'cannot be a key'],
    [{ trusted: { acount: { equals: 'a' } } }, 'Did you mean "account"?'],
    [{ trusted: { account: { in: [123] } } }, 'Put it in quotes'],
    [{ trusted: { email: { host: 'example.com' } } }, 'Did you mean "domain"?'],
    [{ trusted: { email: { equals: 'example.com' } } }, 'not one plain email'],
    [{ servers: { a: { args: [] } } }, 'either "command" or "url"'],
    [{ approvals: { expire: '8d' } }, 'at most 7d'],
  ])('%j', (change, message) => {
    expect(report(change).errors.map(describeProblem)).toEqual([expect.stringContaining(message)]);
  });
});

it.each([
  when({ $filter: { matches: 'a' }, anything: { equals: 1 } }, 'query'),
  when({ cc: { domain: 'example.com', optional: true } }, 'send_*'),
  { trusted: { url: { host: 'example.com' } } },
])('accepts %j', (change) => expect(report(change)).toEqual({ errors: [], warnings: [] }));

it('warns of a tool under a glob that lacks the argument', () => {
  const { errors, warnings } = report(when({ amount: { above: 1 } }, 'send_*'));
  expect([errors, warnings.map(describeProblem)]).toEqual([
    [],
    [expect.stringContaining('no argument of "send_email"')],
  ]);
});

it('reports errors of shape, of meaning and against the tools together, and escapes what it quotes', () => {
  const rules = [
    { id: 'a', alow: '*' },
    { id: 'b', allow: 'x\u001b[2J' },
    { id: 'c', allow: 'share', when: { item: { equals: 1 } } },
  ];
  const { errors } = report({ rules });
  expect(errors.map(({ path }) => path.join('.'))).toEqual(['rules.0.alow', 'rules.1.allow', 'rules.2.when.item']);
  expect(errors.map(describeProblem).join()).not.toContain('\u001b');
});

it.each([[null], [undefined], ['policy.yaml'], [[]], [7]])('refuses %j as a policy', (policy) => {
  expect(checkPolicy(policy).errors.map(describeProblem)).toEqual([expect.stringContaining('a mapping')]);
});
