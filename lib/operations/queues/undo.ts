import type { StoppedBy } from '@/lib/model/queues/queue';
import { stoppedBy } from '@/lib/schedulers/shared/stops';
import { tookEffect } from '@/lib/model/actions/result';
import type { Viewer } from '@/lib/auth/viewer';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { Problem } from '@/lib/model/common/problem';
import { OPEN, OUTSIDE, sameSwitches } from '@/lib/model/vocabulary';
import type { ViewerContext } from '@/lib/viewer/context';
import type { Batch, BatchItem } from './batch';

/** Who had stopped the queue before `first`. A record lacks that if it is old, or a parent's stop hid the queue's own. */
function earlierStopOf(first: ActionRecord, earlier: readonly ActionRecord[]): StoppedBy | undefined {
  if (sameSwitches(first.before, OPEN)) return undefined;
  if (first.stoppedBefore) return first.stoppedBefore;
  const setter = earlier.find((record) => tookEffect(record) && sameSwitches(record.after, first.before));
  if (setter?.via !== OUTSIDE) return stoppedBy(setter, undefined);
  return stoppedBy(undefined, { manager: setter.user, at: setter.requestedAt });
}

function undoOf(context: ViewerContext, viewer: Viewer, via: string, first: ActionRecord): BatchItem[] {
  const { cluster, access } = context;
  const refuse = (problem: Problem): BatchItem[] => [{ id: first.queue, cluster: cluster.name, problem }];
  const source = cluster.sourceOf(first.queue);
  const queue = source?.store.queue(first.queue);
  if (!source || !access.seesAction(source, first)) return [];
  if (first.action === 'delete')
    return refuse(
      new Problem('unavailable', "A delete cannot be undone. Apply the queue's manifest to make it again."),
    );
  if (queue?.uid !== first.queueUid)
    return refuse(new Problem('replaced', 'The queue has been deleted or replaced since.'));

  const history: readonly ActionRecord[] = cluster.actions.ofQueue(queue.uid);
  const { own } = source.queueStatus(queue);
  const later = history
    .slice(0, history.indexOf(first))
    .find(({ batch, steps, via: route, after }) =>
      route === OUTSIDE ? !sameSwitches(after, first.after) : batch !== first.batch && steps.length > 0,
    );
  if (!sameSwitches(own, first.before) && (later || !sameSwitches(own, first.after))) {
    return refuse(
      new Problem(
        'changed',
        `It has been changed since${later ? `, by ${later.user}` : ''}, so it was left as it is.`,
      ),
    );
  }
  // A stop that comes back keeps the author and the reason that it had.
  const restoresStopOf = earlierStopOf(first, history.slice(history.indexOf(first) + 1));
  const reason = restoresStopOf?.reason;
  return [
    {
      context,
      viewer,
      via,
      id: queue.id,
      uid: queue.uid,
      restoresStopOf,
      intent: { action: 'restore', restoreTo: first.before, reason, ifBusy: 'refuse', consent: [] },
    },
  ];
}

/** Puts each queue of a batch back to its own earlier state, which the batch's records hold. */
export function undoBatch(contexts: ViewerContext[], viewer: Viewer, via: string, id: string): Batch {
  const items = contexts.flatMap((context) => {
    const { actions } = context.cluster;
    const mayHaveActed = (record: ActionRecord): boolean =>
      record.batch === id && (record.phase !== 'failed' || record.steps.length > 0);
    // A retry adds a second record to a queue. The first has the state from before.
    const firsts = actions
      .all()
      .filter(
        (record) =>
          mayHaveActed(record) && actions.ofQueue(record.queueUid).findLast(mayHaveActed) === record,
      );
    return firsts.flatMap((record) => undoOf(context, viewer, via, record));
  });
  if (items.length === 0)
    throw new Problem('notFound', `There is no batch ${id} that changed anything, or its records are gone.`);
  return { action: 'restore', items };
}
