import type { Viewer } from '@/lib/auth/viewer';
import { isoTime, pause } from '@/lib/model/clock';
import { LIMITS } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import type { ParsedWorkAction, WorkActionAnswer, WorkRun } from '@/lib/model/workload-action';
import type { Lens } from '@/lib/views/lens';
import { READ_ONLY_REASON } from '@/lib/views/queues';
import { uniqueSuffix } from '../recording';
import { Writer } from '../writer';
import { checkFeasible, previewOf, rehearse, titleOf } from './preview';
import { Run } from './run';
import { selectWork } from './selection';
import { needsWholeJob } from './whole-jobs';

export interface WorkOrder {
  lens: Lens;
  viewer: Viewer;
  via: string;
  request: ParsedWorkAction;
}

// Leaves the API server and the webhooks room for everyone else.
const DEFAULT_PER_SECOND = 50;
const KEPT_RUNS = 100;

function outcomeOf({
  finishedAt,
  total,
  done,
  failed,
  unconfirmed,
  skips,
  phase,
}: WorkRun): WorkActionAnswer['outcome'] {
  if (!finishedAt) return 'accepted';
  const needless = skips.reduce((sum, { code, count }) => sum + (code === 'unchanged' ? count : 0), 0);
  if (failed > 0 || phase === 'stopped' || done + unconfirmed + needless < total) return 'incomplete';
  return unconfirmed > 0 ? 'accepted' : done > 0 ? 'done' : 'unchanged';
}

/** Previews and runs actions on workloads, and remembers the latest runs of this process. */
export class WorkRunner {
  private readonly runs = new Map<string, Run>();

  constructor(
    private readonly patienceMs: number,
    private readonly closing: AbortSignal,
  ) {}

  async ended(): Promise<void> {
    await Promise.all([...this.runs.values()].map(({ ended }) => ended));
  }

  /** Newest first. A run names workloads, so it is shown to its author and to those who see all of them. */
  async visibleTo(viewer: Viewer, lenses: Lens[]): Promise<Run[]> {
    const seen = await Promise.all(
      lenses.map(async ({ cluster, access }) => ({
        cluster,
        all: access.seesAll,
        // Nobody, in a cluster that they are not signed in to.
        user: await viewer.nameIn(cluster).catch(() => undefined),
      })),
    );
    return [...this.runs.values()]
      .filter((run) =>
        seen.some(({ cluster, all, user }) => run.cluster === cluster && (all || run.heading.user === user)),
      )
      .reverse();
  }

  async act({ lens, viewer, via, request }: WorkOrder, signal: AbortSignal): Promise<WorkActionAnswer> {
    if (lens.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
    const { cluster } = lens;
    const { patienceMs, closing } = this;
    const client = viewer.clientFor(cluster);
    await cluster.ownersListed();
    const selection = await selectWork(lens, request);
    checkFeasible(selection);
    const [user, now] = [await viewer.nameIn(cluster), cluster.clock.now()];
    const heading = {
      id: uniqueSuffix(now),
      summary: titleOf(selection.intent, selection.count + selection.skips.count),
      user,
      via,
      reason: request.reason || undefined,
    };
    const preview = {
      ...(await previewOf(selection, now)),
      count: selection.count,
      wholeJobs: selection.units.some(([found]) => needsWholeJob(found, selection.intent)),
      skips: selection.skips.list(),
    };
    if (request.action === 'suspend')
      selection.intent.suspension = { set: heading.id, by: user, at: isoTime(now), reason: heading.reason };
    preview.warnings.push(
      ...(await rehearse(selection, new Writer(client, { requestTimeoutMs: patienceMs, dryRun: true }))),
    );
    if (request.dryRun) return { ...preview, outcome: 'preview' };
    if (preview.count === 0) return { ...preview, outcome: 'unchanged' };

    this.makeRoomFor(user);
    const perSecond = request.perSecond ?? DEFAULT_PER_SECOND;
    const run = new Run(heading, selection, { cluster, client, perSecond, patienceMs, closing });
    this.runs.set(heading.id, run);
    const { filter, workloads } = request;
    cluster.logger.info(
      { ...run.describe(), filter, workloads: workloads?.slice(0, LIMITS.impactSample) },
      'workload action',
    );
    const ended = new AbortController();
    void run.ended.then(() => {
      ended.abort();
      cluster.logger.info(run.describe(), 'workload action ended');
    });
    if (request.waitSeconds)
      await pause(cluster.clock, request.waitSeconds * 1000, AbortSignal.any([ended.signal, signal]));
    const state = run.describe();
    if (run.firstFailure && state.failed === state.total) throw run.firstFailure;
    return { ...preview, outcome: outcomeOf(state), run: state };
  }

  private makeRoomFor(user: string): void {
    if (this.closing.aborted) throw new Problem('notReady', 'Sluice is stopping.');
    const all = [...this.runs.values()].map((run) => run.describe());
    if (
      all.filter((run) => run.user === user && run.phase === 'running' && run.total > 1).length >=
      LIMITS.runsPerUser
    )
      throw new Problem(
        'tooMany',
        `You have ${LIMITS.runsPerUser} actions on many workloads under way. Wait for one, or stop it.`,
      );
    for (const { id } of all.filter(({ finishedAt }) => finishedAt).slice(0, -KEPT_RUNS))
      this.runs.delete(id);
  }
}
