import type { BoundedReader } from '@/lib/kube/bounded-reader';
import type { KubeObject } from '@/lib/kube/types';
import type { QueueRecord } from '@/lib/model/records';
import type { Unqueued } from '@/lib/model/workloads/job-search';
import type { PriorityClass } from '@/lib/model/workloads/workload';
import type { SchedulerState } from './scheduler';

/** An object, or only the reference to it where it is gone or cannot be read. */
export interface ChainLink {
  apiVersion: string;
  kind: string;
  name: string;
  uid?: string | undefined;
  object?: KubeObject | undefined;
  missing?: boolean;
}

/** A job that lacks a workload, for all of it or for some of its pods. */
export interface UnqueuedJob {
  namespace: string;
  /** From the object that was found up to the job as its user knows it. */
  chain: ChainLink[];
  /** Those that were read, the ones that wait for the scheduler first. */
  pods: KubeObject[];
}

export interface SearchContext {
  /** Reads with the viewer's permissions. */
  reader: BoundedReader;
  schedulerState: SchedulerState;
  priorityClasses: PriorityClass[];
  /** `unknown` where the viewer may not learn of it, or where Sluice does not see all queues. */
  queue(id: string): QueueRecord | 'missing' | 'unknown';
  /** Whether the job's namespace has a workload of this name. */
  hasWorkNamed(name: string): boolean;
}

/** One scheduler's rules for jobs and pods, which are read when someone searches and are never watched for it. */
export interface SearchRules {
  /** What kubectl also takes for the kinds of its work. */
  shortNames: Record<string, string[]>;
  /** How to submit a job to it, as a clause. */
  howToSubmit: string;
  /** The name of the group that a pod belongs to. */
  groupOf(pod: KubeObject): string | undefined;
  /** Selects the pods of a group, where a label can. */
  groupSelector?(name: string): string;
  /** The name of the workload that an object asks for or is about to be given, where that follows from it alone. */
  workNameOf?(object: KubeObject): string | undefined;
  /** Whether the pod cannot start until it has a workload of this scheduler. */
  holdsBack(pod: KubeObject): boolean;
  /** Whether a job or a pod is meant for this scheduler. */
  claims(object: KubeObject): boolean;
  explain(job: UnqueuedJob, context: SearchContext): Promise<Unqueued>;
}
