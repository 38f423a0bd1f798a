// What a Workload's record keeps in order to tell why it waits, and what may be done to it.

import { FIELD_MANAGER } from '@/lib/kube/client';
import { type Requirement, requireLabels, requirements } from '@/lib/kube/label-selector';
import { list, number, type RawCondition, shape, stringMap, text, time } from '@/lib/kube/lenient';
import { authorsOf } from '@/lib/kube/metadata';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import type { KubeObject } from '@/lib/kube/types';
import { interner } from '@/lib/model/intern';
import { addAmounts, type Amounts, parseAmounts } from '@/lib/model/quantity';
import type { WorkRecord } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { z } from 'zod';
import { readSuspension, workLabels } from '../shared/work-marks';

export const tolerations = list(shape({ key: text, operator: text, value: text, effect: text }));
export type Toleration = z.output<typeof tolerations>[number];

export interface PodSetNeed {
  /** The least with which it can start. */
  requests: Amounts;
  pods: number;
  /** All of these must hold of a flavor's node labels. */
  selector: Requirement[];
  /** And all of one of these, if there are any. */
  affinity: Requirement[][];
  tolerations: Toleration[];
}

/** Shared by all workloads that are alike. */
export interface Situation {
  /** While pending. */
  podSets: PodSetNeed[];
  /** The requests are Kueue's own, after the exclusions and defaults of its configuration. */
  counted: boolean;
  /** Of the condition that explains the present state. */
  reason: string | undefined;
  message: string | undefined;
  requeueAt: string | undefined;
  /** While reserved: the checks that have not passed. */
  checks: string[];
  podsUnready: boolean;
  /** Kueue has not given its quota back, even if it is deactivated. */
  reserving: boolean;
  /** Its priority comes from its pods' PriorityClass, so the job's label is ignored. */
  podPriority: boolean;
}

// Read without zod, which would double the cost of a Workload. Only leaves are trusted, each through a schema.
interface RawPodSet {
  name?: unknown;
  count?: unknown;
  minCount?: unknown;
  template?: {
    metadata?: { labels?: unknown };
    spec?: {
      nodeSelector?: unknown;
      tolerations?: unknown;
      affinity?: {
        nodeAffinity?: { requiredDuringSchedulingIgnoredDuringExecution?: { nodeSelectorTerms?: unknown } };
      };
    };
  };
}
type RawWorkload = KubeObject<
  {
    podSets?: unknown;
    priorityClassRef?: { kind?: unknown; name?: unknown };
    priorityClassName?: unknown;
    priorityClassSource?: unknown;
  },
  { resourceRequests?: unknown; requeueState?: { requeueAt?: unknown }; admissionChecks?: unknown }
>;

export const checkStates = list(shape({ name: text, state: text, message: text, lastTransitionTime: time }));
const terms = list(shape({ matchExpressions: requirements }));
const shareSituation = interner<Situation>();
const sharePodSets = interner<PodSetNeed[]>();

/** Kueue does not queue work that waits for these. */
export const GATES = ['AdmissionGated', 'OnHold'];
/** Only these evictions send work to the back of the line. */
const LOSES_RANK = ['AdmissionCheck', 'PodsReadyTimeout'];

function itemsOf<Item>(value: unknown): (Item | null)[] {
  return Array.isArray(value) ? (value as Item[]) : [];
}

function needOf({ count, minCount, template }: RawPodSet, total: Amounts): PodSetNeed {
  const { nodeSelector, affinity, tolerations: tolerated } = template?.spec ?? {};
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const all = number.parse(count) ?? 1;
  const pods = number.parse(minCount) ?? all;
  return {
    requests: pods < all ? addAmounts({}, total, pods / all) : total,
    pods,
    selector: nodeSelector ? requireLabels(stringMap.parse(nodeSelector)) : [],
    affinity: required ? terms.parse(required).map(({ matchExpressions }) => matchExpressions) : [],
    tolerations: tolerated ? tolerations.parse(tolerated) : [],
  };
}

function readPodSets({ spec, status }: RawWorkload, requests: Amounts): PodSetNeed[] {
  const podSets = itemsOf<RawPodSet>(spec?.podSets).filter((podSet) => podSet !== null);
  const counted = itemsOf<{ name?: unknown; resources?: unknown }>(status?.resourceRequests);
  const totalOf = ({ name, count, template }: RawPodSet): Amounts => {
    if (podSets.length === 1) return requests;
    const known = counted.find((one) => one?.name === name);
    if (known) return parseAmounts(known.resources);
    return addAmounts({}, podRequests(podTemplate.parse(template)), number.parse(count));
  };
  return sharePodSets(podSets.map((podSet) => needOf(podSet, totalOf(podSet))));
}

function readSituation(raw: RawWorkload, { state, requests }: Known, conditions: RawCondition[]): Situation {
  const { spec, status } = raw;
  const find = (type: string, is: string): RawCondition | undefined =>
    conditions.find((condition) => condition.type === type && condition.status === is);
  const podsUnready = state === 'admitted' ? find('PodsReady', 'False') : undefined;
  const checks = state === 'reserved' ? checkStates.parse(status?.admissionChecks) : [];
  const open = checks.filter((check) => check.state !== 'Ready');
  const explanation =
    state === 'pending' ? find('QuotaReserved', 'False') : (find('Evicted', 'True') ?? podsUnready);
  return shareSituation({
    podSets: state === 'pending' ? readPodSets(raw, requests) : [],
    counted: itemsOf(status?.resourceRequests).length > 0,
    reason: explanation?.reason,
    message: explanation?.message || open.flatMap(({ message }) => message || []).join(' ') || undefined,
    requeueAt: status?.requeueState ? time.parse(status.requeueState.requeueAt) : undefined,
    checks: open.flatMap(({ name }) => name ?? []),
    podsUnready: podsUnready !== undefined,
    reserving: find('QuotaReserved', 'True') !== undefined,
    podPriority:
      spec?.priorityClassRef?.kind === 'PriorityClass' ||
      spec?.priorityClassSource === 'scheduling.k8s.io/priorityclass',
  });
}

type Known = Pick<WorkRecord, 'state' | 'requests'>;
type Further = Pick<WorkRecord, 'labels' | 'rankedAt' | 'priorityClass' | 'suspension'>;

export function readFurtherFacts(
  object: KubeObject,
  known: Known,
  conditions: RawCondition[],
): Further & { situation: Situation | undefined } {
  const raw = object as RawWorkload;
  const { metadata, spec } = raw;
  const situation = isUnfinished(known.state) ? readSituation(raw, known, conditions) : undefined;
  const evicted = conditions.find(({ type, status }) => type === 'Evicted' && status === 'True');
  const sentBackAt = LOSES_RANK.includes(evicted?.reason ?? '') ? evicted?.lastTransitionTime : undefined;
  const competes = known.state === 'pending' && !GATES.includes(situation?.reason ?? '');
  // Whoever resumes or suspends it later takes the field over, which voids our mark.
  const stillOurs =
    known.state === 'suspended' &&
    authorsOf(metadata, ['spec', 'active']).some(({ manager }) => manager === FIELD_MANAGER);
  const ofPods = itemsOf<RawPodSet>(spec?.podSets).map((podSet) => podSet?.template?.metadata?.labels);
  return {
    situation,
    labels: workLabels(metadata.labels, ofPods),
    rankedAt: competes ? (sentBackAt ?? metadata.creationTimestamp) : undefined,
    priorityClass: text.parse(spec?.priorityClassRef?.name ?? spec?.priorityClassName) || undefined,
    suspension: stillOurs ? readSuspension(metadata) : undefined,
  };
}
