import type { Finding } from '@/lib/model/doctor';
import type { DoctorDriver } from '@/lib/schedulers/scheduler';
import { selectsNamespace } from '../explain/pending-order';
import type { KueueState } from '../state';
import type { KueueQueue } from '../types';

type Obstacle = Pick<Finding, 'status' | 'message'>;

const OUTDATED_POLICY =
  'Its admission policy is from an earlier release, and lets a service grow in a closed queue. Run "sluice install" again.';

function unselected(
  schedulerState: KueueState,
  grantor: KueueQueue,
  namespace: string,
): Obstacle | undefined {
  const about = `Its ClusterQueue ${grantor.name}`;
  if (!grantor.admits.namespaces)
    return {
      status: 'failed',
      message: `${about} has no namespaceSelector, and so admits nothing. Set it to {}.`,
    };
  const selected = selectsNamespace(schedulerState, grantor, namespace);
  if (selected === undefined)
    return { status: 'warning', message: `${about} selects namespaces by labels that Sluice may not read.` };
  return selected
    ? undefined
    : { status: 'failed', message: `${about} has a namespaceSelector that does not match ${namespace}.` };
}

export function doctorDriver(schedulerState: KueueState): DoctorDriver<KueueQueue> {
  return {
    installation() {
      const fault =
        schedulerState.policyFault() ?? (schedulerState.policyIsCurrent() ? undefined : OUTDATED_POLICY);
      return [
        {
          subject: 'Close on Kueue',
          status: fault ? 'warning' : 'ok',
          message: fault ?? 'Its admission policy is in force.',
        },
      ];
    },
    obstacle(queue, namespace) {
      const grantor = schedulerState.records.queue(queue.parent ?? '');
      if (!grantor) return { status: 'warning', message: 'It is open, but its ClusterQueue cannot be read.' };
      const mayBorrow = ({ borrowingLimit }: KueueQueue['quotas'][number]): boolean =>
        grantor.cohort !== undefined && borrowingLimit !== 0;
      if (!grantor.quotas.some((quota) => quota.nominal > 0 || mayBorrow(quota)))
        return {
          status: 'failed',
          message: `Its ClusterQueue ${grantor.name} has no quota, and can borrow none.`,
        };
      if (schedulerState.cohorts.isCyclic(grantor))
        return {
          status: 'failed',
          message: `The cohorts above its ClusterQueue ${grantor.name} form a cycle.`,
        };
      return unselected(schedulerState, grantor, namespace);
    },
  };
}
