import { join } from 'node:path';
import { beforeAll, describe, type ExpectStatic, it } from 'vitest';
import { presenceOf } from '@/sandbox/operators/real';
import { type Case, NEEDS } from './case';
import { type Cluster, openCluster, type Setup } from './cluster';
import { CaseContext, type Marker } from './context';
import { flawOf, Recorder, RecordingMismatch } from './recording';
import { canBeRecorded, RECORDINGS, type Release, type SchedulerName } from './releases';
import { OPERATORS_VARIABLE, REAL_RUN_VARIABLE, type Target, targetsOf } from './targets';

export interface Suite extends Setup {
  /** The releases that `npm test` has the stand-in play. */
  standIns: Release[];
  cases: Case[];
  marker: Marker;
  /** Breaks the first stand-in so that this case's comparison must fail. It runs last. */
  sabotage?: { case: Case; apply(t: CaseContext): Promise<unknown> };
}

// Only ends a hang. A case of the kinds table takes a dozen actions, each followed to its end.
const CASE_LIMIT_MS = 900_000;

function recordingOf(
  scheduler: SchedulerName,
  { id, unrecorded }: Case,
  release: Release,
): string | undefined {
  return unrecorded || !canBeRecorded(release)
    ? undefined
    : join(RECORDINGS, scheduler, release, `${id}.yaml`);
}

/** Why the case cannot run on this target. */
function obstacleTo({ needs = [], operator }: Case, { on }: Target): string | undefined {
  if ('kubeconfig' in on) return needs[0] && NEEDS[needs[0]];
  const folder = process.env[OPERATORS_VARIABLE];
  if (!('real' in on) || !operator || (folder && presenceOf(folder, operator) !== 'absent')) return undefined;
  return `${OPERATORS_VARIABLE} has no ${operator}`;
}

function casesFor({ cases }: Suite, { release, on }: Target): Case[] {
  return cases.filter(
    ({ releases, realOnly }) => releases.includes(release) && !(realOnly && 'standIn' in on),
  );
}

function describeTarget(suite: Suite, target: Target, withSabotage: boolean): void {
  const { scheduler, marker, sabotage } = suite;
  const isUsersCluster = 'kubeconfig' in target.on;
  let cluster: Cluster;

  async function run(each: Case, expect: ExpectStatic, prepare?: Marker): Promise<void> {
    const file = recordingOf(scheduler, each, target.release);
    const recorder = file ? new Recorder(file, target.mode, each.repeats) : undefined;
    const t = await CaseContext.open({ cluster, marker, expect, recorder });
    try {
      await prepare?.(t);
      await each.run(t);
      recorder?.finish();
    } finally {
      if (isUsersCluster) await t.cleanUp();
    }
  }

  beforeAll(async () => {
    cluster = await openCluster(target, suite);
    return cluster.close;
  });

  for (const each of casesFor(suite, target).toSorted((a, b) => Number(!!a.alone) - Number(!!b.alone))) {
    const obstacle = obstacleTo(each, target);
    const title = `${each.id}: ${each.title}`;
    if (obstacle) it.skip(`${title} (cannot run here: ${obstacle})`);
    else it(title, { concurrent: !each.alone, timeout: CASE_LIMIT_MS }, ({ expect }) => run(each, expect));
  }

  if (withSabotage && sabotage) {
    it(`${sabotage.case.id} fails once the stand-in is broken on purpose`, async ({ expect }) => {
      await expect(run(sabotage.case, expect, sabotage.apply)).rejects.toThrow(RecordingMismatch);
    });
  }
}

/** Declares one scheduler's tests: on its stand-ins, or on what `npm run test:real` was given. */
export function conformanceSuite(suite: Suite): void {
  const { scheduler, standIns, cases } = suite;
  const isReal = !!process.env[REAL_RUN_VARIABLE];
  const targets = targetsOf(scheduler, standIns).filter((target) => casesFor(suite, target).length > 0);
  if (targets.length === 0) it.skip(`${scheduler}: this run has no release that these cases name`);
  for (const target of targets) {
    describe(`${scheduler}, ${target.title}`, () =>
      describeTarget(suite, target, !isReal && target === targets[0]));
  }

  if (isReal) return;
  it('has distinct cases, each with a matched recording of every release that it names', ({ expect }) => {
    const files = cases.flatMap((each) =>
      each.releases.flatMap((release) => recordingOf(scheduler, each, release) ?? []),
    );
    expect(files.flatMap((file) => flawOf(file) ?? [])).toEqual([]);
    expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
  });
}
