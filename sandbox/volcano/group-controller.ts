import { unless } from '@/lib/kube/errors';
import { type KubeObject, PODS } from '@/lib/kube/types';
import type { BackendContext } from '../backend';
import type { Pod } from '../kubernetes/types';
import { KINDS } from '../owners/kinds';
import { ControlLoop } from '../support/control-loop';
import { controlledBy } from '../support/objects';
import { requestsOf, toResourceList } from './amounts';
import { GROUP_ANNOTATION, POD_GROUP_KIND, POD_GROUPS, QUEUE_ANNOTATION, SCHEDULER_NAME } from './kinds';
import type { Behaviour } from './releases';

/** Gives plain pods that ask for Volcano a PodGroup: one for each controlling owner. */
export function groupController({ caches }: BackendContext, behaviour: Behaviour): ControlLoop {
  const pods = caches.of<Pod>(PODS);
  const groups = caches.of(POD_GROUPS);

  async function adopt(pod: Pod): Promise<void> {
    const { namespace, annotations, ownerReferences } = pod.metadata;
    const owners = ownerReferences?.filter(({ controller }) => controller) ?? [];
    if (owners.length === 0) owners.push(...controlledBy({ apiVersion: 'v1', kind: 'Pod' }, pod));
    const name = `podgroup-${owners[0]?.uid}`;
    const spec = {
      queue: annotations?.[QUEUE_ANNOTATION],
      minMember: 1,
      minResources: toResourceList(requestsOf(pod.spec)),
      priorityClassName: pod.spec.priorityClassName,
    };
    const group = { ...POD_GROUP_KIND, metadata: { namespace, name, ownerReferences: owners }, spec };
    // A closed queue refuses the group, and the pod stays Pending.
    await unless(groups.create(group), 'conflict', 'rejected');
    if (groups.get(name, namespace))
      await pods.patch(pod, { metadata: { annotations: { [GROUP_ANNOTATION]: name } } });
  }

  const isLoose = ({ metadata, spec }: Pod): boolean =>
    spec.schedulerName === SCHEDULER_NAME &&
    !metadata.annotations?.[GROUP_ANNOTATION] &&
    !metadata.deletionTimestamp;
  const scalable = [KINDS.ReplicaSet, KINDS.StatefulSet].map(({ resource }) =>
    caches.of<KubeObject<{ replicas?: number }>>(resource),
  );
  const emptyGroups = (): KubeObject[] =>
    scalable
      .flatMap((owners) => owners.all())
      .filter(({ spec }) => behaviour.dropsEmptyGroups && spec?.replicas === 0)
      .flatMap(({ metadata }) => groups.get(`podgroup-${metadata.uid}`, metadata.namespace) ?? []);
  return new ControlLoop('Volcano PodGroup controller', [pods, groups, ...scalable], async (loop) => {
    await loop.each(pods.all().filter(isLoose), adopt);
    await loop.each(emptyGroups(), (group) => groups.delete(group));
  });
}
