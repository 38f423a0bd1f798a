import { remembered } from '@/lib/model/common/intern';
import type { Quota } from '@/lib/model/queues/queue';
import { holdsQuota } from '@/lib/model/vocabulary';
import type { Explainer } from '@/lib/schedulers/work';
import type { FoundWork } from '@/lib/viewer/work-search';
import { quotaOf, tallyOf } from '../queues';

// An explainer lasts for one viewer's read of one source, which is as long as these figures hold.
const overQuota = new WeakMap<Explainer, Map<string, Quota[]>>();

/**
 * The resources that the work holds, and of which its queue uses more than its own quota. Schedulers account for
 * borrowing by queue, so this is true of all that queue's holders. Undefined if the viewer may not see the queue.
 */
export function borrowedBy({ from, work }: FoundWork, explainer: Explainer): string[] | undefined {
  const { state, booked } = work;
  if (!booked || !holdsQuota(state)) return undefined;
  const { source, access } = from;
  const named = source.store.queue(work.heldIn ?? work.queue);
  const queue = named && source.store.grantorOf(named);
  if (!queue || !access.seesQueue(source, queue)) return undefined;

  const byQueue = overQuota.get(explainer) ?? new Map<string, Quota[]>();
  overQuota.set(explainer, byQueue);
  const lines = remembered(byQueue, queue.id, () => {
    const located = { ...from, queue };
    return quotaOf(located, tallyOf(located)).filter(({ borrowed }) => borrowed);
  });
  const held = lines.filter(({ flavor = '', resource }) =>
    booked.some(([name, amounts]) => name === flavor && amounts[resource]),
  );
  return held.length > 0 ? [...new Set(held.map(({ resource }) => resource))] : undefined;
}
