import { objectKey } from '@/lib/kube/types';
import { addAmounts, type Amounts, parseAmounts } from '@/lib/model/common/quantity';
import { hasEnded, type Pod } from '../kubernetes/types';
import { memoize } from '../support/memoize';
import { requestsOf, sum } from './amounts';
import type { Plugin } from './configuration';
import {
  GROUP_ANNOTATION,
  type GroupPhase,
  type GroupStatus,
  type Node,
  type PodGroup,
  type Queue,
} from './kinds';
import { Books, lineageOf, weightedShares } from './limits';
import type { Behaviour } from './releases';

export interface Snapshot {
  queues: Queue[];
  groups: PodGroup[];
  pods: Pod[];
  nodes: Node[];
  priorities: Map<string, number>;
  plugins: Plugin[];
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
  /** The first of its pods that was tried on the nodes, and fitted none. */
  misfit?: Pod;
}

const isPlaced = (pod: Pod): boolean =>
  !!pod.spec.nodeName && !hasEnded(pod) && !pod.metadata.deletionTimestamp;
const isWaiting = (pod: Pod): boolean =>
  !pod.spec.nodeName && !hasEnded(pod) && !pod.metadata.deletionTimestamp;
const isRunning = (pod: Pod): boolean => isPlaced(pod) && pod.status?.phase === 'Running';
const totalOf = (pods: Pod[]): Amounts => sum(pods.map(({ spec }) => requestsOf(spec)));
const allocatableOf = memoize(({ status }: Node): Amounts => parseAmounts(status?.allocatable));
const minimumOf = memoize(({ spec }: PodGroup): Amounts => parseAmounts(spec?.minResources));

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
    const name = annotations?.[GROUP_ANNOTATION];
    if (name) gangs.get(objectKey({ namespace, name }))?.pods.push({ ...pod });
  }
  const priorityOf = ({ group }: Gang): number => priorities.get(group.spec?.priorityClassName ?? '') ?? 0;
  return [...gangs.values()].sort(
    (a, b) =>
      priorityOf(b) - priorityOf(a) ||
      a.group.metadata.creationTimestamp.localeCompare(b.group.metadata.creationTimestamp),
  );
}

function enqueue(gangs: Gang[], served: Gang[], books: Books): Cycle['overQuota'] {
  const overQuota: Cycle['overQuota'] = new Map();
  for (const gang of gangs) {
    const reserved = minimumOf(gang.group);
    const placed = totalOf(gang.pods.filter(isPlaced));
    // Pods beyond a gang's minimum could be taken back, and so keep no other group out.
    const needed = Object.entries(placed).map(
      ([name, amount]) => [name, Math.min(amount, reserved[name] ?? 0)] as const,
    );
    books.charge(gang.queue, gang.phase === 'Inqueue' ? reserved : Object.fromEntries(needed));
  }
  for (const gang of gangs.filter(({ phase }) => phase === 'Pending')) {
    const { minResources } = gang.group.spec ?? {};
    // A group that names no resources passes unchecked, even in a frozen queue.
    if (minResources && !served.includes(gang)) continue;
    const short = books.exceeded(gang.queue, minimumOf(gang.group));
    if (short.length > 0) {
      overQuota.set(gang.group, short);
    } else {
      gang.phase = 'Inqueue';
      books.charge(gang.queue, minimumOf(gang.group));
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
function allocate({ nodes, pods }: Snapshot, served: Gang[], books: Books): Cycle['bindings'] {
  if (!served.some((gang) => gang.pods.some(isWaiting))) return [];
  const free = new Map(nodes.map((node) => [node.metadata.name, { ...allocatableOf(node) }]));
  const take = (node: string | undefined, pod: Pod, factor: number): unknown =>
    addAmounts(free.get(node ?? '') ?? {}, requestsOf(pod.spec), -factor);
  for (const pod of pods) if (!hasEnded(pod)) take(pod.spec.nodeName, pod, 1);

  return served.flatMap((gang) => {
    const { group, queue, pods: members, phase } = gang;
    if (phase === 'Pending') return [];
    const bindings = members.filter(isWaiting).flatMap((pod) => {
      if (books.exceeded(queue, requestsOf(pod.spec)).length > 0) return [];
      const node = nodes.find((each) => fits(pod, each, free.get(each.metadata.name) ?? {}))?.metadata.name;
      if (!node) gang.misfit ??= pod;
      if (!node) return [];
      take(node, pod, 1);
      books.charge(queue, requestsOf(pod.spec));
      return [{ pod, node }];
    });
    const ready = members.filter((pod) => isPlaced(pod) || pod.status?.phase === 'Succeeded').length;
    const whole = ready + bindings.length >= (group.spec?.minMember ?? 0);
    for (const { pod, node } of bindings) {
      if (whole) pod.spec = { ...pod.spec, nodeName: node };
      if (whole) continue;
      take(node, pod, -1);
      books.charge(queue, requestsOf(pod.spec), -1);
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
  for (const { queue, pods } of gangs) {
    const { pods: _count, ...ofRunning } = totalOf(pods.filter(isRunning));
    const amounts = behaviour.allocated === 'running' ? ofRunning : totalOf(pods.filter(isPlaced));
    for (const member of behaviour.hierarchy ? lineageOf(queue, queues) : [queue])
      addAmounts(totals.get(member) ?? {}, amounts);
  }
  return totals;
}

/** The scheduler's words for a gang that is not whole. */
function refusalOf({ group, pods, misfit }: Gang, nodes: number, behaviour: Behaviour): string | undefined {
  const minMember = group.spec?.minMember ?? 0;
  const [waiting, ended] = [pods.filter(isWaiting).length, pods.filter(hasEnded).length];
  const running = pods.filter(isPlaced).length;
  // A gang whose pods are still being created has not been tried yet.
  if (waiting === 0 || pods.length < minMember || running + ended >= minMember) return undefined;
  const counts = Object.entries({
    Pending: waiting,
    Running: running,
    Succeeded: ended,
    minAvailable: minMember,
  })
    .filter(([, count]) => count > 0)
    .map(([state, count]) => `${count} ${state}`);
  const origin =
    misfit && behaviour.quotesNodeErrors
      ? `. Origin reason is ${misfit.metadata.name}: 0/${nodes} nodes are unavailable: ${nodes} node(s) resource fit failed.`
      : '';
  return `${waiting}/${pods.length} tasks in gang unschedulable: pod group is not ready, ${counts.join(', ')}${origin}`;
}

function booksFor({ queues, nodes, plugins }: Snapshot, gangs: Gang[]): Record<'atGate' | 'onNodes', Books> {
  const followsTree = plugins.some(({ enableHierarchy }) => enableHierarchy);
  const boundBy = (queue: Queue): Queue[] => (followsTree ? lineageOf(queue, queues) : [queue]);
  const demands = new Map<Queue, Amounts>();
  for (const { queue, pods } of gangs)
    demands.set(queue, addAmounts(demands.get(queue) ?? {}, totalOf(pods.filter((pod) => !hasEnded(pod)))));
  const total = sum(nodes.map(allocatableOf));
  const byWeight = plugins.some(({ name }) => name === 'proportion');
  const shares = byWeight ? weightedShares(total, demands) : undefined;
  const onNodes = new Books(boundBy, (queue) => shares?.get(queue) ?? {});
  for (const { queue, pods } of gangs) onNodes.charge(queue, totalOf(pods.filter(isPlaced)));
  return { atGate: new Books(boundBy, () => (followsTree ? {} : total)), onNodes };
}

/** With hierarchy on, one PodGroup in a queue that has children stops the whole cycle. */
function isHalted({ queues, plugins }: Snapshot, gangs: Gang[]): boolean {
  const parents = new Set(queues.map(({ spec }) => spec?.parent));
  return (
    plugins.some(({ enableHierarchy }) => enableHierarchy) &&
    gangs.some(({ queue }) => parents.has(queue.metadata.name))
  );
}

/** The actions `enqueue` and `allocate`, under the `proportion` or the `capacity` plugin. Nothing is reclaimed. */
export function planCycle(snapshot: Snapshot, behaviour: Behaviour): Cycle {
  const gangs = gangsOf(snapshot);
  const open = gangs.filter(({ queue }) => !behaviour.freezesBacklog || queue.status?.state === 'Open');
  const served = isHalted(snapshot, gangs) ? [] : open;
  const { atGate, onNodes } = booksFor(snapshot, gangs);
  const overQuota = enqueue(gangs, served, atGate);
  const bindings = allocate(snapshot, served, onNodes);
  const statuses = new Map(gangs.map((gang) => [gang.group, statusOf(gang, behaviour)]));
  const unplaced: Cycle['unplaced'] = new Map();
  for (const gang of gangs) {
    const refusal = refusalOf(gang, snapshot.nodes.length, behaviour);
    if (refusal) unplaced.set(gang.group, refusal);
  }
  return {
    bindings,
    statuses,
    overQuota,
    unplaced,
    allocated: allocatedOf(snapshot.queues, gangs, behaviour),
  };
}
