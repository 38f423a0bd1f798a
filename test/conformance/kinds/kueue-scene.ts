import { unless } from '@/lib/kube/errors';
import { type KubeObject, PODS } from '@/lib/kube/types';
import { parseQuantity, tidy } from '@/lib/model/common/quantity';
import type { Pod } from '@/sandbox/kubernetes/types';
import type { Workload } from '@/sandbox/kueue/types';
import { type JobKind, KINDS, manifestsOf, type OwnerOutline, submit } from '@/sandbox/owners';
import { isTrue } from '@/sandbox/support/conditions';
import type { Case, CaseContext } from '../harness';
import { ActionScene } from '../kueue/action-scene';
import type { KindScene, Observed } from './case';
import { PREFIX } from './replay';
import { NAME, NEW_PRIORITY, type Place } from './table';

/** A job, and what it comes to while it runs. Each of its pods asks for one core. */
export interface Submission {
  kind: JobKind;
  outline?: Partial<OwnerOutline>;
  /** The cores that it holds, which is all that its queue has. */
  cores: number;
  pods: number;
  workloads?: number;
}

export const COMMON: Pick<Case, 'releases' | 'needs'> = {
  releases: ['v0.19.2'],
  needs: ['nodes', 'shared-objects'],
};

export function placeIn(namespace: string, priorityClass = `${namespace}-high`): Place {
  const [queue, otherQueue] = [`localqueue:${namespace}:team`, `localqueue:${namespace}:other`];
  return { namespace, queue, otherQueue, priorityClass };
}

/** A LocalQueue `team` and a LocalQueue `other` of one ClusterQueue, in which jobs of any kind are submitted. */
export class KueueKinds {
  private constructor(
    private readonly t: CaseContext,
    readonly scene: ActionScene,
    readonly place: Place,
  ) {}

  static async open(t: CaseContext, cores: number, flavors = ['flavor'], more: object = {}) {
    const scene = await ActionScene.withAddOns(t);
    const { kueue } = scene;
    const name = (short: string) => t.name(`${PREFIX}-${short}`);
    const quota = Object.fromEntries(flavors.map((flavor) => [name(flavor), { cpu: cores, memory: '1Ti' }]));
    for (const flavor of flavors) await t.create(kueue.flavors, kueue.flavor(name(flavor)));
    await t.create(kueue.priorityClasses, kueue.priorityClass(name('low'), 10));
    await t.create(kueue.priorityClasses, kueue.priorityClass(name('high'), NEW_PRIORITY.ofClass));
    const pool = kueue.clusterQueue(name('pool'), { quota });
    await t.create(kueue.clusterQueues, { ...pool, spec: { ...(pool.spec as object), ...more } });
    const parent = {
      id: '',
      kind: 'ClusterQueue' as const,
      resource: kueue.clusterQueues,
      name: name('pool'),
    };
    await Promise.all(['team', 'other'].map((queue) => scene.addLocalQueue(queue, parent)));
    await t.until(
      'Sluice to keep its records',
      async () => (await t.api.queue(placeIn(t.namespace).queue))?.historyKept,
    );
    return new KueueKinds(t, scene, placeIn(t.namespace, name('high')));
  }

  manifests(kind: JobKind, outline: Partial<OwnerOutline> = {}) {
    const { t } = this;
    const priorityClass = t.name(`${PREFIX}-low`);
    return manifestsOf(kind, {
      namespace: t.namespace,
      name: NAME,
      queue: 'team',
      requests: { cpu: 1 },
      priorityClass,
      ...outline,
    });
  }

  submit(kind: JobKind, outline?: Partial<OwnerOutline>) {
    return submit(this.t.kube, this.manifests(kind, outline));
  }

  /** Those that have not finished, without the variants of concurrent admission. */
  async workloads(): Promise<Workload[]> {
    return (await this.scene.workloads()).filter(
      ({ metadata, spec, status }) =>
        ['team', 'other'].includes(spec.queueName ?? '') &&
        !isTrue(status?.conditions, 'Finished') &&
        metadata.ownerReferences?.[0]?.kind !== 'Workload',
    );
  }

  async runningPods(prefix = NAME) {
    return (await this.t.kube.list<Pod>(PODS, { namespace: this.t.namespace })).filter(
      ({ metadata, status }) =>
        metadata.name.startsWith(prefix) && status?.phase === 'Running' && !metadata.deletionTimestamp,
    );
  }

  async objects(kind: keyof typeof KINDS) {
    const all = await this.t.kube.list(KINDS[kind].resource, { namespace: this.t.namespace });
    return all.filter(({ metadata }) => metadata.name.startsWith(NAME) && !metadata.deletionTimestamp);
  }

  /** `kind` is that of the object which stands for the job. */
  async observe(kind: keyof typeof KINDS): Promise<Observed> {
    const [workloads, pods, jobs] = await Promise.all([
      this.workloads(),
      this.runningPods(),
      this.objects(kind),
    ]);
    const usage = workloads
      .filter(({ status }) => isTrue(status?.conditions, 'QuotaReserved'))
      .flatMap(({ status }) => status?.admission?.podSetAssignments ?? []);
    return {
      exists: jobs.length > 0,
      workloads: workloads.length,
      held: tidy(usage.reduce((sum, { resourceUsage }) => sum + (parseQuantity(resourceUsage?.cpu) ?? 0), 0)),
      running: pods.map(({ metadata }) => metadata.uid).sort(),
      priorities: [...new Set(workloads.map(({ spec }) => spec.priority ?? 0))].sort(),
      queues: [
        ...new Set(workloads.map(({ spec }) => `localqueue:${this.t.namespace}:${spec.queueName}`)),
      ].sort(),
    };
  }

  /** A checkpoint of the job, once the controllers have caught up. */
  async note(label: string, kind: keyof typeof KINDS, more = {}) {
    await this.t.afterMarker();
    const { exists, workloads, held, running } = await this.observe(kind);
    this.t.checkpoint(label, { exists, workloads, held, running: running.length, ...more });
  }

  /** Until the cluster shows these figures. */
  async until(kind: keyof typeof KINDS, wanted: { held: number; pods: number; workloads: number }) {
    const figures = async () => {
      const { held, running, workloads } = await this.observe(kind);
      return { held, pods: running.length, workloads };
    };
    await this.t.expect.poll(figures).toEqual(wanted);
  }
}

const KEPT_KINDS: Partial<Record<JobKind, (keyof typeof KINDS)[]>> = {
  Deployment: ['Deployment', 'ReplicaSet', 'Pod'],
  StatefulSet: ['StatefulSet'],
  CronJob: ['CronJob', 'Job'],
  'pod group': ['Pod'],
};

export async function kueueScene(t: CaseContext, submission: Submission): Promise<KindScene> {
  const { kind, outline, cores, pods, workloads = 1 } = submission;
  const kinds = await KueueKinds.open(t, cores);
  const { kueue } = kinds.scene;
  const jobKind = kind === 'pod group' ? 'Pod' : kind === 'CronJob' ? 'Job' : kind;
  let submitted: KubeObject[] = [];
  const remove = (object: KubeObject, resource = KINDS[object.kind as keyof typeof KINDS].resource) =>
    unless(t.kube.delete(resource, object.metadata), 'notFound');

  return {
    ...kinds.place,
    resources: [
      ...[kueue.flavors, kueue.priorityClasses, kueue.clusterQueues, kueue.localQueues, kueue.workloads],
      ...(KEPT_KINDS[kind] ?? [jobKind]).map((kept) => KINDS[kept].resource),
    ],
    observe: () => kinds.observe(jobKind),
    async submit() {
      submitted = await kinds.submit(kind, outline);
      if (kind === 'CronJob') {
        await t.until('the CronJob to create a Job', async () => (await kinds.objects('Job')).length > 0);
        // Otherwise its next Job would come at any moment of the case.
        await t.kube.patch(KINDS.CronJob.resource, submitted[0]!.metadata, { spec: { suspend: true } });
      }
      await kinds.until(jobKind, { held: cores, pods, workloads });
    },
    async remove() {
      for (const object of submitted) await remove(object);
      for (const workload of await kinds.workloads()) await remove(workload, kueue.workloads);
      await t.until('the job to go', async () => {
        const left = [...(await kinds.workloads()), ...(await t.kube.list(PODS, { namespace: t.namespace }))];
        return left.every(({ metadata }) => !metadata.name.includes(NAME));
      });
    },
  };
}
