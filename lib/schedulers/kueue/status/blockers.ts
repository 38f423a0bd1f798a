import { listed, plural } from '@/lib/model/common/words';
import type { Blocker } from '@/lib/model/queues/queue';
import { holdsQuota } from '@/lib/model/vocabulary';
import { isOverdue, queueBlocker, workBlocker } from '@/lib/schedulers/shared/blockers';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';

const workloads = (count: number): string => plural(count, 'workload');

export function quotaHolders({ records }: KueueState, queue: KueueQueue): KueueWork[] {
  return records.workOf(queue.id).filter(({ state }) => holdsQuota(state));
}

/** Kueue reaches a ClusterQueue's work through its LocalQueue, so a drain misses work that has lost it. */
export function isOrphan({ records }: KueueState, queue: KueueQueue, work: KueueWork): boolean {
  return queue.kind === 'ClusterQueue' && records.queue(work.queue)?.parent !== queue.id;
}

export function silentController(schedulerState: KueueState, queue: KueueQueue): Blocker[] {
  // Before v0.19.1, Kueue stops reporting on a ClusterQueue once it is deleted.
  const owesReport = !queue.active?.current && !queue.deletingSince;
  const overdue = owesReport && isOverdue(queue.lastEdit?.at ?? queue.createdAt, schedulerState.now());
  return queueBlocker(overdue ? [queue] : [], {
    code: 'controllerSilent',
    stuck: true,
    message: () => 'Kueue has not acted on the latest change to this queue.',
    nextStep: "Check that Kueue's controller manager is running.",
  });
}

type Hindrance =
  | 'orphaned'
  | 'heldBelow'
  | 'ownerless'
  | 'overlooked'
  | 'workerLost'
  | 'onWorker'
  | 'notStopping'
  | 'evicting';

function hindranceOf(schedulerState: KueueState, queue: KueueQueue, work: KueueWork): Hindrance {
  if (!work.eviction) {
    if (isOrphan(schedulerState, queue, work)) return 'orphaned';
    if (work.queue !== queue.id && schedulerState.records.queue(work.queue)?.own.stop === 'hold')
      return 'heldBelow';
  }
  if (work.eviction && !work.owner) return 'ownerless';
  if (schedulerState.multiKueue.placementOf(work)?.workerLost) return 'workerLost';
  if (!isOverdue(work.eviction?.at ?? queue.stopAuthors[0]?.at, schedulerState.now())) return 'evicting';
  if (!work.eviction && work.queue !== queue.id && queue.active?.current) return 'overlooked';
  const grantor = schedulerState.records.queue(work.heldIn ?? '');
  if (work.dispatch?.worker || schedulerState.multiKueue.dispatches(grantor)) return 'onWorker';
  return 'notStopping';
}

interface Explanation extends Pick<Blocker, 'stuck' | 'nextStep'> {
  message: (count: number, workers: string[]) => string;
}

const HINDRANCES: Record<Hindrance, Explanation> = {
  orphaned: {
    stuck: true,
    message: (count) => `Kueue's drain skips work whose LocalQueue is gone: ${workloads(count)}.`,
    nextStep: 'Drain again and choose to suspend that work, or let it finish.',
  },
  heldBelow: {
    stuck: true,
    message: (count) => `Kueue's drain skips work whose LocalQueue is held: ${workloads(count)}.`,
    nextStep: 'Drain again from Sluice, which also drains held LocalQueues.',
  },
  ownerless: {
    stuck: true,
    message: (count) => `Evicted, but with no job behind it to give the quota back: ${workloads(count)}.`,
    nextStep: 'Deactivate or delete the Workload.',
  },
  overlooked: {
    stuck: true,
    message: (count) => `Kueue has seen the drain, but has not evicted ${workloads(count)}.`,
    nextStep: "Drain that work's LocalQueue. Kueue can miss one that was opened during the drain.",
  },
  workerLost: {
    stuck: true,
    message: (count, workers) =>
      `Cannot be stopped while the manager cannot reach ${listed(workers)}: ${workloads(count)}.`,
    nextStep: 'Restore the connection. Until then, take it that the work still runs there.',
  },
  onWorker: {
    stuck: true,
    message: (count, workers) =>
      `Not yet stopped on ${workers.length > 0 ? listed(workers) : 'a worker cluster'}: ${workloads(count)}.`,
    nextStep: 'Check that the MultiKueueCluster is active, and that Kueue runs on the worker.',
  },
  notStopping: {
    stuck: true,
    message: (count) => `Still holding quota long after the drain began: ${workloads(count)}.`,
    nextStep: "Check that Kueue and the job's own controller are running, and read the job's events.",
  },
  evicting: {
    stuck: false,
    message: (count) => `Being evicted: ${workloads(count)}.`,
    nextStep: 'Wait for the jobs to stop.',
  },
};

/** Kueue finishes the admitted slice of an elastic job that is scaling up, and leaves its pods running. */
export function unstoppedSlices({ records }: KueueState, queue: KueueQueue): Blocker[] {
  const work = records
    .workOf(queue.id)
    .filter(({ state, elastic }) => state === 'pending' && elastic?.scalingUp);
  return workBlocker(work, {
    code: 'runsWithoutQuota',
    stuck: true,
    message: (count) => `Evicted while scaling up, and still running without quota: ${workloads(count)}.`,
    nextStep: 'Suspend or cancel the work.',
  });
}

export function drainBlockers(
  schedulerState: KueueState,
  queue: KueueQueue,
  holders: KueueWork[],
): Blocker[] {
  const sorted = holders.map((work) => ({ work, hindrance: hindranceOf(schedulerState, queue, work) }));
  return Object.entries(HINDRANCES).flatMap(([code, { message, ...explanation }]) => {
    const hindered = sorted.flatMap(({ work, hindrance }) => (hindrance === code ? [work] : []));
    const workers = new Set(
      hindered.flatMap((work) => schedulerState.multiKueue.placementOf(work)?.worker ?? []),
    );
    return workBlocker(hindered, { code, ...explanation, message: (count) => message(count, [...workers]) });
  });
}
