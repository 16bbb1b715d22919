import { failureFields, failureReasons } from '@securetoolkit/foundation';
import { policyLimits } from '@securetoolkit/policy';
import { edges, type Group, type Requirement, type Section, type Vector } from '../vectors/files.js';
import { protocol } from '../vectors/protocol.js';

export function groupsCovering({ id }: Requirement, groups: readonly Group[]): Group[] {
  return groups.filter(({ covers }) => covers.includes(id));
}

/** What the vectors should cover and do not. */
export function gapsIn(groups: readonly Group[], sections: readonly Section[]): string[] {
  const requirements = sections.flatMap((section) => section.requirements);
  const failures = groups.flatMap((group) => group.vectors).flatMap(({ fails }) => (fails ? [fails] : []));
  const [reasons, fields] = [0, 1].map((part) => new Set(failures.map((failure) => failure[part])));
  const known = new Set(requirements.map(({ id }) => id));
  return [
    ...requirements.flatMap((requirement) => gapsOf(requirement, groupsCovering(requirement, groups))),
    ...unlistedLimits(requirements),
    ...failureReasons.filter((reason) => !reasons?.has(reason)).map((reason) => `reason ${reason} has no vector`),
    ...failureFields.filter((field) => !fields?.has(field)).map((field) => `field ${field} has no vector`),
    ...groups.flatMap(({ id, covers }) =>
      covers.filter((each) => !known.has(each)).map((each) => `${id} covers ${each}, which is no requirement`),
    ),
  ];
}

function gapsOf(requirement: Requirement, groups: readonly Group[]): string[] {
  const { id, limit, timeBoundary } = requirement;
  const vectors = groups.flatMap((group) => group.vectors);
  if (vectors.length === 0) return [`${id} has no vector`];
  if (limit === undefined && !timeBoundary) return [];
  const atEdges = vectors.filter(({ edge }) => edge);
  if (atEdges.every(({ fails }) => fails) || atEdges.every(({ gives }) => gives))
    return [`${id} lacks a vector on one side of its bound`];
  return edges
    .filter((edge) => !vectors.some((vector) => vector.edge === edge && fitsEdge(vector, limit)))
    .map((edge) => `${id} has no vector ${edge} its bound`);
}

// A limit admits its own value. Which side a time boundary admits is the vector's to say.
function fitsEdge({ edge, fails }: Vector, limit: number | undefined): boolean {
  return limit === undefined || (edge === 'above' ? fails?.[2] === limit : fails === undefined);
}

function unlistedLimits(requirements: readonly Requirement[]): string[] {
  const exported = [
    ...Object.entries(protocol).filter(([name]) => /^max[A-Z]/.test(name)),
    ...Object.entries(policyLimits).map(([name, value]) => [`policyLimits.${name}`, value] as const),
  ];
  return exported
    .filter(([name, value]) => !requirements.some((each) => each.constants?.includes(name) && each.limit === value))
    .map(([name, value]) => `no requirement gives ${name} as ${String(value)}`);
}
