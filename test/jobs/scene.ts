// What the cases of test/jobs.test.ts share: an API server with no controller, so that objects stay as written.

import { apiVersionOf, type KubeObject, NAMESPACES, type Resource } from '@/lib/kube/types';
import { type Query, viewName } from '@/lib/model/stream';
import type { JobList } from '@/lib/model/workloads/job-search';
import { type ControlPlane, startControlPlane } from '@/sandbox/control-plane';
import { kueueCrds } from '@/sandbox/kueue/crds';
import { KUEUE } from '@/sandbox/kueue/objects';
import { type JobKind, KINDS, manifestsOf, type OwnerOutline } from '@/sandbox/owners';
import { defineCrd, installCrds } from '@/sandbox/support/crds';
import { waitFor } from '@/sandbox/support/wait';
import { volcanoCrds } from '@/sandbox/volcano/crds';
import { QUEUES } from '@/sandbox/volcano/kinds';
import { volcanoQueue } from '@/sandbox/volcano/objects';
import { bind, defineRole } from '../support/rbac';
import { type Sluice, startSluice, trySluice } from '../support/sluice';

export const K = 'kueue.x-k8s.io';
export const CONTAINERS = [{ name: 'main', image: 'pause' }];

export let plane: ControlPlane;
export let sluice: Sluice;

export async function setUp() {
  plane = await startControlPlane({ users: [{ name: 'tenant' }] });
  const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const operators = (['LeaderWorkerSet', 'RayJob', 'PyTorchJob'] as const).map((kind) =>
    defineCrd({ resource: KINDS[kind].resource, kind, namespaced: true, fields: { spec: anything } }),
  );
  await installCrds(plane.kube, [...kueueCrds(KUEUE), ...volcanoCrds('v1.16.0-alpha.1'), ...operators]);
  await plane.kube.create(KUEUE.priorityClasses, KUEUE.priorityClass('high', 100));
  for (const [name, state] of Object.entries({ open: 'Open', shut: 'Closed' })) {
    await plane.kube.create(QUEUES, volcanoQueue(name));
    await plane.kube.patch(QUEUES, { name, subresource: 'status' }, { status: { state } });
  }
  await defineRole(plane.kube, 'few-kinds', [
    {
      apiGroups: ['', K, 'batch', 'batch.volcano.sh', 'scheduling.volcano.sh'],
      resources: ['pods', 'events', 'jobs', 'workloads', 'localqueues', 'podgroups'],
      verbs: ['get', 'list', 'watch'],
    },
  ]);
  sluice = await startSluice({ kubeconfig: plane.kubeconfig, args: ['--auth=token', '--read-only'] });
}

export async function tearDown() {
  await sluice?.stop();
  await plane?.stop();
}

export async function search(query: Query, user = 'admin') {
  const api = sluice.api.with({ Authorization: `Bearer ${plane.user(user).token}` });
  const { status, body } = await api.get<JobList>(viewName('/api/v1/jobs', query));
  if (status !== 200) throw new Error(`${status} ${body.detail}`);
  return body;
}

export const command = (line: string, user = 'admin') =>
  trySluice(line.split(' '), { SLUICE_SERVER: sluice.url, SLUICE_TOKEN: plane.user(user).token });

export function ownedBy({ apiVersion, kind, metadata: { name, uid } }: KubeObject, controller = true) {
  return { ownerReferences: [{ apiVersion, kind, name, uid, controller }] };
}

/** One case's namespace. */
export async function namespaceNamed(namespace: string) {
  const { kube } = plane;
  await kube.create(NAMESPACES, { metadata: { name: namespace } });
  const create = (resource: Resource, kind: string, metadata: object, spec: object) =>
    kube.create(resource, {
      apiVersion: apiVersionOf(resource),
      kind,
      metadata: { namespace, ...metadata },
      spec,
    });
  const pod = (name: string, metadata: object = {}, spec: object = {}) =>
    create(KINDS.Pod.resource, 'Pod', { name, ...metadata }, { containers: CONTAINERS, ...spec });

  return {
    create,
    pod,
    admit: () => bind(kube, 'few-kinds', 'tenant', namespace),

    /** As Kueue's webhook leaves it. */
    gatedPod: (name: string, { labels, ...metadata }: Record<string, object> = {}) =>
      pod(
        name,
        { ...metadata, labels: { [`${K}/queue-name`]: 'main', ...labels } },
        { schedulingGates: [{ name: `${K}/admission` }] },
      ),

    job(
      kind: JobKind,
      name: string,
      outline: Partial<OwnerOutline> = {},
      spec: object = {},
      metadata: object = {},
    ) {
      const manifest = manifestsOf(kind, { namespace, name, queue: 'main', ...outline }).at(-1)!;
      const { resource } = KINDS[manifest.kind];
      return create(
        resource,
        manifest.kind,
        { ...manifest.metadata, ...metadata },
        { ...manifest.spec, ...spec },
      );
    },

    replicaSet(deployment: KubeObject, hash: string) {
      const { selector, template } = deployment.spec as Record<string, object>;
      const metadata = { name: `${deployment.metadata.name}-${hash}`, ...ownedBy(deployment) };
      return create(KINDS.ReplicaSet.resource, 'ReplicaSet', metadata, { selector, template });
    },

    /** Resolves once Sluice has it. */
    async workload(name: string, metadata: object, admitted = false) {
      const podSets = [{ name: 'main', count: 1, template: { spec: { containers: CONTAINERS } } }];
      await create(KUEUE.workloads, 'Workload', { name, ...metadata }, { queueName: 'main', podSets });
      const cause = {
        status: 'True',
        reason: 'Admitted',
        message: '',
        lastTransitionTime: '2027-01-01T00:00:00Z',
      };
      const status = {
        admission: { clusterQueue: 'pool', podSetAssignments: [{ name: 'main', count: 1 }] },
        conditions: ['QuotaReserved', 'Admitted'].map((type) => ({ type, ...cause })),
      };
      if (admitted) await kube.patch(KUEUE.workloads, { namespace, name, subresource: 'status' }, { status });
      await waitFor(`Sluice to see ${name}`, async () => {
        const [found] = (await search({ name: `workload/${namespace}/${name}` })).jobs;
        return found?.counts[admitted ? 'admitted' : 'pending'];
      });
    },
  };
}
