import { expect } from '@playwright/test';
import { unless } from '@/lib/kube/errors';
import { type KubeObject, PODS, type Resource } from '@/lib/kube/types';
import type { Sandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { type ClusterQueueOutline, job, type JobOutline, KueueApi } from '@/sandbox/kueue/objects';
import { ensureNamespace } from '@/sandbox/support/objects';
import { JOBS as VOLCANO_JOBS, QUEUES, type QueueSpec } from '@/sandbox/volcano/kinds';
import { volcanoJob, volcanoQueue } from '@/sandbox/volcano/objects';

const ADMISSION = { group: 'admissionregistration.k8s.io', version: 'v1' };
const POLICIES = { ...ADMISSION, plural: 'validatingadmissionpolicies' };
const BINDINGS = { ...ADMISSION, plural: 'validatingadmissionpolicybindings' };

type Loose = KubeObject<Record<string, unknown>, Record<string, unknown>>;

/** One test's own corner of the cluster, reached past Sluice. Its `name` is its namespace, and starts every queue's name. */
export class Team {
  private jobs = 0;

  constructor(
    private readonly sandbox: Sandbox,
    readonly name: string,
  ) {}

  get kueue() {
    return KueueApi.of(this.sandbox.backend('kueue').release);
  }

  /** A ClusterQueue with room for two jobs, and the LocalQueue of the same name in front of it. */
  async kueueQueue(suffix: string, outline: Partial<ClusterQueueOutline> = {}) {
    const { kube } = this.sandbox;
    const name = `${this.name}-${suffix}`;
    await ensureNamespace(kube, this.name);
    await kube.create(this.kueue.flavors, this.kueue.flavor(name));
    await kube.create(
      this.kueue.clusterQueues,
      this.kueue.clusterQueue(name, { quota: { [name]: { cpu: 2 } }, ...outline }),
    );
    await kube.create(this.kueue.localQueues, this.kueue.localQueue(this.name, name, name));
    return { name, local: `${this.name}/${name}` };
  }

  async submitJobs(queue: string, count: number, outline: JobOutline = {}) {
    for (let made = 0; made < count; made++) {
      await this.sandbox.kube.create(JOBS, job(this.name, `job-${++this.jobs}`, { queue, ...outline }));
    }
  }

  /** A Volcano queue with room for two jobs, once it is open. */
  async volcanoQueue(suffix: string, spec: QueueSpec = {}) {
    const name = `${this.name}-${suffix}`;
    await ensureNamespace(this.sandbox.kube, this.name);
    await this.sandbox.kube.create(QUEUES, volcanoQueue(name, { capability: { cpu: '2' }, ...spec }));
    await expect.poll(() => this.volcanoState(name)).toBe('Open');
    return name;
  }

  async submitVolcanoJobs(queue: string, count: number, maxRetry?: number) {
    for (let made = 0; made < count; made++) {
      const manifest = volcanoJob({
        namespace: this.name,
        name: `job-${++this.jobs}`,
        queue,
        requests: { cpu: '1' },
        maxRetry,
      });
      // The webhook may not have seen the queue yet.
      await expect(() => this.sandbox.kube.create(VOLCANO_JOBS, manifest)).toPass();
    }
  }

  async waitForRunningPods(count: number) {
    await expect
      .poll(async () => (await this.list(PODS)).filter(({ status }) => status?.phase === 'Running').length)
      .toBe(count);
  }

  /** Undefined once it is gone. */
  read(resource: Resource, name: string, namespace?: string) {
    return unless(this.sandbox.kube.get<Loose>(resource, { name, namespace }), 'notFound');
  }

  list(resource: Resource) {
    return this.sandbox.kube.list<Loose>(resource, { namespace: this.name });
  }

  async stopPolicy(name: string, kind: 'cluster' | 'local' = 'cluster') {
    const queue = await (kind === 'cluster'
      ? this.read(this.kueue.clusterQueues, name)
      : this.read(this.kueue.localQueues, name, this.name));
    return queue ? (queue.spec?.stopPolicy ?? 'None') : 'gone';
  }

  /** As `kubectl patch` would. */
  setStopPolicy(name: string, stopPolicy: string) {
    return this.sandbox.kube.patch(
      this.kueue.clusterQueues,
      { name },
      { spec: { stopPolicy } },
      { fieldManager: 'kubectl-patch' },
    );
  }

  /** Has the cluster refuse every change to a ClusterQueue, until the returned function is called. */
  async forbidChanges(name: string, message: string) {
    const { kube } = this.sandbox;
    const rule = {
      apiGroups: [this.kueue.clusterQueues.group],
      apiVersions: ['*'],
      operations: ['UPDATE'],
      resources: ['clusterqueues'],
      resourceNames: [name],
    };
    const object = (kind: string, spec: object) => ({
      apiVersion: `${ADMISSION.group}/v1`,
      kind,
      metadata: { name },
      spec,
    });
    await kube.create(
      POLICIES,
      object('ValidatingAdmissionPolicy', {
        matchConstraints: { resourceRules: [rule] },
        validations: [{ expression: 'false', message }],
      }),
    );
    await kube.create(
      BINDINGS,
      object('ValidatingAdmissionPolicyBinding', { policyName: name, validationActions: ['Deny'] }),
    );
    const tryChange = () =>
      kube
        .patch(this.kueue.clusterQueues, { name }, { spec: { stopPolicy: 'Hold' } }, { dryRun: true })
        .then(() => 'accepted', String);
    await expect.poll(tryChange).toContain(message);
    return async () => {
      await kube.delete(BINDINGS, { name });
      await expect.poll(tryChange).toBe('accepted');
    };
  }

  async volcanoState(name: string) {
    const queue = await this.read(QUEUES, name);
    return queue ? queue.status?.state : 'gone';
  }

  async volcanoPhases() {
    return (await this.list(VOLCANO_JOBS))
      .map(({ status }) => (status?.state as { phase?: string })?.phase)
      .sort();
  }
}
