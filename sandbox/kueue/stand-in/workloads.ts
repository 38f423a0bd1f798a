import { wouldChange } from '../../support/conditions';
import type { ControlLoop } from '../../support/control-loop';
import type { CheckState, ClusterQueue, LocalQueue, Workload } from '../types';
import {
  ADMITTED,
  allReady,
  checkStates,
  condition,
  conditionOf,
  evict,
  has,
  unreserve,
  update,
} from './workload-status';
import { type Cause, isStopped, type World } from './world';

/** What lets an evicted Workload compete again, if that has happened. */
function restart(world: World, workload: Workload): Cause | undefined {
  const requeued = conditionOf(workload, 'Requeued');
  if (requeued?.status !== 'False') return undefined;
  const reopened = (kind: string, queue: LocalQueue | ClusterQueue | undefined): Cause | undefined =>
    queue && !isStopped(queue)
      ? { reason: `${kind}Restarted`, message: `The ${kind} was restarted after being stopped` }
      : undefined;
  if (requeued.reason === 'LocalQueueStopped') return reopened('LocalQueue', world.localQueueOf(workload));
  if (requeued.reason === 'ClusterQueueStopped')
    return reopened('ClusterQueue', world.clusterQueueOf(workload));
  if (workload.spec.active === false) return undefined;
  return requeued.reason === 'AdmissionCheck'
    ? { reason: 'BackoffFinished', message: 'The workload backoff was finished' }
    : { reason: 'Reactivated', message: 'The workload was reactivated' };
}

/** Which queue keeps a waiting Workload from being considered at all. */
function queueBlocker(world: World, workload: Workload): string | undefined {
  const localQueue = world.localQueueOf(workload);
  if (!localQueue) return `LocalQueue ${workload.spec.queueName} doesn't exist`;
  if (isStopped(localQueue)) return `LocalQueue ${workload.spec.queueName} is inactive`;
  const clusterQueue = world.clusterQueueOf(workload);
  if (!clusterQueue) return `ClusterQueue ${localQueue.spec.clusterQueue} doesn't exist`;
  return world.inactivity(clusterQueue) && `ClusterQueue ${clusterQueue.metadata.name} is inactive`;
}

function checksIn(world: World, workload: Workload, wanted: CheckState['state']): string | undefined {
  const checks = workload.status?.admissionChecks?.filter(({ state }) => state === wanted) ?? [];
  if (checks.length === 0) return undefined;
  if (world.isOldRelease && wanted === 'Rejected')
    return `Admission check(s): ${checks.map(({ name }) => name).join(',')}, were rejected`;
  const names = checks.map(({ name, message }) => `"${name}"${message ? ` (${message})` : ''}`).join('; ');
  return `AdmissionCheck${checks.length > 1 ? 's' : ''} in ${wanted} state: ${names}`;
}

/** Hold takes a reservation from work that is not yet admitted. Only HoldAndDrain touches admitted work. */
function obeyQueues(world: World, workload: Workload): Promise<unknown> | undefined {
  const localQueue = world.localQueueOf(workload);
  const queues = [
    { kind: 'LocalQueue', name: workload.spec.queueName, queue: localQueue },
    { kind: 'ClusterQueue', name: localQueue?.spec.clusterQueue, queue: world.clusterQueueOf(workload) },
  ];
  for (const { kind, name, queue } of queues) {
    if (has(workload, 'Admitted')) {
      if (queue?.spec.stopPolicy !== 'HoldAndDrain' || has(workload, 'Evicted')) continue;
      return evict(world, workload, { reason: `${kind}Stopped`, message: `The ${kind} is stopped` });
    }
    const gone = !queue || queue.metadata.deletionTimestamp;
    if (!gone && !isStopped(queue)) continue;
    const message = `${kind} ${name} is ${gone ? 'terminating or missing' : 'stopped'}`;
    return unreserve(world, workload, { reason: 'Inadmissible', message });
  }
  return undefined;
}

async function followChecks(world: World, workload: Workload): Promise<boolean> {
  if (has(workload, 'Evicted')) return false;
  const rejected = checksIn(world, workload, 'Rejected');
  const retry = checksIn(world, workload, 'Retry');
  if (rejected) {
    const deactivated = await world.workloads.patch(workload, { spec: { active: false } });
    const message = `The workload is deactivated due to ${rejected}`;
    await evict(world, deactivated, { reason: 'DeactivatedDueToAdmissionCheck', message });
  } else if (retry) {
    await evict(world, workload, { reason: 'AdmissionCheck', message: `Evicted due to ${retry}` });
  } else if (!has(workload, 'Admitted') && allReady(workload.status?.admissionChecks)) {
    await update(world, workload, [ADMITTED]);
    const message = `Admitted by ClusterQueue ${workload.status?.admission?.clusterQueue}`;
    world.workloadEvent(workload, { reason: 'Admitted', message });
  } else return false;
  return true;
}

async function reconcile(world: World, workload: Workload): Promise<unknown> {
  if (workload.spec.active === false && !has(workload, 'Evicted')) {
    return evict(world, workload, { reason: 'Deactivated', message: 'The workload is deactivated' });
  }
  const restarted = restart(world, workload);
  if (restarted) return update(world, workload, [condition('Requeued', true, restarted)]);

  const clusterQueue = world.clusterQueueOf(workload);
  const admissionChecks =
    clusterQueue && checkStates(workload, clusterQueue, workload.status?.admission?.podSetAssignments);
  if (wouldChange(workload.status?.admissionChecks ?? [], admissionChecks)) {
    return update(world, workload, [], { admissionChecks });
  }
  if (has(workload, 'QuotaReserved'))
    return (await followChecks(world, workload)) || obeyQueues(world, workload);
  const message = queueBlocker(world, workload);
  return message && unreserve(world, workload, { reason: 'Inadmissible', message });
}

/** Plays Kueue's Workload controller: deactivation, admission checks, and the effects of stopped queues. */
export function reconcileWorkloads(world: World, loop: ControlLoop): Promise<void> {
  const unfinished = world.workloads.all().filter((workload) => !has(workload, 'Finished'));
  return loop.each(unfinished, (workload) => reconcile(world, workload));
}
