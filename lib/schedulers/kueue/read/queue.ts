import { z } from 'zod';
import { labelSelector } from '@/lib/kube/label-selector';
import { conditions, list, names, shape, text, toCondition } from '@/lib/kube/lenient';
import { authorsOf, lastEdit } from '@/lib/kube/metadata';
import type { KubeObject } from '@/lib/kube/types';
import { interner } from '@/lib/model/common/intern';
import { queueId } from '@/lib/model/queues/queue-id';
import { type Stop, STOPS } from '@/lib/model/vocabulary';
import { queueMetadata, settingsOf } from '@/lib/schedulers/shared/read';
import {
  CLOSED_SERVICES,
  CLUSTER_QUEUE_PREFIX,
  INHERITED_MARK,
  LOCAL_QUEUE_PREFIX,
  OWN_MARK,
} from '../resources';
import type { KueueQueue } from '../types';
import { type Policies, readPolicies } from './policies';
import { readShares } from './quotas';

export const STOP_POLICIES: Record<Stop, string> = { none: 'None', hold: 'Hold', drain: 'HoldAndDrain' };

// Both kinds, in both versions: v1beta2 renamed `cohort` and dropped `admissionChecks`.
const queueSchema = shape({
  spec: shape({
    stopPolicy: text,
    clusterQueue: text,
    cohort: text,
    cohortName: text,
    queueingStrategy: text,
    namespaceSelector: z.unknown().optional(),
    preemption: shape({ withinClusterQueue: text, reclaimWithinCohort: text }),
    admissionScope: shape({ admissionMode: text }),
    concurrentAdmissionPolicy: z.unknown().optional(),
    admissionChecks: names,
    admissionChecksStrategy: shape({ admissionChecks: list(shape({ name: text })) }),
  }),
  status: shape({ conditions }),
});

const sharePolicies = interner<Policies>();

function describeSelector(selector: unknown): string {
  if (!selector) return 'None: no namespace is admitted';
  return Object.keys(selector).length === 0 ? 'All namespaces' : JSON.stringify(selector);
}

export function readQueue(object: KubeObject): KueueQueue {
  const { metadata } = object;
  const { spec, status } = queueSchema.parse(object);
  const { labels = {}, annotations = {}, generation } = metadata;
  const local = Boolean(metadata.namespace);
  const active = status.conditions.find(({ type }) => type === 'Active');
  const cohort = spec.cohortName || spec.cohort || undefined;
  const { quotas, orchestrator, fairSharing } = readShares(object);
  const byUsage = spec.admissionScope.admissionMode === 'UsageBasedAdmissionFairSharing';
  const admissionChecks = [
    ...spec.admissionChecks,
    ...spec.admissionChecksStrategy.admissionChecks.flatMap(({ name }) => name ?? []),
  ];
  return {
    ...queueMetadata(local ? LOCAL_QUEUE_PREFIX : CLUSTER_QUEUE_PREFIX, metadata),
    kind: local ? 'LocalQueue' : 'ClusterQueue',
    parent:
      local && spec.clusterQueue
        ? queueId({ prefix: CLUSTER_QUEUE_PREFIX, name: spec.clusterQueue })
        : undefined,
    feedsParent: local,
    cohort,
    // A LocalQueue's status has the field for a share, but Kueue never works one out.
    fairSharing: local ? fairSharing && { weight: fairSharing.weight } : fairSharing,
    own: {
      closed: labels[OWN_MARK.label] === 'true',
      stop: STOPS.find((stop) => STOP_POLICIES[stop] === spec.stopPolicy) ?? 'none',
    },
    conditions: status.conditions.map(toCondition),
    settings: settingsOf({
      ClusterQueue: spec.clusterQueue,
      Cohort: cohort,
      'Quota set by': orchestrator && `${orchestrator}, in status.effectiveQuotas`,
      'Stop policy': spec.stopPolicy,
      'Queueing strategy': spec.queueingStrategy,
      'Admission mode': spec.admissionScope.admissionMode,
      'Namespace selector': local ? undefined : describeSelector(spec.namespaceSelector),
      'Preempts within the queue': spec.preemption.withinClusterQueue,
      'Reclaims within the cohort': spec.preemption.reclaimWithinCohort,
      'Admission checks': admissionChecks.join(', '),
    }),
    // The schema defaults the field, so only a CRD without it leaves it out. An object without a spec gets no defaults.
    canStop: spec.stopPolicy !== undefined || object.spec === undefined,
    active: active && {
      is: active.status === 'True',
      reason: active.reason ?? '',
      message: active.message ?? '',
      since: active.lastTransitionTime,
      // Releases before v0.7 do not say which generation they saw.
      current: (active.observedGeneration ?? Infinity) >= (generation ?? 0),
    },
    stopAuthors: authorsOf(metadata, ['spec', 'stopPolicy']),
    closedAuthors: authorsOf(metadata, ['metadata', 'labels', OWN_MARK.label]),
    lastEdit: lastEdit(metadata),
    closedReason: annotations[OWN_MARK.reason],
    inheritedMark:
      labels[INHERITED_MARK.label] === 'true' ? { reason: annotations[INHERITED_MARK.reason] } : undefined,
    closedServices: annotations[CLOSED_SERVICES],
    quotas,
    admits: {
      namespaces: spec.namespaceSelector ? labelSelector.parse(spec.namespaceSelector) : undefined,
      strictOrder: spec.queueingStrategy === 'StrictFIFO',
      byUsage,
      byVariants: Boolean(spec.concurrentAdmissionPolicy),
      policies: sharePolicies(readPolicies(object.spec)),
    },
    admissionChecks,
  };
}
