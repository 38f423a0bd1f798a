// Cuts what the schedulers say of a queue, an action or a source down to what one viewer may know.

import { isNowhere, seesWhole } from '@/lib/auth/access';
import type { Access } from '@/lib/auth/viewer';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { Notice, Source } from '@/lib/model/common';
import { Problem } from '@/lib/model/problem';
import { parseQueueId } from '@/lib/model/queue-id';
import { inScope } from '@/lib/model/records';
import type { AffectedRecord, Plan, Warning } from '@/lib/schedulers/plan';
import type { Standing } from '@/lib/schedulers/scheduler';
import type { Located } from './lens';

export function sourceAsSeen(access: Access, source: SchedulerSource): Source {
  const whole = source.describe();
  // Which namespaces Sluice watches is no business of a tenant of one of them.
  const scope = access.workScope(source);
  const own = whole.namespaces?.some((namespace) => !inScope(scope, namespace))
    ? {
        ...whole,
        namespaces: whole.namespaces.filter((namespace) => inScope(scope, namespace)),
        message: whole.status === 'live' ? 'Sluice watches only some namespaces.' : whole.message,
      }
    : whole;
  const caveat = access.caveat(source);
  if (!caveat || own.status === 'absent') return own;
  return caveat.status === 'live' && own.status !== 'live' ? own : { ...own, ...caveat };
}

/** Whether the viewer may see any of the work that the queue counts. */
export function seesWorkOf({ source, queue, access }: Located): boolean {
  const scope = access.workScope(source);
  return queue.namespace ? inScope(scope, queue.namespace) : !isNowhere(scope);
}

/** The cluster's refusal names the namespace whose pods cannot be read. */
function withoutNamespaces(warning: Notice): Notice {
  if (warning.code !== 'podsUnreadable') return warning;
  return { ...warning, message: 'Cannot tell when the hardware is free, because pods cannot be read.' };
}

/** For a state that comes from a queue which the viewer is not shown. */
function ofUnseenOrigin(standing: Standing, discloses: boolean): Standing {
  const anonymous = { ...standing, inheritedFrom: undefined };
  if (discloses) return { ...anonymous, cause: `It follows a queue above it, and is ${standing.state}.` };
  return {
    ...anonymous,
    state: 'inactive',
    since: undefined,
    stoppedBy: undefined,
    cause: 'The queue above it is not open.',
  };
}

export function standingFor({ source, queue, access }: Located): Standing {
  const standing = source.standing(queue);
  if (seesWhole(access, source)) return standing;
  const origin = source.store.queue(standing.inheritedFrom ?? queue.id) ?? queue;
  const shown = access.seesQueue(source, origin) ? standing : ofUnseenOrigin(standing, access.discloses);
  const scope = access.workScope(source);
  // Progress counts everybody's work.
  const progress = inScope(scope, origin.namespace ?? '') ? standing.progress : undefined;
  if (!access.listsQueue(source, queue)) return { ...shown, progress, blockers: [], warnings: [] };
  return {
    ...shown,
    progress,
    warnings: queue.namespace ? standing.warnings : standing.warnings.map(withoutNamespaces),
    blockers: standing.blockers.map((blocker) => ({
      ...blocker,
      objects: blocker.objects.filter(({ namespace }) => !namespace || inScope(scope, namespace)),
    })),
  };
}

type Viewing = Pick<Located, 'source' | 'access'>;

export function affectedAsSeen({ source, access }: Viewing, affected: AffectedRecord[]): AffectedRecord[] {
  const scope = access.workScope(source);
  return affected.map((one) => ({ ...one, unnamed: !inScope(scope, one.work.namespace) }));
}

export function warningAsSeen({ source, access }: Viewing, warning: Warning): Notice {
  const scope = access.workScope(source);
  return warning.namingOnly?.(({ namespace }) => inScope(scope, namespace)) ?? warning;
}

/**
 * The cost stays whole, but work that the viewer may not see goes unnamed. A plan that would write where the
 * viewer cannot see is refused, because its commands and its errors would name what lies there.
 */
export function planAsSeen({ source, queue, access }: Located, plan: Plan): Plan {
  if (seesWhole(access, source)) return plan;
  const scope = access.workScope(source);
  const mayName = (namespace: string | undefined): boolean =>
    !namespace ||
    inScope(scope, namespace) ||
    access.listsQueue(source, { namespace }) ||
    source.driver.rights(queue, 'open').some((right) => right.namespace === namespace);
  if (!plan.stages.every(({ writes }) => writes.every(({ address }) => mayName(address.namespace)))) {
    throw new Problem(
      'forbidden',
      `This changes objects in namespaces that you cannot see: you lack list on ${source.workFamily?.plural} there.`,
    );
  }
  return {
    ...plan,
    affected: affectedAsSeen({ source, access }, plan.affected),
    warnings: plan.warnings.map((warning) => warningAsSeen({ source, access }, warning)),
    followers: plan.followers.filter(({ id }) =>
      access.listsQueue(source, { namespace: parseQueueId(id)?.namespace }),
    ),
  };
}
