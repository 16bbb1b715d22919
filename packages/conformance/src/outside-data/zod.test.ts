import { explainArguments, schemaProblem } from '@securetoolkit/requests';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { toolWith } from '../../../requests/test/fixtures.js';

const tree = z.object({
  name: z.string(),
  get children() {
    return z.array(tree).optional();
  },
});
const payment = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('card'), last4: z.string() }),
  z.object({ kind: z.literal('bank'), iban: z.string() }),
]);

// Each has a value that zod accepts, then one that it refuses. Every value is then tried on every schema.
const cases: Record<string, [z.ZodType, ...unknown[]]> = {
  email: [z.email(), "o'neil+tag@mail.example.com", 'ada..b@example.com', '.ada@example.com'],
  html5Email: [z.email({ pattern: z.regexes.html5Email }), 'ada@localhost', 'ada'],
  url: [z.url(), 'https://example.com/café?a[]=1|2', 'example.com'],
  duration: [z.iso.duration(), 'P1Y2M3DT4H5M6.5S', 'P1W2D', 'P3W', 'P', 'PT', 'P1DT'],
  datetime: [z.iso.datetime(), '2024-02-29T10:00:00Z', '2023-02-29T10:00:00Z'],
  localDatetime: [
    z.iso.datetime({ local: true, offset: true }),
    '2024-02-29T10:00',
    '2024-02-29 10:00',
    '2024-02-29T10:00:00+02:00',
  ],
  date: [z.iso.date(), '2024-02-29', '2024-13-01'],
  time: [z.iso.time(), '23:59', '24:00'],
  hostname: [z.hostname(), 'a-b.example.com.', `${'a'.repeat(60)}.`.repeat(5), '-a.com'],
  uuid: [z.uuid(), '123e4567-e89b-42d3-a456-426614174000', '123e4567'],
  ipv4: [z.ipv4(), '192.0.2.1', '192.0.2.256'],
  ipv6: [z.ipv6(), '2001:db8::1', '2001:db8:::1'],
  cidrv4: [z.cidrv4(), '192.0.2.0/24', '192.0.2.0/33'],
  base64: [z.base64(), 'aGk=', 'aGk'],
  e164: [z.e164(), '+14155550123', '4155550123'],
  emoji: [z.emoji(), '😀', 'a😀'],
  ulid: [z.ulid(), '01ARZ3NDEKTSV4RRFFQ69G5FAV', '01ARZ'],
  password: [z.string().regex(/^(?=.*\d)(?=.*[A-Z])(?!.*\s).{8,2048}(?<!\.)$/), 'Passw0rdy', 'Passw0rdy.'],
  affixes: [z.string().startsWith('a.').endsWith('z'), 'a.z', 'abz'],
  integer: [z.int().min(1), 3, 1.5],
  money: [z.number().multipleOf(0.01), 19.99, 19.999],
  nullable: [z.enum(['a', 'b']).nullable(), null, 'c'],
  tuple: [z.tuple([z.string(), z.number()]), ['a', 1], [1, 'a']],
  record: [z.record(z.string(), z.number()), { any: 1 }, { any: 'x' }],
  union: [payment, { kind: 'bank', iban: 'x' }, { kind: 'bank', last4: 'x' }],
  recursive: [tree, { name: 'a', children: [{ name: 'b', children: [] }] }, { name: 'a', children: [{}] }],
  intersection: [
    z.intersection(z.object({ a: z.string() }), z.object({ b: z.number() })),
    { a: 'a', b: 1 },
    { a: 'a' },
  ],
  json: [z.array(z.json()), [{ a: [1, { b: null }] }], 'not a list'],
};
const values = Object.values(cases).flatMap(([, ...samples]) => samples);

describe.each(['draft-2020-12', 'draft-7'] as const)('schemas that zod 4 generates for %s', (target) => {
  it.each(Object.entries(cases))('%s agrees with zod', (name, [type, good, bad]) => {
    const { definition } = toolWith({
      inputSchema: z.toJSONSchema(z.object({ value: type }), { target, io: 'input' }),
    });
    const accepts = (value) => explainArguments(definition, { arguments: { value } }) === undefined;
    expect(schemaProblem(definition.inputSchema)).toBeUndefined();
    expect([accepts(good), accepts(bad)]).toEqual([true, false]);
    // zod checks a URL with a parser, which its schema cannot express.
    if (name !== 'url') expect(values.filter(accepts)).toEqual(values.filter((value) => type.safeParse(value).success));
  });
});
