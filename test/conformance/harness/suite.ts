import { join } from 'node:path';
import { beforeAll, describe, it, type ExpectStatic } from 'vitest';
import { NEEDS, type Case } from './case';
import { openCluster, type Cluster } from './cluster';
import { CaseContext, type Marker } from './context';
import { flawOf, Recorder, RecordingMismatch } from './recording';
import { canBeRecorded, RECORDINGS, type Release, type SchedulerName } from './releases';
import { REAL_RUN_VARIABLE, targetsOf, type Target } from './targets';

export interface Suite {
  scheduler: SchedulerName;
  /** The releases that `npm test` has the stand-in play. */
  standIns: Release[];
  cases: Case[];
  marker: Marker;
  /** Further flags for `sluice serve`. */
  args?: string[];
  /** Breaks the first stand-in so that this case's comparison must fail. It runs last. */
  sabotage: { case: Case; apply(t: CaseContext): Promise<unknown> };
}

function recordingOf(
  scheduler: SchedulerName,
  { id, unrecorded }: Case,
  release: Release,
): string | undefined {
  return unrecorded || !canBeRecorded(release)
    ? undefined
    : join(RECORDINGS, scheduler, release, `${id}.yaml`);
}

function describeTarget(suite: Suite, target: Target, withSabotage: boolean): void {
  const { scheduler, marker, sabotage } = suite;
  const isUsersCluster = 'kubeconfig' in target.on;
  let cluster: Cluster;

  async function run(each: Case, expect: ExpectStatic, prepare?: Marker): Promise<void> {
    const file = recordingOf(scheduler, each, target.release);
    const recorder = file ? new Recorder(file, target.mode) : undefined;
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
    cluster = await openCluster(scheduler, target, suite.args ?? []);
    return cluster.close;
  });

  const cases = suite.cases.filter(({ releases }) => releases.includes(target.release));
  for (const each of cases.toSorted((a, b) => Number(!!a.alone) - Number(!!b.alone))) {
    const [need] = isUsersCluster ? (each.needs ?? []) : [];
    const title = `${each.id}: ${each.title}`;
    if (need) it.skip(`${title} (cannot run here: ${NEEDS[need]})`);
    else it(title, { concurrent: !each.alone }, ({ expect }) => run(each, expect));
  }

  if (withSabotage) {
    it(`${sabotage.case.id} fails once the stand-in is broken on purpose`, async ({ expect }) => {
      await expect(run(sabotage.case, expect, sabotage.apply)).rejects.toThrow(RecordingMismatch);
    });
  }
}

/** Declares one scheduler's tests: on its stand-ins, or on what `npm run test:real` was given. */
export function conformanceSuite(suite: Suite): void {
  const { scheduler, standIns, cases } = suite;
  const isReal = !!process.env[REAL_RUN_VARIABLE];
  const targets = targetsOf(scheduler, standIns);
  if (targets.length === 0) it.skip(`${scheduler}: this run was given none`);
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
