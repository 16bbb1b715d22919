import { claimReader, readChoice } from '@securetoolkit/foundation';
import type { AuthorityRole } from './authority.js';
import {
  collectionFactKeys,
  readCollectionFact,
  type CollectionFact,
  type CollectionFactClaim,
} from './facts/collection.js';
import { contextFactKeys, readContextFact, type ContextFact, type ContextFactClaim } from './facts/context.js';
import {
  delegationFactKeys,
  readDelegationFact,
  type DelegationFact,
  type DelegationFactClaim,
} from './facts/delegation.js';
import { intentFactKeys, readIntentFact, type IntentFact, type IntentFactClaim } from './facts/intent.js';
import {
  provenanceFactKeys,
  readProvenanceFact,
  type ProvenanceFact,
  type ProvenanceFactClaim,
} from './facts/provenance.js';

export type AttestedFactClaim =
  ContextFactClaim | IntentFactClaim | ProvenanceFactClaim | CollectionFactClaim | DelegationFactClaim;

export type AttestedFact = ContextFact | IntentFact | ProvenanceFact | CollectionFact | DelegationFact;

/** The only role that may attest each kind of fact. */
export const roleOfFact: Readonly<Record<AttestedFact['kind'], AuthorityRole>> = Object.freeze({
  securityContext: 'authenticationAuthority',
  userIntent: 'intentCaptureAuthority',
  provenance: 'provenanceAuthority',
  influenceCollection: 'influenceCollector',
  delegation: 'delegationAuthority',
});

const readers = {
  securityContext: readContextFact,
  userIntent: readIntentFact,
  provenance: readProvenanceFact,
  influenceCollection: readCollectionFact,
  delegation: readDelegationFact,
};
const kinds = Object.keys(readers) as AttestedFact['kind'][];

const readAnyClaim = claimReader<AttestedFactClaim>('fact', [
  ...contextFactKeys,
  ...intentFactKeys,
  ...provenanceFactKeys,
  ...collectionFactKeys,
  ...delegationFactKeys,
]);

export function readFact(claim: unknown): AttestedFact {
  return readers[readChoice(readAnyClaim(claim).kind, kinds, 'fact')](claim);
}
