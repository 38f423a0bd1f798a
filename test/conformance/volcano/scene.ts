import { unless } from '@/lib/kube/errors';
import { EVENTS, type KubeObject, PODS, type Resource } from '@/lib/kube/types';
import type { ActionOptions } from '@/lib/model/actions/action';
import type { RequestableAction } from '@/lib/model/vocabulary';
import {
  COMMANDS,
  JOB_NAME_LABEL,
  type JobPhase,
  JOBS,
  POD_GROUPS,
  type PodGroup,
  type Queue,
  QUEUES,
  type QueueSpec,
  type VolcanoJob,
} from '@/sandbox/volcano/kinds';
import {
  command,
  type JobOptions,
  plainPod,
  referenceTo,
  volcanoJob,
  volcanoQueue,
} from '@/sandbox/volcano/objects';
import type { CaseContext } from '../harness';

export const V1_3 = 'v1.3.0';
export const V1_7 = 'v1.7.0';
export const V1_16 = 'v1.16.0-alpha.1';

export const PRIORITY_CLASSES = { group: 'scheduling.k8s.io', version: 'v1', plural: 'priorityclasses' };

const MARKER = 'marker';
const ONE_POD = { cpu: '10m', memory: '16Mi' };

export function roomFor(pods: number): QueueSpec {
  return { capability: { cpu: `${pods * 10}m`, memory: `${pods * 16}Mi` } };
}

/** One case's Volcano objects. Queues go by their short names, and `default` and `root` by their own. */
export class Scene {
  constructor(private readonly t: CaseContext) {}

  nameOf(queue: string) {
    return queue === 'default' || queue === 'root' ? queue : this.t.name(queue);
  }

  idOf(queue: string) {
    return `volcano:${this.nameOf(queue)}`;
  }

  queue(queue: string) {
    return this.t.kube.get<Queue>(QUEUES, { name: this.nameOf(queue) });
  }

  job(name: string) {
    return this.t.kube.get<VolcanoJob>(JOBS, { namespace: this.t.namespace, name });
  }

  pods(job: string) {
    const labelSelector = `${JOB_NAME_LABEL}=${job}`;
    return this.t.kube.list<KubeObject<{ nodeName?: string }, { phase?: string }>>(PODS, {
      namespace: this.t.namespace,
      labelSelector,
    });
  }

  groups() {
    return this.t.kube.list<PodGroup>(POD_GROUPS, { namespace: this.t.namespace });
  }

  async groupOf(job: string) {
    return (await this.groups()).find(({ metadata }) => metadata.ownerReferences?.[0]?.name === job);
  }

  jobObject(name: string, queue: string, options: Partial<JobOptions> = {}) {
    const { namespace } = this.t;
    return volcanoJob({ namespace, name, queue: this.nameOf(queue), requests: ONE_POD, ...options });
  }

  /** The webhooks read from a cache, which can lag behind what the case has seen. */
  createOnceAccepted<T extends KubeObject>(resource: Resource, object: object) {
    return this.t.until(`a new ${resource.plural} object to be accepted`, () =>
      this.t.create<T>(resource, object),
    );
  }

  async addQueue(queue: string, { parent, ...spec }: QueueSpec = {}) {
    const object = volcanoQueue(this.nameOf(queue), { ...spec, parent: parent && this.nameOf(parent) });
    await this.createOnceAccepted(QUEUES, object);
    await this.untilState(queue, 'Open');
  }

  submit(name: string, queue: string, options?: Partial<JobOptions>) {
    return this.createOnceAccepted<VolcanoJob>(JOBS, this.jobObject(name, queue, options));
  }

  /** How the cluster answers a new job now. */
  trySubmit(queue: string) {
    return this.t.refusal(this.t.create(JOBS, this.jobObject('latecomer', queue)));
  }

  async run(name: string, queue: string, options?: Partial<JobOptions>) {
    await this.submit(name, queue, options);
    await this.untilRunning(name);
  }

  async runPod(name: string, queue: string) {
    const pod = plainPod({ namespace: this.t.namespace, name, queue: this.nameOf(queue), requests: ONE_POD });
    await this.createOnceAccepted(PODS, pod);
    await this.t.until(
      `${name} to run`,
      async () => (await this.showPod(name)) === 'Running; PodGroup Running',
    );
  }

  async showPod(name: string) {
    const pod = await this.t.kube.get<KubeObject<unknown, { phase?: string }>>(PODS, {
      namespace: this.t.namespace,
      name,
    });
    return `${pod.status?.phase}; PodGroup ${(await this.groupOf(name))?.status?.phase}`;
  }

  /** Submits a job that finds its queue full. */
  async enqueue(name: string, queue: string) {
    await this.submit(name, queue);
    await this.t.until(`${name} to have a PodGroup`, () => this.groupOf(name));
  }

  /** Ends a job in a way that works on any cluster. */
  async remove(name: string) {
    await this.t.kube.delete(JOBS, { namespace: this.t.namespace, name });
    await this.t.until(
      `${name} to be gone`,
      async () => !(await this.groupOf(name)) && (await this.pods(name)).length === 0,
    );
  }

  /** Plays the kubelet's report that the job's running containers have exited. */
  async endPods(job: string, end: object = { phase: 'Succeeded' }) {
    for (const { metadata, status } of await this.pods(job)) {
      if (status?.phase !== 'Running') continue;
      await this.t.kube.patch(PODS, { ...metadata, subresource: 'status' }, { status: end });
    }
  }

  async losePod(job: string) {
    const [pod] = await this.pods(job);
    await this.t.kube.delete(PODS, pod!.metadata);
  }

  /** Sends a Command without Sluice. */
  async commandQueue(queue: string, action: 'OpenQueue' | 'CloseQueue') {
    await this.t.create(
      COMMANDS,
      command(this.t.namespace, action, referenceTo('Queue', await this.queue(queue))),
    );
  }

  async commandJob(job: string, action: 'AbortJob' | 'ResumeJob') {
    await this.t.create(COMMANDS, command(this.t.namespace, action, referenceTo('Job', await this.job(job))));
  }

  async commandsFor(queue: string) {
    const commands = await this.t.kube.list<KubeObject & { target: { name: string } }>(COMMANDS);
    return commands.filter(({ target }) => target.name === this.nameOf(queue));
  }

  untilState(queue: string, state: string) {
    return this.t.until(
      `${queue} to be ${state}`,
      async () => (await this.queue(queue)).status?.state === state,
    );
  }

  untilPhase(job: string, phase: JobPhase) {
    return this.t.until(
      `${job} to be ${phase}`,
      async () => (await this.job(job)).status?.state?.phase === phase,
    );
  }

  async untilRunning(job: string) {
    await this.untilPhase(job, 'Running');
    await this.t.until(
      `${job}'s group to run`,
      async () => (await this.groupOf(job))?.status?.phase === 'Running',
    );
  }

  untilRunningPods(job: string, count: number) {
    return this.t.until(
      `${count} pods of ${job} to run`,
      async () => (await this.groupOf(job))?.status?.running === count,
    );
  }

  /** Waits until the scheduler has seen that many pods of the job, and placed none. */
  untilRefused(job: string, pods: number) {
    return this.t.until(`${job} to be refused`, async () =>
      (await this.groupOf(job))?.status?.conditions?.some(({ message }) =>
        message?.includes(`${pods} Pending`),
      ),
    );
  }

  /** With whether the scheduler has tried the nodes, where it has refused the gang. */
  async showGroup(job: string) {
    const { phase, running = 0, succeeded = 0, conditions } = (await this.groupOf(job))?.status ?? {};
    const refusal =
      phase === 'Inqueue' ? conditions?.find(({ type }) => type === 'Unschedulable') : undefined;
    const tried = refusal
      ? `; ${refusal.message?.includes('nodes are unavailable') ? 'nodes' : 'no node'} tried`
      : '';
    return `${phase}; ${running} running, ${succeeded} succeeded${tried}`;
  }

  /** Waits for an Event about the named object whose message holds `words`. */
  async untilEvent(objectName: string, words: string) {
    const { type, reason, message } = await this.t.until(`an Event with "${words}"`, async () => {
      const events = await this.t.kube.list<{ type: string; reason: string; message: string }>(EVENTS, {
        fieldSelector: `involvedObject.name=${objectName}`,
      });
      return events.find((event) => event.message.includes(words));
    });
    return { type, reason, message };
  }

  async stateOf(queue: string) {
    const found = await unless(this.queue(queue), 'notFound');
    return found ? found.status?.state : 'gone';
  }

  /** What the cluster shows of a queue and of this case's jobs in it. */
  async show(queue: string) {
    const jobs: Record<string, string> = {};
    for (const job of await this.t.kube.list<VolcanoJob>(JOBS, { namespace: this.t.namespace })) {
      if (job.spec?.queue !== this.nameOf(queue)) continue;
      const { name } = job.metadata;
      const group = await this.groupOf(name);
      const pods = (await this.pods(name)).map(({ metadata, status }) =>
        metadata.deletionTimestamp ? 'terminating' : status?.phase,
      );
      const groupPhase = group ? (group.status?.phase ?? 'Pending') : 'none';
      jobs[name] = `${job.status?.state?.phase}; PodGroup ${groupPhase}; pods ${pods.join(' ') || 'none'}`;
    }
    return { state: await this.stateOf(queue), jobs };
  }

  async retries() {
    const jobs = await this.t.kube.list<VolcanoJob>(JOBS, { namespace: this.t.namespace });
    const own = jobs.filter(({ metadata }) => !metadata.name.startsWith(MARKER));
    return Object.fromEntries(own.map(({ metadata, status }) => [metadata.name, status?.retryCount ?? 0]));
  }

  shown(queue: string) {
    return this.t.api.queue(this.idOf(queue));
  }

  /** Waits until Sluice shows this much of the queue. */
  expectShown(queue: string, shown: object) {
    return this.t.expect.poll(() => this.shown(queue)).toMatchObject(shown);
  }

  /** Acts through Sluice, and expects the controller to follow. */
  async act(queue: string, action: RequestableAction, options: ActionOptions = {}) {
    await this.expectShown(queue, { actions: { [action]: { allowed: true } } });
    const answer = await this.ask(queue, action, 60, options);
    this.t.expect(answer, answer.body.detail).toMatchObject({ status: 200, body: { outcome: 'done' } });
    return answer.body;
  }

  ask(queue: string, action: RequestableAction, waitSeconds = 0, options: ActionOptions = {}) {
    return this.t.api.act(this.idOf(queue), { action, waitSeconds, ...options });
  }

  /** Sluice's preview, with the names of the work under each effect, and the codes of its warnings. */
  async preview(queue: string, action: RequestableAction, options: ActionOptions = {}) {
    await this.t.until('Sluice to have seen the gangs that were placed', async () => {
      const { workloads } = await this.t.api.workloads({ namespace: this.t.namespace });
      const unplaced = (await this.groups()).filter(({ status }) => status?.phase === 'Inqueue');
      return workloads.filter(({ detail }) => detail === 'Inqueue').length === unplaced.length;
    });
    const { status, body } = await this.ask(queue, action, 0, { ...options, dryRun: true });
    this.t.expect(status, body.detail).toBe(200);
    const effects = Object.entries(body.impact ?? {})
      .filter(([, { count }]) => count > 0)
      .map(([effect, { sample }]) => [effect, sample.map((work) => (work.owner ?? work).name).sort()]);
    return { ...body, effects: Object.fromEntries(effects), codes: body.warnings.map(({ code }) => code) };
  }
}

let markers = 0;

/** Passes a new queue, a job and a Command through the webhooks, both controllers and the scheduler. */
export async function marker(t: CaseContext) {
  const scene = new Scene(t);
  const name = `${MARKER}${markers++}`;
  await scene.addQueue(name);
  await scene.run(name, name);
  await scene.commandQueue(name, 'CloseQueue');
  await scene.untilState(name, 'Closing');
}
