import { expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import type { VolcanoWork } from '../types';
import { readTimeline } from './timeline';

const at = (second: number) => new Date(Date.UTC(2030, 0, 1) + second * 1000).toISOString();

/** After `submitted`, for a job whose conditions list these phases, `gap` seconds apart. */
function stepsOf(phases: string, { retryCount = 0, gap = 10, said = [] as string[][] } = {}) {
  const conditions = phases
    .split(' ')
    .map((status, index) => ({ status, lastTransitionTime: at(index * gap) }));
  const { status: phase, lastTransitionTime } = conditions.at(-1)!;
  const job = {
    status: { retryCount, conditions, state: { phase, lastTransitionTime } },
  } as unknown as KubeObject;
  const work = { createdAt: at(0), vcjob: { retries: retryCount } } as VolcanoWork;
  const events = said.map(([reason = '', message = '']) => ({
    uid: '',
    type: 'Normal',
    reason,
    message,
    count: 1,
    at: at(0),
  }));
  return readTimeline(work, { job, group: undefined }, events, []).timeline.slice(1);
}

it.each([
  ['Pending Pending Running Running Running', 0, 'running'],
  [
    'Pending Running Aborting Aborted Aborted Restarting Pending Running',
    1,
    'running suspended Resumed running',
  ],
  [
    'Pending Running Restarting Restarting Pending Running Completed',
    1,
    'running Restarted running Completed',
  ],
  ['Pending Running Pending Running', 0, 'running requeued running'],
  ['Pending Running Aborting Aborted Restarting Failed', 3, 'running suspended Failed'],
  // The latest of each phase: the restart that is listed need not be the resume that followed the abort.
  ['Aborting Aborted Restarting Pending Running', 2, 'suspended requeued running'],
])('reads the phases %s, whether or not their times tie', (phases, retryCount, expected) => {
  for (const gap of [0, 10])
    expect(
      stepsOf(phases, { retryCount, gap })
        .map(({ kind, reason }) => reason ?? kind)
        .join(' '),
    ).toBe(expected);
});

it('dates a step by its beginning', () => {
  expect(stepsOf('Pending Running Running Aborting Aborted').map((step) => step.at)).toEqual([
    at(10),
    at(30),
  ]);
});

it("quotes the controller's error when it gave up", () => {
  const said = [
    ['ExecuteAction', 'Job failed on action SyncJob for retry limit reached'],
    ['FailedCreate', 'Error creating pods: exceeded quota'],
  ];
  expect(stepsOf('Pending Terminating Terminated', { said })[0]?.message).toMatch(/gave up.*exceeded quota/);
  expect(stepsOf('Pending Terminating Terminated')[0]?.message).toContain('A Command or one of its policies');
});
