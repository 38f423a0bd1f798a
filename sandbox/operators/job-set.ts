import type { KubeObject } from '@/lib/kube/types';
import type { BackendContext, Operators } from '../backend';
import { type Condition, type Job, jobOutcome, JOBS, podsAtOnce } from '../kubernetes/types';
import { KINDS } from '../owners/kinds';
import { findCondition, withConditions, wouldChange } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { defineCrd, installCrds, schema } from '../support/crds';
import { byController, controlledBy, isOwnedBy } from '../support/objects';

export interface Role {
  name: string;
  replicas: number;
  template: { spec: Job['spec'] };
}

type RoleStatus = { name: string } & Record<
  'active' | 'ready' | 'succeeded' | 'failed' | 'suspended',
  number
>;

export interface JobSet extends KubeObject {
  spec: { suspend?: boolean; replicatedJobs: Role[]; ttlSecondsAfterFinished?: number };
  status?: { conditions?: Condition[]; replicatedJobsStatus?: RoleStatus[]; terminalState?: string };
}

const PREFIX = 'jobset.sigs.k8s.io';
const ROLE_LABEL = `${PREFIX}/replicatedjob-name`;

const { anything, boolean, integer, list, object, string } = schema;
const ROLE = object({ name: string, replicas: { ...integer, default: 1 }, template: anything }, [
  'name',
  'template',
]);
const CRD = defineCrd({
  ...KINDS.JobSet,
  namespaced: true,
  fields: {
    spec: object({
      suspend: boolean,
      replicatedJobs: { ...list(ROLE), default: [] },
      ttlSecondsAfterFinished: integer,
    }),
    status: anything,
  },
  columns: { TerminalState: '.status.terminalState', Suspended: '.spec.suspend' },
});

/** `Completed` or `Failed`, once the JobSet has ended. */
export function jobSetOutcome({ status }: JobSet): Condition | undefined {
  return findCondition(status?.conditions, status?.terminalState ?? '');
}

function jobOf(set: JobSet, role: Role, index: number) {
  const { name, namespace, uid } = set.metadata;
  const labels = {
    [`${PREFIX}/jobset-name`]: name,
    [`${PREFIX}/jobset-uid`]: uid,
    [ROLE_LABEL]: role.name,
    [`${PREFIX}/job-index`]: String(index),
  };
  const { metadata, spec } = role.template.spec.template;
  const template = { metadata: { ...metadata, labels: { ...metadata?.labels, ...labels } }, spec };
  const ownerReferences = controlledBy(KINDS.JobSet, set);
  return {
    kind: 'Job',
    metadata: { name: `${name}-${role.name}-${index}`, namespace, labels, ownerReferences },
    spec: { ...role.template.spec, suspend: !!set.spec.suspend, template },
  };
}

function roleStatus({ name }: Role, jobs: Job[]): RoleStatus {
  const own = jobs.filter(({ metadata }) => metadata.labels?.[ROLE_LABEL] === name);
  const count = (test: (job: Job) => unknown): number => own.filter(test).length;
  return {
    name,
    active: count(({ status }) => status?.active),
    ready: count(
      ({ spec, status }) => status?.ready && status.ready + (status.succeeded ?? 0) >= podsAtOnce(spec),
    ),
    succeeded: count((job) => jobOutcome(job)?.type === 'Complete'),
    failed: count((job) => jobOutcome(job)?.type === 'Failed'),
    suspended: count(({ spec }) => spec.suspend),
  };
}

function statusOf({ spec, status }: JobSet, jobs: Job[]): object {
  const outcomes = jobs.map((job) => jobOutcome(job)?.type);
  const changes: Condition[] = [];
  if (spec.suspend) {
    changes.push({
      type: 'Suspended',
      status: 'True',
      reason: 'SuspendedJobs',
      message: 'jobset is suspended',
    });
  } else if (findCondition(status?.conditions, 'Suspended')) {
    changes.push({ type: 'Suspended', status: 'False', reason: 'ResumeJobs', message: 'jobset is resumed' });
  }
  const ending = outcomes.includes('Failed')
    ? { type: 'Failed', reason: 'FailedJobs', message: 'jobset failed due to one or more job failures' }
    : outcomes.every((type) => type === 'Complete')
      ? { type: 'Completed', reason: 'AllJobsCompleted', message: 'jobset completed successfully' }
      : undefined;
  if (ending) changes.push({ ...ending, status: 'True' });
  return {
    conditions: withConditions(status?.conditions, ...changes),
    replicatedJobsStatus: spec.replicatedJobs.map((role) => roleStatus(role, jobs)),
    terminalState: ending?.type,
  };
}

function jobSetController({ caches }: BackendContext): ControlLoop {
  const sets = caches.of<JobSet>(KINDS.JobSet.resource);
  const jobs = caches.of<Job>(JOBS);

  async function follow(job: Job, { suspend, template }: Job['spec']): Promise<Job> {
    if (suspend) return jobs.patch(job, { spec: { suspend } });
    // Kubernetes lets a pod template change only in a Job that has not started.
    if (job.status?.startTime) job = await jobs.patchStatus(job, { startTime: null });
    const { metadata, spec } = template;
    return jobs.patch(job, {
      spec: { suspend, template: { metadata, spec: { nodeSelector: spec.nodeSelector } } },
    });
  }

  function cleanUp(set: JobSet, ended: Condition, owned: Job[], loop: ControlLoop): Promise<unknown> {
    const expiresAt =
      Date.parse(ended.lastTransitionTime ?? '') + (set.spec.ttlSecondsAfterFinished ?? NaN) * 1000;
    if (loop.isDue(expiresAt)) return sets.delete(set);
    const unfinished = owned.filter((job) => !jobOutcome(job) && !job.metadata.deletionTimestamp);
    return Promise.all(unfinished.map((job) => jobs.delete(job)));
  }

  async function reconcile(set: JobSet, owned: Job[], loop: ControlLoop): Promise<unknown> {
    const ended = jobSetOutcome(set);
    if (ended) return cleanUp(set, ended, owned, loop);
    const writes = set.spec.replicatedJobs
      .flatMap((role) => Array.from({ length: role.replicas }, (_, index) => jobOf(set, role, index)))
      .flatMap((wanted) => {
        const job = owned.find(({ metadata }) => metadata.name === wanted.metadata.name);
        if (!job) return jobs.create(wanted);
        return jobOutcome(job) || job.spec.suspend === wanted.spec.suspend ? [] : follow(job, wanted.spec);
      });
    // A write wakes the loop, and the next pass reports it.
    if (writes.length > 0) return Promise.all(writes);
    const status = statusOf(set, owned);
    return wouldChange(set.status, status) && sets.patchStatus(set, status);
  }

  return new ControlLoop('JobSet controller', [sets, jobs.where(isOwnedBy(KINDS.JobSet))], (loop) => {
    const jobsBySet = byController(jobs.all());
    const live = sets.all().filter(({ metadata }) => !metadata.deletionTimestamp);
    return loop.each(live, (set) => reconcile(set, jobsBySet.get(set.metadata.uid) ?? [], loop));
  });
}

/** Plays JobSet's operator: Jobs for each role, which are suspended, resumed and ended together. */
export function jobSetStandIn(context: BackendContext): Operators {
  let loop: ControlLoop | undefined;
  return {
    install: () => installCrds(context.kube, [CRD]),
    start: () => (loop = jobSetController(context)).start(),
    stop: async () => loop?.stop(),
  };
}
