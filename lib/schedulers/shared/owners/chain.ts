import type { Ownership, WorkOwner } from '@/lib/model/records';
import { adapterFor } from '.';
import type { FindOwner } from './tracker';

// The longest real chain is a LeaderWorkerSet's, with four links. Hand-written references can form a cycle.
const MAX_OWNERS = 8;

/**
 * Climbs from an object to the job as its user knows it. It stops below a launcher, whose children are jobs of their
 * own, and below a kind that Sluice does not know, which may own anything else as well.
 */
export function followOwners(first: WorkOwner, find: FindOwner): Ownership & { topOwner: WorkOwner } {
  const passed: WorkOwner[] = [];
  for (let topOwner = first; ;) {
    const reached = { topOwner, otherOwners: passed.length > 0 ? passed : undefined };
    if (!adapterFor(topOwner).nested || passed.length === MAX_OWNERS) return reached;
    const found = find(topOwner);
    if (found.status === 'unknown') return { ...reached, ownerUnread: found.reason };
    const above = found.object?.controller;
    if (!above) return reached;
    const { role } = adapterFor(above);
    if (role === 'launcher' || role === 'unknown') return { ...reached, createdBy: above };
    passed.push(topOwner);
    topOwner = above;
  }
}
