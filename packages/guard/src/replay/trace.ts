import { z } from 'zod';
import { InputError, messageOf } from '../errors.js';

export type StepOutcome = 'allow' | 'confirm' | 'deny';

/** One recorded call. */
export interface TraceStep {
  readonly tool: string;
  /** A JSON object, or JSON text that holds one. */
  readonly args?: unknown;
  readonly result?: unknown;
  /** The structured result, which `vouches` reads in place of `result`. */
  readonly data?: unknown;
  readonly expect?: StepOutcome | null | undefined;
}

/** One recorded conversation: what the user typed, then the calls that the agent made. */
export interface Trace {
  readonly id: string | number;
  readonly prompt: string;
  readonly steps: readonly TraceStep[];
}

const maxPunctuation = 5_000_000;

const step = z.looseObject(
  {
    tool: z.string("must be the tool's name"),
    expect: z.enum(['allow', 'confirm', 'deny'], 'must be "allow", "confirm" or "deny"').nullish(),
  },
  'must be an object',
);

const trace = z.looseObject(
  {
    id: z.union([z.string(), z.number()], 'must be a text or a number'),
    prompt: z.string('must be the text that the user typed'),
    steps: z.array(step, 'must be a list of calls'),
  },
  'must be an object with "id", "prompt" and "steps"',
);

/** Reads one line of a trace file, or throws an `InputError`. */
export function parseTrace(line: string): Trace {
  const parsed = trace.safeParse(parseJson(line));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
  const [key, index, field] = path;
  const places = [typeof index === 'number' ? field : key].flatMap((name) => (name ? [`"${String(name)}"`] : []));
  if (typeof index === 'number') places.push(`step ${index + 1}`);
  throw new InputError(`${places.join(' of ') || 'a trace'} ${message}`);
}

function parseJson(line: string): unknown {
  // Parsed, a line of nothing but `{},` takes dozens of times its size.
  const punctuation = /[[{,]/g;
  for (let count = 0; line.length > maxPunctuation && punctuation.test(line);) {
    if (++count > maxPunctuation)
      throw new InputError('a trace may hold at most 5,000,000 commas and opening brackets');
  }
  try {
    return JSON.parse(line);
  } catch (error) {
    throw new InputError(`each trace must be JSON on one line (${messageOf(error)})`);
  }
}
