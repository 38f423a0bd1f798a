// A delete that cancels work deletes the jobs that its preview named, and never one that arrived later.

import { Problem } from '@/lib/model/common/problem';
import { jobUidOf, type WorkRecord } from '@/lib/model/records';
import type { AffectedRecord } from '@/lib/schedulers/plan';
import { jobNames } from '@/lib/schedulers/shared/owners/jobs';
import type { WorkDriver } from '@/lib/schedulers/work';

function cancelledAmong(affected: AffectedRecord[]): AffectedRecord[] {
  return affected.filter(({ effect }) => effect === 'cancelled');
}

/** Their UIDs. */
export function cancelledJobs(affected: AffectedRecord[]): Set<string> {
  return new Set(cancelledAmong(affected).map(({ work }) => jobUidOf(work)));
}

export function checkCancellable(driver: WorkDriver, affected: AffectedRecord[]): void {
  for (const { work, unnamed } of cancelledAmong(affected)) {
    const refusal = driver.refusal(work, { action: 'cancel' });
    if (!refusal || refusal.redundant) continue;
    const cause = unnamed ? 'Some of it, which you may not see, cannot be cancelled.' : refusal.reason;
    throw new Problem('unavailable', `The queue's work cannot all be cancelled, so nothing was. ${cause}`);
  }
}

export function checkNoArrivals(affected: AffectedRecord[], previewed: ReadonlySet<string>): void {
  const arrived = cancelledAmong(affected).filter(({ work }) => !previewed.has(jobUidOf(work)));
  if (arrived.length === 0) return;
  const named = arrived.flatMap(({ work, unnamed }): WorkRecord[] => (unnamed ? [] : [work]));
  throw new Problem(
    'busy',
    `Work that was not in the preview has arrived${named.length > 0 ? `: ${jobNames(named)}` : ''}. It was left alone, and the queue was not deleted. Close the queue or stop what submits the work, then delete it again.`,
  );
}
