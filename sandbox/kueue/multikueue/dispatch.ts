import { KubeClient } from '@/lib/kube/client';
import type { KubeObject, ObjectMeta } from '@/lib/kube/types';
import type { BackendContext } from '../../backend';
import type { Condition, Job } from '../../kubernetes/types';
import type { Cache } from '../../support/cache';
import { withConditions, wouldChange } from '../../support/conditions';
import type { ControlLoop } from '../../support/control-loop';
import { timestamp } from '../../support/objects';
import { has } from '../stand-in/workload-status';
import { checksOf, isStopped, type World } from '../stand-in/world';
import { type CheckState, QUEUE_LABEL, type Workload } from '../types';
import {
  IMAGINED_SLOTS,
  KUEUE_NAMESPACE,
  MULTIKUEUE,
  MultiKueueApi,
  SECRETS,
  type WorkerCluster,
  type WorkerConfig,
} from './objects';
import { ImaginedWorker, RemoteWorker, type Report, WAITING, type Worker } from './workers';

// Remote workers are asked, not watched.
const POLL_MS = 500;

function isDispatching(world: World, check: string): boolean {
  return world.checks.get(check)?.spec?.controllerName === MULTIKUEUE;
}

/** Kueue finds the ClusterQueue only through a LocalQueue that is not stopped. */
export function managerOf(world: World, metadata: ObjectMeta): string | undefined {
  const local = world.localQueues.get(metadata.labels?.[QUEUE_LABEL] ?? '', metadata.namespace);
  const queue =
    local && !isStopped(local) ? world.clusterQueues.get(local.spec.clusterQueue ?? '') : undefined;
  return queue && checksOf(queue).some(({ name }) => isDispatching(world, name)) ? MULTIKUEUE : undefined;
}

function setActive(
  cache: Cache,
  object: KubeObject,
  is: boolean,
  reason: string,
  message: string,
): Promise<unknown> | undefined {
  const before = (object.status as { conditions?: Condition[] } | undefined)?.conditions;
  const conditions = withConditions(before, {
    type: 'Active',
    status: is ? 'True' : 'False',
    reason,
    message,
  });
  return wouldChange(before, conditions) ? cache.patchStatus(object, { conditions }) : undefined;
}

/** Plays MultiKueue on the manager, for batch Jobs. */
export class Dispatch {
  readonly watched: Cache[];
  private readonly clusters: Cache<WorkerCluster>;
  private readonly configs: Cache<WorkerConfig>;
  private readonly workers = new Map<string, Worker>();
  private readonly reachable = new Set<string>();
  /** The workers that hold a copy, by the Workload's UID. */
  private readonly sent = new Map<string, { workload: Workload; to: Set<string> }>();

  constructor(
    private readonly world: World,
    private readonly context: BackendContext,
  ) {
    const api = new MultiKueueApi(world.api);
    this.clusters = context.caches.of(api.clusters);
    this.configs = context.caches.of(api.configs);
    this.watched = [this.clusters, this.configs];
  }

  async pass(loop: ControlLoop): Promise<void> {
    const { world } = this;
    const checks = world.checks.all().filter(({ metadata }) => isDispatching(world, metadata.name));
    if (checks.length + this.clusters.all().length === 0) return;
    await loop.each(this.clusters.all(), (cluster) => this.connect(cluster, loop));
    await loop.each(checks, (check) => {
      const named = this.workersOf(check.metadata.name);
      const lost = named.filter((name) => !this.reachable.has(name));
      if (lost.length === 0 && named.length > 0)
        return setActive(world.checks, check, true, 'Active', 'The admission check is active');
      const some = lost.length < named.length;
      return setActive(
        world.checks,
        check,
        some,
        some ? 'SomeActiveClusters' : 'NoUsableClusters',
        `Inactive clusters: [${lost.join(' ')}]`,
      );
    });
    const checked = world.workloads.all().filter(({ status }) => status?.admissionChecks?.length);
    await loop.each(checked, (workload) => this.reconcile(workload));
    await loop.each(
      this.sent,
      ([
        uid,
        {
          workload: { metadata },
        },
      ]) => {
        const now = world.workloads.get(metadata.name, metadata.namespace);
        const wanted = now?.metadata.uid === uid && has(now, 'QuotaReserved') && !has(now, 'Finished');
        return wanted ? undefined : this.withdraw(uid);
      },
    );
  }

  private workersOf(check: string): string[] {
    return this.configs.get(this.world.checks.get(check)?.spec?.parameters?.name ?? '')?.spec?.clusters ?? [];
  }

  private async connect(cluster: WorkerCluster, loop: ControlLoop): Promise<unknown> {
    const { name, annotations } = cluster.metadata;
    const slots = annotations?.[IMAGINED_SLOTS];
    const worker = this.workers.get(name) ?? (slots ? new ImaginedWorker(loop) : await this.remote(cluster));
    this.workers.set(name, worker);
    if (worker instanceof ImaginedWorker) worker.slots = Number(slots);
    else loop.wake(POLL_MS);
    const fault = await worker.fault();
    if (fault) this.reachable.delete(name);
    else this.reachable.add(name);
    return setActive(
      this.clusters,
      cluster,
      !fault,
      fault ? 'ClientConnectionFailed' : 'Active',
      fault ?? 'Connected',
    );
  }

  private async remote({ metadata, spec }: WorkerCluster): Promise<Worker> {
    const { kube, workspace } = this.context;
    const name = (spec?.clusterSource ?? spec)?.kubeConfig?.location ?? '';
    const { data } = await kube.get<{ data: { kubeconfig: string } }>(SECRETS, {
      namespace: KUEUE_NAMESPACE,
      name,
    });
    const file = workspace.write(
      `worker-${metadata.name}.kubeconfig`,
      Buffer.from(data.kubeconfig, 'base64').toString(),
    );
    return new RemoteWorker(KubeClient.fromFile(file), this.world.api);
  }

  private async withdraw(uid: string, keep?: string): Promise<void> {
    const sent = this.sent.get(uid);
    for (const name of sent?.to ?? []) {
      if (!sent || name === keep || !this.reachable.has(name)) continue;
      await this.workers.get(name)?.withdraw(sent.workload);
      sent.to.delete(name);
    }
    if (sent?.to.size === 0) this.sent.delete(uid);
  }

  private async reconcile(workload: Workload): Promise<unknown> {
    const { world } = this;
    const { uid, namespace, ownerReferences } = workload.metadata;
    const check = workload.status?.admissionChecks?.find(({ name }) => isDispatching(world, name));
    const job = world.jobs.get(ownerReferences?.[0]?.name ?? '', namespace);
    if (
      !check ||
      !job ||
      !has(workload, 'QuotaReserved') ||
      has(workload, 'Finished') ||
      check.state === 'Rejected'
    )
      return;
    const answer = (verdict: Pick<CheckState, 'state' | 'message'>, more: object = {}): Promise<Workload> => {
      const admissionChecks = workload.status?.admissionChecks?.map((one) =>
        one === check ? { ...one, ...verdict, lastTransitionTime: timestamp() } : one,
      );
      return world.workloads.patchStatus(workload, { admissionChecks, ...more });
    };
    if (job.spec.managedBy !== MULTIKUEUE)
      return (
        has(workload, 'Evicted') ||
        answer({ state: 'Rejected', message: 'The owner is not managed by Kueue' })
      );

    // v0.14 takes a deactivation for a copy that is out of date, and leaves the Job's count of pods standing.
    if (world.isOldRelease && workload.spec.active === false) return this.withdraw(uid);
    if (has(workload, 'Evicted') && !this.sent.has(uid)) return this.copyStatus(job, WAITING);

    const sent = this.sent.get(uid) ?? { workload, to: new Set<string>() };
    const chosen = workload.status?.clusterName;
    const candidates = has(workload, 'Evicted')
      ? [...sent.to]
      : chosen
        ? [chosen]
        : this.workersOf(check.name);
    const reached = candidates.filter((name) => this.reachable.has(name));
    for (const name of reached) {
      this.sent.set(uid, sent);
      sent.to.add(name);
      const report = await this.workers
        .get(name)
        ?.[has(workload, 'Evicted') ? 'stop' : 'offer'](job, workload);
      if (report && (chosen || has(workload, 'Evicted'))) return this.copyStatus(job, report);
      if (!report?.admitted) continue;
      await answer(
        { state: 'Ready', message: `The workload was admitted on "${name}"` },
        { clusterName: name, nominatedClusterNames: null },
      );
      return this.withdraw(uid, name);
    }
    const status = { nominatedClusterNames: reached };
    return (
      reached.length > 0 &&
      wouldChange(workload.status, status) &&
      world.workloads.patchStatus(workload, status)
    );
  }

  private copyStatus(job: Job, { activePods, outcome }: Report): Promise<Job> | undefined {
    // The API server takes no sign of life from a Job that is still suspended.
    if (job.spec.suspend && activePods > 0) return undefined;
    const status = { active: activePods || null, ready: activePods };
    if (job.spec.suspend || !outcome)
      return wouldChange(job.status, status) ? this.world.jobs.patchStatus(job, status) : undefined;
    const types = [outcome === 'Complete' ? 'SuccessCriteriaMet' : 'FailureTarget', outcome];
    return this.world.jobs.patchStatus(job, {
      ...status,
      startTime: job.status?.startTime ?? job.metadata.creationTimestamp,
      completionTime: outcome === 'Complete' ? (job.status?.completionTime ?? timestamp()) : undefined,
      conditions: withConditions(job.status?.conditions, ...types.map((type) => ({ type, status: 'True' }))),
    });
  }
}
