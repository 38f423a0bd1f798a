// The Workload that Kueue would create for a job:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/reconciler.go

import type { KubeClient } from '@/lib/kube/client';
import { isKubeError } from '@/lib/kube/errors';
import type { Notice } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import { queueId } from '@/lib/model/queues/queue-id';
import { type FitContext, type FitDriver, type NewJob, objectOf, type Prospect } from '../fit';
import { classMissing, classUnread, newMetadata, podPriorityClassOf } from '../shared/fit';
import { adapterFor } from '../shared/owners';
import type { PodSet } from '../shared/owners/pod-sets';
import { volcanoKinds } from '../shared/owners/kinds/volcano-job';
import { readTemplate } from '../shared/unqueued';
import { readWorkload } from './read/workload';
import { GROUP, LOCAL_QUEUE_PREFIX, PRIORITY_CLASSES, QUEUE_NAME_LABEL } from './resources';
import { GATED_KINDS, POD_PRIORITY_CLASSES, PRIORITY_LABEL } from './search';
import { integrationOff, namespaceUnmanaged, readConfig } from './search/config';
import type { KueueState } from './state';
import type { KueueQueue, KueueWork } from './types';

const DEFAULT_QUEUE = 'default';

const UNSEEN: Notice = {
  code: 'requestsMayDiffer',
  message:
    "Sluice counts the requests as they are written. A LimitRange's defaults, a RuntimeClass's overhead, device claims and Kueue's resource transformations can change what Kueue counts.",
};

type Priority = Pick<Prospect, 'priority' | 'refusals' | 'notes'>;

function typeOf({ manifest }: NewJob): { apiVersion: string; kind: string } {
  return { apiVersion: manifest?.at('apiVersion').text() ?? '', kind: manifest?.at('kind').text() ?? '' };
}

/** On the job, or on its pods where Kueue manages those one by one. */
function labelOf(job: NewJob, key: string): string | undefined {
  const onPods = GATED_KINDS.includes(typeOf(job).kind) ? job.sets : [];
  return (
    job.manifest?.at('metadata', 'labels', key).text() ??
    onPods.map(({ template }) => readTemplate(template).metadata.labels[key]).find(Boolean)
  );
}

function known(priority: number): Priority {
  return { priority, refusals: [], notes: [] };
}

function missing(kind: string, name: string, choices: string[] = []): Priority {
  return { priority: undefined, refusals: [classMissing(kind, name, choices)], notes: [] };
}

/** Kueue's feeds have no PriorityClasses, and a tenant may not read them, so Sluice's own account does. */
async function podPriority(client: KubeClient, name: string | undefined): Promise<Priority> {
  try {
    const all = await client.list<{ metadata: { name: string }; value: number; globalDefault?: boolean }>(
      POD_PRIORITY_CLASSES,
    );
    const found = all.find((one) => (name ? one.metadata.name === name : one.globalDefault));
    return name && !found ? missing('PriorityClass', name) : known(found?.value ?? 0);
  } catch (error) {
    if (!isKubeError(error)) throw error;
    return { ...known(0), notes: name ? [classUnread('PriorityClass', name)] : [] };
  }
}

async function priorityOf(schedulerState: KueueState, client: KubeClient, job: NewJob): Promise<Priority> {
  const name = job.manifest ? labelOf(job, PRIORITY_LABEL) : job.priorityClass;
  if (!name) return podPriority(client, podPriorityClassOf(job));
  const { priorityClasses } = schedulerState.admissionResources;
  const value = priorityClasses.get(name);
  if (value !== undefined) return known(value);
  return schedulerState.feed(PRIORITY_CLASSES).status === 'live'
    ? missing('WorkloadPriorityClass', name, [...priorityClasses.keys()])
    : { ...known(0), notes: [classUnread('WorkloadPriorityClass', name)] };
}

/** Why Kueue would let it run outside any queue. */
async function unmanaged(job: NewJob, { reader }: FitContext): Promise<Notice | undefined> {
  const object = objectOf(job);
  if (!object) return undefined;
  const type = typeOf(job);
  const labelled = object.metadata.labels?.[QUEUE_NAME_LABEL];
  const managedAs =
    type.kind === 'ReplicaSet' || (!labelled && labelOf(job, QUEUE_NAME_LABEL))
      ? { apiVersion: 'v1', kind: 'Pod' }
      : type;
  const config = await readConfig(reader);
  const cause =
    config &&
    ((await namespaceUnmanaged(config, job.namespace, reader)) ??
      integrationOff(config, { ...managedAs, name: '' }));
  if (cause) return { code: cause.code, message: cause.message };
  if (!job.mutated || !labelled || adapterFor(type).read?.(object).suspended !== false) return undefined;
  return {
    code: 'notManaged',
    message: `Kueue did not suspend it in the dry run, so it would run outside the queue. Most likely Kueue does not manage the kind ${type.kind}, or the namespace ${job.namespace}.`,
  };
}

function topologyRequestOf({ template }: PodSet): object {
  const { annotations } = readTemplate(template).metadata;
  return {
    required: annotations[`${GROUP}/podset-required-topology`],
    preferred: annotations[`${GROUP}/podset-preferred-topology`],
    unconstrained: annotations[`${GROUP}/podset-unconstrained-topology`] === 'true' || undefined,
    podSetSliceRequiredTopology: annotations[`${GROUP}/podset-slice-required-topology`],
  };
}

function podSetsOf(job: NewJob): object[] {
  const least = job.manifest?.at('metadata', 'annotations', `${GROUP}/job-min-parallelism`);
  const minCount = typeOf(job).kind === 'Job' ? least?.countInText() : undefined;
  return job.sets.map((set) => ({ ...set, minCount, topologyRequest: topologyRequestOf(set) }));
}

export function fitDriver(schedulerState: KueueState, client: KubeClient): FitDriver<KueueQueue, KueueWork> {
  const { records, admissionResources } = schedulerState;
  return {
    takes: (job) => !volcanoKinds.includes(adapterFor(typeOf(job))),
    async queueOf(job) {
      const name = labelOf(job, QUEUE_NAME_LABEL);
      const id = queueId({
        prefix: LOCAL_QUEUE_PREFIX,
        namespace: job.namespace,
        name: name ?? DEFAULT_QUEUE,
      });
      if (name) return { id };
      // After a dry run, Kueue has already given it the default queue's label if it ever would.
      return !job.mutated && records.queue(id) ? { id, byDefault: true } : undefined;
    },
    offers: (queue, namespace) => queue.namespace === namespace,
    groupSize: (pod) => pod.at('metadata', 'annotations', `${GROUP}/pod-group-total-count`).countInText(),
    async prospect(job, context) {
      const [{ priority, refusals, notes }, outside] = await Promise.all([
        priorityOf(schedulerState, client, job),
        unmanaged(job, context),
      ]);
      const podSets = podSetsOf(job);
      return {
        priority,
        refusals: outside ? [outside, ...refusals] : refusals,
        notes: job.manifest ? [...notes, UNSEEN] : notes,
        workIn: ({ name }) =>
          readWorkload({
            metadata: newMetadata(job, schedulerState.now()),
            spec: { queueName: name, priority, podSets },
          }),
      };
    },
    afterQuota({ parent }) {
      const { admissionChecks = [], quotas = [] } = records.queue(parent ?? '') ?? {};
      if (admissionChecks.length > 0)
        return `It would then wait for the admission ${admissionChecks.length > 1 ? 'checks' : 'check'} ${listed(admissionChecks)}.`;
      return quotas.some(({ flavor }) => admissionResources.flavors.get(flavor)?.topologyName)
        ? 'In a flavor with a topology Kueue must also find nodes for it, which Sluice cannot foresee.'
        : undefined;
    },
  };
}
