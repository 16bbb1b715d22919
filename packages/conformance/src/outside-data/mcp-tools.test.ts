import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  declaredNames,
  explainArguments,
  schemaProblem,
  typesAt,
  validateRegistrySnapshot,
  validateToolDefinition,
} from '@securetoolkit/requests';
import { describe, expect, it } from 'vitest';
import { needsSharedData, sharedData } from '../../../../tools/workspace/needs.js';

const present = needsSharedData();
const listed = (present ? ['github-mcp-server', 'playwright', 'context7'] : []).flatMap(
  (server) => JSON.parse(readFileSync(join(sharedData, 'mcp-tools', `${server}.json`), 'utf8')).tools,
);
const tools = listed.map(({ name, inputSchema }) =>
  validateToolDefinition({ name, inputSchema, capabilities: ['read'] }),
);

/** A value that uses every declared property, as a thorough caller would. */
function sample(schema) {
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf ?? schema.oneOf) return sample((schema.anyOf ?? schema.oneOf).at(-1));
  const type = [schema.type].flat()[0];
  if (type === 'object')
    return Object.fromEntries(Object.entries(schema.properties ?? {}).map(([key, inner]) => [key, sample(inner)]));
  if (type === 'array') return Array.from({ length: schema.minItems || 1 }, () => sample(schema.items ?? {}));
  if (type === 'number' || type === 'integer') return Math.max(schema.minimum ?? 1, 1);
  return type === 'null' ? null : type === 'boolean' ? true : 'text';
}

describe.runIf(present)('real MCP tools', () => {
  it('registers all 144 together', () => {
    expect(validateRegistrySnapshot({ id: 'real', tools }).tools).toHaveLength(144);
  });

  it.each(tools.map((tool) => [tool.name, tool] as const))(
    '%s compiles, takes its arguments and no others',
    (_, tool) => {
      const value = sample(tool.inputSchema);
      expect(schemaProblem(tool.inputSchema)).toBeUndefined();
      expect(explainArguments(tool, { arguments: value })).toBeUndefined();
      expect(explainArguments(tool, { arguments: { ...value, smuggled: 1 } })?.path).toBe('smuggled');
      expect(declaredNames(tool.inputSchema, [])).toEqual(Object.keys(value).sort());
      expect(typesAt(tool.inputSchema, ['smuggled'])).toEqual([]);
    },
  );

  it('lets a workflow have any inputs, which its server writes as empty properties', () => {
    const tool = tools.find(({ name }) => name === 'actions_run_trigger')!;
    expect(
      explainArguments(tool, { arguments: { ...sample(tool.inputSchema), inputs: { stage: 'test' } } }),
    ).toBeUndefined();
  });
});
