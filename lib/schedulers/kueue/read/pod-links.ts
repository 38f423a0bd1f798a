import type { ObjectMeta } from '@/lib/kube/types';
import { queueId } from '@/lib/model/queues/queue-id';
import { CLUSTER_QUEUE_PREFIX, GROUP, LOCAL_QUEUE_PREFIX, QUEUE_NAME_LABEL } from '../resources';
import type { KueueWork } from '../types';

// Pods that a job owns only through another object carry its name in one of these.
const JOB_NAME_LABELS = [
  'jobset.sigs.k8s.io/jobset-name',
  'training.kubeflow.org/job-name',
  'ray.io/originated-from-cr-name',
  'ray.io/cluster',
  'workload.codeflare.dev/appwrapper',
  'leaderworkerset.sigs.k8s.io/name',
];

export function linksOfPod({
  uid,
  namespace,
  ownerReferences = [],
  labels = {},
  annotations = {},
}: ObjectMeta): string[] {
  const localQueue = labels[`${GROUP}/local-queue-name`] ?? labels[QUEUE_NAME_LABEL];
  const clusterQueue = labels[`${GROUP}/cluster-queue-name`];
  const workload = annotations[`${GROUP}/workload`];
  return [
    uid,
    ...ownerReferences.map((owner) => owner.uid),
    ...JOB_NAME_LABELS.flatMap((label) => (labels[label] ? [`job:${namespace}/${labels[label]}`] : [])),
    ...(workload ? [`workload:${namespace}/${workload}`] : []),
    ...(localQueue ? [queueId({ prefix: LOCAL_QUEUE_PREFIX, namespace, name: localQueue })] : []),
    ...(clusterQueue ? [queueId({ prefix: CLUSTER_QUEUE_PREFIX, name: clusterQueue })] : []),
  ];
}

export function linksOfWork({ namespace, name, owner, coOwners = [] }: KueueWork): string[] {
  const links = [`workload:${namespace}/${name}`, ...coOwners.map(({ uid }) => uid)];
  if (!owner) return links;
  const ownsDirectly = owner.apiVersion === 'batch/v1' || owner.apiVersion === 'v1';
  return [...links, owner.uid, ...(ownsDirectly ? [] : [`job:${namespace}/${owner.name}`])];
}
