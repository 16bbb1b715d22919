import { fail } from '@securetoolkit/foundation';
import type { InfluenceId } from '@securetoolkit/identifiers';
import type { ValidatedInfluenceRecord } from './influence-record.js';

export const maxInfluenceEdges = 128;

/** Refuses unless the parent links are bounded, stay inside their boundary and form no cycle. */
export function requireSoundParents(records: readonly ValidatedInfluenceRecord[]): void {
  requireBoundedEdges(records);
  requireParentsInBoundary(records);
  requireAcyclic(records);
}

function requireBoundedEdges(records: readonly ValidatedInfluenceRecord[]): void {
  const edges = records.reduce((count, record) => count + record.parentIds.length, 0);
  if (edges > maxInfluenceEdges) fail('limitExceeded', 'influenceEdges', maxInfluenceEdges);
}

function requireParentsInBoundary(records: readonly ValidatedInfluenceRecord[]): void {
  const boundaries = new Map(records.map((record) => [record.id, record.boundaryId]));
  for (const { parentIds, boundaryId } of records) {
    for (const parentId of parentIds) {
      if (!boundaries.has(parentId)) fail('missingParent', 'parents');
      if (boundaries.get(parentId) !== boundaryId) fail('crossBoundaryParent', 'parents');
    }
  }
}

// Each round removes the records whose parents are all gone. Only a cycle can leave a round with none to remove.
function requireAcyclic(records: readonly ValidatedInfluenceRecord[]): void {
  const remaining = new Map<InfluenceId, readonly InfluenceId[]>(
    records.map((record) => [record.id, record.parentIds]),
  );
  while (remaining.size > 0) {
    const before = remaining.size;
    for (const [id, parentIds] of remaining) {
      if (!parentIds.some((parentId) => remaining.has(parentId))) remaining.delete(id);
    }
    if (remaining.size === before) fail('cycle', 'parents');
  }
}
