// What a pending Workload's pod sets ask for, and of which nodes.

import type { z } from 'zod';
import { requireLabels, type Requirement, requirements } from '@/lib/kube/label-selector';
import { isObject, list, number, shape, stringMap, text } from '@/lib/kube/lenient';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import { interner } from '@/lib/model/common/intern';
import { addAmounts, type Amounts, parseAmounts } from '@/lib/model/common/quantity';
import type { WorkRecord } from '@/lib/model/records';

export const tolerations = list(shape({ key: text, operator: text, value: text, effect: text }));
export type Toleration = z.output<typeof tolerations>[number];

/** All that decides which flavors a pod set may take. */
export interface NodeRules {
  /** All of these must hold of a flavor's node labels. */
  selector: Requirement[];
  /** Node affinity terms. If there are any, all the requirements of at least one must hold. */
  affinity: Requirement[][];
  tolerations: Toleration[];
  /** Its topology request as text, if it makes one. */
  topology?: string | undefined;
}

export interface PodSetNeed {
  name: string | undefined;
  /** Its full requests, plus a `pods` count, because a ClusterQueue may have quota for pods. */
  asks: Amounts;
  /** The least with which it can start. */
  requests: Amounts;
  pods: number;
  nodes: NodeRules;
}

// Read without zod, which would double the cost of a Workload. Only leaves are trusted, each through a schema.
export interface RawPodSet {
  name?: unknown;
  count?: unknown;
  minCount?: unknown;
  topologyRequest?: unknown;
  template?: {
    metadata?: { labels?: unknown; annotations?: unknown };
    spec?: {
      nodeSelector?: unknown;
      tolerations?: unknown;
      terminationGracePeriodSeconds?: unknown;
      affinity?: {
        nodeAffinity?: { requiredDuringSchedulingIgnoredDuringExecution?: { nodeSelectorTerms?: unknown } };
      };
    };
  };
}

export interface RawTotals {
  resourceRequests?: unknown;
  reclaimablePods?: unknown;
}

// A topologyRequest also names the labels that index its pods, which asks for nothing.
const TOPOLOGY_FIELDS = [
  'required',
  'preferred',
  'unconstrained',
  'podSetSliceRequiredTopology',
  'podSetSliceSize',
  'podsetSliceRequiredTopologyConstraints',
];

const terms = list(shape({ matchExpressions: requirements }));
const sharePodSets = interner<PodSetNeed[]>();
const demands = new WeakMap<PodSetNeed[], WorkRecord['demand']>();

export function itemsOf<Item>(value: unknown): Item[] {
  return Array.isArray(value) ? (value.filter(isObject) as Item[]) : [];
}

function nodeRulesOf({ template, topologyRequest }: RawPodSet): NodeRules {
  const { nodeSelector, affinity, tolerations: tolerated } = template?.spec ?? {};
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const topology = isObject(topologyRequest) ? TOPOLOGY_FIELDS.map((field) => topologyRequest[field]) : [];
  return {
    selector: nodeSelector ? requireLabels(stringMap.parse(nodeSelector)) : [],
    affinity: required ? terms.parse(required).map(({ matchExpressions }) => matchExpressions) : [],
    tolerations: tolerated ? tolerations.parse(tolerated) : [],
    topology: topology.some((value) => value !== undefined) ? JSON.stringify(topology) : undefined,
  };
}

/** `requests` is the Workload's total. Pods that have finished for good ask for nothing. */
export function readPodSets(podSets: RawPodSet[], status: RawTotals, requests: Amounts): PodSetNeed[] {
  const counted = itemsOf<{ name?: unknown; resources?: unknown }>(status.resourceRequests);
  const finished = itemsOf<{ name?: unknown; count?: unknown }>(status.reclaimablePods);
  const totalOf = ({ name, template }: RawPodSet, pods: number): Amounts => {
    if (podSets.length === 1) return requests;
    const known = counted.find((one) => one.name === name);
    return known
      ? parseAmounts(known.resources)
      : addAmounts({}, podRequests(podTemplate.parse(template)), pods);
  };
  const needs = podSets.map((podSet): PodSetNeed => {
    const done = number.parse(finished.find(({ name }) => name === podSet.name)?.count) ?? 0;
    const all = Math.max(0, (number.parse(podSet.count) ?? 1) - done);
    const pods = Math.min(all, number.parse(podSet.minCount) ?? all);
    const total = totalOf(podSet, all);
    return {
      name: text.parse(podSet.name),
      asks: { ...total, pods: all },
      requests: pods < all ? addAmounts({}, total, pods / all) : total,
      pods,
      nodes: nodeRulesOf(podSet),
    };
  });
  return sharePodSets(needs);
}

/** Requests keyed by serialized NodeRules. The store sums by key, so flavors are matched per key, not per workload. */
export function demandOf(podSets: PodSetNeed[]): WorkRecord['demand'] {
  if (!demands.has(podSets))
    demands.set(
      podSets,
      podSets.map(({ nodes, asks }) => [JSON.stringify(nodes), asks]),
    );
  return demands.get(podSets);
}
