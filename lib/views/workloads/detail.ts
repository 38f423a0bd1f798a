import { describeRight } from '@/lib/kube/access';
import type { Availability } from '@/lib/model/queues/queue';
import { WORK_ACTIONS } from '@/lib/model/vocabulary';
import type { WorkloadDetail } from '@/lib/model/workloads/workload-detail';
import type { WorkIntent } from '@/lib/schedulers/work';
import { READ_ONLY_REASON } from '@/lib/viewer/context';
import { workRefusal } from '@/lib/viewer/find-work';
import type { FoundWork } from '@/lib/viewer/work-search';
import { describeWork } from '.';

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
