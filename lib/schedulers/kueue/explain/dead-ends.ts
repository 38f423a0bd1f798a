// Dead ends: work that will not progress however long it waits. A workload's `why`, "Needs attention" and a queue's
// blockers all use these rules.

import { MINUTE_MS } from '@/lib/model/common/clock';
import { remembered } from '@/lib/model/common/intern';
import { holdsQuota } from '@/lib/model/vocabulary';
import type { DeadEnd } from '@/lib/model/workloads/why';
import type { Why } from '@/lib/model/workloads/workload';
import { isService } from '@/lib/schedulers/shared/owners';
import type { Abandonment, AdmissionFacts } from '../read/admission-facts';
import type { KueueState } from '../state';
import type { KueueWork } from '../types';
import { grantorOf } from './pending-order';
import { because, keptOutWhy, onHoldWhy } from './why-attempt';
import { obstacleWhy } from './why-queue';

// Controllers normally act within seconds. Ownerless Workloads get less time: they rarely have a controller at all.
const OVERDUE_MS = { ownerless: MINUTE_MS, controller: 5 * MINUTE_MS, leftover: 10 * MINUTE_MS };

const LEFTOVERS: Record<Abandonment['sign'], string> = {
  deleted: 'It was deleted, but a finalizer keeps it. Check that Kueue is running, or remove the finalizer.',
  ownerGone:
    'The job that it was made for no longer owns it, so nothing will finish it. Delete the Workload.',
  podsMissing:
    'Pods of its group have failed or gone, and no replacement pods have come. Create them, or cancel it.',
  podEvicted: 'Its Pod was evicted, and Kueue does not requeue it. Delete the Pod, and submit it again.',
};

function after(since: string | undefined, ms: number): number {
  return (since ? Date.parse(since) : 0) + ms;
}

/** Stuck evictions and leftovers: the dead ends that do not depend on any queue. */
function neglectOf(schedulerState: KueueState, work: KueueWork): DeadEnd[] {
  const { eviction, abandonment, owner, facts } = work;
  const found: DeadEnd[] = [];
  // A lost worker has a reason and a warning of its own.
  if (eviction?.at && holdsQuota(work.state) && !schedulerState.multiKueue.placementOf(work)?.workerLost) {
    const allowed = owner ? OVERDUE_MS.controller + (facts?.graceSeconds ?? 0) * 1000 : OVERDUE_MS.ownerless;
    found.push({ code: 'evictionStuck', from: after(eviction.at, allowed) });
  }
  // Missing pods are normal for a service: its controller replaces them, or it is scaled to zero.
  const expected = abandonment?.sign === 'podsMissing' && isService(work);
  if (abandonment && !expected)
    found.push({ code: 'leftover', from: after(abandonment.since, OVERDUE_MS.leftover) });
  return found;
}

export function isDue({ now }: KueueState, { from = -Infinity }: DeadEnd): boolean {
  return from <= now();
}

function stuckEviction(schedulerState: KueueState, work: KueueWork): string {
  const evicted = `It was evicted${because(work)}, and still holds its quota`;
  if (!work.owner)
    return `${evicted}: with no owner, nothing will finish the eviction. Deactivate or delete the Workload.`;
  const placement = schedulerState.multiKueue.placementOf(work);
  return placement
    ? `${evicted}, as it is still ${placement.message}. Check that Kueue runs on the worker.`
    : `${evicted} long after its pods should have stopped. Check that Kueue and the job's controller are running.`;
}

export function neglectWhy(schedulerState: KueueState, work: KueueWork): Why | undefined {
  const code = neglectOf(schedulerState, work).find((one) => isDue(schedulerState, one))?.code;
  if (code === 'evictionStuck') return { code, message: stuckEviction(schedulerState, work) };
  if (code !== 'leftover' || !work.abandonment) return undefined;
  const holding = holdsQuota(work.state) ? 'It still holds its quota. ' : '';
  return { code, message: `${holding}${LEFTOVERS[work.abandonment.sign]}` };
}

/** Caches `ask` per LocalQueue and AdmissionFacts, because a queue may hold 50,000 identical pending workloads. */
export function onceForAlike<Answer>(ask: (work: KueueWork) => Answer): (work: KueueWork) => Answer {
  const answers = new Map<AdmissionFacts | undefined, Map<string, Answer>>();
  return (work) =>
    remembered(
      remembered(answers, work.facts, () => new Map<string, Answer>()),
      work.queue,
      () => ask(work),
    );
}

function barrierOf(schedulerState: KueueState, work: KueueWork): DeadEnd['code'] | undefined {
  const [local, queue] = [schedulerState.records.queue(work.queue), grantorOf(schedulerState, work)];
  if (!local || !queue || onHoldWhy(work)) return undefined;
  const obstacle = obstacleWhy(schedulerState, work, local, queue);
  if (obstacle) return obstacle.code === 'neverFits' ? obstacle.code : undefined;
  if (work.facts?.checks.length) return 'checkStuck';
  return keptOutWhy(schedulerState, work)?.code === 'schedulerRefused' ? 'schedulerRefused' : undefined;
}

function timed(code: DeadEnd['code'], { facts, waitingSince }: KueueWork): DeadEnd {
  if (code === 'neverFits') return { code };
  const { requeueAt = waitingSince } = facts ?? {};
  return { code, from: after(requeueAt > waitingSince ? requeueAt : waitingSince, OVERDUE_MS.controller) };
}

/** Finds a workload's first due dead end, or else the next to fall due. It caches, so discard it after one pass. */
export function deadEndFinder(schedulerState: KueueState): (work: KueueWork) => DeadEnd | undefined {
  const barrier = onceForAlike((work) => barrierOf(schedulerState, work));
  return (work) => {
    const all = neglectOf(schedulerState, work);
    const code = work.state === 'pending' ? barrier(work) : undefined;
    if (code) all.push(timed(code, work));
    if (all.length < 2) return all[0];
    return (
      all.find((one) => isDue(schedulerState, one)) ?? all.sort((a, b) => (a.from ?? 0) - (b.from ?? 0))[0]
    );
  };
}

export function deadEndOf(schedulerState: KueueState, work: KueueWork): DeadEnd | undefined {
  return deadEndFinder(schedulerState)(work);
}
