import type { Condition, Job } from '@/sandbox/kubernetes/types';
import type { KueueApi } from '@/sandbox/kueue/objects';
import type { ClusterQueue, FlavorUsage, LocalQueue, Workload } from '@/sandbox/kueue/types';
import { findCondition } from '@/sandbox/support/conditions';

const CONDITIONS = ['QuotaReserved', 'Admitted', 'Evicted', 'Preempted', 'Requeued', 'Finished'];

/** Messages are kept where they tell a person why, and do not quote a UID. */
function describeCondition({ type, status, reason, message = '' }: Condition): string {
  const explains =
    type === 'Active' ||
    (type === 'QuotaReserved' ? status === 'False' : type === 'Evicted' && status === 'True');
  return `${status} ${reason}${explains && !message.includes('UID') ? `: ${message}` : ''}`;
}

function cores(usage: FlavorUsage[] | undefined): string {
  const { total = '0', borrowed = '0' } = usage?.[0]?.resources[0] ?? {};
  return borrowed === '0' ? total : `${total} (${borrowed} borrowed)`;
}

/** What a queue says of itself. */
export function describeQueue(queue: ClusterQueue | LocalQueue | undefined, api: KueueApi) {
  if (!queue) return 'gone';
  const { metadata, spec, status = {} } = queue;
  const active = findCondition(status.conditions, 'Active');
  const used = (status as Record<string, FlavorUsage[]>)[
    metadata.namespace ? api.localUsageField : 'flavorsUsage'
  ];
  return {
    finalizers: metadata.deletionTimestamp && metadata.finalizers,
    stopPolicy: spec.stopPolicy,
    Active: active && describeCondition(active),
    workloads: `${status.pendingWorkloads ?? 0} pending, ${status.reservingWorkloads ?? 0} reserving, ${status.admittedWorkloads ?? 0} admitted`,
    cores: `${cores(status.flavorsReservation)} reserved, ${cores(used)} used`,
  };
}

/** What a job and its Workload say, without times and generated names. */
export function describeJob({ spec, status }: Job, workload: Workload | undefined) {
  const conditions = CONDITIONS.flatMap((type) => findCondition(workload?.status?.conditions, type) ?? []);
  return {
    job: spec.suspend ? 'suspended' : `${status?.active ?? 0} active`,
    workload: workload
      ? `in ${workload.spec.queueName}${workload.spec.active === false ? ', deactivated' : ''}`
      : 'none',
    admission: workload?.status?.admission?.clusterQueue,
    check: workload?.status?.admissionChecks?.[0]?.state,
    ...Object.fromEntries(conditions.map((condition) => [condition.type, describeCondition(condition)])),
  };
}
