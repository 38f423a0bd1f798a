// What a Close or a delete waits for. Neither stops any work, so each lasts as long as the work does.

import { remembered } from '@/lib/model/common/intern';
import { plural } from '@/lib/model/common/words';
import type { Blocker } from '@/lib/model/queues/queue';
import type { DeadEnd } from '@/lib/model/workloads/why';
import { finalizerBlocker, isOverdue, queueBlocker, workBlocker } from '@/lib/schedulers/shared/blockers';
import { isService } from '@/lib/schedulers/shared/owners';
import { oneOfEachJob } from '@/lib/schedulers/shared/owners/jobs';
import { deadEndFinder, isDue, onceForAlike } from '../explain/dead-ends';
import { grantorOf, isSelected } from '../explain/pending-order';
import { IN_USE_FINALIZER } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { drainBlockers } from './blockers';

const workloads = (count: number): string => plural(count, 'workload');

type Lingering = DeadEnd['code'] | 'service' | 'ownerless' | 'unselected' | 'queueStopped';

/** Why a Close or a delete would wait for ever. The texts name no work: names go in `objects`, filtered per viewer. */
const LINGERING: Record<Lingering, Pick<Blocker, 'code' | 'nextStep'> & { what: string }> = {
  service: {
    code: 'serviceNeverEnds',
    what: 'Never ends by itself',
    nextStep: 'Cancel each service, scale it to zero, or move it to another queue.',
  },
  evictionStuck: {
    code: 'evictionStuck',
    what: 'Evicted long ago, and still holding quota',
    nextStep: "Check the job's controller, or cancel the work.",
  },
  leftover: {
    code: 'leftover',
    what: 'Likely left over, with no job or pods to finish it',
    nextStep: 'Read why on its page, and cancel it.',
  },
  ownerless: {
    code: 'ownerless',
    what: 'Holding quota, with no job behind it that could finish it',
    nextStep: 'Delete the Workload, unless a controller of your own finishes it.',
  },
  queueStopped: {
    code: 'backlogCannotStart',
    what: 'Cannot start, because its queue is stopped or inactive',
    nextStep: 'Open or mend that queue, or cancel the work.',
  },
  unselected: {
    code: 'namespaceNotSelected',
    what: 'Cannot start, because its namespace is not selected',
    nextStep: "Correct the ClusterQueue's namespaceSelector, or cancel the work.",
  },
  neverFits: { code: 'neverFits', what: 'Can never fit', nextStep: 'Raise the quota, or cancel the work.' },
  schedulerRefused: {
    code: 'schedulerRefused',
    what: 'Refused by Kueue, for a reason other than quota',
    nextStep: 'Read why on its page, and correct or cancel the work.',
  },
  checkStuck: {
    code: 'checkStuck',
    what: 'Kept out by an admission check that has failed',
    nextStep: "Inspect the admission check's controller, or cancel the work.",
  },
};

function pendingLingering(schedulerState: KueueState, work: KueueWork): Lingering | undefined {
  const queue = grantorOf(schedulerState, work);
  if (
    schedulerState.records.queue(work.queue)?.active?.is === false ||
    (queue && schedulerState.cohorts.isCyclic(queue))
  )
    return 'queueStopped';
  return queue && !isSelected(schedulerState, queue, work) ? 'unselected' : undefined;
}

/** Stuck blockers for the work that will not end by itself, and the rest of the work. */
function sortOut(schedulerState: KueueState, all: KueueWork[]): { stuck: Blocker[]; ending: KueueWork[] } {
  const deadEndOf = deadEndFinder(schedulerState);
  const ofQueue = onceForAlike((work) => pendingLingering(schedulerState, work));
  function lingeringOf(work: KueueWork): Lingering | undefined {
    const deadEnd = deadEndOf(work);
    const due = deadEnd && isDue(schedulerState, deadEnd) ? deadEnd.code : undefined;
    if (due === 'evictionStuck' || due === 'leftover') return due;
    if (isService(work)) return 'service';
    if (work.state === 'pending') return ofQueue(work) ?? due;
    // A prebuilt Workload, and a manager's copy, get their job a moment later.
    return !work.owner && !work.isCopy && isOverdue(work.admittedAt, schedulerState.now())
      ? 'ownerless'
      : undefined;
  }
  const groups = new Map<string | undefined, KueueWork[]>();
  for (const work of all) remembered(groups, lingeringOf(work), () => []).push(work);
  const stuck = Object.entries(LINGERING).flatMap(([kind, { what, ...explanation }]) => {
    const work = groups.get(kind) ?? [];
    const [items, noun] = kind === 'service' ? [oneOfEachJob(work), 'service'] : [work, 'workload'];
    return workBlocker(items, {
      ...explanation,
      stuck: true,
      message: (count) => `${what}: ${plural(count, noun)}.`,
    });
  });
  return { stuck, ending: groups.get(undefined) ?? [] };
}

function holderBlockers(schedulerState: KueueState, holders: KueueWork[]): Blocker[] {
  const { stuck, ending } = sortOut(schedulerState, holders);
  return [
    ...stuck,
    ...workBlocker(ending, {
      code: 'holdsQuota',
      stuck: false,
      message: (count) => `Kueue keeps the queue for as long as work holds its quota: ${workloads(count)}.`,
      nextStep: 'Let the work finish, or drain the queue to evict it.',
    }),
  ];
}

export function deleteBlockers(
  schedulerState: KueueState,
  queue: KueueQueue,
  holders: KueueWork[],
): Blocker[] {
  const waitingFor =
    holders.length > 0 ? queue.finalizers.filter((name) => name !== IN_USE_FINALIZER) : queue.finalizers;
  return [
    ...(queue.own.stop === 'drain'
      ? drainBlockers(schedulerState, queue, holders)
      : holderBlockers(schedulerState, holders)),
    ...finalizerBlocker(queue, waitingFor, schedulerState.now()),
  ];
}

/** LocalQueues that still accept work although their ClusterQueue is marked closed. */
export function unmarkedChildren({ records }: KueueState, queue: KueueQueue): KueueQueue[] {
  return records.children(queue.id).filter((child) => !child.inheritedMark && !child.own.closed);
}

export function closeBlockers(
  schedulerState: KueueState,
  queue: KueueQueue,
  backlog: KueueWork[],
): Blocker[] {
  const { stuck, ending } = sortOut(schedulerState, backlog);
  return [
    ...queueBlocker(unmarkedChildren(schedulerState, queue), {
      code: 'stillAccepting',
      stuck: true,
      message: (count) =>
        `Not yet marked closed, and so still accepting work: ${plural(count, 'LocalQueue')}.`,
      nextStep: 'Close the queue again.',
    }),
    ...stuck,
    ...workBlocker(ending, {
      code: 'backlog',
      stuck: false,
      message: (count) => `Accepted before the close, and not yet finished: ${workloads(count)}.`,
      nextStep: 'Let the work finish, or cancel it.',
    }),
  ];
}
