import { objectKey } from '@/lib/kube/types';
import { addAmounts, type Amounts, parseAmounts } from '@/lib/model/quantity';
import { hasEnded, type Pod } from '../kubernetes/types';
import { requestsOf, sum } from './amounts';
import {
  GROUP_ANNOTATION,
  type GroupPhase,
  type GroupStatus,
  type Node,
  type PodGroup,
  type Queue,
} from './kinds';
import type { Behaviour } from './releases';

export interface Snapshot {
  queues: Queue[];
  groups: PodGroup[];
  pods: Pod[];
  nodes: Node[];
  priorities: Map<string, number>;
}

/** What one scheduling cycle decides. */
export interface Cycle {
  bindings: { pod: Pod; node: string }[];
  statuses: Map<PodGroup, GroupStatus>;
  /** Groups kept out by their queue's capability, with the resources that ran short. */
  overQuota: Map<PodGroup, string[]>;
  /** Groups whose pods found no nodes, with the scheduler's words. */
  unplaced: Map<PodGroup, string>;
  allocated: Map<Queue, Amounts>;
}

interface Gang {
  group: PodGroup;
  queue: Queue;
  pods: Pod[];
  phase: GroupPhase;
}

const isPlaced = (pod: Pod): boolean =>
  !!pod.spec.nodeName && !hasEnded(pod) && !pod.metadata.deletionTimestamp;
const isWaiting = (pod: Pod): boolean =>
  !pod.spec.nodeName && !hasEnded(pod) && !pod.metadata.deletionTimestamp;
const isRunning = (pod: Pod): boolean => isPlaced(pod) && pod.status?.phase === 'Running';
const totalOf = (pods: Pod[]): Amounts => sum(pods.map(({ spec }) => requestsOf(spec)));

/** The groups whose queue exists, in the order in which they are served. */
function gangsOf({ queues, groups, pods, priorities }: Snapshot): Gang[] {
  const queueByName = new Map(queues.map((queue) => [queue.metadata.name, queue]));
  const gangs = new Map<string, Gang>();
  for (const group of groups) {
    const queue = queueByName.get(group.spec?.queue || 'default');
    const phase = group.status?.phase ?? 'Pending';
    if (queue) gangs.set(objectKey(group.metadata), { group, queue, pods: [], phase });
  }
  for (const pod of pods) {
    const { namespace, annotations } = pod.metadata;
    gangs.get(objectKey({ namespace, name: annotations?.[GROUP_ANNOTATION] ?? '' }))?.pods.push({ ...pod });
  }
  const priorityOf = ({ group }: Gang): number => priorities.get(group.spec?.priorityClassName ?? '') ?? 0;
  return [...gangs.values()].sort(
    (a, b) =>
      priorityOf(b) - priorityOf(a) ||
      a.group.metadata.creationTimestamp.localeCompare(b.group.metadata.creationTimestamp),
  );
}

function exceeded(queue: Queue, used: Amounts, wanted: Amounts): string[] {
  const total = sum([used, wanted]);
  return Object.entries(parseAmounts(queue.spec?.capability))
    .filter(([resource, limit]) => {
      const unlimited = resource === 'pods' || (limit === 0 && (resource === 'cpu' || resource === 'memory'));
      return !unlimited && !!wanted[resource] && (total[resource] ?? 0) > limit;
    })
    .map(([resource]) => resource);
}

function enqueue(gangs: Gang[], served: Gang[]): Cycle['overQuota'] {
  const overQuota: Cycle['overQuota'] = new Map();
  const used = new Map<Queue, Amounts>();
  const charge = ({ queue }: Gang, amounts: Amounts): unknown =>
    used.set(queue, addAmounts(used.get(queue) ?? {}, amounts));
  for (const gang of gangs) {
    const reserved = parseAmounts(gang.group.spec?.minResources);
    charge(gang, gang.phase === 'Inqueue' ? reserved : totalOf(gang.pods.filter(isPlaced)));
  }
  for (const gang of gangs.filter(({ phase }) => phase === 'Pending')) {
    const { minResources } = gang.group.spec ?? {};
    // A group that names no resources passes unchecked, even in a frozen queue.
    if (minResources && !served.includes(gang)) continue;
    const short = exceeded(gang.queue, used.get(gang.queue) ?? {}, parseAmounts(minResources));
    if (short.length > 0) {
      overQuota.set(gang.group, short);
    } else {
      gang.phase = 'Inqueue';
      charge(gang, parseAmounts(minResources));
    }
  }
  return overQuota;
}

function fits(pod: Pod, node: Node, free: Amounts): boolean {
  return (
    !node.spec?.unschedulable &&
    Object.entries(pod.spec.nodeSelector ?? {}).every(
      ([key, value]) => node.metadata.labels?.[key] === value,
    ) &&
    Object.entries(requestsOf(pod.spec)).every(([resource, amount]) => amount <= (free[resource] ?? 0))
  );
}

/** Places each gang whole or not at all. */
function allocate({ nodes, pods }: Snapshot, served: Gang[]): Cycle['bindings'] {
  const free = new Map(nodes.map((node) => [node.metadata.name, parseAmounts(node.status?.allocatable)]));
  const take = (node: string | undefined, pod: Pod, factor: number): unknown =>
    addAmounts(free.get(node ?? '') ?? {}, requestsOf(pod.spec), -factor);
  for (const pod of pods) if (!hasEnded(pod)) take(pod.spec.nodeName, pod, 1);

  return served.flatMap(({ group, pods: members, phase }) => {
    if (phase === 'Pending') return [];
    const bindings = members.filter(isWaiting).flatMap((pod) => {
      const node = nodes.find((each) => fits(pod, each, free.get(each.metadata.name) ?? {}))?.metadata.name;
      take(node, pod, 1);
      return node ? [{ pod, node }] : [];
    });
    const ready = members.filter((pod) => isPlaced(pod) || pod.status?.phase === 'Succeeded').length;
    const whole = ready + bindings.length >= (group.spec?.minMember ?? 0);
    for (const { pod, node } of bindings) {
      if (whole) pod.spec = { ...pod.spec, nodeName: node };
      else take(node, pod, -1);
    }
    return whole ? bindings : [];
  });
}

function statusOf({ group, pods, phase }: Gang, behaviour: Behaviour): GroupStatus {
  const count = (test: (pod: Pod) => boolean): number => pods.filter(test).length;
  const [placed, ended, running] = [count(isPlaced), count(hasEnded), count(isRunning)];
  const succeeded = count((pod) => pod.status?.phase === 'Succeeded');
  const counts = { running, succeeded, failed: ended - succeeded };
  if (placed + ended >= (group.spec?.minMember ?? 0)) {
    return { ...counts, phase: placed === 0 && behaviour.hasCompletedGroups ? 'Completed' : 'Running' };
  }
  if (phase === 'Inqueue') return { ...counts, phase };
  return { ...counts, phase: running > 0 ? 'Unknown' : 'Pending' };
}

function allocatedOf(queues: Queue[], gangs: Gang[], behaviour: Behaviour): Cycle['allocated'] {
  if (!behaviour.allocated) return new Map();
  const totals = new Map<Queue, Amounts>(queues.map((queue) => [queue, { cpu: 0, memory: 0 }]));
  const parentOf = ({ spec }: Queue): Queue | undefined =>
    behaviour.hierarchy ? queues.find(({ metadata }) => metadata.name === spec?.parent) : undefined;
  for (const { queue, pods } of gangs) {
    const { pods: _count, ...ofRunning } = totalOf(pods.filter(isRunning));
    const amounts = behaviour.allocated === 'running' ? ofRunning : totalOf(pods.filter(isPlaced));
    // A Set visits what is added while it is walked, and each queue once even if parents form a loop.
    const lineage = new Set([queue]);
    for (const member of lineage) {
      addAmounts(totals.get(member) ?? {}, amounts);
      lineage.add(parentOf(member) ?? member);
    }
  }
  return totals;
}

/** The stock actions `enqueue` and `allocate`, with a queue's capability as the only quota. */
export function planCycle(snapshot: Snapshot, behaviour: Behaviour): Cycle {
  const gangs = gangsOf(snapshot);
  const served = gangs.filter(({ queue }) => !behaviour.freezesBacklog || queue.status?.state === 'Open');
  const overQuota = enqueue(gangs, served);
  const bindings = allocate(snapshot, served);
  const statuses = new Map(gangs.map((gang) => [gang.group, statusOf(gang, behaviour)]));
  const unplaced: Cycle['unplaced'] = new Map();
  for (const { group, pods } of served) {
    const waiting = pods.filter(isWaiting).length;
    // A gang whose pods are still being created has not been tried yet.
    if (waiting === 0 || pods.length < (group.spec?.minMember ?? 0)) continue;
    unplaced.set(group, `${waiting}/${pods.length} tasks in gang unschedulable: pod group is not ready`);
  }
  return {
    bindings,
    statuses,
    overQuota,
    unplaced,
    allocated: allocatedOf(snapshot.queues, gangs, behaviour),
  };
}
