import { basename, resolve } from 'node:path';
import type { BackendChoice } from '@/sandbox/backend';
import type { RecorderMode } from './recording';
import { nearestRecorded, type Release, type SchedulerName } from './releases';

/** How `npm run test:real` tells the test processes what to run on. */
export interface RealRun {
  record: boolean;
  /** A user's cluster, with the release that each of its schedulers is held to. */
  cluster?: { kubeconfig: string; releases: Partial<Record<SchedulerName, Release>> };
}

export const REAL_RUN_VARIABLE = 'SLUICE_TEST_REAL';

export const TREE_VARIABLES: Record<SchedulerName, string> = {
  kueue: 'SLUICE_TEST_KUEUE',
  volcano: 'SLUICE_TEST_VOLCANO',
};

export const OPERATORS_VARIABLE = 'SLUICE_TEST_OPERATORS';

/** One thing to run a suite on. */
export interface Target {
  title: string;
  release: Release;
  mode: RecorderMode;
  on: BackendChoice | { kubeconfig: string };
}

/** The stand-ins, unless `npm run test:real` asks for more. Empty when it has nothing of this scheduler. */
export function targetsOf(
  scheduler: SchedulerName,
  standIns: Release[],
  env: Record<string, string | undefined> = process.env,
): Target[] {
  if (!env[REAL_RUN_VARIABLE]) {
    return standIns.map((release) => ({
      title: `stand-in for ${release}`,
      release,
      mode: 'hold',
      on: { standIn: release },
    }));
  }
  const { record, cluster } = JSON.parse(env[REAL_RUN_VARIABLE]) as RealRun;
  if (cluster) {
    const release = cluster.releases[scheduler];
    const on = { kubeconfig: cluster.kubeconfig };
    return release ? [{ title: `your cluster, held to ${release}`, release, mode: 'hold', on }] : [];
  }
  const tree = env[TREE_VARIABLES[scheduler]];
  if (!tree) return [];
  const tag = basename(resolve(tree));
  const release = nearestRecorded(scheduler, tag);
  // Only the release itself can vouch for its recordings.
  const mode = tag !== release ? 'hold' : record ? 'record' : 'confirm';
  return [{ title: `real ${tag}`, release, mode, on: { real: resolve(tree) } }];
}
