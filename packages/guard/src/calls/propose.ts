import { ProtocolFailure } from '@securetoolkit/foundation';
import {
  argumentsOf,
  bindResolvedPaths,
  canonicalText,
  explainArguments,
  validateCanonicalRequest,
  valuesAt,
  type ArgumentsClaim,
  type CanonicalRequest,
  type ResolvedPathEntry,
} from '@securetoolkit/requests';
import { InputError } from '../errors.js';
import { resolvePath } from '../paths/resolve.js';
import type { CompiledPolicy, CompiledTool } from '../policy/compiled.js';
import type { Identity } from '../session/identity.js';
import { digestOf } from '../session/names.js';
import type { SessionState } from '../session/state.js';
import { uniqueId } from '../vault/unique.js';
import type { Call, Denied } from './call.js';
import { denial } from './denials.js';

const noPaths: readonly ResolvedPathEntry[] = [];

/** A call that was read once, and is well formed, intended and clear of the guard's own files. */
export interface Proposal {
  readonly status: 'proposed';
  /** The policy in force when it was read. */
  readonly policy: CompiledPolicy;
  readonly tool: CompiledTool;
  readonly request: CanonicalRequest;
  readonly paths: readonly ResolvedPathEntry[];
  readonly digest: string;
  /** For a call with an id: the one consumption that this id, tool and arguments can have in this session. */
  readonly repeatId: string | undefined;
}

export function propose({ host, vault, identity, policy }: SessionState, call: Call): Proposal | Denied {
  const { id, tool: name, args } = call;
  if (args === undefined && ('arguments' in call || 'input' in call))
    throw new InputError('A call carries its arguments as "args".');
  const tool = policy.tools.get(name);
  if (!tool) return denial('unknown-tool');

  const written = readRequest(tool, args === undefined || args === '' ? {} : args);
  if ('status' in written) return written;
  if (!isIntended(identity, tool, written)) return denial('outside-intent');
  if (host.protection.isViolatedBy(tool, argumentsOf(written))) return denial('protected-path');

  const paths = tool.pathFields.length === 0 ? noPaths : resolvePaths(tool, written);
  const request = paths.length === 0 ? written : bindResolvedPaths(written, paths);
  const digest = vault.keys.callDigest(name, canonicalText(request));
  const repeatId = (id ?? '') === '' ? undefined : digestOf('call', identity.key, id, digest);
  return { status: 'proposed', policy, tool, request, paths, digest, repeatId };
}

function readRequest({ reference: tool }: CompiledTool, args: unknown): CanonicalRequest | Denied {
  const assessmentId = uniqueId();
  const claim =
    typeof args === 'string'
      ? ({ version: 1, tool, assessmentId, argumentsText: args } as const)
      : ({ version: 1, tool, assessmentId, arguments: args } as const);
  try {
    return validateCanonicalRequest(claim);
  } catch (error) {
    if (!(error instanceof ProtocolFailure)) throw error;
    const found = explainArguments(tool.definition, claim satisfies ArgumentsClaim);
    return denial('invalid-arguments', found ? `${found.path} ${found.problem}` : error.message);
  }
}

/** The protocol refuses these as well, but as a failure. Here they get a denial that a model can use. */
function isIntended({ tools, effects, resources }: Identity, tool: CompiledTool, request: CanonicalRequest): boolean {
  for (const resource of request.resources) if (!resources.includes(resource)) return false;
  return effects.includes(tool.effect) && tools?.has(tool.name) !== false;
}

function resolvePaths({ pathFields, base }: CompiledTool, request: CanonicalRequest): ResolvedPathEntry[] {
  const values = new Set(pathFields.flatMap(({ path }) => valuesAt(argumentsOf(request), path)));
  return [...values]
    .filter((value) => typeof value === 'string')
    .map((written) => [written, resolvePath(written, base)]);
}
