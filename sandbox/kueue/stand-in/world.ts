import type { KubeClient } from '@/lib/kube/client';
import { type KubeObject, NAMESPACES, PODS } from '@/lib/kube/types';
import { type Job, JOB_KIND, JOBS, type Pod } from '../../kubernetes/types';
import type { JobSet } from '../../operators/job-set';
import { KINDS } from '../../owners/kinds';
import type { Cache, Caches } from '../../support/cache';
import { isTrue } from '../../support/conditions';
import type { Trigger } from '../../support/control-loop';
import { type EventOutline, recordEvent } from '../../support/objects';
import { MANAGED } from '../labels';
import type { KueueApi } from '../objects';
import type {
  AdmissionCheck,
  ClusterQueue,
  Cohort,
  LocalQueue,
  PriorityClass,
  ResourceFlavor,
  Workload,
} from '../types';

export interface Cause {
  reason: string;
  message: string;
}

export function isStopped(queue: ClusterQueue | LocalQueue): boolean {
  return (queue.spec.stopPolicy ?? 'None') !== 'None';
}

export function checksOf({ spec }: ClusterQueue): { name: string; onFlavors?: string[] }[] {
  return (
    spec.admissionChecks?.map((name) => ({ name })) ?? spec.admissionChecksStrategy?.admissionChecks ?? []
  );
}

/** What the Kueue stand-in watches, and the look-ups that its stages share. */
export class World {
  readonly jobs: Cache<Job>;
  readonly jobSets: Cache<JobSet> | undefined;
  readonly pods: Cache<Pod>;
  readonly workloads: Cache<Workload>;
  readonly clusterQueues: Cache<ClusterQueue>;
  readonly localQueues: Cache<LocalQueue>;
  readonly cohorts: Cache<Cohort>;
  readonly flavors: Cache<ResourceFlavor>;
  readonly checks: Cache<AdmissionCheck>;
  readonly priorityClasses: Cache<PriorityClass>;
  readonly namespaces: Cache;
  readonly watched: Trigger[];
  private readonly queueing: Cache[] = [];

  constructor(
    readonly kube: KubeClient,
    readonly api: KueueApi,
    caches: Caches,
    servesJobSets: boolean,
  ) {
    const watch = <T extends KubeObject>(resource: Cache['resource']): Cache<T> => {
      this.queueing.push(caches.of(resource));
      return caches.of<T>(resource);
    };
    this.jobs = caches.of(JOBS);
    this.jobSets = servesJobSets ? caches.of(KINDS.JobSet.resource) : undefined;
    this.pods = caches.of(PODS);
    this.workloads = watch(api.workloads);
    this.clusterQueues = watch(api.clusterQueues);
    this.localQueues = watch(api.localQueues);
    this.cohorts = watch(api.cohorts);
    this.flavors = watch(api.flavors);
    this.checks = watch(api.admissionChecks);
    this.priorityClasses = watch(api.priorityClasses);
    this.namespaces = watch(NAMESPACES);
    const managedPods = this.pods.where(({ metadata }) => metadata.labels?.[MANAGED]);
    this.watched = [...this.queueing, this.jobs, managedPods, ...(this.jobSets ? [this.jobSets] : [])];
  }

  /** Of all but the jobs and pods, which only `reconcileJobs` reads. */
  get revisions(): number[] {
    return this.queueing.map(({ revision }) => revision);
  }

  /** Whether to behave as v0.14 does. */
  get isOldRelease(): boolean {
    return this.api.version === 'v1beta1';
  }

  localQueueOf({ metadata, spec }: Workload): LocalQueue | undefined {
    return this.localQueues.get(spec.queueName ?? '', metadata.namespace);
  }

  /** Kueue gets there through the LocalQueue, and forgets a stopped one just as it does a deleted one. */
  clusterQueueOf(workload: Workload): ClusterQueue | undefined {
    const localQueue = this.localQueueOf(workload);
    return localQueue && !isStopped(localQueue)
      ? this.clusterQueues.get(localQueue.spec.clusterQueue ?? '')
      : undefined;
  }

  /** Kueue admits nothing in a tree of cohorts that has a cycle, and says so nowhere. */
  isInCycle({ spec }: ClusterQueue): boolean {
    const passed = new Set<string>();
    for (let name = spec[this.api.cohortField]; name; name = this.cohorts.get(name)?.spec?.parentName) {
      if (passed.has(name)) return true;
      passed.add(name);
    }
    return false;
  }

  /** Why a ClusterQueue admits nothing, if it does not. */
  inactivity(queue: ClusterQueue): Cause | undefined {
    if (queue.metadata.deletionTimestamp) {
      return { reason: 'Terminating', message: "Can't admit new workloads; clusterQueue is terminating" };
    }
    const causes: Cause[] = isStopped(queue) ? [{ reason: 'Stopped', message: 'is stopped' }] : [];
    const add = (reason: string, what: string, names: string[]): void => {
      if (names.length > 0) causes.push({ reason, message: `references ${what}(s): ${names.join(',')}` });
    };
    const flavors =
      queue.spec.resourceGroups?.flatMap((group) => group.flavors.map(({ name }) => name)) ?? [];
    const checks = checksOf(queue).map(({ name }) => name);
    const isInactive = (check?: AdmissionCheck): boolean =>
      !!check && !isTrue(check.status?.conditions, 'Active');
    add(
      'FlavorNotFound',
      'missing ResourceFlavor',
      flavors.filter((name) => !this.flavors.get(name)),
    );
    add(
      'AdmissionCheckNotFound',
      'missing AdmissionCheck',
      checks.filter((name) => !this.checks.get(name)),
    );
    add(
      'AdmissionCheckInactive',
      'inactive AdmissionCheck',
      checks.filter((name) => isInactive(this.checks.get(name))),
    );
    const message = `Can't admit new workloads: ${causes.map((cause) => cause.message).join(', ')}.`;
    return causes[0] && { reason: causes[0].reason, message };
  }

  workloadEvent(workload: Workload, event: Omit<EventOutline, 'component'>): void {
    const kind = { apiVersion: this.api.apiVersion, kind: 'Workload' };
    void recordEvent(this.kube, kind, workload, { component: 'kueue-admission', ...event });
  }

  jobEvent(job: Job, reason: string, message: string): void {
    void recordEvent(this.kube, JOB_KIND, job, { component: 'batch/job-kueue-controller', reason, message });
  }
}
