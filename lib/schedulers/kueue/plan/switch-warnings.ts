import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import { sameSwitches } from '@/lib/model/vocabulary';
import type { AffectedRecord, Warning } from '@/lib/schedulers/plan';
import { countOf, gitOpsWarning, warnIf } from '@/lib/schedulers/shared/planning';
import { closeWarnings, drainWarnings, holdWarnings } from '../owners/warnings';
import type { KueueQueue, KueueWork } from '../types';
import { type Change, switchesAbove } from './switch-effects';
import {
  borrowingWarning,
  closedDefaultWarning,
  defaultQueueWarning,
  lostWorkerWarning,
  multiKueueWarning,
  stillLendsWarning,
} from './warnings';

interface Findings {
  work: KueueWork[];
  affected: AffectedRecord[];
  /** The held LocalQueues that are drained with their ClusterQueue. */
  held: KueueQueue[];
  /** Work without its LocalQueue that a drain meets, or that an Open resumes. */
  orphans: KueueWork[];
}

function stopWarnings({ schedulerState, queue, intent, target, drains }: Change): Notice[] {
  if (target.stop === 'none' || target.stop === queue.own.stop) return [];
  return [
    ...defaultQueueWarning(schedulerState, queue, 'stopped'),
    ...multiKueueWarning(schedulerState, queue),
    ...stillLendsWarning(schedulerState, queue, intent.alongWith),
    ...(drains ? [] : borrowingWarning(schedulerState, queue, intent.alongWith)),
  ];
}

function evictionWarnings({ queue, intent, target, drains }: Change, findings: Findings): Notice[] {
  const { affected, held, orphans } = findings;
  const skipped = drains && !intent.consent.includes('suspendOrphans') ? orphans.length : 0;
  return [
    ...warnIf(
      countOf(affected, 'lost'),
      'plainPodsDeleted',
      'Kueue cannot suspend plain Pods. It deletes them, and Open does not bring them back.',
    ),
    ...warnIf(
      held.length,
      'heldQueuesTakenAlong',
      `Kueue's drain skips the work of held LocalQueues, so Sluice drains ${plural(held.length, 'held LocalQueue')} too. Open puts them back on hold.`,
    ),
    ...warnIf(
      skipped,
      'orphansBlock',
      "Kueue's drain skips work whose LocalQueue is gone. The queue stays draining until that work ends or is suspended.",
    ),
    ...warnIf(
      orphans.length > skipped,
      'orphansWait',
      `Open lifts the suspension of ${plural(orphans.length, 'workload')} whose LocalQueue is gone, but such work starts again only once a LocalQueue of that name exists.`,
    ),
    ...warnIf(
      affected.some(({ work, effect }) => effect === 'blocks' && !work.owner),
      'ownerlessBlock',
      'A Workload with no job behind it keeps its quota when evicted. The queue stays draining until it is deactivated or deleted.',
    ),
    ...warnIf(
      queue.own.stop === 'drain' && target.stop !== 'drain' && affected.some(isBeingEvicted),
      'evictionsGoOn',
      'Evictions that have begun are not called off.',
    ),
  ];
}

function lostWorkerWarnings({ schedulerState }: Change, { affected }: Findings): Notice[] {
  const stopped = affected.flatMap(({ work, effect }) =>
    effect === 'evicted' || effect === 'lost' ? (schedulerState.records.work(work.uid) ?? []) : [],
  );
  return lostWorkerWarning(schedulerState, stopped, 'The queue stays draining meanwhile.');
}

function ownerWarnings(
  { schedulerState, queue, target, drains }: Change,
  { work, affected }: Findings,
): Warning[] {
  const evicted = new Set(affected.flatMap((one) => (one.effect === 'evicted' ? one.work : [])));
  return [
    ...(drains
      ? drainWarnings(
          work,
          work.filter((one) => evicted.has(one)),
        )
      : []),
    ...(target.stop === 'hold' && queue.own.stop === 'none' ? holdWarnings(work) : []),
    ...(target.closed && !queue.own.closed ? closeWarnings(schedulerState, queue, work) : []),
  ];
}

function isBeingEvicted({ work }: AffectedRecord): boolean {
  return work.detail === 'evicting';
}

export function switchWarnings(change: Change, findings: Findings): Warning[] {
  const { schedulerState, queue, target } = change;
  const closes = target.closed && !queue.own.closed;
  const above = switchesAbove(change);
  return [
    ...stopWarnings(change),
    ...evictionWarnings(change, findings),
    ...lostWorkerWarnings(change, findings),
    ...ownerWarnings(change, findings),
    ...(closes ? closedDefaultWarning(schedulerState, queue) : []),
    ...warnIf(
      closes && (target.stop !== 'none' || above.stop !== 'none'),
      'backlogStopped',
      'The queue is also stopped, so its backlog does not run until it is opened.',
    ),
    ...warnIf(
      target.stop === 'none' && !target.closed && (above.stop !== 'none' || above.closed),
      'parentStillStopped',
      `Its ClusterQueue ${schedulerState.records.queue(queue.parent ?? '')?.name} is still stopped or closed, and that goes on applying.`,
    ),
    ...(sameSwitches(queue.own, target) ? [] : gitOpsWarning(queue, 'edit')),
  ];
}
