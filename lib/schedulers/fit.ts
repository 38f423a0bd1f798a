import type { BoundedReader } from '@/lib/kube/bounded-reader';
import type { KubeObject } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common/schemas';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import type { Field } from './shared/owners/field';
import type { JobPods, Surroundings } from './shared/owners/pod-sets';

/** A job that has not been submitted. */
export interface NewJob extends JobPods {
  namespace: string;
  /** For a launcher, the job that it would create; for a group of pods, the first. Absent for plain requests. */
  manifest?: Field | undefined;
  /** The manifest is as the cluster's webhooks left it in a dry run. */
  mutated?: boolean;
}

export interface FitContext extends Pick<Surroundings, 'find'> {
  /** Reads with the viewer's permissions. */
  reader: BoundedReader;
}

/** What a scheduler would make of a job, whichever queue it goes to. */
export interface Prospect<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  refusals: Notice[];
  notes: Notice[];
  /** Undefined where its priority class is missing. */
  priority: number | undefined;
  /** The record that it would have, freshly submitted there. It is in no store. */
  workIn(queue: Q): W;
}

/** A scheduler's way from a manifest to a workload. Whether that is admitted is for its model of admission to say. */
export interface FitDriver<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  /** Whether it can queue this kind at all. */
  takes(job: NewJob): boolean;
  /** The id of the queue that the manifest would go to. `byDefault`: nothing in it asks for this scheduler. */
  queueOf(job: NewJob, context: FitContext): Promise<{ id: string; byDefault?: boolean } | undefined>;
  /** Whether work of the namespace can be submitted straight to the queue. */
  offers(queue: Q, namespace: string): boolean;
  /** How many pods the group of this pod has, where the pod tells. */
  groupSize?(pod: Field): number | undefined;
  prospect(job: NewJob, context: FitContext): Promise<Prospect<Q, W>>;
  /** For a queue without a model: whether work starts if the explainer finds no limit in its way. */
  startsUnlessLimited?(queue: Q): boolean;
  /** What work in the queue must still pass once it has quota, as a sentence. */
  afterQuota?(queue: Q): string | undefined;
}

export function objectOf({ manifest }: NewJob): KubeObject | undefined {
  return manifest?.value as KubeObject | undefined;
}
