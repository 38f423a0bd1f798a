// A manager's view of its workers. It is all read from the manager's own objects: the Secrets that hold the
// workers' kubeconfigs are never touched, and neither is a job's status, which lags.

import { conditions, names, type RawCondition, shape, text } from '@/lib/kube/lenient';
import type { KubeObject, ResourceFamily } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common/schemas';
import { compareNames, listed } from '@/lib/model/common/words';
import type { Placement } from '@/lib/model/queues/worker';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { Dispatcher, Feed, SchedulerState, WorkerFacts } from '../scheduler';
import { warnIf } from '../shared/planning';
import { withMemory } from './read/dispatch';
import { ADMISSION_CHECKS, GROUP, MULTIKUEUE_CONTROLLER } from './resources';
import type { KueueQueue, KueueWork, WorkWriter } from './types';

const VERSIONS = ['v1beta2', 'v1beta1', 'v1alpha1'];
const MULTIKUEUE_CONFIGS: ResourceFamily = {
  group: GROUP,
  versions: VERSIONS,
  plural: 'multikueueconfigs',
};
const MULTIKUEUE_CLUSTERS: ResourceFamily = {
  group: GROUP,
  versions: VERSIONS,
  plural: 'multikueueclusters',
};

const checkSchema = shape({ spec: shape({ controllerName: text, parameters: shape({ name: text }) }) });
const configSchema = shape({ spec: shape({ clusters: names }) });
const clusterSchema = shape({ status: shape({ conditions }) });

export class MultiKueue implements Dispatcher<KueueWork> {
  readonly feeds: Feed[];
  /** The name of its MultiKueueConfig, for each check that dispatches. */
  private readonly checks = new Map<string, string>();
  private readonly configs = new Map<string, string[]>();
  private readonly clusters = new Map<string, Partial<RawCondition>>();
  private readonly away = new Map<string, KueueWork>();

  constructor(
    private readonly schedulerState: SchedulerState<KueueQueue, KueueWork>,
    private readonly touchAll: () => void,
  ) {
    this.feeds = [
      this.feed(ADMISSION_CHECKS, this.checks, (object) => {
        const { controllerName, parameters } = checkSchema.parse(object).spec;
        return controllerName === MULTIKUEUE_CONTROLLER ? (parameters.name ?? '') : undefined;
      }),
      this.feed(MULTIKUEUE_CONFIGS, this.configs, (object) => configSchema.parse(object).spec.clusters),
      this.feed(
        MULTIKUEUE_CLUSTERS,
        this.clusters,
        (object) => clusterSchema.parse(object).status.conditions.find(({ type }) => type === 'Active') ?? {},
      ),
    ];
  }

  /** Of a ClusterQueue, or of the one behind a LocalQueue. */
  dispatches(queue: KueueQueue | undefined): boolean {
    return this.checksOf(queue).length > 0;
  }

  /** Wraps `writer` to keep the worker names that Kueue clears from a Workload's status. */
  remembering(writer: WorkWriter): WorkWriter {
    return {
      putWork: (key, work) => {
        const before = this.schedulerState.records.work(work.uid)?.dispatch;
        if (work.dispatch) work.dispatch = withMemory(work.dispatch, before);
        if (work.dispatch && isUnfinished(work.state)) this.away.set(key, work);
        else this.away.delete(key);
        writer.putWork(key, work);
      },
      removeWork: (key) => {
        this.away.delete(key);
        writer.removeWork(key);
      },
    };
  }

  placementOf({ dispatch, state, heldIn, queue }: KueueWork): Placement | undefined {
    if (!dispatch) return undefined;
    const { offeredTo, leaving } = dispatch;
    let { worker } = dispatch;
    if (!isUnfinished(state))
      return worker ? { phase: 'ran', worker, offeredTo, message: `ran on ${worker}` } : undefined;
    if (!worker && !leaving)
      return { phase: 'offered', offeredTo, message: `offered to ${listed(offeredTo)}` };
    if (!worker) {
      // It was evicted before this process saw where it ran.
      const grantor = this.schedulerState.records.queue(heldIn ?? queue);
      if (!this.dispatches(grantor)) return undefined;
      const candidates = this.workersOf(grantor);
      worker = candidates.length === 1 ? candidates[0] : undefined;
    }
    const phase = leaving ? 'draining' : 'running';
    const workerLost = (worker !== undefined && this.isLost(worker)) || undefined;
    const where = `${workerLost && !leaving ? 'last seen' : phase} on ${worker ?? 'a worker'}`;
    return {
      phase,
      worker,
      offeredTo,
      workerLost,
      message: workerLost ? `${where}, which cannot be reached` : where,
    };
  }

  workers(): WorkerFacts[] {
    const known = [
      ...this.clusters.keys(),
      ...[...this.checks.values()].flatMap((config) => this.configs.get(config) ?? []),
    ];
    const workers = new Map(
      [...new Set(known)].sort(compareNames).map((name) => [name, this.describe(name)]),
    );
    if (workers.size === 0) return [];
    for (const queue of this.schedulerState.records.queues())
      for (const name of queue.feedsParent ? [] : this.workersOf(queue))
        workers.get(name)?.queues.push(queue.id);
    for (const work of this.away.values()) {
      const { phase, worker, offeredTo = [] } = this.placementOf(work) ?? {};
      for (const name of phase === 'offered' ? offeredTo : [worker ?? '']) {
        const counts = workers.get(name)?.counts;
        if (counts && phase && phase !== 'ran') counts[phase]++;
      }
    }
    return [...workers.values()];
  }

  /** With no worker left, Kueue itself reports the queue inactive. */
  warnings(queue: KueueQueue): Notice[] {
    const lost = queue.feedsParent ? [] : this.workersOf(queue).filter((name) => this.isLost(name));
    return warnIf(
      lost.length,
      'workerLost',
      `The manager cannot reach the worker ${listed(lost)}. Nothing new goes there, and work that runs there can be neither followed nor stopped.`,
    );
  }

  private checksOf(queue: KueueQueue | undefined): string[] {
    if (this.checks.size === 0) return [];
    const grantor = queue?.feedsParent ? this.schedulerState.records.queue(queue.parent ?? '') : queue;
    return grantor?.admissionChecks.filter((name) => this.checks.has(name)) ?? [];
  }

  private workersOf(queue: KueueQueue | undefined): string[] {
    return [
      ...new Set(
        this.checksOf(queue).flatMap((check) => this.configs.get(this.checks.get(check) ?? '') ?? []),
      ),
    ];
  }

  private statusOf(name: string): WorkerFacts['status'] {
    const active = this.clusters.get(name);
    if (!active)
      return this.schedulerState.feed(MULTIKUEUE_CLUSTERS).status === 'live' ? 'missing' : 'unknown';
    return active.status === 'True' ? 'active' : active.status === 'False' ? 'inactive' : 'unknown';
  }

  private isLost(name: string): boolean {
    return ['inactive', 'missing'].includes(this.statusOf(name));
  }

  private describe(name: string): WorkerFacts {
    const { reason, message, lastTransitionTime: since } = this.clusters.get(name) ?? {};
    const status = this.statusOf(name);
    const otherwise = {
      missing: 'A MultiKueueConfig names it, but there is no such MultiKueueCluster.',
      unknown: this.clusters.has(name)
        ? 'Kueue has not reported on it yet.'
        : 'MultiKueueClusters cannot be read.',
    };
    return {
      name,
      status,
      since,
      reason,
      message: status === 'missing' || status === 'unknown' ? otherwise[status] : message,
      queues: [],
      counts: { offered: 0, running: 0, draining: 0 },
    };
  }

  private feed<Value>(
    family: ResourceFamily,
    values: Map<string, Value>,
    read: (object: KubeObject) => Value | undefined,
  ): Feed {
    const put = (name: string, value: Value | undefined): void => {
      if (JSON.stringify(value) === JSON.stringify(values.get(name))) return;
      if (value === undefined) values.delete(name);
      else values.set(name, value);
      this.touchAll();
    };
    return {
      family,
      role: 'extra',
      upsert: (object, name) => put(name, read(object)),
      remove: (name) => put(name, undefined),
    };
  }
}
