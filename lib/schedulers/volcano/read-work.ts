import { amounts, list, number, shape, text, time } from '@/lib/kube/lenient';
import { ownersOf } from '@/lib/kube/metadata';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import { apiVersionOf, type KubeObject } from '@/lib/kube/types';
import { interner, shareAmounts, shareText } from '@/lib/model/intern';
import { addAmounts, type Amounts } from '@/lib/model/quantity';
import { queueId } from '@/lib/model/queue-id';
import type { WorkOwner } from '@/lib/model/records';
import type { WorkState } from '@/lib/model/vocabulary';
import type { Suspension } from '@/lib/model/workload';
import { readSuspension } from '../shared/work-marks';
import { type Gang, readGang, readLabels } from './read-gang';
import { DEFAULT_QUEUE, JOBS, QUEUE_PREFIX } from './resources';
import type { JobFacts, VolcanoWork } from './types';

interface Part {
  uid: string;
  namespace: string;
  name: string;
  queue: string;
  createdAt: string;
  priorityClass: string | undefined;
  labels: Record<string, string>;
  requests: Amounts;
  /** When it entered its present phase, where that is told. */
  since: string | undefined;
}

export interface GroupPart extends Part {
  phase: string;
  failedPods: number;
  podsDone: boolean;
  gang: Gang;
  owner: WorkOwner | undefined;
}

export interface JobPart extends Part {
  facts: JobFacts;
  suspension: Suspension | undefined;
}

const policies = list(shape({ action: text }));
const jobSchema = shape({
  spec: shape({
    queue: text,
    priorityClassName: text,
    maxRetry: number,
    policies,
    tasks: list(shape({ replicas: number, policies, template: podTemplate })),
  }),
  status: shape({ retryCount: number, state: shape({ phase: text, lastTransitionTime: time }) }),
});

const groupSchema = shape({
  spec: shape({ queue: text, priorityClassName: text, minMember: number, minResources: amounts }),
  status: shape({ phase: text, running: number, succeeded: number, failed: number }),
});

const shareFacts = interner<JobFacts>();
const JOB_API_VERSION = apiVersionOf(JOBS);
const DEFAULT_MAX_RETRY = 3;
// Generated groups repeat each resource under the names that a ResourceQuota uses.
const QUOTA_STYLE_KEY = /^(requests\.|limits\.|count\/|pods$)/;

function partOf(
  object: KubeObject,
  spec: { queue: string | undefined; priorityClassName: string | undefined },
): Omit<Part, 'requests' | 'since'> {
  const { metadata } = object;
  return {
    uid: metadata.uid,
    namespace: shareText(metadata.namespace ?? ''),
    name: metadata.name,
    queue: shareText(queueId({ prefix: QUEUE_PREFIX, name: spec.queue || DEFAULT_QUEUE })),
    createdAt: metadata.creationTimestamp,
    priorityClass: spec.priorityClassName,
    labels: readLabels(object),
  };
}

export function readJob(object: KubeObject): JobPart {
  const { spec, status } = jobSchema.parse(object);
  const requests: Amounts = {};
  for (const { template, replicas = 0 } of spec.tasks) addAmounts(requests, podRequests(template), replicas);
  return {
    requests: shareAmounts(requests),
    since: status.state.lastTransitionTime,
    suspension: readSuspension(object.metadata, status.retryCount ?? 0),
    facts: shareFacts({
      retries: status.retryCount ?? 0,
      phase: status.state.phase || 'Pending',
      resumable: (status.retryCount ?? 0) + 1 < (spec.maxRetry || DEFAULT_MAX_RETRY),
      restarts: [spec, ...spec.tasks].some((level) =>
        level.policies.some(({ action }) => action === 'RestartJob'),
      ),
    }),
    // Last, because V8 gives every object that opens with a spread a hidden class of its own.
    ...partOf(object, { queue: spec.queue, priorityClassName: spec.priorityClassName }),
  };
}

export function readGroup(object: KubeObject): GroupPart {
  const { spec, status } = groupSchema.parse(object);
  const asked = Object.entries(spec.minResources);
  // A device may stand under its quota-style name alone.
  const prefixed = asked
    .filter(([key]) => key.startsWith('requests.'))
    .map(([key, amount]) => [key.slice('requests.'.length), amount] as const);
  const requests = Object.fromEntries([...prefixed, ...asked.filter(([key]) => !QUOTA_STYLE_KEY.test(key))]);
  return {
    requests: shareAmounts(requests),
    gang: readGang(object, requests, spec.priorityClassName),
    since: undefined,
    phase: status.phase || 'Pending',
    failedPods: status.failed ?? 0,
    podsDone: !status.running && (status.succeeded ?? 0) >= (spec.minMember || 1),
    owner: ownersOf(object.metadata)[0],
    ...partOf(object, { queue: spec.queue, priorityClassName: spec.priorityClassName }),
  };
}

/** `kind: Job` alone could also be Kubernetes' own. */
export function isVolcanoJob(owner: WorkOwner | undefined): owner is WorkOwner {
  return owner?.kind === 'Job' && owner.apiVersion.startsWith(`${JOBS.group}/`);
}

/** Job phases that settle the state, whatever its PodGroup says. */
const SETTLED: Record<string, WorkState> = {
  Completing: 'succeeded',
  Completed: 'succeeded',
  Terminating: 'failed',
  Terminated: 'failed',
  Failed: 'failed',
  Aborted: 'suspended',
};

function stateOf(
  job: JobPart | undefined,
  group: GroupPart | undefined,
): { state: WorkState; detail: string | undefined } {
  const phase = job?.facts.phase ?? '';
  const settled = Object.hasOwn(SETTLED, phase) ? SETTLED[phase] : undefined;
  if (settled) return { state: settled, detail: phase };
  const passing = phase === 'Aborting' || phase === 'Restarting' ? phase : undefined;
  if (!group)
    return {
      state: phase === 'Aborting' ? 'suspended' : phase === 'Running' ? 'admitted' : 'pending',
      detail: passing,
    };
  if (group.phase === 'Completed')
    return { state: group.failedPods > 0 ? 'failed' : 'succeeded', detail: group.phase };
  return group.phase === 'Pending'
    ? { state: 'pending', detail: passing }
    : { state: 'admitted', detail: passing ?? group.phase };
}

/** A job and its PodGroup are one workload, under the job's UID. Either may be missing. */
export function joinWork(
  job: JobPart | undefined,
  group: GroupPart | undefined,
  priorityOf: (name: string | undefined) => number,
): VolcanoWork | undefined {
  const main = job ?? group;
  if (!main) return undefined;
  const owner = job
    ? { apiVersion: JOB_API_VERSION, kind: 'Job', name: job.name, uid: job.uid }
    : group?.owner;
  const identity = isVolcanoJob(owner) ? owner : { ...main, kind: 'PodGroup' };
  const { state, detail } = stateOf(job, group);
  return {
    uid: identity.uid,
    kind: identity.kind,
    name: identity.name,
    namespace: main.namespace,
    queue: (group ?? main).queue,
    heldIn: undefined,
    state,
    detail,
    owner,
    priority: priorityOf(main.priorityClass),
    requests: main.requests,
    booked: state === 'admitted' ? [['', main.requests]] : undefined,
    createdAt: main.createdAt,
    admittedAt: state === 'admitted' && job?.facts.phase === 'Running' ? job.since : undefined,
    waitingSince: (group ?? main).createdAt,
    job: job?.facts,
    group: group?.name,
    podsDone: group?.podsDone ?? false,
    gang: group?.gang,
    rankedAt: state === 'pending' ? (group ?? main).createdAt : undefined,
    priorityClass: main.priorityClass,
    labels: main.labels,
    suspension: state === 'suspended' ? job?.suspension : undefined,
  };
}
