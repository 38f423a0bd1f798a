import { isKubeError, messageOf, unless } from '@/lib/kube/errors';
import { PODS } from '@/lib/kube/types';
import type { BackendContext } from '../backend';
import { hasEnded, type Pod } from '../kubernetes/types';
import { wouldChange } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { byController, isOwnedBy, recordEvent, timestamp } from '../support/objects';
import { groupFor, groupNameOf, podsFor } from './job-parts';
import { jobStep, policyAction } from './job-states';
import {
  type Command,
  COMMANDS,
  JOB_KIND,
  JOB_VERSION_ANNOTATION,
  JOBS,
  type JobPhase,
  type JobStatus,
  POD_GROUPS,
  type PodGroup,
  QUEUES,
  TASK_ANNOTATION,
  type VolcanoJob,
} from './kinds';
import type { Behaviour } from './releases';
import { type Request, Requests } from './requests';

const FINISHED = ['Completed', 'Failed', 'Terminated'];

function countPods(pods: Pod[], { seesEndingPods }: Behaviour): JobStatus {
  const present = pods.filter(({ metadata }) => !metadata.deletionTimestamp);
  const count = (phase: string): number => present.filter(({ status }) => status?.phase === phase).length;
  return {
    pending: count('Pending'),
    running: count('Running'),
    succeeded: count('Succeeded'),
    failed: count('Failed'),
    terminating: seesEndingPods ? pods.length - present.length : 0,
  };
}

function entering(job: VolcanoJob, phase: JobPhase, { listsPhases }: Behaviour): JobStatus {
  const lastTransitionTime = timestamp();
  const kept = (job.status?.conditions ?? []).filter(
    ({ status }) => listsPhases === 'all' || status !== phase,
  );
  return {
    state: { phase, lastTransitionTime },
    conditions: listsPhases && [...kept, { status: phase, lastTransitionTime }],
  };
}

export function jobController({ kube, caches }: BackendContext, behaviour: Behaviour): ControlLoop {
  const jobs = caches.of<VolcanoJob>(JOBS);
  const groups = caches.of<PodGroup>(POD_GROUPS);
  const pods = caches.of<Pod>(PODS);
  const queues = caches.of(QUEUES);
  const commands = caches.of<Command>(COMMANDS);
  const requests = new Requests();
  let healthyPods = new Map<string, Pod[]>();

  const podsOf = (job: VolcanoJob): Pod[] => byController(pods.all()).get(job.metadata.uid) ?? [];
  const groupOf = (job: VolcanoJob): PodGroup | undefined =>
    groups.get(groupNameOf(job, behaviour), job.metadata.namespace);

  async function report(
    { name, namespace }: Omit<Request, 'action'>,
    reason: string,
    message: string,
    type?: 'Warning',
  ): Promise<void> {
    const job = jobs.get(name, namespace);
    if (job)
      await recordEvent(kube, JOB_KIND, job, { component: 'vc-controller-manager', reason, message, type });
  }

  async function createMissing(job: VolcanoJob, isFirstTry: boolean): Promise<void> {
    const queue = job.spec?.queue ?? 'default';
    if (behaviour.syncNeedsQueue && !queues.get(queue)) throw new Error(`queue "${queue}" not found`);
    const name = groupNameOf(job, behaviour);
    const create = (request: Promise<unknown>, reason: string): Promise<unknown> =>
      unless(request, 'conflict').catch(async (error: unknown) => {
        if (isFirstTry && isKubeError(error, 'rejected'))
          await report(job.metadata, reason, messageOf(error), 'Warning');
        throw error;
      });
    const group = groupOf(job);
    if (!group) return void (await create(groups.create(groupFor(job, name)), 'PodGroupError'));
    const { priorityClassName } = job.spec ?? {};
    if (priorityClassName !== group.spec?.priorityClassName)
      await groups.patch(group, { spec: { priorityClassName: priorityClassName ?? null } });
    if ((group.status?.phase ?? 'Pending') === 'Pending' || group.metadata.deletionTimestamp) return;
    const missing = podsFor(job, name).filter(
      ({ metadata }) => !pods.get(metadata.name, job.metadata.namespace),
    );
    await Promise.all(missing.map((pod) => create(pods.create(pod), 'FailedCreate')));
  }

  async function execute(job: VolcanoJob, action: string, isFirstTry: boolean): Promise<void> {
    const { effect, next, costsRetry } = jobStep(job, action);
    let doomed: Pod[] = [];
    if (effect === 'sync') await createMissing(job, isFirstTry);
    else {
      doomed = podsOf(job).filter(
        (pod) => !pod.metadata.deletionTimestamp && (effect === 'kill-all' || !hasEnded(pod)),
      );
      await Promise.all(doomed.map((pod) => unless(pods.delete(pod), 'notFound')));
    }

    const { state, retryCount = 0, version = 0 } = job.status ?? {};
    const counts = { ...countPods(podsOf(job), behaviour), retryCount: retryCount + (costsRetry ? 1 : 0) };
    const phase = next?.(counts) ?? state?.phase ?? 'Pending';
    // Volcano leaves zeros out. A new version keeps the end of the killed pods from firing a policy.
    const numbers = Object.entries({ ...counts, version: version + (doomed.length > 0 ? 1 : 0) });
    const status: object = {
      ...Object.fromEntries(numbers.map(([field, value]) => [field, value || null])),
      minAvailable: job.spec?.minAvailable,
      ...(phase !== state?.phase && entering(job, phase, behaviour)),
    };
    if (wouldChange(job.status, status)) await jobs.patchStatus(job, status);

    const group = groupOf(job);
    if (effect !== 'sync' && group) await unless(groups.delete(group), 'notFound');
  }

  async function handle(request: Request, isFirstTry: boolean): Promise<void> {
    const { name, namespace, action } = request;
    const job = jobs.get(name, namespace);
    if (!job || job.metadata.deletionTimestamp) return;
    if (action !== 'SyncJob') await report(request, 'ExecuteAction', `Start to execute action ${action} `);
    await execute(job, action, isFirstTry);
  }

  async function giveUp(request: Request): Promise<void> {
    await report(request, 'ExecuteAction', `Job failed on action ${request.action} for retry limit reached`);
    const job = jobs.get(request.name, request.namespace);
    if (job) await execute(job, 'TerminateJob', false);
  }

  /** Asks for the actions that the job's policies name for pods that were healthy in the last pass. */
  function applyPolicies(job: VolcanoJob, current: Pod[]): void {
    const { name, namespace, uid } = job.metadata;
    for (const { metadata } of healthyPods.get(uid) ?? []) {
      if (Number(metadata.annotations?.[JOB_VERSION_ANNOTATION]) < (job.status?.version ?? 0)) continue;
      const pod = current.find((each) => each.metadata.uid === metadata.uid);
      const isEvicted = !pod || pod.metadata.deletionTimestamp;
      if (!isEvicted && pod.status?.phase !== 'Failed') continue;
      const action = policyAction(
        job,
        metadata.annotations?.[TASK_ANNOTATION],
        isEvicted ? 'PodEvicted' : 'PodFailed',
      );
      if (action) requests.add({ name, namespace, action });
    }
  }

  function noticeChanges(): void {
    const podsByJob = byController(pods.all());
    const healthy = new Map<string, Pod[]>();
    const watched = jobs.all().map((job) => {
      const { name, namespace, uid, generation } = job.metadata;
      const own = podsByJob.get(uid) ?? [];
      applyPolicies(job, own);
      healthy.set(
        uid,
        own.filter((pod) => !pod.metadata.deletionTimestamp && !hasEnded(pod)),
      );
      const group = groupOf(job);
      const fingerprint = JSON.stringify([
        generation,
        job.status?.state?.phase,
        [group?.metadata.uid, group?.status?.phase],
        own.map(({ metadata }) => metadata.resourceVersion),
      ]);
      return [uid, { fingerprint, request: { name, namespace, action: 'SyncJob' } }] as const;
    });
    healthyPods = healthy;
    requests.addChanged(new Map(watched));
  }

  function expire(job: VolcanoJob, loop: ControlLoop): Promise<void> | undefined {
    const { phase = '', lastTransitionTime = '' } = job.status?.state ?? {};
    const ttlSeconds = job.spec?.ttlSecondsAfterFinished;
    if (ttlSeconds === undefined || !FINISHED.includes(phase) || job.metadata.deletionTimestamp)
      return undefined;
    return loop.isDue(Date.parse(lastTransitionTime) + ttlSeconds * 1000) ? jobs.delete(job) : undefined;
  }

  const watched = [jobs, groups, pods.where(isOwnedBy(JOB_KIND)), queues, commands];
  return new ControlLoop('Volcano job controller', watched, async (loop) => {
    noticeChanges();
    for (const request of await requests.takeCommands(commands, JOB_KIND)) {
      await report(request, 'CommandIssued', `Start to execute command ${request.action}`);
    }
    await requests.work(loop, { handle, giveUp });
    await loop.each(jobs.all(), (job) => expire(job, loop));
  });
}
