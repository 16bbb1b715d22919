import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Expression } from './expression.js';
import { Scenario } from './scenario.js';

const folder = join(import.meta.dirname, '../../vectors');

const format = z.literal(1);
const expressions = z.record(z.string(), z.custom<Expression>());
const edge = z.enum(['below', 'at', 'above']);

const vector = z
  .strictObject({
    name: z.string(),
    edge: edge.optional(),
    change: expressions.optional(),
    variant: expressions.optional(),
    run: z.union([z.string(), z.array(z.string()).min(1)]),
    gives: expressions.optional(),
    fails: z.tuple([z.string(), z.string(), z.number().optional()]).optional(),
    hides: z.string().optional(),
  })
  .refine(({ gives, fails }) => !gives !== !fails, 'A vector has either "gives" or "fails".');

const group = z.strictObject({
  id: z.string(),
  covers: z.array(z.string()).min(1),
  change: expressions.optional(),
  vectors: z.array(vector).min(1),
});

const requirement = z.strictObject({
  id: z.string(),
  text: z.string(),
  limit: z.number().optional(),
  constants: z.array(z.string()).optional(),
  timeBoundary: z.literal(true).optional(),
  tests: z.array(z.string()).optional(),
});

const section = z.strictObject({ title: z.string(), requirements: z.array(requirement) });

export type Vector = z.infer<typeof vector>;
export type Group = z.infer<typeof group> & { readonly file: string };
export type Requirement = z.infer<typeof requirement>;
export type Section = z.infer<typeof section>;

export const edges = edge.options;

function read<Content>(file: string, shape: z.ZodType<Content>): Content {
  const parsed = shape.safeParse(JSON.parse(readFileSync(join(folder, file), 'utf8')));
  if (!parsed.success) throw new Error(`vectors/${file} is not in format 1:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

export function readScenario(): Scenario {
  return new Scenario(read('scenario.json', z.strictObject({ format, values: expressions })).values);
}

export function readRequirements(): Section[] {
  return read('requirements.json', z.strictObject({ format, sections: z.array(section) })).sections;
}

export function readGroups(): Group[] {
  return readdirSync(join(folder, 'cases'))
    .sort()
    .flatMap((file) =>
      read(`cases/${file}`, z.strictObject({ format, groups: z.array(group) })).groups.map((each) => ({
        ...each,
        file,
      })),
    );
}
