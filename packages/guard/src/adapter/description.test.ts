import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { createGuard } from '../guard.js';
import { memoryStore } from '../store/memory.js';
import { describeTool } from './description.js';
import { Gate } from './gate.js';

const tree = z.object({
  name: z.string(),
  get children() {
    return z.array(tree);
  },
});
const shape = (kind, key) => z.object({ kind: z.literal(kind), [key]: z.number() });

async function gateFor(tool, rules = []) {
  const policy = { version: 1, tools: { tool: { effect: 'read' } }, rules: [{ id: 'all', allow: 'tool' }, ...rules] };
  const guard = await createGuard({ policy, tools: [tool], store: memoryStore(), eager: true });
  return new Gate({ guard, session: await guard.session({ id: 'chat', user: 'ada' }) }, 'test');
}

const shown = (schema) => z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
const told = (schema) => describeTool({ name: 'tool', shown: shown(schema), parser: schema });
const untold = (schema) => describeTool({ name: 'tool', shown: shown(schema), parser: {} });

describe.each([
  ['describes its output', told],
  ['does not', untold],
])('whatever a parser that %s gives', (_, description) => {
  it.each([
    ['a format', z.email(), 'ada@example.com'],
    ['a transform to another type', z.string().transform((text) => text.split(',')), 'a,b'],
    ['a transform to nothing', z.string().transform(() => undefined), 'a'],
    ['a default outside the bounds', z.number().min(1).default(0), undefined],
    ['a codec', z.stringbool(), 'yes'],
    ['null', z.string().nullable(), null],
    [
      'a union',
      z.discriminatedUnion('kind', [shape('disc', 'radius'), shape('square', 'side')]),
      { kind: 'square', side: 1 },
    ],
    ['an intersection', z.object({ a: z.number() }).and(z.object({ b: z.number() })), { a: 1, b: 2 }],
    ['a record', z.record(z.string(), z.number()), { a: 1 }],
    ['a loose object', z.looseObject({ a: z.number() }), { a: 1, b: 2 }],
    ['a tuple', z.tuple([z.string()], z.number()), ['a', 1, 2]],
    ['a recursive value', tree, { name: 'a', children: [{ name: 'b', children: [] }] }],
    ['names that are keywords', z.object({ type: z.string(), required: z.number() }), { type: 'a', required: 1 }],
  ])('reaches the tool: %s', async (_, field, value) => {
    const schema = z.object({ field });
    const args = schema.parse({ field: value });
    const gate = await gateFor(description(schema));
    expect(await gate.run({ tool: 'tool', args }, async (given) => given, {})).toMatchObject({ result: args });
  });

  it('has names that a policy is checked against', async () => {
    const tool = description(z.object({ to: z.array(z.object({ account: z.string() })) }));
    const rule = (path) => [{ id: 'rule', deny: 'tool', when: { [path]: { equals: 'x' } } }];
    await gateFor(tool, rule('to.account'));
    await expect(gateFor(tool, rule('to.acount'))).rejects.toThrow(/acount/);
  });
});

it('checks a policy against the types of the output', async () => {
  const tool = told(z.object({ flag: z.stringbool() }));
  await expect(gateFor(tool, [{ id: 'rule', deny: 'tool', when: { flag: { glob: 'y*' } } }])).rejects.toThrow(/flag/);
});

it('takes arguments that a transform renames', async () => {
  const schema = z.object({ euros: z.number() }).transform(({ euros }) => ({ cents: euros * 100 }));
  const gate = await gateFor(told(schema), [{ id: 'rule', deny: 'tool', when: { cents: { above: 100 } } }]);
  const review = async (euros) => (await gate.review({ tool: 'tool', args: schema.parse({ euros }) })).status;
  expect([await review(1), await review(2)]).toEqual(['ready', 'denied']);
});

it('refuses a tool whose arguments are not an object', () => {
  expect(() => told(z.string())).toThrow('its arguments must be an object');
});

it('refuses a cycle, an invalid date and a subclass of Date', async () => {
  const gate = await gateFor(told(z.object({ field: z.unknown() })));
  const cycle = {};
  Object.assign(cycle, { left: cycle, right: cycle });
  for (const field of [cycle, new Date(NaN), new (class extends Date {})()]) {
    expect(await gate.run({ tool: 'tool', args: { field } }, async () => 'ran', {})).toHaveProperty('refusal');
  }
});

it('gives the tool what was checked, whatever happens to the arguments meanwhile', async () => {
  const gate = await gateFor(told(z.object({ field: z.unknown() })));
  const field = { at: new Date(0), list: [1] };
  const attempt = gate.run({ tool: 'tool', args: { field } }, async (given) => given, {});
  field.at.setTime(1);
  field.list.push(2);
  expect((await attempt).result).toEqual({ field: { at: new Date(0), list: [1] } });
});
