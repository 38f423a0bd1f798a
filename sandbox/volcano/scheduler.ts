import { type KubeObject, PODS } from '@/lib/kube/types';
import type { Amounts } from '@/lib/model/common/quantity';
import type { BackendContext } from '../backend';
import { NODES, type Pod } from '../kubernetes/types';
import { withConditions, wouldChange } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { memoize } from '../support/memoize';
import { recordEvent } from '../support/objects';
import { toResourceList } from './amounts';
import { CONFIG_MAP, CONFIG_MAPS, configurationIn, pluginsIn } from './configuration';
import { type Cycle, planCycle, type Snapshot } from './cycle';
import {
  GROUP_ANNOTATION,
  type GroupStatus,
  type Node,
  POD_GROUP_KIND,
  POD_GROUPS,
  type PodGroup,
  type Queue,
  QUEUES,
  SCHEDULER_NAME,
} from './kinds';
import type { Behaviour } from './releases';

const PRIORITY_CLASSES = { group: 'scheduling.k8s.io', version: 'v1', plural: 'priorityclasses' };

const pluginsOf = memoize((configMap: KubeObject) => pluginsIn(configurationIn(configMap)));
const isInGroup = ({ metadata }: Pod): boolean => !!metadata.annotations?.[GROUP_ANNOTATION];

export function scheduler(
  { kube, caches, nodes: kubelets }: BackendContext,
  behaviour: Behaviour,
): ControlLoop {
  const queues = caches.of<Queue>(QUEUES);
  const groups = caches.of<PodGroup>(POD_GROUPS);
  const pods = caches.of<Pod>(PODS);
  const nodes = caches.of<Node>(NODES);
  const classes = caches.of<KubeObject & { value: number }>(PRIORITY_CLASSES);
  const configMaps = caches.of(CONFIG_MAPS);
  /** Pods that are bound, by UID, until the cache shows it. */
  const assumed = new Map<string, string>();
  const explained = new WeakSet<PodGroup>();
  /** Other schedulers' pods only take room on nodes, which matters while a pod of a group has none. */
  let needsRoom = false;

  function snapshot(): Snapshot {
    const unbound = pods.all().filter(({ spec }) => !spec.nodeName);
    const uids = new Set(unbound.map(({ metadata }) => metadata.uid));
    for (const uid of assumed.keys()) if (!uids.has(uid)) assumed.delete(uid);
    needsRoom = unbound.some(isInGroup);
    const configMap = configMaps.get(CONFIG_MAP.name, CONFIG_MAP.namespace);
    return {
      queues: queues.all(),
      groups: groups.all(),
      nodes: nodes.all(),
      pods: pods.all().map((pod) => {
        const nodeName = assumed.get(pod.metadata.uid);
        return nodeName ? { ...pod, spec: { ...pod.spec, nodeName } } : pod;
      }),
      priorities: new Map(classes.all().map(({ metadata, value }) => [metadata.name, value])),
      plugins: configMap ? pluginsOf(configMap) : [],
    };
  }

  async function explain(group: PodGroup, type: 'Normal' | 'Warning', message: string): Promise<void> {
    if (explained.has(group)) return;
    explained.add(group);
    await recordEvent(kube, POD_GROUP_KIND, group, {
      component: SCHEDULER_NAME,
      type,
      reason: 'Unschedulable',
      message,
    });
  }

  async function writeGroup(group: PodGroup, { phase, ...counts }: GroupStatus, cycle: Cycle): Promise<void> {
    const message = cycle.unplaced.get(group);
    const conditions = withConditions(
      group.status?.conditions,
      ...(message ? [{ type: 'Unschedulable', status: 'True', reason: 'NotEnoughResources', message }] : []),
      ...(phase === 'Running'
        ? [{ type: 'Scheduled', status: 'True', reason: 'tasks in gang are ready to be scheduled' }]
        : []),
    );
    const status = {
      phase,
      conditions: conditions.length > 0 ? conditions : undefined,
      ...Object.fromEntries(Object.entries(counts).map(([field, count]) => [field, count || null])),
    };
    const written = wouldChange(group.status, status) ? await groups.patch(group, { status }) : group;
    const current = groups.get(written.metadata.name, written.metadata.namespace) ?? written;

    const short = cycle.overQuota.get(group)?.map((resource) => `insufficient ${resource}`);
    if (message) await explain(current, 'Warning', message);
    if (short && behaviour.explainsQuota) {
      const detail = behaviour.explainsQuota === 'briefly' ? '' : `: ${short.join(', ')}`;
      await explain(current, 'Normal', `queue resource quota insufficient${detail}`);
    }
  }

  function writeAllocated(queue: Queue, amounts: Amounts): Promise<unknown> | undefined {
    const cleared = Object.fromEntries(Object.keys(queue.status?.allocated ?? {}).map((key) => [key, null]));
    const status = { allocated: { ...cleared, ...toResourceList(amounts) } };
    return wouldChange(queue.status, status) ? queues.patchStatus(queue, status) : undefined;
  }

  const relevantPods = pods.where((pod) => needsRoom || isInGroup(pod));
  const watched = [queues, groups, relevantPods, nodes, classes, configMaps];
  return new ControlLoop('Volcano scheduler', watched, async (loop) => {
    const cycle = planCycle(snapshot(), behaviour);
    await loop.each(cycle.bindings, async ({ pod, node }) => {
      await kubelets.bind(pod, node);
      assumed.set(pod.metadata.uid, node);
    });
    await loop.each(cycle.statuses, ([group, status]) => {
      const inputs = [
        ...Object.values(status),
        cycle.unplaced.get(group),
        cycle.overQuota.get(group)?.join(),
      ];
      return loop.ifChanged(group, inputs, () => writeGroup(group, status, cycle));
    });
    await loop.each(cycle.allocated, ([queue, amounts]) => writeAllocated(queue, amounts));
  });
}
