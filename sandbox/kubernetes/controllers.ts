import { SetupError } from '@/lib/model/common/setup-error';
import type { BackendContext } from '../backend';
import { deploymentController } from './deployment-controller';
import { garbageCollector } from './garbage-collector';
import { jobController } from './job-controller';
import { replicaSetController } from './replica-set-controller';

const CLUSTER_ROLES = { group: 'rbac.authorization.k8s.io', version: 'v1', plural: 'clusterroles' };
const REAL_CONTROLLERS = [
  'job',
  'cronjob',
  'deployment',
  'replicaset',
  'statefulset',
  'garbagecollector',
  'namespace',
  'clusterrole-aggregation',
  'ttl-after-finished',
];

/** Kubernetes' workload controllers and garbage collector: the real ones, or stand-ins. */
export async function startKubernetesControllers(
  { kube, kubeconfig, caches, workspace, binaries }: BackendContext,
  real: boolean,
): Promise<{ stop(): Promise<void> }> {
  if (!real) {
    const loops = [
      jobController(caches),
      deploymentController(caches),
      replicaSetController(kube, caches),
      garbageCollector(kube, caches),
    ];
    await Promise.all(loops.map((loop) => loop.start()));
    return { stop: async () => void (await Promise.all(loops.map((loop) => loop.stop()))) };
  }
  if (!binaries.controllerManager) {
    throw new SetupError(
      `The real schedulers need kube-controller-manager, which is neither beside ${binaries.apiServer} nor on PATH.`,
      'Put it there. conda-forge has it in the package kubernetes-server.',
    );
  }
  const program = await workspace.run('kube-controller-manager', binaries.controllerManager, [
    `--kubeconfig=${kubeconfig}`,
    `--controllers=${REAL_CONTROLLERS.join(',')}`,
    '--leader-elect=false',
    '--secure-port=0',
    '--kube-api-qps=200',
    '--kube-api-burst=400',
  ]);
  // It has no port to ask, but filling in the built-in roles is among the first things that it does.
  await program.waitUntil('kube-controller-manager to start', async () => {
    const role = await kube.get<{ rules?: unknown[] }>(CLUSTER_ROLES, { name: 'view' });
    return role.rules?.length;
  });
  return program;
}
