import { plural } from '@/lib/model/common/words';
import type { Stage } from '@/lib/schedulers/plan';
import { isShut } from '../read/queue';
import type { VolcanoState } from '../state';
import { lockOutWarning } from '../status/blockers';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { jobCommand, queueCommand } from './commands';

function countUnless(
  schedulerState: VolcanoState,
  queues: VolcanoQueue[],
  arrived: (phase: string | undefined) => boolean,
): number {
  return queues.filter(({ id, uid }) => {
    const now = schedulerState.records.queue(id);
    return now?.uid === uid && !arrived(now.phase);
  }).length;
}

/** The controller deletes a Command before it acts, so only the queues' own state proves anything. */
export function commandStage(
  schedulerState: VolcanoState,
  action: 'OpenQueue' | 'CloseQueue',
  queue: VolcanoQueue,
  followers: VolcanoQueue[],
): Stage {
  const arrived = action === 'CloseQueue' ? isShut : (phase: string | undefined): boolean => phase === 'Open';
  return {
    description: `Send ${action} to ${queue.name}`,
    writes: [queueCommand(action, queue, schedulerState.commandNamespace)],
    remaining: () => countUnless(schedulerState, [queue, ...followers], arrived),
    silence: () =>
      [queue, ...followers].flatMap((one) => lockOutWarning(schedulerState, one))[0]?.message ??
      "Volcano retries for about three minutes, so it may yet act. The queue's events may say why it has not.",
  };
}

export function closedStage(schedulerState: VolcanoState, queue: VolcanoQueue): Stage {
  return {
    description: `Wait until ${queue.name} reads Closed`,
    writes: [],
    remaining: () =>
      countUnless(schedulerState, [queue], (phase) => phase === 'Closed') *
      (1 + schedulerState.records.workOf(queue.id).filter(({ group }) => group).length),
    silence: () => 'It stays Closing while it has any PodGroup, finished or not. Its page names them.',
  };
}

function phasesOf(schedulerState: VolcanoState, jobs: VolcanoWork[]): (string | undefined)[] {
  return jobs.map(({ uid }) => schedulerState.records.work(uid)?.vcjob?.phase);
}

export function abortStages(schedulerState: VolcanoState, jobs: VolcanoWork[]): Stage[] {
  // A job that is restarting ignores the Command.
  const restarting = jobs.filter(({ vcjob }) => vcjob?.phase === 'Restarting');
  const ready = jobs.filter(({ vcjob }) => vcjob?.phase !== 'Restarting');
  const abort: Stage = {
    description: `Abort ${plural(ready.length, 'job')}`,
    writes: ready.map((work) => jobCommand('AbortJob', work)),
    remaining: () =>
      phasesOf(schedulerState, ready).filter((phase) => phase === 'Pending' || phase === 'Running').length,
  };
  const settle: Stage = {
    description: `Wait for ${plural(restarting.length, 'restarting job')}, to abort them too`,
    writes: [],
    remaining: () => phasesOf(schedulerState, restarting).filter((phase) => phase === 'Restarting').length,
    replan: true,
  };
  return [...(ready.length > 0 ? [abort] : []), ...(restarting.length > 0 ? [settle] : [])];
}

export function resumeStages(schedulerState: VolcanoState, jobs: VolcanoWork[]): Stage[] {
  if (jobs.length === 0) return [];
  return [
    {
      description: `Resume ${plural(jobs.length, 'job')}`,
      writes: jobs.map((work) => jobCommand('ResumeJob', work)),
      remaining: () =>
        phasesOf(schedulerState, jobs).filter((phase) => phase === 'Aborting' || phase === 'Aborted').length,
    },
  ];
}
