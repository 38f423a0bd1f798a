import { readFileSync } from 'node:fs';
import { unless } from '@/lib/kube/errors';
import type { ActionAnswer } from '@/lib/model/actions/action';
import type { QueueList } from '@/lib/model/queues/queue';
import type { WorkerList } from '@/lib/model/queues/worker';
import { type Sandbox } from '@/sandbox';
import { type Job, JOBS } from '@/sandbox/kubernetes/types';
import { KUEUE_NAMESPACE, MultiKueueApi, SECRETS } from '@/sandbox/kueue/multikueue/objects';
import type { Workload } from '@/sandbox/kueue/types';
import { isTrue } from '@/sandbox/support/conditions';
import { ensureNamespace } from '@/sandbox/support/objects';
import { contextsOf } from '@/test/support/clusters';
import { type Sluice, startSluice } from '@/test/support/sluice';
import { type CaseContext } from '../harness';
import { type Pair, Scene } from './scene';

/** The case's cluster as the manager, with room for three jobs, and a worker with room for one. */
export class Fleet {
  private constructor(
    private readonly t: CaseContext,
    readonly scene: Scene,
    readonly worker: Sandbox,
    readonly sluice: Sluice,
    readonly queues: Pair,
  ) {}

  static async connect(t: CaseContext, worker: Sandbox) {
    const scene = new Scene(t);
    const { kueue } = scene;
    const api = new MultiKueueApi(kueue);
    const [name, check] = [t.name('worker'), t.name('dispatch')];
    await ensureNamespace(worker.kube, t.namespace);
    await worker.kube.create(kueue.flavors, kueue.flavor('flavor'));
    await worker.kube.create(
      kueue.clusterQueues,
      kueue.clusterQueue('main', { quota: { flavor: { cpu: 1 } } }),
    );
    await worker.kube.create(kueue.localQueues, kueue.localQueue(t.namespace, 'main', 'main'));

    await ensureNamespace(t.kube, KUEUE_NAMESPACE);
    const stringData = { kubeconfig: readFileSync(worker.kubeconfig, 'utf8') };
    await t.create(SECRETS, { metadata: { namespace: KUEUE_NAMESPACE, name }, stringData });
    await t.create(api.clusters, api.cluster(name));
    await t.create(api.configs, api.config(check, [name]));
    await t.create(kueue.admissionChecks, api.check(check));
    const queues = await scene.addQueues('main', { cpu: 3, checks: [check] });
    return new Fleet(t, scene, worker, await startSluice(contextsOf({ manager: t.sandbox, worker })), queues);
  }

  /** The same job's Workload on the worker. */
  async copy(job: string) {
    const original = await this.scene.workload(job);
    return (
      original &&
      unless(this.worker.kube.get<Workload>(this.scene.kueue.workloads, original.metadata), 'notFound')
    );
  }

  async checkpoint(label: string, job: string) {
    const { status } = (await this.scene.workload(job))!;
    const { spec } = await this.t.kube.get<Job>(JOBS, this.scene.address(job));
    this.t.checkpoint(label, {
      job: { managedBy: spec.managedBy, suspend: spec.suspend },
      holds: ['QuotaReserved', 'Admitted', 'Evicted', 'Finished'].filter((type) =>
        isTrue(status?.conditions, type),
      ),
      check: status?.admissionChecks?.[0]?.state,
      clusterName: status?.clusterName,
      // In some runs Kueue nominates workers again for work that it is evicting.
      nominatedClusterNames: isTrue(status?.conditions, 'Evicted')
        ? undefined
        : status?.nominatedClusterNames,
    });
  }

  async shown(job: string, cluster: string = 'manager') {
    const { name } = (await this.scene.workload(job))?.metadata ?? {};
    const { workloads } = await this.sluice.api.workloads({ cluster, namespace: this.t.namespace });
    return workloads.find((workload) => workload.name === name);
  }

  expectShown(job: string, expected: object) {
    return this.t.expect.poll(() => this.shown(job)).toMatchObject(expected);
  }

  async list(query: string = '') {
    return (await this.sluice.api.get<QueueList>(`/api/v1/queues${query}`)).body;
  }

  async queue() {
    return (await this.list('?cluster=manager')).queues.find(({ id }) => id === this.queues.ClusterQueue.id);
  }

  async health() {
    return (await this.sluice.api.get<WorkerList>('/api/v1/workers')).body.workers;
  }

  async act(action: string, waitSeconds: number = 60) {
    const path = `/api/v1/queues/${this.queues.ClusterQueue.id}/actions?cluster=manager`;
    const { body } = await this.sluice.api.post<ActionAnswer>(path, { action, waitSeconds });
    this.t.expect(body).toMatchObject({ outcome: waitSeconds > 0 ? 'done' : 'accepted' });
  }

  /** The messages of a preview, by code. */
  async warningsOf(action: string, kind: keyof Pair) {
    const path = `/api/v1/queues/${this.queues[kind].id}/actions?cluster=manager`;
    const { body } = await this.sluice.api.post<ActionAnswer>(path, { action, dryRun: true });
    return Object.fromEntries(body.warnings.map(({ code, message }) => [code, message]));
  }

  untilSuspended(job: string) {
    return this.t.until(
      `${job} to be suspended`,
      async () => (await this.t.kube.get<Job>(JOBS, this.scene.address(job))).spec.suspend,
    );
  }

  async untilRunning(job: string) {
    await this.expectShown(job, { state: 'admitted', placement: { phase: 'running' } });
    await this.scene.untilStarted(job);
  }
}
