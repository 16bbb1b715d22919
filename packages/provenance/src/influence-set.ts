import type { SecurityScope } from '@securetoolkit/attestations';
import { brand, claimReader, readSealed, type Sealed } from '@securetoolkit/foundation';
import { isProposalAssessmentReference, type ProposalAssessmentReference } from '@securetoolkit/requests';
import type { ValidatedInfluenceCollection } from './influence-collection.js';
import { isInfluenceGraph, type ValidatedInfluenceGraph } from './influence-graph.js';

export interface InfluenceSetClaim {
  readonly graph: ValidatedInfluenceGraph;
  readonly assessment: ProposalAssessmentReference;
}

/** The influences on one proposal, in order of boundary. Having no collection means that nothing is known. */
export interface ValidatedInfluenceSet extends Sealed<'ValidatedInfluenceSet'> {
  readonly scope: SecurityScope;
  readonly assessment: ProposalAssessmentReference;
  readonly collections: readonly ValidatedInfluenceCollection[];
}

const set = brand<ValidatedInfluenceSet>();
const readClaim = claimReader<InfluenceSetClaim>('influence', ['graph', 'assessment']);

export const isInfluenceSet = set.is;

export function validateInfluenceSet(claim: InfluenceSetClaim): ValidatedInfluenceSet {
  const { graph, assessment } = readClaim(claim);
  const { scope, collections } = readSealed(graph, isInfluenceGraph, 'influence');
  return set.seal({
    scope,
    assessment: readSealed(assessment, isProposalAssessmentReference, 'assessment'),
    collections,
  });
}
