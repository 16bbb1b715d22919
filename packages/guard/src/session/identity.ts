import { assurances } from '@securetoolkit/attestations';
import { readResources } from '@securetoolkit/requests';
import type { Person } from '../approvals/approval.js';
import { Author } from '../audit/chain.js';
import { InputError } from '../errors.js';
import { listOf, oneOf } from '../options.js';
import type { Effect } from '../policy/policy.js';
import { digestOf, readName } from './names.js';
import type { Assurance, SessionOptions } from './session.js';

const allEffects: readonly Effect[] = ['destructive', 'read', 'send', 'write'];
const optionNames: readonly string[] = [
  ...['id', 'user', 'tenant', 'assurance', 'coverage'],
  ...['tools', 'effects', 'resources', 'lineage', 'rejectionSeconds'],
];

/** Who a session is and what it is for, as the host opened it. */
export interface Identity extends Person {
  readonly id: string;
  readonly author: Author;
  /** Stands for this session in the store. */
  readonly key: string;
  /** The protocol's session, to which approvals are bound: the lineage, if there is one. */
  readonly conversation: string;
  readonly hasLineage: boolean;
  readonly assurance: Assurance;
  readonly complete: boolean;
  readonly tools: ReadonlySet<string> | undefined;
  readonly effects: readonly Effect[];
  readonly resources: readonly string[];
  readonly rejectionSeconds: number;
}

export function sessionKey(owner: string, id: string): string {
  return digestOf('session', owner, readName(id, 'session id'));
}

/** A misspelt restriction would restrict nothing, so unknown options and words are refused. */
export function readIdentity(options: SessionOptions): Identity {
  for (const name of Object.keys(options)) oneOf(name, optionNames, 'A session option');
  const { id, user, tenant, lineage, tools, effects = allEffects, rejectionSeconds = Infinity } = options;
  const author = new Author({ user, tenant }, id);
  const key = sessionKey(author.owner, id);
  if (typeof rejectionSeconds !== 'number' || !(rejectionSeconds >= 0))
    throw new InputError('"rejectionSeconds" must be a number, 0 or more.');
  return {
    id,
    user,
    tenant,
    author,
    key,
    conversation: lineage === undefined ? key : digestOf('lineage', author.owner, readName(lineage, 'lineage')),
    hasLineage: lineage !== undefined,
    assurance: oneOf(options.assurance ?? 'unknown', assurances, '"assurance"'),
    complete: oneOf(options.coverage ?? 'partial', ['partial', 'complete'], '"coverage"') === 'complete',
    tools: tools === undefined ? undefined : new Set(listOf(tools, 'tools').map((name) => readName(name, 'tool name'))),
    effects: [...new Set(listOf(effects, 'effects').map((effect) => oneOf(effect, allEffects, 'An effect')))].sort(),
    resources: resourcesOf(options.resources ?? []),
    rejectionSeconds,
  };
}

function resourcesOf(resources: readonly string[]): readonly string[] {
  try {
    return readResources(resources);
  } catch (cause) {
    throw new InputError(
      '"resources" must be at most 16 distinct identifiers, each of 1 to 64 lower-case letters, digits and inner hyphens.',
      { cause },
    );
  }
}
