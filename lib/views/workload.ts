import { describeRight } from '@/lib/kube/access';
import { Problem } from '@/lib/model/problem';
import type { Availability } from '@/lib/model/queue';
import { inScope } from '@/lib/model/records';
import { isBehind, isUnfinished, WORK_ACTIONS } from '@/lib/model/vocabulary';
import type { WorkloadDetail } from '@/lib/model/workload-detail';
import type { Refusal } from '@/lib/schedulers/scheduler';
import type { WorkIntent } from '@/lib/schedulers/work';
import type { Lens } from './lens';
import { READ_ONLY_REASON, sourcesOf } from './queues';
import type { FoundWork } from './work-search';
import { describeWork } from './workloads';

/** A UID is unique across clusters, so it needs no cluster named. */
export function findWork(lenses: Lens[], uid: string): FoundWork | undefined {
  for (const lens of lenses) {
    for (const source of lens.cluster.sources) {
      const work = source.store.work(uid);
      if (work && inScope(lens.access.workScope(source), work.namespace))
        return { from: { ...lens, source }, work };
    }
  }
  return undefined;
}

/** Work that the viewer may not see answers as missing work does. */
export function locateWork(lenses: Lens[], uid: string): FoundWork {
  const found = findWork(lenses, uid);
  if (found) return found;
  const unsure = sourcesOf(lenses).find(({ status }) => isBehind(status));
  if (unsure)
    throw new Problem(
      'clusterUnreachable',
      `Cannot tell whether this workload exists: the data of ${unsure.title} is not live. ${unsure.message ?? ''}`.trim(),
    );
  throw new Problem(
    'notFound',
    'There is no workload with this UID. It may have been deleted, or cleaned up after it finished.',
  );
}

/** Why the action cannot be taken, for buttons and requests alike. */
export function workRefusal({ from, work }: FoundWork, intent: WorkIntent): Refusal | undefined {
  if (!isUnfinished(work.state)) return { reason: 'It has finished.' };
  return from.source.driver.work.refusal(work, intent);
}

function availability(found: FoundWork, intent: WorkIntent): Availability {
  const { readOnly, access, source } = found.from;
  if (readOnly) return { allowed: false, reason: READ_ONLY_REASON };
  const refusal = workRefusal(found, intent);
  if (refusal) return { allowed: false, reason: refusal.reason };
  const lacking = access.lacks(source.driver.work.rights(found.work, intent.action));
  return lacking ? { allowed: false, reason: `You lack ${describeRight(lacking)}.` } : { allowed: true };
}

export function describeWorkInDetail(found: FoundWork): WorkloadDetail {
  const { work, from } = found;
  const queue = from.source.store.queue(work.queue);
  const actions = WORK_ACTIONS.map((action) => [action, availability(found, { action })]);
  return {
    ...describeWork(found),
    grantedBy: work.heldIn ?? (queue?.feedsParent ? queue.parent : undefined),
    labels: work.labels ?? {},
    actions: Object.fromEntries(actions) as WorkloadDetail['actions'],
  };
}
