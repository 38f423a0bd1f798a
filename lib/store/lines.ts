import type { PendingOrder, WorkRecord } from '@/lib/model/records';
import { countAhead } from '@/lib/model/workloads/pending-order';

const NOBODY = { members: [], fingerprint: 0 };

/** FNV-1a hash of the fields that decide the work's position. */
function hashOf({ uid, priority, rankedAt }: WorkRecord): number {
  const text = `${uid}${priority}${rankedAt}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x1000193);
  return hash;
}

/** Each queue's pending order, kept sorted on every change, so that finding a position is a binary search. */
export class Lines<W extends WorkRecord> {
  private readonly lines = new Map<string, { members: W[]; fingerprint: number }>();

  of(id: string): PendingOrder<W> {
    return this.lines.get(id) ?? NOBODY;
  }

  add(work: W): void {
    if (!work.rankedAt) return;
    const line = this.lines.get(work.queue) ?? { members: [], fingerprint: 0 };
    this.lines.set(work.queue, line);
    line.members.splice(countAhead(line.members, work), 0, work);
    line.fingerprint ^= hashOf(work);
  }

  remove(work: W): void {
    const line = work.rankedAt && this.lines.get(work.queue);
    if (!line) return;
    line.members.splice(line.members.indexOf(work, countAhead(line.members, work)), 1);
    line.fingerprint ^= hashOf(work);
    if (line.members.length === 0) this.lines.delete(work.queue);
  }
}
