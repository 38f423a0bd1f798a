// Following an action on jobs to its end, and saying how it went.

import { Format, Presets } from 'cli-progress';
import type { WorkActionAnswer, WorkRun, WorkRunAnswer } from '@/lib/model/actions/workload-action';
import type { Exception } from '@/lib/model/actions/workload-progress';
import { pause, systemClock } from '@/lib/model/common/clock';
import { formatNumber, listed, plural } from '@/lib/model/common/words';
import { Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { note, progress } from '../output/terminal';

const POLL_MS = 250;
/** For a replica to learn of another's run, or for a server to come back. */
const PATIENCE_MS = 20_000;
const STOP_TIMEOUT_MS = 5_000;
const BAR = {
  barsize: 30,
  barGlue: '',
  barCompleteString: Presets.shades_classic.barCompleteChar.repeat(30),
  barIncompleteString: Presets.shades_classic.barIncompleteChar.repeat(30),
};

/** The API names its own field. */
export function withFlagName(message: string): string {
  return message.replace('in the API, pass scope "job"', 'name it, or add --whole-jobs');
}

export function exceptionLines(exceptions: Exception[]): string[] {
  return exceptions.map(
    ({ count, sample, message }) =>
      `${sample.length > 0 ? listed(sample, sample.length, count) : plural(count, 'workload')}: ${withFlagName(message)}`,
  );
}

/** "12 of 40 done, 1 failed". */
export function tallyOf({ done, total, failed, skipped, unconfirmed }: WorkRun): string {
  const rest = Object.entries({ failed, skipped, 'not confirmed': unconfirmed }).filter(
    ([, count]) => count > 0,
  );
  const parts = rest.map(([word, count]) => `${formatNumber(count)} ${word}`);
  return [`${formatNumber(done)} of ${formatNumber(total)} done`, ...parts].join(', ');
}

async function stop({ backend }: Api, { id, cluster }: WorkRun): Promise<void> {
  // The command's own signal has aborted.
  await new Api(backend, AbortSignal.timeout(STOP_TIMEOUT_MS), cluster)
    .post<WorkRunAnswer>(`workload-actions/${segment(id)}/stop`, {})
    .then(
      ({ run }) => note(`Stopped at ${tallyOf(run)}. Requests that were under way may still take effect.`),
      (error: Error) => note(`warning: The run ${id} could not be stopped, and may go on. ${error.message}`),
    );
}

/** With a progress bar on a terminal. An interrupt stops the run. */
export async function followRun(api: Api, started: WorkRun): Promise<WorkRun> {
  let run = started;
  let heardAt = Date.now();
  try {
    while (!run.finishedAt) {
      const { total, done, failed, skipped, unconfirmed } = run;
      progress(
        `${Format.BarFormat(Math.min(1, (done + failed + skipped + unconfirmed) / total), BAR)} ${tallyOf(run)}`,
      );
      await pause(systemClock, POLL_MS, api.signal);
      try {
        ({ run } = await api.get<WorkRunAnswer>(`workload-actions/${segment(run.id)}`, {
          cluster: run.cluster,
        }));
        heardAt = Date.now();
      } catch (error) {
        if (api.signal.aborted || !(error instanceof Failure)) throw error;
        if (Date.now() - heardAt > PATIENCE_MS)
          throw new Failure('unknown', `Lost track of the run ${run.id} at ${tallyOf(run)}. It may go on.`, [
            error.message,
          ]);
      }
    }
    return run;
  } finally {
    progress();
    if (api.signal.aborted && !run.finishedAt) await stop(api, run);
  }
}

/** Why the action does not count as done, if so. `run` has finished. */
export function failureOfRun(run: WorkRun, outcome: WorkActionAnswer['outcome']): Failure | undefined {
  const { unknown, message, failures, skips, failed, unconfirmed } = run;
  const details = [...(message ? [message] : []), ...exceptionLines([...failures, ...skips])];
  if (unknown) return new Failure('unknown', unknown, details);
  if (outcome === 'incomplete')
    return new Failure(
      failed > 0 || message ? 'failed' : 'refused',
      `Not all of it was done: ${tallyOf(run)}.`,
      details,
    );
  if (unconfirmed > 0)
    return new Failure(
      'timedOut',
      `The cluster took the request, but ${plural(unconfirmed, 'workload')} showed no effect in time.`,
      ['Is its controller running?'],
    );
}
