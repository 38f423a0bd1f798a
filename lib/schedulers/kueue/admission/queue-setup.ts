import type { KueueQueue } from '../types';
import type { ClusterQueueSetup, LocalQueueSetup } from './setup';

export function clusterQueueSetup(queue: KueueQueue, fault?: string): ClusterQueueSetup {
  const { id, name, cohort, quotas, fairSharing, own, admits } = queue;
  const { strictOrder, policies } = admits;
  return {
    id,
    name,
    cohort,
    quotas,
    weight: fairSharing?.weight ?? 1,
    stop: own.stop,
    strictOrder,
    policies,
    fault,
  };
}

/** `selected` is undefined if the namespace's labels are not known, and its work then competes. */
export function localQueueSetup(
  local: KueueQueue,
  parent: KueueQueue,
  selected: boolean | undefined,
): LocalQueueSetup {
  const fault = parent.admits.namespaces
    ? `The namespaceSelector of ${parent.name} does not match ${local.namespace}.`
    : `${parent.name} has no namespaceSelector, so it admits no namespace.`;
  return {
    id: local.id,
    parent: parent.id,
    stop: local.own.stop,
    fault: selected === false ? fault : undefined,
  };
}
