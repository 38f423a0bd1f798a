// The planner for an action on one workload, or on all those of one job.

import type { Viewer } from '@/lib/auth/viewer';
import type { KubeClient } from '@/lib/kube/client';
import type { WorkRecord } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { Stage } from '@/lib/schedulers/plan';
import type { WorkIntent } from '@/lib/schedulers/work';
import type { FoundWork } from '@/lib/viewer/work-search';
import type { Change, Target } from '../change';
import { SKIPS } from './exceptions';
import { hasStartedSince, previewedAs } from './plan-token';
import { stopsWork, titleOf, type Unit, writesFor } from './selection';
import { needsWholeJob, obstacleInJob, replicasOf, type Skip, skipFor } from './whole-jobs';

export interface WorkChange extends Change {
  /** Those of the unit that it acts on. */
  acted: FoundWork[];
  skipped: [Skip, WorkRecord][];
}

/** Whether the watch shows that the controller has acted. */
export function hasActed(found: FoundWork, intent: WorkIntent): boolean {
  const { store, driver } = found.from.source;
  const work = store.work(found.work.uid);
  if (work && isUnfinished(work.state)) return driver.work.hasActed(work, intent);
  // Another workload may have taken its place, such as a new replica or an elastic job's next slice.
  return stopsWork(intent.action) && replicasOf(found).every((other) => driver.work.hasActed(other, intent));
}

export function stageOf(unit: Unit, intent: WorkIntent): Stage {
  return {
    description: titleOf(intent, unit.length),
    writes: writesFor(unit, intent),
    inOrder: true,
    remaining: (_, allSkipped) => (allSkipped ? 0 : unit.filter((found) => !hasActed(found, intent)).length),
  };
}

/** The work as it is now, or why it is skipped. With `client`, it must not have started since it was chosen. */
async function readAgain(
  { from, work: chosen }: FoundWork,
  intent: WorkIntent,
  client: KubeClient | undefined,
): Promise<FoundWork | Skip> {
  const known = from.source.store.work(chosen.uid);
  // In a flood the watch can lag by seconds, which is long enough for waiting work to have started.
  const read = known && client ? (await from.source.driver.work.read(client, known))?.work : known;
  if (!known || !read) return SKIPS.gone;
  if (client && hasStartedSince(previewedAs(chosen, intent.action), read)) return SKIPS.admitted;
  if (intent.action === 'cancel' && known.topOwner?.uid !== chosen.topOwner?.uid) return SKIPS.otherJob;
  const { topOwner, createdBy, ownerUnread } = known;
  const found = { from, work: { ...known, ...read, topOwner, createdBy, ownerUnread } };
  return skipFor(found, intent) ?? found;
}

async function planChange(chosen: Unit, intent: WorkIntent, client: KubeClient): Promise<WorkChange> {
  const mustStillWait =
    stopsWork(intent.action) && chosen.every(({ work }) => previewedAs(work, intent.action) !== 'holding');
  const acted: FoundWork[] = [];
  const skipped: WorkChange['skipped'] = [];
  for (const one of chosen) {
    const now = await readAgain(one, intent, mustStillWait ? client : undefined);
    if ('code' in now) skipped.push([now, one.work]);
    else acted.push(now);
  }
  const [first, ...others] = acted;
  if (first && !(needsWholeJob(first, intent) && obstacleInJob([first, ...others], intent)))
    return {
      acted,
      skipped,
      stages: [stageOf([first, ...others], intent)],
      watchIsStale: () => first.from.source.describe().status === 'stale',
    };
  for (const { work } of acted) skipped.push([SKIPS.jobChanged, work]);
  return { acted: [], skipped, stages: [], needless: true };
}

export function workTarget(unit: Unit, intent: WorkIntent, viewer: Viewer): Target<WorkChange> {
  const { cluster } = unit[0].from;
  return { cluster, viewer, plan: () => planChange(unit, intent, viewer.clientFor(cluster)) };
}
