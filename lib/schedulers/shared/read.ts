import { gitOpsOwnerOf } from '@/lib/kube/metadata';
import type { KubeObject, ObjectAddress, ObjectMeta, Resource, ResourceFamily } from '@/lib/kube/types';
import { queueId } from '@/lib/model/queues/queue-id';
import type { QueueRecord } from '@/lib/model/records';
import type { SchedulerState } from '../scheduler';

type FromMetadata = Omit<
  QueueRecord,
  'kind' | 'parent' | 'feedsParent' | 'cohort' | 'own' | 'conditions' | 'settings'
>;

export function queueMetadata(prefix: string, metadata: ObjectMeta): FromMetadata {
  const { name, namespace, uid, resourceVersion } = metadata;
  return {
    id: queueId({ prefix, namespace, name }),
    uid,
    name,
    namespace,
    resourceVersion,
    createdAt: metadata.creationTimestamp,
    labels: metadata.labels ?? {},
    deletingSince: metadata.deletionTimestamp,
    finalizers: metadata.finalizers ?? [],
    gitOps: gitOpsOwnerOf(metadata),
  };
}

/** An object that has yet to be created. The fields that the API server fills in are empty. */
export function newObject(
  apiVersion: string,
  kind: string,
  address: ObjectAddress,
  spec: unknown,
): KubeObject {
  return {
    apiVersion,
    kind,
    metadata: { ...address, uid: '', resourceVersion: '', creationTimestamp: '' },
    spec,
  };
}

/** From a reflector's `namespace/name`. */
export function idFromKey(prefix: string, key: string): string {
  return `${prefix}:${key.replace('/', ':')}`;
}

export function settingsOf(
  values: Record<string, string | number | boolean | undefined>,
): QueueRecord['settings'] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [{ name, value: String(value) }],
  );
}

/** The version being watched, or else the preferred one. */
export function servedResource(
  schedulerState: Pick<SchedulerState, 'feed'>,
  family: ResourceFamily,
): Resource {
  return (
    schedulerState.feed(family).resource ?? {
      group: family.group,
      plural: family.plural,
      version: family.versions[0] ?? '',
    }
  );
}
