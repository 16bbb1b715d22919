import { equals } from '@securetoolkit/foundation';
import { describe, expect, it } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { toolWith } from '../test/fixtures.js';
import {
  isRegistrySnapshot,
  isToolDefinition,
  isToolDefinitionReference,
  maxTools,
  readResources,
  referenceTool,
  validateRegistrySnapshot,
} from './index.js';

const named = (name: string) => toolWith({ name }).definition;
const identifiers = (count: number) => Array.from({ length: count }, (_, index) => `id-${index}`);

describe('a tool definition', () => {
  it.each([
    [{ name: 'Files.read_v2-~' }, 'accepted'],
    [{ name: 'a'.repeat(128), capabilities: identifiers(8), resourcePaths: identifiers(16) }, 'accepted'],
    [{ name: 'a'.repeat(129) }, 'limitExceeded: toolName (limit 128)'],
    ...['', 'a b', 'é', 'a\n', 1].map((name) => [{ name }, 'invalidToolName: toolName']),
    [{ name: undefined }, 'missing: toolName'],
    [{ inputSchema: undefined }, 'missing: inputSchema'],
    [{ inputSchema: [] }, 'malformed: inputSchema'],
    [{ inputSchema: { default: new Date(0) } }, 'notJson: inputSchema'],
    [{ inputSchema: { maximum: 2 ** 63 } }, 'accepted'],
    [{ capabilities: [] }, 'empty: capabilities'],
    [{ capabilities: ['a', 'a'] }, 'duplicate: capabilities'],
    [{ capabilities: identifiers(9) }, 'limitExceeded: capabilities (limit 8)'],
    [{ resourcePaths: ['.'] }, 'accepted'],
    [{ resourcePaths: [undefined] }, 'missing: fieldPath'],
    [{ resourcePaths: ['a..b'] }, 'invalidFieldPath: fieldPath'],
    [{ resourcePaths: identifiers(17) }, 'limitExceeded: resourcePaths (limit 16)'],
    [{ description: 'x' }, 'unknownField: tool'],
  ])('case %#', (claim, outcome) => expect(failureOf(() => toolWith(claim as never))).toBe(outcome));

  it('keeps a frozen copy of its schema', () => {
    const inputSchema = { required: ['a'] };
    const { definition } = toolWith({ inputSchema });
    inputSchema.required.pop();
    expect(definition.inputSchema).toEqual({ required: ['a'] });
    expect(Object.isFrozen(definition.inputSchema.required)).toBe(true);
  });

  it('equals only the same definition', () => {
    const others = [
      {},
      { name: 'Send_email' },
      { inputSchema: {} },
      { capabilities: ['read'] },
      { resourcePaths: ['a'] },
    ];
    expect(others.map((claim) => equals(toolWith(), toolWith(claim)))).toEqual([true, false, false, false, false]);
  });
});

describe('a registry snapshot', () => {
  it('finds tools by exact name, and gives one reference for each', () => {
    const registry = validateRegistrySnapshot({ id: 'r', tools: ['b', 'a', 'A'].map(named) });
    const reference = referenceTool(registry, 'a');
    expect(registry.tools.map(({ name }) => name)).toEqual(['A', 'a', 'b']);
    expect(referenceTool(registry, 'a')).toBe(reference);
    expect([
      isRegistrySnapshot(reference.registry),
      isToolDefinition(reference.definition),
      isToolDefinitionReference(reference),
    ]).toEqual([true, true, true]);
    for (const name of ['B', 'constructor'])
      expect(failureOf(() => referenceTool(registry, name))).toBe('unknownTool: toolName');
    expect(failureOf(() => referenceTool({ ...registry } as never, 'a'))).toBe('notSealed: registry');
  });

  it('refuses a repeated name, a forged definition and too many tools', () => {
    const outcome = (tools) => failureOf(() => validateRegistrySnapshot({ id: 'r', tools }));
    expect(outcome([named('a'), named('a')])).toBe('duplicate: tool');
    expect(outcome([{ ...named('a') }])).toBe('notSealed: tool');
    expect(outcome(new Array(maxTools + 1))).toBe('limitExceeded: tool (limit 65536)');
  });

  it.each([
    [{ id: 'R', tools: [] }, 'invalidIdentifier: registry'],
    [{ id: 'r', tools: [], open: true }, 'unknownField: registry'],
  ])('refuses %j', (claim, outcome) => expect(failureOf(() => validateRegistrySnapshot(claim))).toBe(outcome));

  it('takes 10,000 tools', () => {
    expect(validateRegistrySnapshot({ id: 'r', tools: identifiers(10_000).map(named) }).tools).toHaveLength(10_000);
  });
});

it('reads none to sixteen resources, sorted', () => {
  expect([readResources([]), readResources(['b', 'a'])]).toEqual([[], ['a', 'b']]);
  expect(failureOf(() => readResources(identifiers(17)))).toBe('limitExceeded: resources (limit 16)');
});
