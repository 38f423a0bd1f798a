// The actions on workloads that are on record, whichever replica took them.

import { resultOf } from '@/lib/model/actions/result';
import type { Viewer } from '@/lib/auth/viewer';
import { newestFirst } from '@/lib/cluster/action-log';
import type { Cluster } from '@/lib/cluster/cluster';
import { describeRight } from '@/lib/kube/access';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { WorkRun } from '@/lib/model/actions/workload-action';
import { Problem } from '@/lib/model/common/problem';
import type { WorkAction } from '@/lib/model/vocabulary';
import { READ_ONLY_REASON, type ViewerContext } from '@/lib/viewer/context';
import type { Engine } from '../engine';
import { stoppedByMessage } from '../run';

/** A run's id follows it, to make the name of its record. */
export const RECORD_PREFIX = 'workloads-';
const LISTED_RUNS = 100;

/** The replica that carries it out knows more than the last heartbeat says. */
export function describeRun(engine: Engine, cluster: Cluster, record: ActionRecord): WorkRun | undefined {
  const live = record.phase === 'running' ? engine.runOf(record.name) : undefined;
  const { workloads, progress, user, via, reason, finishedAt, stopRequestedBy, phase } = {
    ...record,
    ...live?.shared?.progress(),
  };
  if (!workloads || !progress) return undefined;
  const requested = phase === 'running' && stopRequestedBy ? stoppedByMessage(stopRequestedBy) : undefined;
  const message = phase === 'interrupted' ? record.message : (live?.haltedBecause ?? requested);
  return {
    id: record.name.slice(RECORD_PREFIX.length),
    cluster: cluster.name,
    action: record.action as WorkAction,
    summary: workloads.summary,
    user,
    via,
    reason,
    startedAt: record.requestedAt,
    finishedAt,
    phase: message ? 'stopped' : finishedAt ? 'finished' : 'running',
    message,
    unknown: resultOf(record) === 'unknown' ? record.message : undefined,
    total: workloads.total,
    ...progress,
  };
}

interface FoundRun {
  context: ViewerContext;
  record: ActionRecord;
}

/** A run names workloads, so it is shown to its author and to those who see all of them. */
async function visibleRuns(
  viewer: Viewer,
  contexts: ViewerContext[],
  recordsOf: (cluster: Cluster) => readonly ActionRecord[],
): Promise<FoundRun[]> {
  const found = contexts.map(async (context) => {
    // Nobody, in a cluster that they are not signed in to.
    const user = await viewer.nameIn(context.cluster).catch(() => undefined);
    return recordsOf(context.cluster)
      .filter((record) => record.user === user || context.access.seesAll)
      .map((record) => ({ context, record }));
  });
  return (await Promise.all(found)).flat();
}

export async function listRuns(
  engine: Engine,
  viewer: Viewer,
  contexts: ViewerContext[],
): Promise<WorkRun[]> {
  return (await visibleRuns(viewer, contexts, ({ actions }) => actions.onWorkloads()))
    .sort((a, b) => newestFirst(a.record, b.record))
    .slice(0, LISTED_RUNS)
    .flatMap(({ context, record }) => describeRun(engine, context.cluster, record) ?? []);
}

async function locateRun(
  engine: Engine,
  viewer: Viewer,
  contexts: ViewerContext[],
  id: string,
): Promise<FoundRun & { run: WorkRun }> {
  const [found] = await visibleRuns(viewer, contexts, ({ actions }) =>
    actions.onWorkloads().filter(({ name }) => name === RECORD_PREFIX + id),
  );
  const run = found && describeRun(engine, found.context.cluster, found.record);
  if (found && run) return { ...found, run };
  throw new Problem(
    'notFound',
    'There is no such run. Old ones are pruned, and without "sluice install" only the replica that started a run knows it.',
  );
}

export async function getRun(
  engine: Engine,
  viewer: Viewer,
  contexts: ViewerContext[],
  id: string,
): Promise<WorkRun> {
  return (await locateRun(engine, viewer, contexts, id)).run;
}

/** Nothing more of it is sent. Another replica learns of this through the record. */
export async function stopRun(
  engine: Engine,
  viewer: Viewer,
  contexts: ViewerContext[],
  id: string,
): Promise<WorkRun> {
  const { context, record, run } = await locateRun(engine, viewer, contexts, id);
  const { cluster } = context;
  const user = await viewer.nameIn(cluster);
  const lacking = user === record.user ? undefined : await viewer.firstLacking(cluster, record.rights ?? []);
  if (lacking)
    throw new Problem('forbidden', `To stop another person's action you need ${describeRight(lacking)}.`);
  if (run.phase !== 'running') return run;
  const live = engine.runOf(record.name);
  if (live) live.halt(stoppedByMessage(user));
  else if (context.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
  else await cluster.actions.patch(record.name, { stopRequestedBy: user });
  return { ...run, phase: 'stopped', message: stoppedByMessage(user) };
}
