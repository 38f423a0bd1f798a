// What a stop or a delete does beyond the obvious. docs/kueue.md says which of these were run.

import type { Notice } from '@/lib/model/common';
import type { Quota } from '@/lib/model/queue';
import { amountOf, listed } from '@/lib/model/words';
import { warnIf } from '../shared/planning';
import { servedResource } from '../shared/read';
import { cohortPeers, quotaOf } from './quota';
import { LOCAL_QUEUES } from './resources';
import type { KueueQueue, KueueWorld } from './types';

function figures(quotas: Quota[], field: 'borrowed' | 'lendable'): string {
  // Devices first: they are what people run out of.
  const sorted = quotas.toSorted(
    (a, b) => Number(b.resource.includes('/')) - Number(a.resource.includes('/')),
  );
  return listed(sorted.map((quota) => `${amountOf(quota.resource, quota[field] ?? 0)} in ${quota.flavor}`));
}

function currentQuota(world: KueueWorld, queue: KueueQueue): Quota[] {
  return quotaOf(world, queue, world.records.tally(queue.id));
}

function peersWhere(
  world: KueueWorld,
  queue: KueueQueue,
  quotas: Quota[],
  test: (theirs: Quota) => boolean,
): string[] {
  const shared = (theirs: Quota): boolean =>
    quotas.some(({ flavor, resource }) => flavor === theirs.flavor && resource === theirs.resource);
  return cohortPeers(world, queue)
    .filter((peer) => currentQuota(world, peer).some((theirs) => shared(theirs) && test(theirs)))
    .map(({ name }) => name);
}

export function defaultQueueTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  const since = servedResource(world, LOCAL_QUEUES).version === 'v1beta1' ? ' (from Kueue v0.12)' : '';
  return warnIf(
    queue.kind === 'LocalQueue' && queue.name === 'default',
    'defaultQueueBypass',
    `Meanwhile, jobs in ${queue.namespace} that name no queue run outside Kueue${since}, unless manageJobsWithoutQueueName is set. Stopping the ClusterQueue instead avoids this.`,
  );
}

export function multiKueueTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  return warnIf(
    world.records.queue(queue.parent ?? '')?.admissionChecks.some(world.isMultiKueueCheck),
    'multiKueueRejects',
    'This queue dispatches through MultiKueue. Jobs submitted while it is stopped are rejected after it opens. Stopping the ClusterQueue instead avoids this.',
  );
}

export function borrowingTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  const borrowed = currentQuota(world, queue).filter((quota) => quota.borrowed);
  if (borrowed.length === 0) return [];
  const short = peersWhere(
    world,
    queue,
    borrowed,
    ({ waiting, used, nominal }) => Boolean(waiting) && (used ?? 0) < (nominal ?? 0),
  );
  const who =
    short.length > 0
      ? `Already waiting for quota of their own: ${listed(short)}.`
      : 'No lender is waiting for it now.';
  const message = `It has borrowed ${figures(borrowed, 'borrowed')}, which the lenders cannot reclaim while it is held. ${who}`;
  return [{ code: 'borrowedUnreclaimable', message }];
}

function lendable(world: KueueWorld, queue: KueueQueue): Quota[] {
  if (queue.kind !== 'ClusterQueue' || cohortPeers(world, queue).length === 0) return [];
  return currentQuota(world, queue).filter((quota) => quota.lendable);
}

export function stillLendsTrap(
  world: KueueWorld,
  queue: KueueQueue,
  alongWith?: ReadonlySet<string>,
): Notice[] {
  if (cohortPeers(world, queue).every(({ id, own }) => own.stop !== 'none' || alongWith?.has(id))) return [];
  const quotas = lendable(world, queue);
  return warnIf(
    quotas.length > 0,
    'stillLends',
    `A stopped ClusterQueue still lends: others in the cohort ${queue.cohort} can take up to ${figures(quotas, 'lendable')}. To keep the hardware idle, stop the whole cohort.`,
  );
}

export function cohortShrinksTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  const quotas = lendable(world, queue);
  if (quotas.length === 0) return [];
  const borrowers = peersWhere(world, queue, quotas, ({ borrowed }) => Boolean(borrowed));
  const who = borrowers.length > 0 ? ` Borrowing from the cohort now: ${listed(borrowers)}.` : '';
  return [
    {
      code: 'cohortShrinks',
      message: `The cohort ${queue.cohort} loses ${figures(quotas, 'lendable')}.${who}`,
    },
  ];
}
