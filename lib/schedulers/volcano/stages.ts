import { plural } from '@/lib/model/words';
import type { Stage } from '../plan';
import { lockOutWarning } from './blockers';
import { jobCommand, queueCommand } from './commands';
import { isShut } from './read-queue';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';

function countUnless(
  world: VolcanoWorld,
  queues: VolcanoQueue[],
  arrived: (phase: string | undefined) => boolean,
): number {
  return queues.filter(({ id, uid }) => {
    const now = world.records.queue(id);
    return now?.uid === uid && !arrived(now.phase);
  }).length;
}

/** The controller deletes a Command before it acts, so only the queues' own state proves anything. */
export function commandStage(
  world: VolcanoWorld,
  action: 'OpenQueue' | 'CloseQueue',
  queue: VolcanoQueue,
  followers: VolcanoQueue[],
): Stage {
  const arrived = action === 'CloseQueue' ? isShut : (phase: string | undefined): boolean => phase === 'Open';
  return {
    description: `Send ${action} to ${queue.name}`,
    writes: [queueCommand(action, queue, world.commandNamespace)],
    remaining: () => countUnless(world, [queue, ...followers], arrived),
    silence: () =>
      [queue, ...followers].flatMap((one) => lockOutWarning(world, one))[0]?.message ??
      "Volcano retries for about three minutes, so it may yet act. The queue's events may say why it has not.",
  };
}

export function closedStage(world: VolcanoWorld, queue: VolcanoQueue): Stage {
  return {
    description: `Wait until ${queue.name} reads Closed`,
    writes: [],
    remaining: () =>
      countUnless(world, [queue], (phase) => phase === 'Closed') *
      (1 + world.records.workOf(queue.id).filter(({ group }) => group).length),
    silence: () => 'It stays Closing while it has any PodGroup, finished or not. Its page names them.',
  };
}

function phasesOf(world: VolcanoWorld, jobs: VolcanoWork[]): (string | undefined)[] {
  return jobs.map(({ uid }) => world.records.work(uid)?.vcjob?.phase);
}

export function abortStages(world: VolcanoWorld, jobs: VolcanoWork[]): Stage[] {
  // A job that is restarting ignores the Command.
  const restarting = jobs.filter(({ vcjob }) => vcjob?.phase === 'Restarting');
  const ready = jobs.filter(({ vcjob }) => vcjob?.phase !== 'Restarting');
  const abort: Stage = {
    description: `Abort ${plural(ready.length, 'job')}`,
    writes: ready.map((work) => jobCommand('AbortJob', work)),
    remaining: () =>
      phasesOf(world, ready).filter((phase) => phase === 'Pending' || phase === 'Running').length,
  };
  const settle: Stage = {
    description: `Wait for ${plural(restarting.length, 'restarting job')}, to abort them too`,
    writes: [],
    remaining: () => phasesOf(world, restarting).filter((phase) => phase === 'Restarting').length,
    replan: true,
  };
  return [...(ready.length > 0 ? [abort] : []), ...(restarting.length > 0 ? [settle] : [])];
}

export function resumeStages(world: VolcanoWorld, jobs: VolcanoWork[]): Stage[] {
  if (jobs.length === 0) return [];
  return [
    {
      description: `Resume ${plural(jobs.length, 'job')}`,
      writes: jobs.map((work) => jobCommand('ResumeJob', work)),
      remaining: () =>
        phasesOf(world, jobs).filter((phase) => phase === 'Aborting' || phase === 'Aborted').length,
    },
  ];
}
