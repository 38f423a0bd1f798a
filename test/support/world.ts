import { hasRight } from '@/lib/kube/access';
import { KubeClient } from '@/lib/kube/client';
import { type KubeObject, PODS } from '@/lib/kube/types';
import { type SandboxOptions, startSandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { type ClusterQueueOutline, job, type JobOutline, KUEUE } from '@/sandbox/kueue/objects';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { JOBS as VOLCANO_JOBS, QUEUES, type QueueSpec } from '@/sandbox/volcano/kinds';
import { volcanoJob, volcanoQueue } from '@/sandbox/volcano/objects';
import { runSluice } from './sluice';

const RBAC = { group: 'rbac.authorization.k8s.io', version: 'v1' };

type WithStatus = KubeObject<unknown, { state?: string; phase?: string; conditions?: object[] }>;

/** A sandbox with both schedulers and Sluice's add-ons. Each thing is made once its controller has reported on it. */
export async function startWorld(users: SandboxOptions['users'] = []) {
  const sandbox = await startSandbox({ kueue: true, volcano: true, users });
  const { kube } = sandbox;
  await runSluice(['install', '--kubeconfig', sandbox.kubeconfig]);
  await kube.create(KUEUE.flavors, KUEUE.flavor('plain'));

  return {
    sandbox,

    /** A ClusterQueue with room for two jobs, and the LocalQueue `main` in the namespace of the same name. */
    async kueueQueue(name: string, outline: Partial<ClusterQueueOutline> = {}) {
      await ensureNamespace(kube, name);
      await kube.create(
        KUEUE.clusterQueues,
        KUEUE.clusterQueue(name, { quota: { plain: { cpu: 2 } }, ...outline }),
      );
      await kube.create(KUEUE.localQueues, KUEUE.localQueue(name, 'main', name));
      await waitFor(`${name}/main to be active`, async () => {
        const { status } = await kube.get<WithStatus>(KUEUE.localQueues, { namespace: name, name: 'main' });
        return JSON.stringify(status?.conditions ?? []).includes('"True"');
      });
      return `clusterqueue:${name}`;
    },

    async volcanoQueue(name: string, spec: QueueSpec = {}) {
      await kube.create(QUEUES, volcanoQueue(name, spec));
      await waitFor(
        `${name} to open`,
        async () => (await kube.get<WithStatus>(QUEUES, { name })).status?.state === 'Open',
      );
      return `volcano:${name}`;
    },

    submit: (namespace: string, name: string, outline: JobOutline = {}) =>
      kube.create(JOBS, job(namespace, name, { queue: 'main', ...outline })),

    /** In the namespace of the queue's name. */
    async submitToVolcano(queue: string, name: string) {
      await ensureNamespace(kube, queue);
      const manifest = volcanoJob({ namespace: queue, name, queue, requests: { cpu: '1' } });
      // The webhook may not have seen the queue yet.
      await waitFor('the job to be accepted', () => kube.create(VOLCANO_JOBS, manifest).catch(() => false));
    },

    running: (namespace: string, pods: number) =>
      waitFor(`${pods} running pods in ${namespace}`, async () => {
        const all = await kube.list<WithStatus>(PODS, { namespace });
        return all.filter(({ status }) => status?.phase === 'Running').length === pods;
      }),

    /** In the whole cluster, once the API server goes by it. */
    async grant(user: string, verbs: string[], apiGroups = ['*']) {
      const name = `${user}-${verbs.join('-')}`;
      const object = (kind: string) => ({ apiVersion: `${RBAC.group}/v1`, kind, metadata: { name } });
      await kube.create(
        { ...RBAC, plural: 'clusterroles' },
        { ...object('ClusterRole'), rules: [{ apiGroups, resources: ['*'], verbs }] },
      );
      await kube.create(
        { ...RBAC, plural: 'clusterrolebindings' },
        {
          ...object('ClusterRoleBinding'),
          roleRef: { apiGroup: RBAC.group, kind: 'ClusterRole', name },
          subjects: [{ apiGroup: RBAC.group, kind: 'User', name: user }],
        },
      );
      const client = KubeClient.fromFile(sandbox.user(user).kubeconfig);
      await waitFor('the grant', () =>
        hasRight(client, { verb: verbs[0]!, group: apiGroups[0]!, resource: 'any' }),
      );
      client.close();
    },
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
