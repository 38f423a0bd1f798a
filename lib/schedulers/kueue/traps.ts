// What a stop or a delete does beyond the obvious. docs/kueue.md says which of these were run.

import type { Notice } from '@/lib/model/common';
import type { Quota } from '@/lib/model/queue';
import { amountOf, listed, plural } from '@/lib/model/words';
import { warnIf } from '../shared/planning';
import { servedResource } from '../shared/read';
import { quotaOf } from './quota';
import { LOCAL_QUEUES } from './resources';
import type { KueueQueue, KueueWorld } from './types';

const borrowedOf = ({ borrowed }: Quota): number => borrowed ?? 0;
const lendableOf = ({ lendable }: Quota): number => lendable ?? 0;

function figures(quotas: Quota[], amount: (quota: Quota) => number): string {
  // Devices first: they are what people run out of.
  const sorted = quotas.toSorted(
    (a, b) => Number(b.resource.includes('/')) - Number(a.resource.includes('/')),
  );
  return listed(sorted.map((quota) => `${amountOf(quota.resource, amount(quota))} in ${quota.flavor}`));
}

function currentQuota(world: KueueWorld, queue: KueueQueue): Quota[] {
  return quotaOf(world, queue, world.records.tally(queue.id));
}

/** The peers for which `amount` finds something in one of these quotas, each with that much. */
function peersWith(
  world: KueueWorld,
  peers: KueueQueue[],
  quotas: Quota[],
  amount: (theirs: Quota) => number,
): string[] {
  const shared = (theirs: Quota): boolean =>
    quotas.some(({ flavor, resource }) => flavor === theirs.flavor && resource === theirs.resource);
  return peers.flatMap((peer) => {
    const found = currentQuota(world, peer).filter((theirs) => shared(theirs) && amount(theirs) > 0);
    return found.length > 0 ? [`${peer.name} (${figures(found, amount)})`] : [];
  });
}

function isDefaultQueue({ kind, name }: KueueQueue): boolean {
  return kind === 'LocalQueue' && name === 'default';
}

function sinceDefaulting(world: KueueWorld): string {
  return servedResource(world, LOCAL_QUEUES).version === 'v1beta1' ? ' (from Kueue v0.12)' : '';
}

export function defaultQueueTrap(world: KueueWorld, queue: KueueQueue, fate: 'stopped' | 'gone'): Notice[] {
  return warnIf(
    isDefaultQueue(queue),
    'defaultQueueBypass',
    `While it is ${fate}, jobs in ${queue.namespace} that name no queue run outside Kueue${sinceDefaulting(world)}, unless manageJobsWithoutQueueName is set. Closing it, or holding its ClusterQueue, avoids this.`,
  );
}

export function closedDefaultTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  const defaults = [queue, ...world.records.children(queue.id)].filter(
    (one) => isDefaultQueue(one) && one.own.stop === 'none',
  );
  return warnIf(
    defaults.length,
    'defaultQueueRefuses',
    `Jobs that name no queue go to the LocalQueue default${sinceDefaulting(world)}, so they are refused too, in ${plural(defaults.length, 'namespace')}.`,
  );
}

export function multiKueueTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  return warnIf(
    queue.kind === 'LocalQueue' && world.multiKueue.dispatches(queue),
    'multiKueueRejects',
    'This queue dispatches through MultiKueue. Jobs submitted while it is stopped are rejected after it opens. Stopping the ClusterQueue instead avoids this.',
  );
}

/** How much of its own quota a queue's waiting work asks for. */
function shortfall({ waiting, used, reserved, nominal }: Quota): number {
  return Math.min(waiting ?? 0, (nominal ?? 0) - (used ?? 0) - (reserved ?? 0));
}

export function borrowingTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  const borrowed = currentQuota(world, queue).filter(borrowedOf);
  if (borrowed.length === 0) return [];
  const open = world.cohorts.peers(queue).filter(({ own }) => own.stop === 'none');
  const short = peersWith(world, open, borrowed, shortfall);
  const who =
    short.length > 0
      ? `Already waiting for quota of their own: ${listed(short)}.`
      : 'No lender is waiting for it now.';
  const message = `It has borrowed ${figures(borrowed, borrowedOf)}, which the lenders cannot reclaim while it is held. ${who}`;
  return [{ code: 'borrowedUnreclaimable', message }];
}

function lendable(world: KueueWorld, queue: KueueQueue): Quota[] {
  if (queue.kind !== 'ClusterQueue' || world.cohorts.peers(queue).length === 0) return [];
  return currentQuota(world, queue).filter(lendableOf);
}

export function stillLendsTrap(
  world: KueueWorld,
  queue: KueueQueue,
  alongWith?: ReadonlySet<string>,
): Notice[] {
  if (world.cohorts.peers(queue).every(({ id, own }) => own.stop !== 'none' || alongWith?.has(id))) return [];
  const quotas = lendable(world, queue);
  return warnIf(
    quotas.length > 0,
    'stillLends',
    `A stopped ClusterQueue still lends: others in the cohort ${queue.cohort} can take up to ${figures(quotas, lendableOf)}. To keep the hardware idle, stop the whole cohort.`,
  );
}

export function cohortShrinksTrap(world: KueueWorld, queue: KueueQueue): Notice[] {
  const quotas = lendable(world, queue);
  if (quotas.length === 0) return [];
  const borrowers = peersWith(world, world.cohorts.peers(queue), quotas, borrowedOf);
  const who = borrowers.length > 0 ? ` Borrowing from the cohort now: ${listed(borrowers)}.` : '';
  return [
    {
      code: 'cohortShrinks',
      message: `The cohort ${queue.cohort} loses ${figures(quotas, lendableOf)}.${who}`,
    },
  ];
}
