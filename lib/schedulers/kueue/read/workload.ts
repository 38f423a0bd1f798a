import { z } from 'zod';
import {
  amounts,
  compiled,
  conditions,
  flag,
  list,
  names,
  number,
  type RawCondition,
  shape,
  text,
} from '@/lib/kube/lenient';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import type { KubeObject } from '@/lib/kube/types';
import { interner, shareText } from '@/lib/model/common/intern';
import { addAmounts, type Amounts, shareAmounts } from '@/lib/model/common/quantity';
import { queueId } from '@/lib/model/queues/queue-id';
import type { Booked } from '@/lib/model/records';
import { holdsQuota, isUnfinished, type WorkState } from '@/lib/model/vocabulary';
import { userOf } from '@/lib/schedulers/shared/work-marks';
import { readOwners } from '../owners/read';
import { CLUSTER_QUEUE_PREFIX, LOCAL_QUEUE_PREFIX } from '../resources';
import type { KueueWork } from '../types';
import { readFurtherFacts } from './admission-facts';
import { ORIGIN_LABEL, readDispatch } from './dispatch';
import { readLastRun } from './last-run';
import type { RawPodSet } from './pod-sets';

const workloadSchema = compiled(
  shape({
    spec: shape({
      queueName: text,
      active: flag,
      priority: number,
      maximumExecutionTimeSeconds: number,
      // The template is large, and is read only when Kueue has given no totals.
      podSets: list(shape({ name: text, count: number, template: z.unknown().optional() })),
    }),
    status: shape({
      conditions,
      admission: shape({
        clusterQueue: text,
        podSetAssignments: list(
          shape({
            name: text,
            count: number,
            resourceUsage: amounts,
            flavors: z.record(z.string(), z.string()).optional().catch({}),
          }),
        ),
      }),
      resourceRequests: list(shape({ resources: amounts })),
      reclaimablePods: list(shape({ name: text, count: number })),
      clusterName: text,
      nominatedClusterNames: names,
    }),
  }),
);
type Parsed = z.output<typeof workloadSchema>;

const shareBooked = interner<Booked>();

// `JobFinished` was the reason for both ends up to v0.6.
const SUCCESS_REASONS = new Set(['Succeeded', 'JobFinished', 'WorkloadSliceReplaced']);

function stateOf(
  parsed: Parsed,
  holding: (type: string) => RawCondition | undefined,
): { state: WorkState; detail?: string } {
  // A finished Workload still says Admitted, so the order of these tests matters.
  const finished = holding('Finished');
  if (finished)
    return {
      state: SUCCESS_REASONS.has(finished.reason ?? '') ? 'succeeded' : 'failed',
      detail: finished.reason,
    };
  if (parsed.spec.active === false) return { state: 'suspended', detail: 'deactivated' };
  const evicted = holding('Evicted');
  if (holding('Admitted')) return { state: 'admitted', detail: evicted && 'evicting' };
  if (holding('QuotaReserved')) return { state: 'reserved', detail: evicted && 'evicting' };
  return { state: 'pending', detail: evicted && 'requeued' };
}

function podsLeft({ spec, status }: Parsed, name: string | undefined): number | undefined {
  const podSet = spec.podSets.find((one) => one.name === name);
  const reclaimable = status.reclaimablePods.find((one) => one.name === name)?.count ?? 0;
  return podSet && Math.max(0, (podSet.count ?? 1) - reclaimable);
}

/** `resourceUsage` is already a pod set's total, but does not shrink as its pods finish. */
function bookedQuota(parsed: Parsed): Booked {
  const byFlavor = new Map<string, Amounts>();
  for (const { name, count, resourceUsage, flavors } of parsed.status.admission.podSetAssignments) {
    const share = count && count > 0 ? Math.min(1, (podsLeft(parsed, name) ?? count) / count) : 1;
    for (const [resource, amount] of Object.entries(resourceUsage)) {
      const flavor = flavors?.[resource] ?? '';
      byFlavor.set(flavor, addAmounts(byFlavor.get(flavor) ?? {}, { [resource]: amount }, share));
    }
  }
  return [...byFlavor];
}

/** All that it was admitted with. Nothing tells when finished work gave back the share of each pod that ended. */
function admittedQuota(parsed: Parsed): Booked {
  return shareBooked(bookedQuota({ ...parsed, status: { ...parsed.status, reclaimablePods: [] } }));
}

/** Kueue's own totals where it has given any, since it knows of defaults that the spec does not show. */
function totalRequests(parsed: Parsed, booked: Booked): Amounts {
  const total: Amounts = {};
  if (booked.length > 0) for (const [, part] of booked) addAmounts(total, part);
  else if (parsed.status.resourceRequests.length > 0) {
    for (const { resources } of parsed.status.resourceRequests) addAmounts(total, resources);
  } else {
    for (const { name, template } of parsed.spec.podSets) {
      addAmounts(total, podRequests(podTemplate.parse(template)), podsLeft(parsed, name));
    }
  }
  return total;
}

export function readWorkload(object: KubeObject, userKeys: readonly string[] = []): KueueWork {
  const { uid, name, namespace = '', creationTimestamp } = object.metadata;
  const parsed = workloadSchema.parse(object);
  const { spec, status } = parsed;
  const holding = (type: string): RawCondition | undefined =>
    status.conditions.find((condition) => condition.type === type && condition.status === 'True');
  const { state, detail } = stateOf(parsed, holding);
  const booked = shareBooked(bookedQuota(parsed));
  const requests = shareAmounts(totalRequests(parsed, booked));
  const evicted = holding('Evicted');
  const { owner, coOwners, podGroup, elastic } = readOwners(object.metadata, holding);
  const grantor = state === 'pending' || state === 'suspended' ? undefined : status.admission.clusterQueue;
  const further = readFurtherFacts(object, { state, requests }, status.conditions);
  return {
    uid,
    kind: 'Workload',
    namespace: shareText(namespace),
    name,
    queue: shareText(queueId({ prefix: LOCAL_QUEUE_PREFIX, namespace, name: spec.queueName ?? '' })),
    heldIn: grantor ? shareText(queueId({ prefix: CLUSTER_QUEUE_PREFIX, name: grantor })) : undefined,
    state,
    detail,
    owner,
    priority: spec.priority ?? 0,
    requests,
    booked: holdsQuota(state) ? booked : undefined,
    createdAt: creationTimestamp,
    admittedAt: holding('Admitted')?.lastTransitionTime,
    waitingSince: evicted?.lastTransitionTime ?? creationTimestamp,
    // Not spread, which would put them into a second block of memory.
    facts: further.facts,
    abandonment: further.abandonment,
    demand: further.demand,
    labels: further.labels,
    rankedAt: further.rankedAt,
    priorityClass: further.priorityClass,
    suspension: further.suspension,
    user: userOf(userKeys, [
      object.metadata,
      ...spec.podSets.map(({ template }) => (template as RawPodSet['template'])?.metadata),
    ]),
    limitSeconds: spec.maximumExecutionTimeSeconds,
    lastRun: readLastRun(status.conditions, state, isUnfinished(state) ? booked : admittedQuota(parsed)),
    coOwners,
    podGroup,
    elastic,
    eviction: evicted && { reason: evicted.reason ?? '', at: evicted.lastTransitionTime },
    dispatch: readDispatch({ ...status, active: spec.active }, holding),
    isCopy: object.metadata.labels?.[ORIGIN_LABEL] !== undefined,
  };
}
