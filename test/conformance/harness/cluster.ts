import { KubeClient } from '@/lib/kube/client';
import { startSandbox } from '@/sandbox';
import { startSluice } from '@/test/support/sluice';
import type { SchedulerName } from './releases';
import type { Target } from './targets';

export type Cluster = Awaited<ReturnType<typeof openCluster>>;

/** The target's cluster, with a Sluice server in front of it. */
export async function openCluster(scheduler: SchedulerName, { on, release }: Target, args: string[]) {
  const sandbox = 'kubeconfig' in on ? undefined : await startSandbox({ [scheduler]: on });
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
