// An action on workloads, previewed or taken.

import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import type { RecordSpec } from '@/lib/cluster/queue-action';
import { outcomeOfRun } from '@/lib/model/actions/run-outcome';
import type { ParsedWorkAction, WorkActionAnswer, WorkRun } from '@/lib/model/actions/workload-action';
import { isoTime } from '@/lib/model/common/clock';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { OPEN } from '@/lib/model/vocabulary';
import { READ_ONLY_REASON, type ViewerContext } from '@/lib/viewer/context';
import { within } from '../attempt';
import type { Engine } from '../engine';
import { countsOf } from '../impact';
import { uniqueSuffix } from '../recorder';
import { workTarget } from './planner';
import { checkFeasible, dryRun, previewOf } from './preview';
import { describeRun, RECORD_PREFIX } from './runs';
import { type Selection, selectWork, titleOf } from './selection';
import { Tally } from './tally';
import { needsWholeJob } from './whole-jobs';

export interface WorkRequest {
  context: ViewerContext;
  viewer: Viewer;
  via: string;
  request: ParsedWorkAction;
}

// Leaves the API server and the webhooks room for everyone else.
const DEFAULT_PER_SECOND = 50;

/** Counts the runs of every replica, and those of this one whose record is still being written. */
function checkRoom(engine: Engine, { actions }: Cluster, user: string): void {
  const running = [
    ...actions.onWorkloads().filter(({ phase }) => phase === 'running'),
    ...engine.runningRecords(),
  ];
  const large = running.filter((record) => record.user === user && record.workloads?.total !== 1);
  if (new Set(large.map(({ name }) => name)).size < LIMITS.runsPerUser) return;
  throw new Problem(
    'tooMany',
    `You have ${LIMITS.runsPerUser} actions on many workloads under way. Wait for one, or stop it.`,
  );
}

/** The part of the record that says which workloads it is about, and so who may see or stop it. */
function subjectOf({
  intent,
  units,
  count,
  skips,
  places,
}: Selection): Pick<RecordSpec, 'workloads' | 'rights'> {
  const total = count + skips.count;
  const [first] = units[0] ?? [];
  return {
    workloads: { summary: titleOf(intent, total), total, ...places },
    rights: first?.from.source.driver.work.rights(first.work, intent.action),
  };
}

async function take(
  engine: Engine,
  { context: { cluster }, viewer, request }: WorkRequest,
  { intent, units, skips }: Selection,
  record: { name: string; spec: RecordSpec },
  signal: AbortSignal,
): Promise<WorkRun | undefined> {
  const tally = new Tally(intent, skips);
  const run = await engine.run({
    waves: [units],
    targetOf: (unit) => workTarget(unit, intent, viewer),
    collect: (unit, attempt, self) => tally.collect(unit, attempt, self),
    shared: {
      ...record,
      cluster,
      perSecond: request.perSecond ?? DEFAULT_PER_SECOND,
      progress: () => ({ progress: tally.progress, steps: tally.inWords }),
      failure: () => tally.failure,
    },
  });
  const describe = (): WorkRun | undefined => {
    const saved = cluster.actions.get(record.name);
    return saved && describeRun(engine, cluster, saved);
  };
  const { filter, workloads, waitSeconds } = request;
  const named = workloads?.slice(0, LIMITS.impactSample);
  cluster.logger.info({ ...describe(), filter, workloads: named }, 'workload action');
  void run.ended.then(() => cluster.logger.info({ ...describe() }, 'workload action ended'));
  if (waitSeconds) await within(run.ended, cluster.clock, waitSeconds * 1000, signal);
  if (tally.firstFailure && tally.progress.failed === record.spec.workloads?.total) throw tally.firstFailure;
  return describe();
}

export async function actOnWorkloads(
  engine: Engine,
  asked: WorkRequest,
  signal: AbortSignal,
): Promise<WorkActionAnswer> {
  const { context, viewer, via, request } = asked;
  const { cluster } = context;
  if (context.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
  await cluster.ownersListed();
  const selection = await selectWork(context, request);
  checkFeasible(selection);
  const [user, now] = [await viewer.nameIn(cluster), cluster.clock.now()];
  const [id, at, reason] = [uniqueSuffix(now), isoTime(now), request.reason || undefined];
  const preview = {
    ...(await previewOf(selection, now)),
    count: selection.count,
    wholeJobs: selection.units.some(([found]) => needsWholeJob(found, selection.intent)),
    skips: selection.skips.list(),
  };
  if (request.action === 'suspend') selection.intent.suspension = { set: id, by: user, at, reason };
  preview.warnings.push(...(await dryRun(engine, viewer, selection)));
  if (request.dryRun) return { ...preview, outcome: 'preview' };
  if (preview.count === 0) return { ...preview, outcome: 'unchanged' };

  checkRoom(engine, cluster, user);
  const spec: RecordSpec = {
    ...subjectOf(selection),
    action: request.action,
    user,
    via,
    reason,
    requestedAt: at,
    impact: preview.impact ? countsOf(preview.impact) : undefined,
    // The released schema requires these of every record.
    queue: '',
    queueUid: '',
    before: OPEN,
    after: OPEN,
  };
  const run = await take(engine, asked, selection, { name: RECORD_PREFIX + id, spec }, signal);
  return { ...preview, outcome: run ? outcomeOfRun(run) : 'accepted', run };
}
