import type { ResourceFamily } from '@/lib/kube/types';
import { oneLine } from '@/lib/model/common/words';
import { isUnfinished, sameSwitches, type Switches } from '@/lib/model/vocabulary';
import type { Write } from '@/lib/schedulers/plan';
import { adapterOf } from '@/lib/schedulers/shared/owners';
import { deleteOwner } from '@/lib/schedulers/shared/owners/jobs';
import { servedResource } from '@/lib/schedulers/shared/read';
import { jobFor, rulesFor } from '../owners';
import { readQueue, STOP_POLICIES } from '../read/queue';
import {
  CLOSED_SERVICES,
  type ClosedMark,
  CLUSTER_QUEUES,
  INHERITED_MARK,
  LOCAL_QUEUES,
  OWN_MARK,
  WORKLOADS,
} from '../resources';
import type { KueueState } from '../state';
import { closeRecord } from '../status/attribution';
import type { KueueQueue, KueueWork } from '../types';

export function familyOf({ kind }: KueueQueue): ResourceFamily {
  return kind === 'ClusterQueue' ? CLUSTER_QUEUES : LOCAL_QUEUES;
}

/** The value of the CLOSED_SERVICES annotation for a closed LocalQueue. */
function servicesOf({ records }: KueueState, queue: KueueQueue): string | undefined {
  const names = new Set<string>();
  for (const work of queue.kind === 'LocalQueue' ? records.workOf(queue.id) : []) {
    const adapter = work.topOwner && isUnfinished(work.state) ? adapterOf(work) : undefined;
    if (adapter?.scalable) names.add(`${adapter.plural}/${work.topOwner?.name}`);
  }
  return [...names].sort().join() || undefined;
}

function servicesPatch(schedulerState: KueueState, queue: KueueQueue, closed: boolean): object {
  const services = closed ? servicesOf(schedulerState, queue) : undefined;
  return services === queue.closedServices ? {} : { [CLOSED_SERVICES]: services ?? null };
}

function markPatch(
  schedulerState: KueueState,
  queue: KueueQueue,
  mark: ClosedMark,
  closed: boolean,
  reason?: string,
): object {
  // The API server drops a policy's whole message if it has a line break.
  const flat = closed && reason ? oneLine(reason) : null;
  const otherMark = mark === OWN_MARK ? queue.inheritedMark !== undefined : queue.own.closed;
  return {
    labels: { [mark.label]: closed ? 'true' : null },
    annotations: { [mark.reason]: flat, ...servicesPatch(schedulerState, queue, closed || otherMark) },
  };
}

export function switchWrite(
  schedulerState: KueueState,
  queue: KueueQueue,
  target: Switches,
  reason?: string,
): Write {
  const { own, uid, resourceVersion } = queue;
  return {
    verb: 'patch',
    resource: servedResource(schedulerState, familyOf(queue)),
    address: queue,
    uid,
    patch: {
      ...(own.closed !== target.closed && {
        metadata: markPatch(schedulerState, queue, OWN_MARK, target.closed, reason),
      }),
      ...(own.stop !== target.stop && { spec: { stopPolicy: STOP_POLICIES[target.stop] } }),
    },
    guard: {
      resourceVersion,
      check(object) {
        const current = readQueue(object).own;
        if (sameSwitches(current, own)) return 'apply';
        return sameSwitches(current, target) ? 'skip' : 'changed';
      },
    },
  };
}

export function inheritedMarkWrite(
  schedulerState: KueueState,
  queue: KueueQueue,
  closed: boolean,
  reason?: string,
): Write {
  const patch = { metadata: markPatch(schedulerState, queue, INHERITED_MARK, closed, reason) };
  return {
    verb: 'patch',
    resource: servedResource(schedulerState, LOCAL_QUEUES),
    address: queue,
    uid: queue.uid,
    patch,
  };
}

export function activeWrite(schedulerState: KueueState, work: KueueWork, active: boolean): Write {
  const resource = servedResource(schedulerState, WORKLOADS);
  return {
    verb: 'patch',
    resource,
    address: work,
    uid: work.uid,
    patch: { spec: { active } },
    ...(!active && { stops: work.uid }),
  };
}

/** Kueue would make a deleted Workload again, so cancelling deletes its job. */
export function cancelWrites(schedulerState: KueueState, work: KueueWork): Write[] {
  const rules = rulesFor(work);
  const workload: Write = {
    verb: 'delete',
    resource: servedResource(schedulerState, WORKLOADS),
    address: work,
    uid: work.uid,
  };
  return [
    ...rules.deleted(work, jobFor(work)).map((owner) => deleteOwner(owner, work.namespace)),
    ...(rules.deletesWorkload?.(work) ? [workload] : []),
  ];
}

function servicesUpkeep(schedulerState: KueueState, queue: KueueQueue): Write[] {
  const closed = queue.own.closed || queue.inheritedMark !== undefined;
  if ((!closed && !queue.closedServices) || !schedulerState.workIsCertain()) return [];
  const annotations = servicesPatch(schedulerState, queue, closed);
  if (Object.keys(annotations).length === 0) return [];
  const resource = servedResource(schedulerState, LOCAL_QUEUES);
  return [{ verb: 'patch', resource, address: queue, uid: queue.uid, patch: { metadata: { annotations } } }];
}

/** A refused submission quotes the reason, so it must follow when another stop has come to keep the queue closed. */
function reasonUpkeep(schedulerState: KueueState, queue: KueueQueue): Write[] {
  const record = queue.own.closed ? closeRecord(schedulerState, queue) : undefined;
  const reason = record?.stop && record.phase === 'done' ? oneLine(record.reason ?? '') : '';
  if (!reason || reason === queue.closedReason) return [];
  const { uid, resourceVersion } = queue;
  return [
    {
      verb: 'patch',
      resource: servedResource(schedulerState, familyOf(queue)),
      address: queue,
      uid,
      patch: { metadata: { annotations: { [OWN_MARK.reason]: reason } } },
      guard: { resourceVersion, check: () => 'skip' },
    },
  ];
}

/** Brings each LocalQueue's inherited mark in line with its ClusterQueue, and its list of services with its work. */
export function markUpkeep(schedulerState: KueueState, queues: KueueQueue[]): Write[] {
  if ([CLUSTER_QUEUES, LOCAL_QUEUES].some((family) => schedulerState.feed(family).status !== 'live'))
    return [];
  return queues.flatMap((queue) => {
    const reworded = reasonUpkeep(schedulerState, queue);
    if (queue.kind !== 'LocalQueue' || reworded.length > 0) return reworded;
    const parent = schedulerState.records.queue(queue.parent ?? '');
    const closed = parent?.own.closed ?? false;
    const right =
      closed === Boolean(queue.inheritedMark) &&
      (!closed || queue.inheritedMark?.reason === (oneLine(parent?.closedReason ?? '') || undefined));
    return right
      ? servicesUpkeep(schedulerState, queue)
      : [inheritedMarkWrite(schedulerState, queue, closed, parent?.closedReason)];
  });
}
