import type { KubeObject } from '@/lib/kube/types';
import { shareText } from '@/lib/model/common/intern';
import { queueId } from '@/lib/model/queues/queue-id';
import { userOf, workLabels } from '@/lib/schedulers/shared/work-marks';
import { DEFAULT_QUEUE, NAMESPACE_QUEUE_PREFIX, QUEUE_PREFIX } from '../resources';

/** What a Volcano job and a PodGroup both have. */
export interface Part {
  /** The workload's: for the PodGroup of a Volcano job, that of the job. */
  uid: string;
  namespace: string;
  name: string;
  queue: string;
  createdAt: string;
  priorityClass: string | undefined;
  labels: Record<string, string>;
  user: string | undefined;
}

/** Work names a Queue by its bare name, and a NamespaceQueue of its own namespace as `namespace/NAME`. */
export function queueNamed(reference: string | undefined, namespace: string | undefined): string {
  const name = /^namespace\/(.+)$/.exec(reference ?? '')?.[1];
  return name
    ? queueId({ prefix: NAMESPACE_QUEUE_PREFIX, namespace, name })
    : queueId({ prefix: QUEUE_PREFIX, name: reference || DEFAULT_QUEUE });
}

/** Copy its fields by name. A spread puts them into a second block of memory, for each of 100,000 objects. */
export function partOf(
  { metadata }: KubeObject,
  spec: { queue?: string | undefined; priorityClassName?: string | undefined },
  podMarks: { labels: unknown; annotations: unknown }[],
  userKeys: readonly string[],
): Part {
  return {
    uid: metadata.uid,
    namespace: shareText(metadata.namespace ?? ''),
    name: metadata.name,
    queue: shareText(queueNamed(spec.queue, metadata.namespace)),
    createdAt: metadata.creationTimestamp,
    priorityClass: spec.priorityClassName,
    labels: workLabels(
      metadata.labels,
      podMarks.map(({ labels }) => labels),
    ),
    user: userOf(userKeys, [metadata, ...podMarks]),
  };
}
