import { expect, it } from 'vitest';
import { exactly, job, queue, TEAM, volcanoRules } from '@/test/support/volcano-rules';
import { ANY_RELEASE, type Release } from '../release';
import { backlogOf } from './backlog';

function busyQueue(release: Release, state = 'Open') {
  const rules = volcanoRules({ release, queues: [queue('team', {}, { state })] });
  rules.addJob(job('running', 'Running'), { phase: 'Running', running: 1 });
  rules.addJob(job('waiting', 'Pending'), { phase: 'Pending' });
  rules.addJob(job('paused', 'Aborted'));
  const { affected, warnings } = rules.plan('close', { afterBacklog: true });
  return {
    backlog: backlogOf(rules.schedulerState, rules.store.queue(TEAM)!).map(({ name }) => name),
    fate: affected.find(({ work }) => work.name === 'waiting')?.effect,
    codes: warnings.map(({ code }) => code).filter((code) => code.startsWith('backlog')),
  };
}

it.each([exactly(7), exactly(15), ANY_RELEASE])('comes before the close of a delete on %j', (release) => {
  expect(busyQueue(release)).toEqual({ backlog: ['waiting'], fate: 'waits', codes: ['backlogFirst'] });
});

it('needs no open queue on a release that runs it anyway', () => {
  expect(busyQueue(exactly(6))).toEqual({ backlog: [], fate: 'waits', codes: [] });
});

it('is promised nothing in a queue that is closed already', () => {
  expect(busyQueue(exactly(15), 'Closing')).toMatchObject({ fate: 'frozen', codes: ['backlogFrozen'] });
});
