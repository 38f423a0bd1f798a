// Cuts what the schedulers say of a queue or an action down to what one viewer may know.

import { isNowhere, seesWhole } from '@/lib/auth/rbac/access';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { inScope } from '@/lib/model/records';
import type { AffectedRecord, Plan, Warning } from '@/lib/schedulers/plan';
import type { QueueStatus } from '@/lib/schedulers/scheduler';
import type { Located } from './context';

/** Whether the viewer may see any of the work that the queue counts. */
export function seesWorkOf({ source, queue, access }: Located): boolean {
  const scope = access.workScope(source);
  return queue.namespace ? inScope(scope, queue.namespace) : !isNowhere(scope);
}

/** Replaces the cluster's error, which names the namespace whose pods cannot be read. */
function withoutNamespaces(warning: Notice): Notice {
  if (warning.code !== 'podsUnreadable') return warning;
  return { ...warning, message: 'Cannot tell when the hardware is free, because pods cannot be read.' };
}

/** For a state that comes from a queue which the viewer is not shown. */
function ofUnseenOrigin(queueStatus: QueueStatus, discloses: boolean): QueueStatus {
  const anonymous = { ...queueStatus, inheritedFrom: undefined };
  if (discloses) return { ...anonymous, cause: `It follows a queue above it, and is ${queueStatus.state}.` };
  return {
    ...anonymous,
    state: 'inactive',
    since: undefined,
    stoppedBy: undefined,
    cause: 'The queue above it is not open.',
  };
}

export function redactedQueueStatus({ source, queue, access }: Located): QueueStatus {
  const queueStatus = source.queueStatus(queue);
  if (seesWhole(access, source)) return queueStatus;
  const origin = source.store.queue(queueStatus.inheritedFrom ?? queue.id) ?? queue;
  const shown = access.seesQueue(source, origin)
    ? queueStatus
    : ofUnseenOrigin(queueStatus, access.discloses);
  const scope = access.workScope(source);
  // Progress counts everybody's work.
  const progress = inScope(scope, origin.namespace ?? '') ? queueStatus.progress : undefined;
  if (!access.listsQueue(source, queue)) return { ...shown, progress, blockers: [], warnings: [] };
  return {
    ...shown,
    progress,
    warnings: queue.namespace ? queueStatus.warnings : queueStatus.warnings.map(withoutNamespaces),
    blockers: queueStatus.blockers.map((blocker) => ({
      ...blocker,
      objects: blocker.objects.filter(({ namespace }) => !namespace || inScope(scope, namespace)),
    })),
  };
}

type Viewing = Pick<Located, 'source' | 'access'>;

export function redactAffected<One extends Omit<AffectedRecord, 'effect'>>(
  { source, access }: Viewing,
  affected: One[],
): One[] {
  const scope = access.workScope(source);
  return affected.map((one) => ({ ...one, unnamed: !inScope(scope, one.work.namespace) }));
}

export function redactWarning({ source, access }: Viewing, warning: Warning): Notice {
  const scope = access.workScope(source);
  return warning.namingOnly?.(({ namespace }) => inScope(scope, namespace)) ?? warning;
}

/**
 * Keeps the totals, but removes the names of work that the viewer may not see. A plan that would write where the
 * viewer cannot see is refused, because its commands and its errors would name what lies there.
 */
export function redactPlan({ source, queue, access }: Located, plan: Plan): Plan {
  if (seesWhole(access, source)) return plan;
  const scope = access.workScope(source);
  const mayName = (namespace: string | undefined): boolean =>
    !namespace ||
    inScope(scope, namespace) ||
    access.listsQueue(source, { namespace }) ||
    source.driver.actions.rights(queue, 'open').some((right) => right.namespace === namespace);
  if (!plan.stages.every(({ writes }) => writes.every(({ address }) => mayName(address.namespace)))) {
    throw new Problem(
      'forbidden',
      `This changes objects in namespaces that you cannot see: you lack list on ${source.watches.workFamily?.plural} there.`,
    );
  }
  return {
    ...plan,
    affected: redactAffected({ source, access }, plan.affected),
    warnings: plan.warnings.map((warning) => redactWarning({ source, access }, warning)),
    followers: plan.followers.filter(({ id }) =>
      access.listsQueue(source, { namespace: parseQueueId(id)?.namespace }),
    ),
  };
}
