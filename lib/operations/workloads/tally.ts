import { toProblem } from '@/lib/kube/problem';
import type { WorkProgress } from '@/lib/model/actions/workload-progress';
import { Problem } from '@/lib/model/common/problem';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { WorkIntent } from '@/lib/schedulers/work';
import type { FoundWork } from '@/lib/viewer/work-search';
import type { Attempt } from '../attempt';
import type { Run } from '../run';
import { Exceptions, SKIPS } from './exceptions';
import { hasActed, type WorkChange } from './planner';
import type { Unit } from './selection';

// Past this, the cause is not in the single workloads.
const MAX_FAILURES_IN_A_ROW = 20;

/** Counts what became of each workload of a run. */
export class Tally {
  firstFailure: Problem | undefined;
  private readonly failures = new Exceptions();
  private unknown: Problem | undefined;
  private done = 0;
  private unconfirmed = 0;
  private failuresInARow = 0;

  constructor(
    private readonly intent: WorkIntent,
    private readonly skips: Exceptions,
  ) {}

  get progress(): WorkProgress {
    const { done, unconfirmed, skips, failures } = this;
    return {
      done,
      unconfirmed,
      skipped: skips.count,
      failed: failures.count,
      skips: skips.list(),
      failures: failures.list(),
    };
  }

  /** "12 done, 1 skipped". */
  get inWords(): string[] {
    const { done, unconfirmed, skips, failures } = this;
    const counts = Object.entries({ done, unconfirmed, skipped: skips.count, failed: failures.count });
    const parts = counts.flatMap(([word, count]) => (count > 0 ? `${formatNumber(count)} ${word}` : []));
    return parts.length > 0 ? [parts.join(', ')] : [];
  }

  /** For the record, which says `done` only of effects that were seen. */
  get failure(): Problem | undefined {
    const { firstFailure, failures, unconfirmed } = this;
    if (this.unknown) return this.unknown;
    if (firstFailure) {
      const code = firstFailure.code === 'notReady' ? 'noEffect' : firstFailure.code;
      return new Problem(
        code,
        `It failed for ${plural(failures.count, 'workload')}. ${firstFailure.message}`,
      );
    }
    if (unconfirmed > 0)
      return new Problem(
        'noEffect',
        `No effect was seen on ${plural(unconfirmed, 'workload')}. The cluster took the change, so check that the scheduler's controller is running.`,
      );
    const obstacle = this.done === 0 && this.skips.list().find(({ code }) => code !== 'unchanged');
    return obstacle ? new Problem('changed', `Every workload was skipped. ${obstacle.message}`) : undefined;
  }

  async collect(unit: Unit, starting: Promise<Attempt<WorkChange>>, run: Run): Promise<void> {
    const attempt = await starting.catch((error: unknown) => {
      const problem = toProblem(error);
      if (problem.code === 'internal') unit[0].from.cluster.logger.error({ err: error }, 'an action failed');
      this.fail(unit, problem, run);
    });
    if (!attempt) return;
    const { acted, skipped, stages } = attempt.change;
    for (const [skip, work] of skipped) this.skips.add(skip, work);
    if (attempt.accepted) this.failuresInARow = 0;
    const { failure, sent, wroteNothing } = await attempt.settled;
    if (failure?.code === 'outcomeUnknown') {
      this.unknown ??= failure;
      this.unconfirmed += acted.length;
      return;
    }
    if (failure && !attempt.accepted) return this.fail(acted, failure, run);
    if (wroteNothing) return acted.forEach(({ work }) => this.skips.add(SKIPS.gone, work));
    const awaited = failure ? acted.filter((found) => !hasActed(found, this.intent)) : [];
    this.done += acted.length - awaited.length;
    // A write that was not withdrawn may yet be acted on.
    if (sent === stages[0]?.writes.length) this.unconfirmed += awaited.length;
    else if (failure && awaited.length > 0) this.fail(awaited, failure, run);
  }

  private fail(failed: FoundWork[], problem: Problem, run: Run): void {
    const { code, message } = problem;
    this.firstFailure ??= new Problem(code, message);
    // The cluster's words name the workload, so they differ for each.
    for (const { work } of failed) this.failures.add({ code, message }, work, code);
    if (code === 'unauthenticated')
      run.halt('The sign-in has ended. Sign in, and repeat the action for the rest.');
    // Rights can differ by namespace, so a lack of them says nothing of the rest.
    else if (code !== 'forbidden' && ++this.failuresInARow >= MAX_FAILURES_IN_A_ROW)
      run.halt(`It gave up after ${MAX_FAILURES_IN_A_ROW} failures in a row. ${message}`);
  }
}
