import type { WorkActionAnswer, WorkRun } from './workload-action';

export function outcomeOfRun(run: WorkRun): WorkActionAnswer['outcome'] {
  const { finishedAt, total, done, failed, unconfirmed, skips, phase } = run;
  if (run.unknown) return 'unknown';
  if (!finishedAt) return 'accepted';
  const needless = skips.reduce((sum, { code, count }) => sum + (code === 'unchanged' ? count : 0), 0);
  if (failed > 0 || phase === 'stopped' || done + unconfirmed + needless < total) return 'incomplete';
  return unconfirmed > 0 ? 'accepted' : done > 0 ? 'done' : 'unchanged';
}
