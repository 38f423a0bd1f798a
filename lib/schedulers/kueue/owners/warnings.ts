// What a queue's actions mean for services, and for pods that a controller looks after.

import type { Warning } from '../../plan';
import { adapterFor, adapterOf, isService } from '../../shared/owners';
import { launcherWarnings, warnOfJobs } from '../../shared/owners/jobs';
import { endlessCloseWarning, warnIf } from '../../shared/planning';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { rulesFor } from '.';
import { runsOnWhenEvicted } from './suspendable';

export function replacedPodsWarning(work: KueueWork[]): Warning[] {
  return warnOfJobs(
    work.filter(({ podGroup, createdBy }) => podGroup && createdBy && adapterFor(createdBy).replacesPods),
    'podsReplaced',
    'Some of the pods have a controller of their own, which is left alone and creates them again',
  );
}

export function holdWarnings(work: KueueWork[]): Warning[] {
  const running = work.filter(({ state }) => state === 'admitted');
  return [
    ...warnOfJobs(
      running.filter((one) => rulesFor(one).admitsEach === 'pod'),
      'replicasNotReplaced',
      'Each new replica needs an admission. Until the queue is opened, a replica that is lost is not replaced, and a rollout or a scale-up waits',
    ),
    ...warnOfJobs(
      running.filter((one) => one.elastic || rulesFor(one).admitsEach === 'replica'),
      'scaleUpWaits',
      'Keeps running at its present size, and a scale-up waits until the queue is opened',
    ),
  ];
}

/** `evicted` is the work that the drain stops and that comes back. */
export function drainWarnings(work: KueueWork[], evicted: KueueWork[]): Warning[] {
  return [
    ...warnOfJobs(
      evicted.filter(isService),
      'servicesGoDown',
      'Stops serving. Its replicas wait, and start again once the queue is opened',
    ),
    ...warnOfJobs(
      work.filter(runsOnWhenEvicted),
      'elasticRunsOn',
      'Kueue takes the quota of an elastic job that waits to scale up, but leaves its pods running. The queue stays draining until you suspend or cancel it, after the drain has begun',
    ),
  ];
}

export function closeWarnings(schedulerState: KueueState, queue: KueueQueue, work: KueueWork[]): Warning[] {
  const live = work.filter(({ state }) => state !== 'suspended');
  const scalable = live.filter((one) => adapterOf(one)?.scalable);
  const current = schedulerState.policyIsCurrent();
  const update = 'Run "sluice install" to update the admission policy';
  return [
    ...endlessCloseWarning(live),
    ...(current
      ? warnOfJobs(
          scalable,
          'scaleUpRefused',
          'Keeps its size. Lost replicas are replaced and rollouts go on, but a scale-up is refused, also that of an autoscaler',
        )
      : warnOfJobs(scalable, 'scaleUpPasses', `${update}. Until then, these can still be scaled up`)),
    ...warnOfJobs(
      live.filter(({ elastic }) => elastic),
      'elasticMayGrow',
      'Elastic work that was accepted can still scale up',
    ),
    ...launcherWarnings(live, ', which the closed queue refuses'),
    ...warnIf(
      schedulerState.records.workOf(queue.id).some(({ isCopy }) => isCopy),
      'closedWorker',
      current
        ? 'A MultiKueue manager sends work to this queue. It is refused, and uses its other workers. With none left, its jobs wait there and hold its quota, so close or hold the queue on the manager too.'
        : `A MultiKueue manager sends work to this queue. It may still choose this worker, where its jobs are then refused and hold quota without running. ${update}, or hold the queue instead.`,
    ),
  ];
}
