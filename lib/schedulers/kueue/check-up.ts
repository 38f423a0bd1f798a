import { meets } from '@/lib/kube/label-selector';
import type { Finding } from '@/lib/model/check-up';
import type { CheckUpDriver } from '../scheduler';
import type { Surroundings } from './surroundings';
import type { KueueQueue, KueueWorld } from './types';

type Obstacle = Pick<Finding, 'status' | 'message'>;

// Kubernetes gives each namespace this label, so it is known where the others cannot be read.
const NAME_LABEL = 'kubernetes.io/metadata.name';

function unselected(
  grantor: KueueQueue,
  namespace: string,
  labels?: Record<string, string>,
): Obstacle | undefined {
  const { namespaces } = grantor.admits;
  const about = `Its ClusterQueue ${grantor.name}`;
  if (!namespaces)
    return {
      status: 'failed',
      message: `${about} has no namespaceSelector, and so admits nothing. Set it to {}.`,
    };
  const testable = namespaces.filter(({ key }) => labels || key === NAME_LABEL);
  if (!testable.every((requirement) => meets(labels ?? { [NAME_LABEL]: namespace }, requirement)))
    return {
      status: 'failed',
      message: `${about} has a namespaceSelector that does not match ${namespace}.`,
    };
  if (testable.length === namespaces.length) return undefined;
  return { status: 'warning', message: `${about} selects namespaces by labels that Sluice may not read.` };
}

export function checkUpDriver(
  world: KueueWorld,
  { namespaceLabels }: Surroundings,
): CheckUpDriver<KueueQueue> {
  return {
    installation() {
      const fault = world.policyFault();
      return [
        {
          subject: 'Close on Kueue',
          status: fault ? 'warning' : 'ok',
          message: fault ?? 'Its admission policy is in force.',
        },
      ];
    },
    obstacle(queue, namespace) {
      const grantor = world.records.queue(queue.parent ?? '');
      if (!grantor) return { status: 'warning', message: 'It is open, but its ClusterQueue cannot be read.' };
      const mayBorrow = ({ borrowingLimit }: KueueQueue['quotas'][number]): boolean =>
        grantor.cohort !== undefined && borrowingLimit !== 0;
      if (!grantor.quotas.some((quota) => quota.nominal > 0 || mayBorrow(quota)))
        return {
          status: 'failed',
          message: `Its ClusterQueue ${grantor.name} has no quota, and can borrow none.`,
        };
      if (world.cohorts.isCyclic(grantor))
        return {
          status: 'failed',
          message: `The cohorts above its ClusterQueue ${grantor.name} form a cycle.`,
        };
      return unselected(grantor, namespace, namespaceLabels.get(namespace));
    },
  };
}
