import type { Right } from '@/lib/kube/access';
import type { Notice } from '@/lib/model/common';
import type { Effect, WorkAction } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import type { Write } from '../plan';
import type { Refusal } from '../scheduler';
import { warnIf } from '../shared/planning';
import { already } from '../shared/stops';
import { rightOn, rightOnOwner, unknownClass } from '../shared/work-actions';
import { suspensionPatch } from '../shared/work-marks';
import type { WorkIntent } from '../work';
import { jobCommand } from './commands';
import { cancelWrite } from './plan-delete';
import { terminatesRestarts } from './release';
import { COMMANDS, JOBS, POD_GROUPS, PRIORITY_CLASSES } from './resources';
import type { JobFacts, VolcanoWork, VolcanoWorld } from './types';

function resumeRefusal(world: VolcanoWorld, work: VolcanoWork, job: JobFacts): Refusal | undefined {
  if (work.state !== 'suspended') return already('It is not suspended.');
  if (!job.resumable) return { reason: 'It has no retry left, so a resume would fail it.' };
  const open = world.records.queue(work.queue)?.phase === 'Open';
  if (open || terminatesRestarts(world.release()) === 'no') return undefined;
  return { reason: 'Its queue is not open, and Volcano terminates a job that is resumed into such a queue.' };
}

export function workRefusal(
  world: VolcanoWorld,
  classes: ReadonlyMap<string, unknown>,
  work: VolcanoWork,
  { action, priority, priorityClass }: WorkIntent,
): Refusal | undefined {
  const { job } = work;
  if (action === 'cancel') return undefined;
  if (action === 'move') return { reason: "Volcano does not let a job's queue change. Submit it again." };
  if (!job) return { reason: 'It is not a Volcano job. Change the object that owns its PodGroup.' };
  if (action === 'resume') return resumeRefusal(world, work, job);
  if (action === 'suspend') {
    if (work.state === 'suspended' || job.phase === 'Aborting') return already('It is suspended already.');
    return job.phase === 'Restarting'
      ? { reason: 'It is restarting, and ignores an abort until that is over.' }
      : undefined;
  }
  if (priority !== undefined) return { reason: 'Volcano takes a PriorityClass, not a number.' };
  if (!priorityClass) return undefined;
  if (priorityClass === work.priorityClass) return already('It has that priority class already.');
  return unknownClass('PriorityClass', priorityClass, classes, world.feed(PRIORITY_CLASSES));
}

export function workRights({ owner, namespace }: VolcanoWork, action: WorkAction): Right[] {
  if (action === 'cancel')
    return [owner ? rightOnOwner(owner, 'delete', namespace) : rightOn(POD_GROUPS, 'delete', namespace)];
  const [command, patch] = [rightOn(COMMANDS, 'create', namespace), rightOn(JOBS, 'patch', namespace)];
  return action === 'suspend' ? [command, patch] : action === 'resume' ? [command] : [patch];
}

export function workEffect({ state, job }: VolcanoWork, { action }: WorkIntent): Effect {
  if (action === 'cancel') return 'cancelled';
  if (action === 'resume') return 'resumed';
  if (action !== 'suspend') return state === 'admitted' ? 'keepsRunning' : 'waits';
  return !job?.resumable ? 'lost' : state === 'admitted' ? 'evicted' : 'frozen';
}

export function workWrites(work: VolcanoWork, { action, priorityClass, suspension }: WorkIntent): Write[] {
  const onJob = (patch: object): Write => ({
    verb: 'patch',
    resource: JOBS,
    address: work,
    uid: work.uid,
    patch,
  });
  if (action === 'cancel') return [cancelWrite(work)];
  if (action === 'prioritize') return [onJob({ spec: { priorityClassName: priorityClass } })];
  // A resume counts as a retry, which voids the mark.
  if (action === 'resume') return [jobCommand('ResumeJob', work)];
  return [onJob({ metadata: suspensionPatch(suspension, work.job?.retries) }), jobCommand('AbortJob', work)];
}

export function hasActedOnWork(
  { state, job, gang, priorityClass }: VolcanoWork,
  intent: WorkIntent,
): boolean {
  if (intent.action === 'suspend') return job?.phase === 'Aborted';
  if (intent.action === 'resume') return state !== 'suspended';
  // The scheduler reads the PodGroup's copy.
  return (
    intent.action === 'prioritize' && (gang ? gang.priorityClass : priorityClass) === intent.priorityClass
  );
}

export function workWarnings(work: VolcanoWork[], { action }: WorkIntent): Notice[] {
  const count = (test: (one: VolcanoWork) => boolean): number => work.filter(test).length;
  if (action === 'cancel') {
    const bare = count(({ owner }) => !owner);
    const replicas = count(({ owner }) => owner?.kind === 'ReplicaSet');
    return [
      ...warnIf(
        bare,
        'podsOutliveGroup',
        `Deleting a PodGroup that has no owner stops none of its pods: ${plural(bare, 'workload')}.`,
      ),
      ...warnIf(
        replicas,
        'ownerReturns',
        `A Deployment makes its ReplicaSet again, so scale that down instead: ${plural(replicas, 'workload')}.`,
      ),
    ];
  }
  if (action !== 'suspend') return [];
  const last = count(({ job }) => !job?.resumable);
  return [
    ...warnIf(
      last < work.length,
      'resumeCostsRetry',
      'Volcano aborts the job, and a resume costs one of its retries.',
    ),
    ...warnIf(last, 'cannotBeResumed', `With no retry left to resume with: ${plural(last, 'job')}.`),
  ];
}
