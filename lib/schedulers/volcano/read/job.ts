import { z } from 'zod';
import { compiled, list, number, shape, stringMap, text, time } from '@/lib/kube/lenient';
import { controllerOf } from '@/lib/kube/metadata';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import { apiVersionOf, type KubeObject } from '@/lib/kube/types';
import { interner } from '@/lib/model/common/intern';
import { addAmounts, type Amounts, shareAmounts } from '@/lib/model/common/quantity';
import type { WorkOwner } from '@/lib/model/records';
import type { Suspension } from '@/lib/model/workloads/workload';
import { readSuspension } from '@/lib/schedulers/shared/work-marks';
import { JOBS } from '../resources';
import type { PodSet } from './holding';
import { type JobPhases, readPhases } from './job-phases';
import { type Part, partOf } from './part';

export interface JobFacts {
  phase: string;
  /** A resume costs a retry, and the last one fails the job. */
  resumable: boolean;
  retries: number;
  /** A policy restarts it when a pod fails or is evicted. */
  restarts: boolean;
}

export interface JobPart extends Part {
  /** The job itself, as its PodGroup's `owners` name it. */
  owners: [WorkOwner];
  facts: JobFacts;
  /** Of all its replicas. */
  requests: Amounts;
  /** Its tasks, less the pods that have ended. */
  pods: PodSet[];
  minAvailable: number;
  running: number;
  /** When it entered its present phase. */
  since: string | undefined;
  phases: JobPhases | undefined;
  controller: WorkOwner | undefined;
  suspension: Suspension | undefined;
}

const policies = list(shape({ action: text }));
const podsByPhase = shape({ phase: shape({ Running: number, Succeeded: number, Failed: number }) });
const jobSchema = compiled(
  shape({
    spec: shape({
      queue: text,
      priorityClassName: text,
      minAvailable: number,
      maxRetry: number,
      policies,
      tasks: list(shape({ name: text, replicas: number, policies, template: podTemplate })),
    }),
    status: shape({
      retryCount: number,
      running: number,
      succeeded: number,
      failed: number,
      state: shape({ phase: text, lastTransitionTime: time }),
      taskStatusCount: z.record(z.string(), podsByPhase).optional().catch(undefined),
    }),
  }),
);
const marksSchema = compiled(
  shape({
    tasks: list(
      shape({ template: shape({ metadata: shape({ labels: stringMap, annotations: stringMap }) }) }),
    ),
  }),
);

const JOB_API_VERSION = apiVersionOf(JOBS);
const shareFacts = interner<JobFacts>();
const sharePods = interner<PodSet[]>();
export const DEFAULT_MAX_RETRY = 3;

function podsToRun({ spec, status }: z.output<typeof jobSchema>): PodSet[] {
  // Where the job does not say which task the ended pods belong to, they are taken for its first.
  let unassigned = status.taskStatusCount ? 0 : (status.succeeded ?? 0) + (status.failed ?? 0);
  return spec.tasks.map(({ name = '', replicas = 0, template }) => {
    const { Running, Succeeded = 0, Failed = 0 } = status.taskStatusCount?.[name]?.phase ?? {};
    const taken = Math.min(unassigned, replicas);
    unassigned -= taken;
    const count = Math.max(0, replicas - Succeeded - Failed - taken);
    return { count, each: podRequests(template), running: Running };
  });
}

export function readJob(object: KubeObject, userKeys: readonly string[] = []): JobPart {
  const { spec, status } = jobSchema.parse(object);
  const pods = sharePods(podsToRun({ spec, status }));
  const requests: Amounts = {};
  for (const [index, { each }] of pods.entries())
    addAmounts(requests, each, spec.tasks[index]?.replicas ?? 0);
  const podMarks = marksSchema.parse(object.spec).tasks.map(({ template }) => template.metadata);
  const { uid, namespace, name, queue, createdAt, priorityClass, labels, user } = partOf(
    object,
    spec,
    podMarks,
    userKeys,
  );
  return {
    uid,
    namespace,
    name,
    queue,
    createdAt,
    priorityClass,
    labels,
    user,
    owners: [{ apiVersion: JOB_API_VERSION, kind: 'Job', name, uid }],
    requests: shareAmounts(requests),
    pods,
    minAvailable: spec.minAvailable || spec.tasks.reduce((sum, { replicas = 0 }) => sum + replicas, 0),
    running: status.running ?? 0,
    since: status.state.lastTransitionTime,
    phases: readPhases(object.status),
    controller: controllerOf(object.metadata),
    suspension: readSuspension(object.metadata, status.retryCount ?? 0),
    facts: shareFacts({
      retries: status.retryCount ?? 0,
      phase: status.state.phase || 'Pending',
      resumable: (status.retryCount ?? 0) + 1 < (spec.maxRetry || DEFAULT_MAX_RETRY),
      restarts: [spec, ...spec.tasks].some((level) =>
        level.policies.some(({ action }) => action === 'RestartJob'),
      ),
    }),
  };
}

/** `kind: Job` alone could also be Kubernetes' own. */
export function isVolcanoJob(owner: WorkOwner | undefined): owner is WorkOwner {
  return owner?.kind === 'Job' && owner.apiVersion.startsWith(`${JOBS.group}/`);
}
