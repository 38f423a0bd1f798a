import { setImmediate } from 'node:timers/promises';
import type { Viewer } from '@/lib/auth/viewer';
import { describeRight } from '@/lib/kube/access';
import { toProblem } from '@/lib/kube/problem';
import { inSlices } from '@/lib/kube/slices';
import type { Preview } from '@/lib/model/actions/action';
import { Problem, type ProblemCode } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import { jobOf } from '@/lib/model/records';
import type { AffectedRecord } from '@/lib/schedulers/plan';
import { uncertaintyWarnings } from '@/lib/schedulers/shared/owners/jobs';
import type { Engine } from '../engine';
import { costOf, impactOf } from '../impact';
import { kubectlCommands } from '../kubectl';
import { consequenceOf, delayOf } from './consequences';
import { stageOf } from './planner';
import { type Selection, titleOf, type Unit, writesFor } from './selection';

const SHOWN_COMMANDS = 10;
// Each dry run is a round trip through the webhooks. A sample finds a missing right or a webhook that is down.
const DRY_RUN_SAMPLE = 8;

const OWNERLESS = ' A workload without an owner is deleted alone, and its pods are not.';

const REFUSALS: Record<string, ProblemCode> = {
  admittedSince: 'harmGrew',
  changedSince: 'changed',
  gone: 'notFound',
  stale: 'clusterUnreachable',
  unavailable: 'unavailable',
};

/** A request that can do nothing of what it asks is refused, unless there is nothing to do. */
export function checkFeasible({ count, skips }: Selection): void {
  const obstacle = count === 0 ? skips.list().find(({ code }) => code !== 'unchanged') : undefined;
  if (obstacle) throw new Problem(REFUSALS[obstacle.code] ?? 'unavailable', obstacle.message);
}

/** Has the API server judge the writes of one workload for each namespace and kind. Throws if it refuses all. */
export async function dryRun(
  engine: Engine,
  viewer: Viewer,
  { intent, units }: Selection,
): Promise<Notice[]> {
  const sample = new Map<string, Unit>();
  await inSlices(units, ([found]) => {
    const job = jobOf(found.work);
    if (sample.size < DRY_RUN_SAMPLE)
      sample.set(`${found.work.namespace} ${job?.apiVersion} ${job?.kind}`, [found]);
  });
  const tries = await Promise.allSettled(
    [...sample.values()].map(async (unit) => {
      const [{ from, work }] = unit;
      const driver = from.source.driver.work;
      const stage = stageOf(unit, intent);
      const writes = stage.writes.filter((write) => driver.allowsDryRun?.(write) ?? true);
      await engine.dryRun(viewer.clientFor(from.cluster), [{ ...stage, writes }]);
      // Otherwise someone with no right to any of it could fill the cluster with records.
      const untried = writes.length < stage.writes.length ? driver.rights(work, intent.action) : [];
      const lacking = untried.length > 0 && (await viewer.firstLacking(from.cluster, untried));
      if (lacking) throw new Problem('forbidden', `You lack ${describeRight(lacking)}.`);
    }),
  );
  const [refusal, ...others] = tries.flatMap((one) =>
    one.status === 'rejected' ? [toProblem(one.reason)] : [],
  );
  if (!refusal) return [];
  if (others.length + 1 === tries.length) throw refusal;
  return [{ code: 'someWillFail', message: `The cluster will refuse some of it: ${refusal.message}` }];
}

export async function previewOf(selection: Selection, now: number): Promise<Preview> {
  const { intent, units, plan } = selection;
  const targets = units.flat();
  const affected: AffectedRecord[] = [];
  const delays: ReturnType<typeof delayOf>[] = [];
  await inSlices(targets, ({ from, work }) => {
    affected.push({ work, effect: from.source.driver.work.effect(work, intent) });
    delays.push(delayOf(from.source, work, intent.action));
  });
  const consequence = consequenceOf(intent.action, delays);
  const warnings = [...new Set(targets.map(({ from }) => from.source))].flatMap((source) =>
    source.driver.work.warnings(
      targets.filter(({ from }) => from.source === source).map(({ work }) => work),
      intent,
    ),
  );
  const shown = units.slice(0, SHOWN_COMMANDS).flatMap((unit) => writesFor(unit, intent));
  const ownerless = intent.action === 'cancel' && targets.some(({ work }) => !work.owner);
  const more = units.length - SHOWN_COMMANDS;
  await setImmediate();
  const cost = costOf(affected, now);
  // Suspended work keeps its quota until its pods are known to have stopped.
  if (intent.action === 'suspend' && delays.some(Boolean))
    cost.freed = costOf(
      affected.filter((_, index) => !delays[index]),
      now,
    ).freed;
  await setImmediate();
  return {
    ...cost,
    impact: impactOf(affected),
    plan,
    summary:
      targets.length > 0
        ? `${titleOf(intent, targets.length)}. ${consequence.sentence}${ownerless ? OWNERLESS : ''}`
        : 'No workload needs this.',
    followers: [],
    warnings: [...warnings, ...consequence.warnings, ...uncertaintyWarnings(targets.map(({ work }) => work))],
    offers: [],
    commands: [
      ...kubectlCommands(shown),
      ...(more > 0 ? [`# and the same for ${plural(more, 'more workload')}`] : []),
    ],
  };
}
