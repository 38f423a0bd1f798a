import type { ResourceFamily } from '@/lib/kube/types';

export const GROUP = 'kueue.x-k8s.io';

function family(plural: string): ResourceFamily {
  return { group: GROUP, versions: ['v1beta2', 'v1beta1'], plural };
}

export const CLUSTER_QUEUES = family('clusterqueues');
export const LOCAL_QUEUES = family('localqueues');
export const WORKLOADS = family('workloads');
export const COHORTS: ResourceFamily = { ...family('cohorts'), versions: ['v1beta2', 'v1beta1', 'v1alpha1'] };
export const FLAVORS = family('resourceflavors');
export const PRIORITY_CLASSES = family('workloadpriorityclasses');
export const NAMESPACE_FAMILY: ResourceFamily = { group: '', versions: ['v1'], plural: 'namespaces' };
export const ADMISSION_CHECKS = family('admissionchecks');

export const CLUSTER_QUEUE_PREFIX = 'clusterqueue';
export const LOCAL_QUEUE_PREFIX = 'localqueue';
export const COHORT_PREFIX = 'cohort';

/** Kubernetes gives each namespace this label, so it is known where the others cannot be read. */
export const NAMESPACE_NAME_LABEL = 'kubernetes.io/metadata.name';
export const QUEUE_NAME_LABEL = `${GROUP}/queue-name`;
export const IN_USE_FINALIZER = `${GROUP}/resource-in-use`;
export const MULTIKUEUE_CONTROLLER = `${GROUP}/multikueue`;

/** A label that closes a queue, and the annotation with the reason that a refused submission is given. */
export interface ClosedMark {
  label: string;
  reason: string;
}

export const OWN_MARK: ClosedMark = { label: 'sluice.dev/closed', reason: 'sluice.dev/closed-reason' };

/** An admission policy cannot look from a LocalQueue to its ClusterQueue, so that one's mark is copied down. */
export const INHERITED_MARK: ClosedMark = {
  label: 'sluice.dev/cluster-queue-closed',
  reason: 'sluice.dev/cluster-queue-closed-reason',
};

/** A request to `/scale` carries no labels, so a closed LocalQueue lists its services, as `deployments/web,…`. */
export const CLOSED_SERVICES = 'sluice.dev/closed-services';
