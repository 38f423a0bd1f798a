// The QueueAction of an action on a queue. Undo and Open read from it what to put back.

import type { Problem } from '@/lib/model/common/problem';
import type { RecordStatus } from '@/lib/cluster/queue-action';
import type { SourceRules } from '@/lib/cluster/source-parts';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { isoTime } from '@/lib/model/common/clock';
import { namePart } from '@/lib/model/queues/queue-id';
import type { QueueRecord } from '@/lib/model/records';
import { setsClosed, setsStop } from '@/lib/schedulers/shared/stops';
import type { RecordPlan } from '../change';
import { countsOf } from '../impact';
import { uniqueSuffix } from '../recorder';
import { logAction, writeEvent } from './announce';
import type { Prepared } from './prepare';
import type { QueueRequest } from './request';

/** Whether the record set a stop that is no longer on its queue. */
export function hasLapsed(
  source: SourceRules,
  queue: QueueRecord | undefined,
  record: ActionRecord,
): boolean {
  return (
    (setsStop(record) || setsClosed(record)) && !(queue && source.driver.attribution.stands(queue, record))
  );
}

/** Marks the earlier records that this action has ended or put back, and gives what its own still lacks. */
async function closeRecords(
  { located, plan }: Prepared,
  name: string,
  failure: Problem | undefined,
): Promise<Partial<RecordStatus>> {
  // The watch may not show the truth yet. The controller settles the record once it does.
  if (failure?.code === 'outcomeUnknown') return {};
  const succeeded = !failure;
  const { source, cluster } = located;
  const { actions } = cluster;
  const now = isoTime(cluster.clock.now());
  const current = source.store.queue(located.queue.id);
  const queue = current?.uid === located.queue.uid ? current : undefined;
  const superseded = (record: ActionRecord): boolean =>
    succeeded && setsStop(record) && record.after.stop !== plan.target.stop;
  const own = actions.get(name);
  const didNothing = failure?.extra.steps?.length === 0;
  await Promise.all([
    ...actions
      .ofQueue(located.queue.uid)
      .filter(({ phase, endedAt }) => phase !== 'running' && !endedAt)
      .filter((record) => superseded(record) || hasLapsed(source, queue, record))
      .map((record) => actions.update(record.name, { endedAt: now })),
    ...(succeeded ? (plan.restores ?? []) : []).map((other) => actions.update(other, { restoredAt: now })),
  ]);
  return {
    stamp: queue && source.driver.attribution.stamp?.(queue),
    queueVersion: queue?.resourceVersion,
    ...(own && (hasLapsed(source, queue, own) || (didNothing && setsStop(own))) && { endedAt: now }),
  };
}

export function recordOf(request: QueueRequest, prepared: Prepared, user: string): RecordPlan {
  const { located, intent, plan, own, impact } = prepared;
  const { cluster, source, queue } = located;
  const { via, batch, stop, restoresStopOf } = request;
  const { stoppedBy, inheritedFrom } = source.queueStatus(queue);
  const now = cluster.clock.now();
  // Records are ordered by this time, which must hold even where the clock stands still or differs.
  const latest = Date.parse(cluster.actions.ofQueue(queue.uid)[0]?.requestedAt ?? '') || 0;
  const name = `${intent.action}-${namePart(queue.name)}-${uniqueSuffix(now)}`;
  return {
    name,
    spec: {
      user,
      via,
      batch,
      stop,
      queue: queue.id,
      queueUid: queue.uid,
      action: intent.action,
      reason: intent.reason,
      requestedAt: isoTime(Math.max(now, latest + 1)),
      ifBusy: intent.action === 'delete' ? intent.ifBusy : undefined,
      before: own,
      stoppedBefore: batch && !inheritedFrom ? stoppedBy : undefined,
      restoresStopOf,
      after: plan.target,
      impact: impact ? countsOf(impact) : undefined,
      takenAlong: plan.takenAlong?.length ? plan.takenAlong : undefined,
    },
    atEnd: (failure) => closeRecords(prepared, name, failure),
    async afterEnd({ steps, failure }, kept) {
      const summary = { user, record: kept ? name : undefined, steps, failure };
      logAction(request, summary);
      if (kept) await writeEvent(request, located, summary);
    },
  };
}
