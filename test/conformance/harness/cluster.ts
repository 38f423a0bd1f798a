import { KubeClient } from '@/lib/kube/client';
import { startSandbox } from '@/sandbox';
import type { RealChoice } from '@/sandbox/backend';
import { startSluice } from '@/test/support/sluice';
import type { SchedulerName } from './releases';
import { OPERATORS_VARIABLE, type Target } from './targets';

export type Cluster = Awaited<ReturnType<typeof openCluster>>;

export interface Setup {
  scheduler: SchedulerName;
  /** Further flags for `sluice serve`. */
  args?: string[];
  /** Further settings of the real scheduler. */
  real?: Omit<RealChoice, 'real'>;
  /** Starts the controllers of further kinds of job too. */
  operators?: boolean;
}

/** The target's cluster, with a Sluice server in front of it. */
export async function openCluster({ on, release }: Target, { scheduler, args = [], real, operators }: Setup) {
  const folder = process.env[OPERATORS_VARIABLE];
  const options =
    'real' in on
      ? { [scheduler]: { ...on, ...real }, operators: operators && folder ? { real: folder } : undefined }
      : { [scheduler]: on, operators };
  const sandbox = 'kubeconfig' in on ? undefined : await startSandbox(options);
  const kubeconfig = 'kubeconfig' in on ? on.kubeconfig : sandbox!.kubeconfig;
  const kube = KubeClient.fromFile(kubeconfig);
  const sluice = await startSluice({ kubeconfig, args }).catch(async (error: unknown) => {
    await sandbox?.stop();
    throw error;
  });
  async function close() {
    await sluice.stop();
    kube.close();
    await sandbox?.stop();
  }
  return { release, sandbox, kube, api: sluice.api, close };
}
