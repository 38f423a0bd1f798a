import type { Why } from '@/lib/model/workloads/workload';
import type { Job } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import type { Workload } from '@/sandbox/kueue/types';
import { findCondition } from '@/sandbox/support/conditions';
import { WorkScene } from './work-scene';

interface Outline {
  requests?: Record<string, number>;
  /** Further fields of the pod's spec, the pod set and the Workload's metadata. */
  pod?: object;
  podSet?: object;
  metadata?: object;
  priority?: number;
}

/** A Scene of bare Workloads, which can ask for what a Job's webhook would refuse. */
export class ReasonScene extends WorkScene {
  private readonly words: Record<string, string> = {};

  async addFlavorWith(short: string, spec: object) {
    const name = this.t.name(short);
    await this.t.create(this.kueue.flavors, { ...this.kueue.flavor(name), spec });
    return name;
  }

  /** A ClusterQueue with this many cores of each flavor, and a LocalQueue of the same short name. */
  async addPool(short: string, cores: Record<string, number>, spec: object = {}) {
    const { t, kueue } = this;
    const name = t.name(short);
    const quota = Object.fromEntries(Object.entries(cores).map(([flavor, cpu]) => [flavor, { cpu }]));
    await t.create(kueue.clusterQueues, kueue.clusterQueue(name, { quota, ...spec }));
    const queue = {
      id: `clusterqueue:${name}`,
      kind: 'ClusterQueue',
      resource: kueue.clusterQueues,
      name,
    } as const;
    await this.addLocalQueue(short, queue);
    return queue;
  }

  async addWorkload(name: string, queueName: string, outline: Outline = {}, namespace = this.t.namespace) {
    const { requests = { cpu: 1 }, pod, podSet, metadata, priority } = outline;
    const { template } = job(namespace, name, { requests }).spec as Job['spec'];
    const podSets = [{ name: 'main', count: 1, template: { spec: { ...template.spec, ...pod } }, ...podSet }];
    await this.t.create(this.kueue.workloads, {
      apiVersion: this.kueue.apiVersion,
      kind: 'Workload',
      metadata: { name, namespace, ...metadata },
      spec: { queueName, priority, podSets },
    });
  }

  /** Waits for Kueue to say `said` of it, keeps that for the next checkpoint, and expects Sluice's reason. */
  async expectReason(name: string, said: RegExp, code: Why['code'], message: RegExp = /./) {
    const { t } = this;
    this.words[name] = await t.until(`Kueue to say ${said} of ${name}`, async () => {
      const { status } = await t.kube.get<Workload>(this.kueue.workloads, this.address(name));
      const found = findCondition(status?.conditions, 'QuotaReserved');
      return found?.status === 'False' && said.test(found.message ?? '')
        ? `${found.reason}: ${found.message}`
        : undefined;
    });
    await this.work.expectShown(name, { why: { code, message: t.expect.stringMatching(message) } });
  }

  noteWords(label: string) {
    this.t.checkpoint(label, this.words);
  }
}
