import { existsSync, realpathSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve } from 'node:path';
import { KubeClient } from '@/lib/kube/client';
import { discover } from '@/lib/kube/discovery';
import { unless } from '@/lib/kube/errors';
import { SetupError } from '@/lib/model/common/setup-error';
import { QUEUES } from '@/sandbox/volcano/kinds';
import { nearestRecorded, type SchedulerName } from './releases';
import { type RealRun, TREE_VARIABLES } from './targets';

export const PROJECT = join(import.meta.dirname, '../../..');

const PROGRAMS: Record<SchedulerName, string[]> = {
  kueue: ['kueue'],
  volcano: ['vc-controller-manager', 'vc-webhook-manager', 'vc-scheduler'],
};
const WHAT_IT_NEEDS = [
  "Set either or both to a release's own tree, outside the project, in a folder named after its tag:",
  ...Object.entries(PROGRAMS).map(
    ([scheduler, programs]) =>
      `  ${TREE_VARIABLES[scheduler as SchedulerName]}, with ${programs.map((name) => `bin/${name}`).join(', ')}`,
  ),
  'Or name a throw-away cluster with --kubeconfig FILE. See docs/develop/testing.md.',
].join('\n');

function checkTree(scheduler: SchedulerName, tree: string, record: boolean): void {
  const variable = TREE_VARIABLES[scheduler];
  const missing = PROGRAMS[scheduler].filter((name) => !existsSync(join(tree, 'bin', name)));
  if (missing.length > 0)
    throw new SetupError(`${variable} names ${tree}, which lacks bin/${missing[0]}.`, WHAT_IT_NEEDS);
  const fromProject = relative(realpathSync(PROJECT), realpathSync(tree));
  if (!fromProject.startsWith('..') && !isAbsolute(fromProject)) {
    throw new SetupError(`${variable} names a folder inside the project.`, WHAT_IT_NEEDS);
  }
  const tag = basename(tree);
  const release = nearestRecorded(scheduler, tag);
  if (record && release !== tag) {
    throw new SetupError(
      `No case names ${scheduler} ${tag}, so there is nothing to record.`,
      `Without --record it is compared with ${release}.`,
    );
  }
}

/** No object tells a scheduler's version, so this goes by what the cluster serves. */
async function releasesIn(kubeconfig: string) {
  const kube = KubeClient.fromFile(kubeconfig);
  try {
    const releases: NonNullable<RealRun['cluster']>['releases'] = {};
    const kueue = await discover(kube, {
      group: 'kueue.x-k8s.io',
      versions: ['v1beta2', 'v1beta1'],
      plural: 'workloads',
    });
    if (kueue) releases.kueue = kueue.version === 'v1beta2' ? 'v0.19.2' : 'v0.14.8';
    if (await discover(kube, { ...QUEUES, versions: [QUEUES.version] })) {
      releases.volcano = (await unless(kube.get(QUEUES, { name: 'root' }), 'notFound'))
        ? 'v1.16.0-alpha.1'
        : 'v1.7.0';
    }
    return releases;
  } finally {
    kube.close();
  }
}

/** Decides what `npm run test:real` runs on, or refuses. It never looks for a kubeconfig by itself. */
export async function planRun(
  { record = false, kubeconfig }: { record?: boolean; kubeconfig?: string },
  env: Record<string, string | undefined>,
): Promise<RealRun> {
  if (kubeconfig !== undefined) {
    if (!kubeconfig)
      throw new SetupError('--kubeconfig is empty.', "Name the throw-away cluster's own file.");
    if (record)
      throw new SetupError(
        "A cluster's exact release cannot be told, so it cannot be recorded.",
        'Leave out --record.',
      );
    const releases = await releasesIn(resolve(kubeconfig));
    if (Object.keys(releases).length === 0) {
      throw new SetupError(
        `The cluster of ${kubeconfig} has neither Kueue nor Volcano.`,
        'Install one of them.',
      );
    }
    return { record, cluster: { kubeconfig: resolve(kubeconfig), releases } };
  }
  const given = (['kueue', 'volcano'] as const).filter((scheduler) => env[TREE_VARIABLES[scheduler]]);
  if (given.length === 0) throw new SetupError('No real scheduler was given.', WHAT_IT_NEEDS);
  for (const scheduler of given) checkTree(scheduler, resolve(env[TREE_VARIABLES[scheduler]]!), record);
  return { record };
}
