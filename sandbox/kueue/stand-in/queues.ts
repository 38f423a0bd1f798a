import { parseQuantity, tidy } from '@/lib/model/common/quantity';
import type { Cache } from '../../support/cache';
import { isTrue, withConditions, wouldChange } from '../../support/conditions';
import type { ControlLoop } from '../../support/control-loop';
import { type ClusterQueue, type FlavorUsage, IN_USE, type LocalQueue, type Workload } from '../types';
import { type Account, heldBy, openLedger } from './ledger';
import { formatQuantity, slot } from './quota';
import { has, isPending } from './workload-status';
import { type Cause, isStopped, type World } from './world';

/** `borrowed` is a ClusterQueue's field. Outside a cohort it is always 0. */
function usageReport(
  queue: ClusterQueue | undefined,
  workloads: Workload[],
  borrowed?: { inCohort: boolean },
): FlavorUsage[] | null {
  const flavors = queue?.spec.resourceGroups?.flatMap((group) => group.flavors);
  if (!flavors?.length) return null;
  return flavors.map((flavor) => ({
    name: flavor.name,
    resources: flavor.resources.map(({ name, nominalQuota }) => {
      const total = tidy(
        workloads.reduce((sum, workload) => sum + (heldBy(workload).get(slot(flavor.name, name)) ?? 0), 0),
      );
      const excess = borrowed?.inCohort ? Math.max(0, tidy(total - (parseQuantity(nominalQuota) ?? 0))) : 0;
      return { name, total: formatQuantity(name, total), borrowed: borrowed && formatQuantity(name, excess) };
    }),
  }));
}

function admittedAmong(holders: Workload[]): Workload[] {
  return holders.filter((workload) => has(workload, 'Admitted'));
}

async function report<T extends ClusterQueue | LocalQueue>(
  cache: Cache<T>,
  queue: T,
  active: Cause,
  fields: object,
): Promise<void> {
  const conditions = withConditions(queue.status?.conditions, {
    type: 'Active',
    status: active.reason === 'Ready' ? 'True' : 'False',
    ...active,
    observedGeneration: queue.metadata.generation,
  });
  const status = { conditions, ...fields };
  if (wouldChange(queue.status, status)) await cache.patchStatus(queue, status);
}

function counters(pending: Workload[], holders: Workload[]): object {
  return {
    pendingWorkloads: pending.length,
    reservingWorkloads: holders.length,
    admittedWorkloads: admittedAmong(holders).length,
  };
}

function reconcileClusterQueue(
  world: World,
  { queue, holders }: Account,
  pending: Workload[],
  loop: ControlLoop,
): Promise<unknown> | undefined {
  const { deletionTimestamp, finalizers = [] } = queue.metadata;
  if (deletionTimestamp && holders.length === 0 && finalizers.includes(IN_USE)) {
    return world.clusterQueues.patch(queue, {
      metadata: { finalizers: finalizers.filter((name) => name !== IN_USE) },
    });
  }
  // Older releases leave a deleted queue's status as it was, Ready included.
  if (deletionTimestamp && world.isOldRelease) return undefined;
  const borrowed = { inCohort: !!queue.spec[world.api.cohortField] };
  const active = world.inactivity(queue) ?? { reason: 'Ready', message: 'Can admit new workloads' };
  return loop.ifChanged(queue, [active.message, pending.length, ...holders], () =>
    report(world.clusterQueues, queue, active, {
      ...counters(pending, holders),
      flavorsReservation: usageReport(queue, holders, borrowed),
      flavorsUsage: usageReport(queue, admittedAmong(holders), borrowed),
    }),
  );
}

function localActivity(world: World, queue: LocalQueue, account: Account | undefined): Cause {
  if (isStopped(queue)) return { reason: 'Stopped', message: 'LocalQueue is stopped' };
  if (isTrue(account?.queue.status?.conditions, 'Active'))
    return { reason: 'Ready', message: 'Can submit new workloads to localQueue' };
  const reason = account ? 'ClusterQueueIsInactive' : 'ClusterQueueDoesNotExist';
  return { reason, message: "Can't submit new workloads to clusterQueue" };
}

function reconcileLocalQueue(
  world: World,
  queue: LocalQueue,
  account: Account | undefined,
  pending: Workload[],
  loop: ControlLoop,
): Promise<void> | undefined {
  const { name, namespace } = queue.metadata;
  const isOwn = ({ metadata, spec }: Workload): boolean =>
    spec.queueName === name && metadata.namespace === namespace;
  const holders = account?.holders.filter(isOwn) ?? [];
  // Wrong as Kueue's is: 0 while the queue is stopped.
  const waiting = isStopped(queue) ? [] : pending.filter(isOwn);
  const active = localActivity(world, queue, account);
  return loop.ifChanged(queue, [account?.queue, waiting.length, ...holders], () =>
    report(world.localQueues, queue, active, {
      ...counters(waiting, holders),
      flavorsReservation: usageReport(account?.queue, holders),
      [world.api.localUsageField]: usageReport(account?.queue, admittedAmong(holders)),
    }),
  );
}

/** Plays Kueue's two queue controllers: conditions, counters, usage and the finalizer. */
export async function reconcileQueues(world: World, loop: ControlLoop): Promise<void> {
  const ledger = openLedger(world);
  const pending = world.workloads.all().filter(isPending);
  // Wrong as Kueue's is: it leaves out the work of stopped LocalQueues.
  const queues = pending.map((workload) => world.clusterQueueOf(workload));
  await loop.each(ledger.values(), (account) =>
    reconcileClusterQueue(
      world,
      account,
      pending.filter((_, index) => queues[index] === account.queue),
      loop,
    ),
  );
  await loop.each(world.localQueues.all(), (queue) =>
    reconcileLocalQueue(world, queue, ledger.get(queue.spec.clusterQueue ?? ''), pending, loop),
  );
}
