import { isInfluenced, type EvaluationInput } from '@securetoolkit/evaluation-input';
import { claimReader, fail, readChoice } from '@securetoolkit/foundation';
import { readIdentifier } from '@securetoolkit/identifiers';
import { provenanceTrusts, type ProvenanceTrust, type ValidatedInfluenceCollection } from '@securetoolkit/provenance';
import { parseFieldPath } from '@securetoolkit/requests';
import { readCondition, readText, type Condition } from './conditions/condition.js';
import { FieldTest } from './conditions/field-test.js';
import { no, truthOf, yes, type Truth } from './conditions/truth.js';

const contextFields = ['subject', 'tenant', 'assurance'] as const;

/** One thing that a rule asks of an evaluation input. */
export type Clause =
  /** The values at a dotted field path of the arguments meet a condition. */
  | { readonly argument: string; readonly is: Condition }
  /** A field of the security context meets a condition. */
  | { readonly context: (typeof contextFields)[number]; readonly is: Condition }
  /** A provenance record with this identifier is present, with this trust. */
  | { readonly provenance: string; readonly trust: ProvenanceTrust }
  /** An influence record with this identifier is present. What no collector reported does not count. */
  | { readonly influence: string }
  /** Whether anything untrusted may have shaped the proposal. */
  | { readonly influenced: boolean };

export type ClauseTest = FieldTest | ((input: EvaluationInput) => Truth);

/** The keys of each field path in a snapshot, so that rules on one field share them. */
export type KnownPaths = Map<string, readonly string[]>;

const readClauseClaim = claimReader<Clause>('condition', [
  'argument',
  'context',
  'is',
  'provenance',
  'trust',
  'influence',
  'influenced',
]);

export function readClause(claim: unknown): Clause {
  const written = { ...readClauseClaim(claim) };
  const clause = readAlternative(written);
  if (Object.keys(written).length !== Object.keys(clause).length) fail('unknownField', 'condition');
  return Object.freeze(clause);
}

function readAlternative({
  argument,
  context,
  is,
  provenance,
  trust,
  influence,
  influenced,
}: ReturnType<typeof readClauseClaim>): Clause {
  if (argument !== undefined) return { argument: readText(argument), is: readCondition(is) };
  if (context !== undefined) return { context: readChoice(context, contextFields, 'condition'), is: readCondition(is) };
  if (provenance !== undefined)
    return {
      provenance: readIdentifier(provenance, 'condition'),
      trust: readChoice(trust, provenanceTrusts, 'condition'),
    };
  if (influence !== undefined) return { influence: readIdentifier(influence, 'condition') };
  return { influenced: readChoice(influenced, [true, false], 'condition') };
}

export function testClause(test: ClauseTest, input: EvaluationInput, args: unknown): Truth {
  return typeof test === 'function' ? test(input) : test.of(args, input.request);
}

export function compileClause(clause: Clause, paths: KnownPaths): ClauseTest {
  if ('argument' in clause) {
    const keys = paths.getOrInsertComputed(clause.argument, (path) => [...parseFieldPath(path)]);
    return new FieldTest(clause.is, keys);
  }
  if ('context' in clause) {
    const test = new FieldTest(clause.is, []);
    return (input) => test.of(input.context[clause.context], input.request);
  }
  if ('provenance' in clause) {
    const { provenance, trust } = clause;
    return (input) => truthOf(recordOf(input.provenance.records, provenance)?.trust === trust);
  }
  if ('influence' in clause) {
    const { influence } = clause;
    return ({ influence: { collections } }) => {
      for (let index = 0; index < collections.length; index++) {
        if (recordOf((collections[index] as ValidatedInfluenceCollection).records, influence)) return yes;
      }
      return no;
    };
  }
  return (input) => truthOf(isInfluenced(input) === clause.influenced);
}

// V8 runs `find` on a frozen list several times slower than this.
function recordOf<Item extends { readonly id: string }>(records: readonly Item[], id: string): Item | undefined {
  for (let index = 0; index < records.length; index++) {
    const record = records[index] as Item;
    if (record.id === id) return record;
  }
  return undefined;
}
