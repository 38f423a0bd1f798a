import { unless } from '@/lib/kube/errors';
import { PODS, type Resource } from '@/lib/kube/types';
import type { ActionRequest } from '@/lib/model/actions/action';
import { type Counts, noCounts } from '@/lib/model/vocabulary';
import { hasEnded, type Job, JOBS, type Pod } from '@/sandbox/kubernetes/types';
import { activateCheck, answerCheck } from '@/sandbox/kueue/checks';
import {
  type ClusterQueueOutline,
  job,
  type JobOutline,
  KueueApi,
  type QuotaOutline,
} from '@/sandbox/kueue/objects';
import type { CheckState, ClusterQueue, LocalQueue, StopPolicy, Workload } from '@/sandbox/kueue/types';
import { findCondition } from '@/sandbox/support/conditions';
import type { CaseContext } from '../harness';
import { describeJob, describeQueue } from './observe';

export const RELEASES = ['v0.14.8', 'v0.19.2'] as const;

/** A queue of one case. `name` is its full name in the cluster. */
export interface QueueRef {
  id: string;
  kind: 'ClusterQueue' | 'LocalQueue';
  resource: Resource;
  name: string;
  namespace?: string;
}

export type Pair = Record<QueueRef['kind'], QueueRef>;

type QueueOutline = Omit<ClusterQueueOutline, 'quota'> & {
  cpu: QuotaOutline[string][string];
  flavor?: string;
};

export function counts(some: Partial<Counts> = {}): Counts {
  return { ...noCounts(), ...some };
}

/** The steps of a Kueue case. Its jobs ask for cores of one flavor. */
export class Scene {
  readonly kueue: KueueApi;
  readonly queues: QueueRef[] = [];
  /** Queues that checkpoints leave out, because what they say varies between runs. */
  readonly unnoted = new Set<QueueRef>();
  protected readonly jobs: string[] = [];
  private readonly flavors = new Set<string>();

  constructor(protected readonly t: CaseContext) {
    this.kueue = KueueApi.of(t.release);
  }

  async addFlavor(short: string) {
    this.flavors.add(short);
    await this.t.create(this.kueue.flavors, this.kueue.flavor(this.t.name(short)));
  }

  async addCheck(short: string) {
    const name = this.t.name(short);
    await this.t.create(this.kueue.admissionChecks, this.kueue.admissionCheck(name));
    await activateCheck(this.t.kube, this.kueue, name);
    return name;
  }

  /** A ClusterQueue with one LocalQueue of the same short name. Naming a `flavor` leaves that missing. */
  async addQueues(short: string, { cpu, flavor, ...outline }: QueueOutline): Promise<Pair> {
    const { t, kueue } = this;
    if (!flavor && !this.flavors.has('flavor')) await this.addFlavor('flavor');
    const name = t.name(short);
    const quota = { [t.name(flavor ?? 'flavor')]: { cpu } };
    await t.create(kueue.clusterQueues, kueue.clusterQueue(name, { quota, ...outline }));
    const queue: QueueRef = {
      id: `clusterqueue:${name}`,
      kind: 'ClusterQueue',
      resource: kueue.clusterQueues,
      name,
    };
    this.queues.push(queue);
    await this.untilActive(queue, flavor ? 'FlavorNotFound' : 'Ready');
    return {
      ClusterQueue: queue,
      LocalQueue: await this.addLocalQueue(short, queue, flavor ? 'ClusterQueueIsInactive' : 'Ready'),
    };
  }

  async addLocalQueue(name: string, parent: QueueRef, reason = 'Ready') {
    const { namespace } = this.t;
    const resource = this.kueue.localQueues;
    await this.t.create(resource, this.kueue.localQueue(namespace, name, parent.name));
    const queue: QueueRef = {
      id: `localqueue:${namespace}:${name}`,
      kind: 'LocalQueue',
      resource,
      name,
      namespace,
    };
    if (!this.queues.some(({ id }) => id === queue.id)) this.queues.push(queue);
    await this.untilActive(queue, reason);
    return queue;
  }

  read(queue: QueueRef) {
    return unless(this.t.kube.get<ClusterQueue | LocalQueue>(queue.resource, queue), 'notFound');
  }

  /** Until the controller has seen the queue's present spec, and gives this reason. */
  async untilActive(queue: QueueRef, reason: string) {
    await this.t.until(`${queue.id} to say ${reason}`, async () => {
      const object = await this.read(queue);
      const active = findCondition(object?.status?.conditions, 'Active');
      return active?.reason === reason && active.observedGeneration === object?.metadata.generation;
    });
  }

  /** As kubectl would, past Sluice. */
  async setStopPolicy(queue: QueueRef, stopPolicy: StopPolicy) {
    await this.t.kube.patch(queue.resource, queue, { spec: { stopPolicy } }, { fieldManager: 'conformance' });
    await this.untilActive(queue, stopPolicy === 'None' ? 'Ready' : 'Stopped');
  }

  async setQuota(queue: QueueRef, cpu: number) {
    const path = '/spec/resourceGroups/0/flavors/0/resources/0/nominalQuota';
    await this.t.kube.patch(queue.resource, queue, [{ op: 'replace', path, value: cpu }], {
      fieldManager: 'conformance',
    });
  }

  address(name: string) {
    return { namespace: this.t.namespace, name };
  }

  submit(
    name: string,
    queue: QueueRef | undefined,
    { cpu = 1, ...outline }: JobOutline & { cpu?: number } = {},
  ) {
    this.jobs.push(name);
    return this.t.create<Job>(
      JOBS,
      job(this.t.namespace, name, { queue: queue?.name, requests: { cpu }, ...outline }),
    );
  }

  /** Submits a job and waits for its pods. */
  async run(...submission: Parameters<Scene['submit']>) {
    await this.submit(...submission);
    await this.untilStarted(submission[0]);
  }

  /** Submits a job and waits until Kueue says why it does not start. */
  async enqueue(...submission: Parameters<Scene['submit']>) {
    await this.submit(...submission);
    await this.untilCondition(submission[0], 'QuotaReserved', /^False/);
  }

  async cancel(name: string) {
    await this.t.kube.delete(JOBS, this.address(name));
    await this.t.until(`the Workload of ${name} to go`, async () => !(await this.workload(name)));
  }

  workloads() {
    return this.t.kube.list<Workload>(this.kueue.workloads, { namespace: this.t.namespace });
  }

  async workload(jobName: string) {
    return (await this.workloads()).find(({ metadata }) => metadata.ownerReferences?.[0]?.name === jobName);
  }

  async setActive(jobName: string, active: boolean) {
    const { metadata } = await this.t.until(`a Workload for ${jobName}`, () => this.workload(jobName));
    await this.t.kube.patch(
      this.kueue.workloads,
      metadata,
      { spec: { active } },
      { fieldManager: 'conformance' },
    );
  }

  async answer(jobName: string, state: CheckState['state']) {
    const workload = await this.t.until(`${jobName} to wait for its check`, async () => {
      const found = await this.workload(jobName);
      return found?.status?.admission && found.status.admissionChecks?.[0]?.state === 'Pending'
        ? found
        : undefined;
    });
    await answerCheck(this.t.kube, this.kueue, workload, { state, message: 'said the test' });
  }

  /** `pattern` is matched with "status reason: message". */
  async untilCondition(jobName: string, type: string, pattern: RegExp) {
    await this.t.until(`${type} of ${jobName} to match ${pattern}`, async () => {
      const found = findCondition((await this.workload(jobName))?.status?.conditions, type);
      return pattern.test(`${found?.status} ${found?.reason}: ${found?.message}`);
    });
  }

  /**
   * Kueue rewrites why a Workload waits as soon as its ClusterQueue changes, often before it has itself taken in
   * that change, and then leaves the old reason standing. An edit makes it look again.
   */
  async untilExplained(jobName: string, pattern: RegExp) {
    const { metadata } = await this.t.until(`a Workload for ${jobName}`, () => this.workload(jobName));
    const annotations = { 'sandbox.sluice.dev/seen': metadata.resourceVersion };
    await this.t.kube.patch(
      this.kueue.workloads,
      metadata,
      { metadata: { annotations } },
      { fieldManager: 'conformance' },
    );
    await this.untilCondition(jobName, 'QuotaReserved', pattern);
  }

  async untilStarted(...names: string[]) {
    for (const name of names) {
      await this.t.until(`${name} to start`, async () => {
        const { spec, status } = await this.t.kube.get<Job>(JOBS, this.address(name));
        return !spec.suspend && status?.active === spec.parallelism;
      });
    }
  }

  /** Those that have not ended, terminating ones included. */
  async pods(jobName: string) {
    const labelSelector = `batch.kubernetes.io/job-name=${jobName}`;
    return (await this.t.kube.list<Pod>(PODS, { namespace: this.t.namespace, labelSelector })).filter(
      (pod) => !hasEnded(pod),
    );
  }

  /** A pod that no node has taken yet would vanish at once when deleted. */
  async untilOnNodes(jobName: string) {
    await this.t.until(`the pods of ${jobName} to run`, async () =>
      (await this.pods(jobName)).every(({ status }) => status?.phase === 'Running'),
    );
  }

  /** Notes every queue and job of the scene, once the controllers have caught up. */
  async checkpoint(label: string) {
    const { t } = this;
    await t.afterMarker();
    const seen: Record<string, unknown> = {};
    for (const queue of this.queues.filter((each) => !this.unnoted.has(each)))
      seen[`${queue.kind} ${queue.name}`] = describeQueue(await this.read(queue), this.kueue);
    for (const name of this.jobs) {
      const object = await unless(t.kube.get<Job>(JOBS, this.address(name)), 'notFound');
      if (object) seen[`Job ${name}`] = describeJob(object, await this.workload(name));
    }
    t.checkpoint(label, seen);
  }

  async shown({ id }: QueueRef) {
    return (await this.t.api.queues()).queues.find((queue) => queue.id === id);
  }

  async expectShown(queue: QueueRef, expected: object) {
    await this.t.expect.poll(() => this.shown(queue)).toMatchObject(expected);
  }

  ask({ id }: QueueRef, action: ActionRequest['action'], options: Partial<ActionRequest> = {}) {
    return this.t.api.act(id, { action, ...options });
  }

  /** Through Sluice, which must see it through. */
  async act(queue: QueueRef, action: ActionRequest['action'], options: Partial<ActionRequest> = {}) {
    await this.t.expect.poll(() => this.shown(queue)).toBeDefined();
    const answer = await this.ask(queue, action, { waitSeconds: 60, ...options });
    this.t.expect(answer).toMatchObject({ status: 200, body: { outcome: 'done' } });
  }
}

const markerQueues = new WeakMap<CaseContext, Promise<{ scene: Scene; pair: Pair }>>();
let markers = 0;

/**
 * Takes a new job through every controller and back out. Both times it waits for the counters of the marker's
 * queues, which Kueue updates last, after a delay.
 */
export async function marker(t: CaseContext) {
  const setUp = async () => {
    const scene = new Scene(t);
    const pair = await scene.addQueues('marker', { cpu: 1, flavor: 'marker' });
    await scene.addFlavor('marker');
    return { scene, pair };
  };
  if (!markerQueues.has(t)) markerQueues.set(t, setUp());
  const { scene, pair } = await markerQueues.get(t)!;
  const untilAdmitted = (count: number) =>
    t.until(`the marker's queues to count ${count}`, async () => {
      const queues = await Promise.all(Object.values(pair).map((queue) => scene.read(queue)));
      return queues.every((queue) => queue?.status?.admittedWorkloads === count);
    });
  const name = `marker${markers++}`;
  await scene.run(name, pair.LocalQueue);
  await untilAdmitted(1);
  await scene.cancel(name);
  await untilAdmitted(0);
}
