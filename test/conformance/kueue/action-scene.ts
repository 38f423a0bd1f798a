import { parse } from 'yaml';
import { unless } from '@/lib/kube/errors';
import { PODS } from '@/lib/kube/types';
import type { ActionAnswer, ActionRequest } from '@/lib/model/actions/action';
import type { Sandbox } from '@/sandbox';
import { type Job, JOBS, type Pod } from '@/sandbox/kubernetes/types';
import { job, plainPod } from '@/sandbox/kueue/objects';
import { findCondition } from '@/sandbox/support/conditions';
import { runSluice, startSluice } from '@/test/support/sluice';
import type { CaseContext } from '../harness';
import { type QueueRef, Scene } from './scene';

type Action = ActionRequest['action'];

/** `effects` and `warnings` are compared whole, so that one too many fails. Left out, they are empty. */
interface ExpectedPreview extends Partial<Record<keyof ActionAnswer, unknown>> {
  /** The names of the jobs under each effect. */
  effects?: Record<string, string[]>;
  /** Messages by code. */
  warnings?: Record<string, unknown>;
}

const installations = new WeakMap<Sandbox, Promise<unknown>>();

/** A Scene for what Sluice adds to Kueue: previews, Close, and memory that outlives a process. */
export class ActionScene extends Scene {
  private hasAddOns = false;
  private api = this.t.api;
  private readonly plainPods: string[] = [];

  /** In a cluster with `sluice install` done. The case needs `shared-objects`. */
  static async withAddOns(t: CaseContext) {
    const scene = new ActionScene(t);
    if (!installations.has(t.sandbox)) installations.set(t.sandbox, scene.install());
    await installations.get(t.sandbox);
    scene.hasAddOns = true;
    return scene;
  }

  install() {
    return runSluice(['install', '--kubeconfig', this.t.sandbox.kubeconfig]);
  }

  /** Takes these steps through a Sluice that has only just started, and so has seen nothing of the case. */
  async inNewSluice(steps: () => Promise<unknown>) {
    const sluice = await startSluice({ kubeconfig: this.t.sandbox.kubeconfig });
    this.api = sluice.api;
    try {
      await steps();
    } finally {
      this.api = this.t.api;
      await sluice.stop();
    }
  }

  override shown({ id }: QueueRef) {
    return this.api.queue(id);
  }

  override async ask({ id }: QueueRef, action: Action, options: Partial<ActionRequest> = {}) {
    if (this.hasAddOns)
      await this.t.until('Sluice to keep its records', async () => (await this.api.queue(id))?.historyKept);
    return this.api.act(id, { action, ...options });
  }

  /** Polls, because Sluice may be a moment behind the cluster. Resolves to the preview. */
  async expectPreview(
    queue: QueueRef,
    action: Action,
    { effects = {}, warnings = {}, ...rest }: ExpectedPreview,
    options: Partial<ActionRequest> = {},
  ) {
    let preview!: ActionAnswer;
    const read = async () => {
      const { status, body } = await this.api.act(queue.id, { action, ...options, dryRun: true });
      if (status !== 200) return body.detail;
      preview = body;
      const occurring = Object.entries(body.impact ?? {}).filter(([, { count }]) => count > 0);
      return {
        effects: Object.fromEntries(
          occurring.map(([effect, { sample }]) => [
            effect,
            sample.map((one) => (one.owner ?? one).name).sort(),
          ]),
        ),
        // Whether that one shows depends on what other cases have installed.
        warnings: Object.fromEntries(
          body.warnings.flatMap(({ code, message }) => (code === 'notRemembered' ? [] : [[code, message]])),
        ),
      };
    };
    await this.t.expect.poll(read).toEqual({ effects, warnings });
    this.t.expect(preview).toMatchObject(rest);
    return preview;
  }

  /** As kubectl would, past Sluice. */
  edit(queue: QueueRef, patch: object) {
    return this.t.kube.patch(queue.resource, queue, patch, { fieldManager: 'conformance' });
  }

  /** Applies the manifest that a delete handed back. */
  async applyAgain(queue: QueueRef, manifest: string | undefined) {
    await this.t.create(queue.resource, parse(manifest ?? '', { version: '1.1' }));
  }

  async runPod(name: string, queue: QueueRef) {
    this.plainPods.push(name);
    await this.t.create(PODS, plainPod(this.t.namespace, name, { queue: queue.name }));
    await this.t.until(`${name} to run`, async () => (await this.podPhase(name)) === 'Running');
  }

  /** Until the Jobs or Pods are gone, with their Workloads and their pods. */
  async untilGone(...names: string[]) {
    for (const name of names) {
      await this.t.until(`${name} to go`, async () => {
        const left = [await this.workload(name), await this.podPhase(name), ...(await this.pods(name))];
        return !left.some(Boolean);
      });
    }
  }

  /** How the cluster would answer a new Job. */
  tryJob(queue: string | undefined, metadata: object = {}, namespace = this.t.namespace) {
    const manifest = job(namespace, 'probe', { queue });
    const whole = { ...manifest, metadata: { ...manifest.metadata, ...metadata } };
    return this.t.refusal(this.t.kube.create(JOBS, whole, { dryRun: true }));
  }

  /** The API server sees a mark a moment after it is written. Resolves to the refusal. */
  untilRefusing({ name }: QueueRef) {
    return this.t.until(`${name} to refuse a job`, async () => {
      const answer = await this.tryJob(name);
      return answer === 'accepted' ? undefined : answer;
    });
  }

  async untilAccepting({ name }: QueueRef) {
    await this.t.until(`${name} to accept a job`, async () => (await this.tryJob(name)) === 'accepted');
  }

  /** A checkpoint of the switches and of what runs, without Kueue's counters and explanations, which lag. */
  async note(label: string, more: object = {}) {
    const seen: Record<string, unknown> = {};
    for (const queue of this.queues) seen[`${queue.kind} ${queue.name}`] = await this.switchesOf(queue);
    for (const name of this.jobs) seen[`Job ${name}`] = await this.fateOf(name);
    for (const name of this.plainPods) seen[`Pod ${name}`] = (await this.podPhase(name)) ?? 'gone';
    this.t.checkpoint(label, { ...seen, ...more });
  }

  private async switchesOf(queue: QueueRef) {
    const object = await this.read(queue);
    if (!object) return 'gone';
    const { labels = {}, deletionTimestamp, finalizers } = object.metadata;
    const kept = deletionTimestamp ? [`kept by ${finalizers?.toSorted().join(' and ')}`] : [];
    return [object.spec.stopPolicy, ...Object.keys(labels).sort(), ...kept].join(', ');
  }

  private async fateOf(name: string) {
    const object = await unless(this.t.kube.get<Job>(JOBS, this.address(name)), 'notFound');
    if (!object) return 'gone';
    const workload = await this.workload(name);
    const evicted = findCondition(workload?.status?.conditions, 'Evicted');
    return [
      object.spec.suspend ? 'suspended' : 'started',
      workload ? `in ${workload.spec.queueName}` : 'outside Kueue',
      ...(workload?.spec.active === false ? ['deactivated'] : []),
      ...(evicted?.status === 'True' ? [`evicted: ${evicted.reason}`] : []),
    ].join(', ');
  }

  private async podPhase(name: string) {
    return (await unless(this.t.kube.get<Pod>(PODS, this.address(name)), 'notFound'))?.status?.phase;
  }
}
