// The quota that a scheduler's queues promise, against the nodes that it rests on.

import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import type { Notice } from '@/lib/model/common/schemas';
import { amountOf, compareNames, formatFigure, listed, plural } from '@/lib/model/common/words';
import { byScarcity } from '@/lib/model/queues/quota';
import type { CapacityPool, NodeSums } from '@/lib/model/quota/capacity';
import { isGpu } from '@/lib/model/workloads/gpus';
import type { Promised } from '@/lib/schedulers/editor';
import { HOSTNAME_LABEL, type NodeIndex, type NodeRecord } from '@/lib/schedulers/shared/nodes';

export type NodePool = Omit<CapacityPool, 'cluster' | 'scheduler'>;

const NAMED_NODES = 5;
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

/** By a label that it puts on its nodes. */
const AUTOSCALERS = Object.entries({
  'karpenter.sh/nodepool': 'Karpenter',
  'karpenter.sh/provisioner-name': 'Karpenter',
  'cloud.google.com/gke-nodepool': "GKE's cluster autoscaler",
  'eks.amazonaws.com/nodegroup': 'The cluster autoscaler',
  'kubernetes.azure.com/agentpool': "AKS's cluster autoscaler",
});

function autoscalerIn(labelSets: Iterable<Record<string, string>>): string | undefined {
  for (const labels of labelSets) for (const [label, name] of AUTOSCALERS) if (label in labels) return name;
  return undefined;
}

function sumsOf(nodes: NodeRecord[], quota: Amounts): NodeSums {
  const [all, unavailable]: [Amounts, Amounts] = [{}, {}];
  const usable = new Set<Amounts>();
  for (const { allocatable, state } of nodes) {
    addAmounts(all, allocatable);
    if (state === 'ready') usable.add(allocatable);
    else addAmounts(unavailable, allocatable);
  }
  const offered = Object.keys(all).filter(
    (name) => all[name] && (isGpu(name) || /^(cpu|memory)$/.test(name)),
  );
  const resources = [...new Set([...Object.keys(quota), ...offered])].sort(byScarcity);
  const [largest] = [...usable].sort((a, b) =>
    resources.reduce((order, name) => order || (b[name] ?? 0) - (a[name] ?? 0), 0),
  );
  return {
    nodes: nodes.length,
    cordoned: nodes.filter(({ state }) => state === 'cordoned').length,
    notReady: nodes.filter(({ state }) => state === 'notReady').length,
    resources: resources.map((resource) => ({
      resource,
      promised: quota[resource] ?? null,
      allocatable: all[resource] ?? 0,
      unavailable: unavailable[resource] ?? 0,
    })),
    largestPod: largest && Object.fromEntries(offered.map((name) => [name, largest[name] ?? 0])),
    autoscaler: autoscalerIn(new Set(nodes.map(({ labels }) => labels))),
    sample: nodes.slice(0, NAMED_NODES).map(({ name }) => name),
  };
}

/** Quota can also be given for what no node lists, such as licences or devices behind a resource claim. */
function liesOnNodes(resource: string, anywhere: Amounts): boolean {
  return /^(cpu|memory)$|\/gpu$/.test(resource) || Boolean(anywhere[resource]);
}

function beyondNodes(flavor: string | undefined, sums: NodeSums, anywhere: Amounts): Notice[] {
  const short = sums.resources.filter(
    ({ resource, promised, allocatable }) => (promised ?? 0) > allocatable && liesOnNodes(resource, anywhere),
  );
  if (short.length === 0) return [];
  const promised = listed(short.map(({ resource, promised }) => amountOf(resource, promised ?? 0)));
  const there = listed(short.map(({ resource, allocatable }) => formatFigure(resource, allocatable)));
  const nodes =
    sums.nodes === 0 ? 'no node has its labels' : `${plural(sums.nodes, 'node')} can allocate ${there}`;
  const outlook = sums.autoscaler
    ? `${sums.autoscaler} may add nodes.`
    : 'Unless an autoscaler adds nodes, work within its quota can be left with pods that do not start.';
  const message = `Quota${flavor ? ` in ${flavor}` : ''} promises ${promised}, and ${nodes}. ${outlook}`;
  return [{ code: 'quotaBeyondNodes', message }];
}

function matcherOf({
  [HOSTNAME_LABEL]: hostname,
  ...wanted
}: Record<string, string>): (node: NodeRecord) => boolean {
  const pairs = Object.entries(wanted);
  return (node) =>
    (!hostname || node.hostname === hostname) && pairs.every(([key, value]) => node.labels[key] === value);
}

/** Where flavors overlap, a node counts in each. */
export function nodePools(promises: Promised[], index: NodeIndex): NodePool[] {
  const [nodes, total] = [[...index.all()], index.hardware?.total ?? {}];
  const covers = new Map<NodeRecord, number>();
  const matched = promises.map((promised) => {
    const own = nodes.filter(matcherOf(promised.nodeLabels));
    if (promised.queues.length > 0) for (const node of own) covers.set(node, (covers.get(node) ?? 0) + 1);
    return { ...promised, own };
  });
  const pools = matched.map(({ flavor, nodeLabels, quota, queues, autoscaler, own }): NodePool => {
    const sums = sumsOf(own, quota);
    sums.autoscaler ??= autoscaler ?? autoscalerIn([nodeLabels]);
    const shared = queues.length > 0 ? own.filter((node) => (covers.get(node) ?? 0) > 1).length : 0;
    const overlap = {
      code: 'nodesShared',
      message: `Another flavor's quota also rests on ${plural(shared, 'node')} of these.`,
    };
    const warnings = [
      ...(nodes.length > 0 ? beyondNodes(flavor, sums, total) : []),
      ...(shared > 0 ? [overlap] : []),
    ];
    return { ...sums, flavor, nodeLabels, queues: queues.toSorted(compareNames), warnings };
  });
  const uncovered = nodes.filter((node) => !covers.has(node) && !(CONTROL_PLANE in node.labels));
  if (uncovered.length === 0 || !promises.some(({ flavor, queues }) => flavor && queues.length > 0))
    return pools;
  const sums = sumsOf(uncovered, {});
  const message = `No flavor that a queue uses covers ${plural(sums.nodes, 'node')}: ${listed(sums.sample, 3, sums.nodes)}. Work that is queued for a flavor does not run there.`;
  return [
    ...pools,
    { ...sums, uncovered: true, nodeLabels: {}, queues: [], warnings: [{ code: 'nodesUncovered', message }] },
  ];
}
