import type { Condition } from '../../kubernetes/types';
import { findCondition, isTrue, withConditions, wouldChange } from '../../support/conditions';
import { timestamp } from '../../support/objects';
import type { CheckState, ClusterQueue, PodSetAssignment, Workload } from '../types';
import { type Cause, checksOf, type World } from './world';

type ConditionType =
  | 'QuotaReserved'
  | 'Admitted'
  | 'Evicted'
  | 'Requeued'
  | 'Preempted'
  | 'PodsReady'
  | 'Finished'
  | 'WaitingForReplacementPods';

export function has({ status }: Workload, type: ConditionType): boolean {
  return isTrue(status?.conditions, type);
}

export function conditionOf({ status }: Workload, type: ConditionType): Condition | undefined {
  return findCondition(status?.conditions, type);
}

export function condition(
  type: ConditionType,
  holds: boolean,
  { reason, message }: Partial<Cause>,
): Condition {
  return { type, status: holds ? 'True' : 'False', reason, message };
}

function isLive(workload: Workload): boolean {
  return !has(workload, 'Finished') && workload.spec.active !== false;
}

/** A deactivated Workload's quota is free at once, whatever its conditions still say. */
export function holdsQuota(workload: Workload): boolean {
  return isLive(workload) && has(workload, 'QuotaReserved');
}

/** A pod group that has lost pods does not compete until it has them again. */
export function isPending(workload: Workload): boolean {
  return (
    isLive(workload) &&
    !has(workload, 'QuotaReserved') &&
    !has(workload, 'WaitingForReplacementPods') &&
    !workload.metadata.deletionTimestamp
  );
}

/** Writes only if something would change. */
export async function update(
  world: World,
  workload: Workload,
  changes: Condition[],
  rest: object = {},
): Promise<Workload> {
  const observed = changes.map((change) => ({ ...change, observedGeneration: workload.metadata.generation }));
  const status = { ...rest, conditions: withConditions(workload.status?.conditions, ...observed) };
  return wouldChange(workload.status, status) ? world.workloads.patchStatus(workload, status) : workload;
}

/** One state for each check that the queue asks of these flavors. */
export function checkStates(
  workload: Workload,
  queue: ClusterQueue,
  assignments?: PodSetAssignment[],
): CheckState[] {
  const flavors = assignments?.flatMap((assignment) => Object.values(assignment.flavors ?? {})) ?? [];
  return checksOf(queue)
    .filter(({ onFlavors }) => !onFlavors?.length || onFlavors.some((flavor) => flavors.includes(flavor)))
    .map(
      ({ name }) =>
        workload.status?.admissionChecks?.find((state) => state.name === name) ?? {
          name,
          state: 'Pending',
          message: '',
          lastTransitionTime: timestamp(),
        },
    );
}

export function allReady(checks: CheckState[] = []): boolean {
  return checks.every(({ state }) => state === 'Ready');
}

export const ADMITTED = condition('Admitted', true, {
  reason: 'Admitted',
  message: 'The workload is admitted',
});

export function unreserve(
  world: World,
  workload: Workload,
  cause: Cause,
  ...more: Condition[]
): Promise<Workload> {
  const lost = allReady(workload.status?.admissionChecks)
    ? { reason: 'NoReservation', message: 'The workload has no reservation' }
    : {
        reason: 'NoReservationUnsatisfiedChecks',
        message: 'The workload has no reservation and not all checks ready',
      };
  const unadmitted = has(workload, 'Admitted') ? [condition('Admitted', false, lost)] : [];
  return update(world, workload, [condition('QuotaReserved', false, cause), ...unadmitted, ...more], {
    admission: null,
    nominatedClusterNames: null,
  });
}

/** Only marks it. The quota goes once its job has no active pods. */
export async function evict(
  world: World,
  workload: Workload,
  cause: Cause,
  ...more: Condition[]
): Promise<void> {
  const { admissionChecks, schedulingStats } = workload.status ?? {};
  const others = schedulingStats?.evictions?.filter(({ reason }) => reason !== cause.reason) ?? [];
  const count = (schedulingStats?.evictions?.find(({ reason }) => reason === cause.reason)?.count ?? 0) + 1;
  const reset = (check: CheckState): CheckState => ({
    ...check,
    state: 'Pending',
    message: `Reset to Pending after eviction. Previously: ${check.state}`,
    lastTransitionTime: timestamp(),
  });
  await update(world, workload, [condition('Evicted', true, cause), ...more], {
    admissionChecks: admissionChecks?.map((check) => (check.state === 'Pending' ? check : reset(check))),
    clusterName: null,
    schedulingStats: { evictions: [...others, { reason: cause.reason, underlyingCause: '', count }] },
  });
  world.workloadEvent(workload, { reason: `EvictedDueTo${cause.reason}`, message: cause.message });
}
