import { expect, it } from 'vitest';
import type { WorkAction } from '@/lib/model/vocabulary';
import { ADMITTED, clusterQueue, kueueRules, localQueue, workload } from '@/test/support/kueue-rules';
import { job, volcanoRules } from '@/test/support/volcano-rules';
import { consequenceOf, delayOf } from './consequences';

const WORK = [
  workload('running', ADMITTED),
  workload('waiting'),
  workload('suspended', [], { active: false }),
];

function preview(action: WorkAction, names: string[], spec = {}) {
  const { store, driver } = kueueRules([clusterQueue('pool', spec), localQueue()], WORK);
  const work = names.map((name) => store.work(`uid-${name}`)!);
  const { sentence, warnings } = consequenceOf(
    action,
    work.map((one) => delayOf({ store, driver } as never, one, action)),
  );
  return {
    sentence,
    codes: warnings.map(({ code }) => code),
    effects: work.map((one) => driver.work.effect(one, { action })),
  };
}

it.each(['move', 'prioritize'] as const)('a %s promises suspended work no start', (action) => {
  expect(preview(action, ['suspended'])).toEqual({
    sentence: expect.stringMatching(/does not start/),
    codes: ['staysSuspended'],
    effects: ['frozen'],
  });
  expect(preview(action, ['suspended', 'waiting'])).toEqual({
    sentence: preview(action, ['waiting']).sentence,
    codes: ['staysSuspended'],
    effects: ['frozen', 'waits'],
  });
});

it('nor does a new priority on Volcano', () => {
  const { addJob, driver, work } = volcanoRules();
  addJob(job('paused', 'Aborted'));
  expect(driver.effect(work('paused'), { action: 'prioritize' })).toBe('frozen');
});

it('work in a held queue is promised no start, unless it runs already', () => {
  const held = { stopPolicy: 'Hold' };
  expect(preview('resume', ['suspended']).codes).toEqual([]);
  expect(preview('resume', ['suspended'], held)).toMatchObject({
    sentence: expect.stringMatching(/does not start/),
    codes: ['queueStopped'],
  });
  expect(preview('prioritize', ['waiting'], held).codes).toEqual(['queueStopped']);
  expect(preview('prioritize', ['running'], held).codes).toEqual([]);
});
