import { expect, it } from 'vitest';
import type { WorkRun } from '@/lib/model/actions/workload-action';
import { type KnownRun, MAX_MISSES, mergeRuns } from './known-runs';

const TIME = '2027-01-01T00:00:00Z';
const run = (id: string, done: number, finishedAt?: string): WorkRun => ({
  id,
  done,
  finishedAt,
  cluster: 'one',
  action: 'cancel',
  summary: 'Cancel 9 workloads',
  user: 'ada',
  via: 'ui',
  startedAt: TIME,
  phase: finishedAt ? 'finished' : 'running',
  total: 9,
  unconfirmed: 0,
  skipped: 0,
  failed: 0,
  skips: [],
  failures: [],
});

/** What is under way after each answer. */
function shown(answers: WorkRun[][]) {
  let known: KnownRun[] = [];
  return answers.map((answer) => {
    known = mergeRuns(known, answer);
    return known.flatMap(({ run: { id, done, finishedAt } }) => (finishedAt ? [] : `${id}${done}`)).join();
  });
}

it('keeps the runs of two replicas that each know only their own', () => {
  expect(shown([[run('b', 1)], [run('a', 1)], [run('b', 2)], [run('a', 9, TIME)], [run('b', 3)]])).toEqual([
    'b1',
    'a1,b1',
    'a1,b2',
    'b2',
    'b3',
  ]);
});

it('does not go back for a replica that is behind', () => {
  expect(shown([[run('a', 5)], [run('a', 3)], [run('a', 9, TIME)], [run('a', 8)]])).toEqual([
    'a5',
    'a5',
    '',
    '',
  ]);
});

it('lets go of a run that no replica knows any more', () => {
  const silence = Array.from({ length: MAX_MISSES + 1 }, () => []);
  expect(shown([[run('a', 1)], ...silence]).slice(-2)).toEqual(['a1', '']);
});
