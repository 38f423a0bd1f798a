// Warnings about the side effects of a stop or a delete. docs/reference/kueue.md says which were tested.

import type { Notice } from '@/lib/model/common/schemas';
import { amountOf, listed, plural } from '@/lib/model/common/words';
import type { Quota } from '@/lib/model/queues/queue';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { servedResource } from '@/lib/schedulers/shared/read';
import { quotaOf } from '../quota';
import { LOCAL_QUEUES } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork, QuotaSpec } from '../types';

type FlavorResource = Pick<Quota, 'flavor' | 'resource'>;

const borrowedOf = ({ borrowed }: Quota): number => borrowed ?? 0;
/** The most that it lends, which is what others can take once its own work has ended. */
const lentOf = ({ lendingLimit, nominal }: QuotaSpec): number => lendingLimit ?? nominal;

function figures<Entry extends FlavorResource>(quotas: Entry[], amount: (quota: Entry) => number): string {
  // Devices first: they are what people run out of.
  const sorted = quotas.toSorted(
    (a, b) => Number(b.resource.includes('/')) - Number(a.resource.includes('/')),
  );
  return listed(sorted.map((quota) => `${amountOf(quota.resource, amount(quota))} in ${quota.flavor}`));
}

function currentQuota(schedulerState: KueueState, queue: KueueQueue): Quota[] {
  return quotaOf(schedulerState, queue, schedulerState.records.tally(queue.id));
}

/** The peers for which `amount` finds something in one of these quotas, each with that much. */
function peersWith(
  schedulerState: KueueState,
  peers: KueueQueue[],
  quotas: FlavorResource[],
  amount: (theirs: Quota) => number,
): string[] {
  const shared = (theirs: Quota): boolean =>
    quotas.some(({ flavor, resource }) => flavor === theirs.flavor && resource === theirs.resource);
  return peers.flatMap((peer) => {
    const found = currentQuota(schedulerState, peer).filter((theirs) => shared(theirs) && amount(theirs) > 0);
    return found.length > 0 ? [`${peer.name} (${figures(found, amount)})`] : [];
  });
}

function isDefaultQueue({ kind, name }: KueueQueue): boolean {
  return kind === 'LocalQueue' && name === 'default';
}

function sinceDefaulting(schedulerState: KueueState): string {
  return servedResource(schedulerState, LOCAL_QUEUES).version === 'v1beta1' ? ' (from Kueue v0.12)' : '';
}

export function defaultQueueWarning(
  schedulerState: KueueState,
  queue: KueueQueue,
  fate: 'stopped' | 'gone',
): Notice[] {
  return warnIf(
    isDefaultQueue(queue),
    'defaultQueueBypass',
    `While it is ${fate}, jobs in ${queue.namespace} that name no queue run outside Kueue${sinceDefaulting(schedulerState)}, unless manageJobsWithoutQueueName is set. Closing it, or holding its ClusterQueue, avoids this.`,
  );
}

export function closedDefaultWarning(schedulerState: KueueState, queue: KueueQueue): Notice[] {
  const defaults = [queue, ...schedulerState.records.children(queue.id)].filter(
    (one) => isDefaultQueue(one) && one.own.stop === 'none',
  );
  return warnIf(
    defaults.length,
    'defaultQueueRefuses',
    `Jobs that name no queue go to the LocalQueue default${sinceDefaulting(schedulerState)}, so they are refused too, in ${plural(defaults.length, 'namespace')}.`,
  );
}

export function multiKueueWarning(schedulerState: KueueState, queue: KueueQueue): Notice[] {
  return warnIf(
    queue.kind === 'LocalQueue' && schedulerState.multiKueue.dispatches(queue),
    'multiKueueRejects',
    'This queue dispatches through MultiKueue. Jobs submitted while it is stopped are rejected after it opens. Stopping the ClusterQueue instead avoids this.',
  );
}

/** For work that an action is meant to stop. `meanwhile` says what happens instead. */
export function lostWorkerWarning(
  schedulerState: KueueState,
  work: KueueWork[],
  meanwhile: string,
): Notice[] {
  const workers = work.flatMap((one) => {
    const placement = schedulerState.multiKueue.placementOf(one);
    return placement?.workerLost ? (placement.worker ?? []) : [];
  });
  return warnIf(
    workers.length,
    'workerLost',
    `The manager cannot reach ${listed([...new Set(workers)])}, and so cannot stop ${plural(workers.length, 'workload')} there. ${meanwhile}`,
  );
}

export function cancelledOnLostWorkerWarning(schedulerState: KueueState, work: KueueWork[]): Notice[] {
  return lostWorkerWarning(
    schedulerState,
    work,
    'The job goes from the manager at once, but its pods may run on until the worker is back.',
  );
}

/** How much of its own quota a queue's waiting work asks for. */
function shortfall({ waiting, used, reserved, nominal }: Quota): number {
  return Math.min(waiting ?? 0, (nominal ?? 0) - (used ?? 0) - (reserved ?? 0));
}

export function borrowingWarning(
  schedulerState: KueueState,
  queue: KueueQueue,
  alongWith?: ReadonlySet<string>,
): Notice[] {
  const borrowed = currentQuota(schedulerState, queue).filter(borrowedOf);
  if (borrowed.length === 0) return [];
  const peers = schedulerState.cohorts.peers(queue);
  if (peers.length > 0 && peers.every(({ id }) => alongWith?.has(id))) return [];
  const open = peers.filter(({ id, own }) => own.stop === 'none' && !alongWith?.has(id));
  const short = peersWith(schedulerState, open, borrowed, shortfall);
  const who =
    short.length > 0
      ? `Already waiting for quota of their own: ${listed(short)}.`
      : 'No lender is waiting for it now.';
  const message = `It has borrowed ${figures(borrowed, borrowedOf)}, which the lenders cannot reclaim while it is held. ${who}`;
  return [{ code: 'borrowedUnreclaimable', message }];
}

/** A ClusterQueue borrows only the flavors and resources that it lists itself. */
function mayBorrow({ quotas }: KueueQueue, { flavor, resource }: FlavorResource): boolean {
  return quotas.some((own) => own.flavor === flavor && own.resource === resource && own.borrowingLimit !== 0);
}

/** What it lends, and how far up its tree of cohorts. Undefined when no other queue is under it. */
function lending(
  schedulerState: KueueState,
  queue: KueueQueue,
): { quotas: QuotaSpec[]; cohort: string; peers: KueueQueue[] } | undefined {
  const quotas = queue.quotas.filter(lentOf);
  const reach = quotas.length > 0 ? schedulerState.cohorts.borrowersOf(queue, quotas) : undefined;
  return reach && reach.peers.length > 0 ? { quotas, ...reach } : undefined;
}

export function stillLendsWarning(
  schedulerState: KueueState,
  queue: KueueQueue,
  alongWith?: ReadonlySet<string>,
): Notice[] {
  const lent = lending(schedulerState, queue);
  const open = lent?.peers.filter(({ id, own }) => own.stop === 'none' && !alongWith?.has(id)) ?? [];
  const quotas = lent?.quotas.filter((quota) => open.some((peer) => mayBorrow(peer, quota))) ?? [];
  const borrowers = open.filter((peer) => quotas.some((quota) => mayBorrow(peer, quota)));
  if (!lent || borrowers.length === 0) return [];
  const isOutside = (peer: KueueQueue): boolean =>
    ![peer.cohort, ...schedulerState.cohorts.parentsOf(peer)].includes(queue.cohort);
  // Without this queue's figures, a batch says it once for all its queues.
  if (alongWith && borrowers.every(isOutside)) {
    const message = `This quota is also lent outside ${queue.cohort}, through ${lent.cohort}. Can still borrow it: ${listed(borrowers.map(({ name }) => name))}.`;
    return [{ code: 'lendsOutsideCohort', message }];
  }
  const whole =
    lent.cohort === queue.cohort ? 'the whole cohort' : `all of ${lent.cohort}, not only ${queue.cohort}`;
  const message = `A stopped ClusterQueue still lends: others in the cohort ${lent.cohort} can take up to ${figures(quotas, lentOf)}. To keep the hardware idle, stop ${whole}.`;
  return [{ code: 'stillLends', message }];
}

export function cohortShrinksWarning(
  schedulerState: KueueState,
  queue: KueueQueue,
  alongWith?: ReadonlySet<string>,
): Notice[] {
  const lent = lending(schedulerState, queue);
  const staying = lent?.peers.filter(({ id }) => !alongWith?.has(id)) ?? [];
  if (!lent || staying.length === 0) return [];
  const borrowers = peersWith(schedulerState, staying, lent.quotas, borrowedOf);
  const who = borrowers.length > 0 ? ` Borrowing from the cohort now: ${listed(borrowers)}.` : '';
  const through = lent.cohort === queue.cohort ? '' : `, which it has through ${queue.cohort}`;
  const message = `The cohort ${lent.cohort} loses ${figures(lent.quotas, lentOf)}${through}.${who}`;
  return [{ code: 'cohortShrinks', message }];
}
