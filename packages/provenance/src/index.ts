export { maxInfluenceRecords, maxTransformations } from '@securetoolkit/attestations';
export {
  completenesses,
  isInfluenceCollection,
  type Completeness,
  type InfluenceCollectionClaim,
  type ValidatedInfluenceCollection,
} from './influence-collection.js';
export {
  isInfluenceGraph,
  maxCollectionBoundaries,
  validateInfluenceGraph,
  type InfluenceEvidence,
  type InfluenceGraphClaim,
  type ValidatedInfluenceGraph,
} from './influence-graph.js';
export { maxInfluenceEdges } from './influence-parents.js';
export {
  influenceKinds,
  isInfluenceRecord,
  type InfluenceClaim,
  type InfluenceKind,
  type ValidatedInfluenceRecord,
} from './influence-record.js';
export {
  isInfluenceSet,
  validateInfluenceSet,
  type InfluenceSetClaim,
  type ValidatedInfluenceSet,
} from './influence-set.js';
export {
  isProvenanceRecord,
  provenanceTrusts,
  validateProvenanceRecord,
  type ProvenanceClaim,
  type ProvenanceEvidence,
  type ProvenanceTrust,
  type ValidatedProvenanceRecord,
} from './provenance-record.js';
export {
  isProvenanceSet,
  maxProvenanceRecords,
  provenanceCoverages,
  validateProvenanceSet,
  type ProvenanceCoverage,
  type ProvenanceSetClaim,
  type ValidatedProvenanceSet,
} from './provenance-set.js';
