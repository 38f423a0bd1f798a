import type { KubeClient } from '@/lib/kube/client';
import { type KubeObject, PODS, resourcePath } from '@/lib/kube/types';
import type { Certificate } from '../control-plane/certificate';
import { type Cache, type Caches, STAND_IN_WRITE } from '../support/cache';
import { ControlLoop } from '../support/control-loop';
import { memoize } from '../support/memoize';
import { timestamp } from '../support/objects';
import { LOOPBACK } from '../support/ports';
import { type LogServer, serveLogs } from './logs';
import { hasEnded, NODES, type Pod, type Quantities } from './types';

/** Annotations by which a pod, or its template, tells the nodes how to behave. */
export const POD_SCRIPT = {
  /** Seconds until it ends by itself. Without it, it runs until `finish` or a delete. */
  runSeconds: 'sandbox.sluice.dev/run-seconds',
  /** `Failed` makes that end a failure. */
  outcome: 'sandbox.sluice.dev/outcome',
  /** Seconds that it takes to stop once deleted, or `never`: until `release`. */
  stopSeconds: 'sandbox.sluice.dev/stop-seconds',
};

export interface NodePool {
  name: string;
  count: number;
  allocatable: Quantities;
  labels?: Record<string, string>;
}

/** Picks the pods of a namespace that meet all of the rest. */
export interface PodChoice {
  namespace: string;
  name?: string;
  /** The name of their direct owner. */
  owner?: string;
  labelSelector?: string;
}

type Outcome = 'Succeeded' | 'Failed';

const ROOMY_POOL: NodePool = {
  name: 'node',
  count: 2,
  allocatable: { cpu: 10_000, memory: '100Ti', 'nvidia.com/gpu': 1_000 },
};
const PODS_PER_NODE = 5_000;

function alwaysRestarts({ spec }: Pod): boolean {
  return spec.restartPolicy === 'Always';
}

const endOf = memoize(
  ({ metadata, status }: Pod): number =>
    Date.parse(status?.startTime ?? '') + Number(metadata.annotations?.[POD_SCRIPT.runSeconds]) * 1000,
);

/** Plays the kubelets and the default scheduler. Pods of another scheduler wait until that one binds them. */
export class Nodes {
  private readonly pods: Cache<Pod>;
  private readonly loop: ControlLoop;
  private readonly nodes: KubeObject[] = [];
  /** What tests asked for, and when a deletion was first seen, by pod UID. */
  private readonly notes = new Map<string, { outcome?: Outcome; stopsAt?: number }>();
  private logs: LogServer | undefined;
  private turn = 0;

  constructor(
    private readonly kube: KubeClient,
    caches: Caches,
  ) {
    this.pods = caches.of<Pod>(PODS);
    this.loop = new ControlLoop('nodes', [this.pods], (loop) =>
      loop.each(this.pods.all(), (pod) => this.tend(pod)),
    );
  }

  async start(certificate: Certificate, pools: NodePool[] = [ROOMY_POOL]): Promise<void> {
    this.logs = await serveLogs(certificate, this.pods);
    for (const pool of pools) {
      const created = Array.from({ length: pool.count }, (_, index) => this.createNode(pool, index + 1));
      this.nodes.push(...(await Promise.all(created)));
    }
    await this.loop.start();
  }

  stop(): Promise<void> {
    this.logs?.stop();
    return this.loop.stop();
  }

  /**
   * Ends the chosen pods that exist now and have not ended. Returns how many those are.
   * A pod that always restarts cannot succeed, but it can fail, as when its node evicts it.
   */
  async finish(choice: PodChoice, outcome: Outcome = 'Succeeded'): Promise<number> {
    const pods = (await this.choose(choice)).filter(
      (pod) =>
        !hasEnded(pod) && !pod.metadata.deletionTimestamp && (outcome === 'Failed' || !alwaysRestarts(pod)),
    );
    return this.note(pods, { outcome });
  }

  /** Lets the chosen pods that exist now stop at once when deleted. Returns how many those are. */
  async release(choice: PodChoice): Promise<number> {
    return this.note(await this.choose(choice), { stopsAt: 0 });
  }

  /** Puts a pod on the named node, else on the next that its selector allows, whatever is already there. */
  async bind({ metadata: { name, namespace, uid }, spec }: Pod, nodeName?: string): Promise<void> {
    const wanted = Object.entries(spec.nodeSelector ?? {});
    const fitting = this.nodes.filter(({ metadata }) =>
      wanted.every(([key, value]) => metadata.labels?.[key] === value),
    );
    const node = nodeName ?? fitting[this.turn++ % fitting.length]?.metadata.name;
    if (!node) return;
    await this.kube.json({
      method: 'POST',
      path: resourcePath(PODS, { name, namespace, subresource: 'binding' }),
      body: {
        apiVersion: 'v1',
        kind: 'Binding',
        metadata: { name, uid },
        target: { name: node },
      },
    });
  }

  private createNode({ name: pool, labels, allocatable }: NodePool, number: number): Promise<KubeObject> {
    const name = `${pool}-${String(number).padStart(2, '0')}`;
    const capacity = { pods: PODS_PER_NODE, ...allocatable };
    const node = {
      metadata: { name, labels: { 'kubernetes.io/hostname': name, ...labels } },
      status: {
        capacity,
        allocatable: capacity,
        addresses: [{ type: 'InternalIP', address: LOOPBACK }],
        daemonEndpoints: { kubeletEndpoint: { Port: this.logs?.port } },
        conditions: [{ type: 'Ready', status: 'True', reason: 'KubeletReady' }],
      },
    };
    return this.kube.create(NODES, node, STAND_IN_WRITE);
  }

  /** Asks the API server, because a test may have seen a pod that the cache has not. */
  private async choose({ namespace, name, owner, labelSelector }: PodChoice): Promise<Pod[]> {
    const pods = await this.kube.list<Pod>(PODS, { namespace, labelSelector });
    return pods.filter(
      ({ metadata }) =>
        (!name || metadata.name === name) &&
        (!owner || metadata.ownerReferences?.some((each) => each.name === owner)),
    );
  }

  private note(pods: Pod[], note: { outcome?: Outcome; stopsAt?: number }): number {
    for (const { metadata } of pods)
      this.notes.set(metadata.uid, { ...this.notes.get(metadata.uid), ...note });
    this.loop.wake();
    return pods.length;
  }

  private tend(pod: Pod): Promise<unknown> | undefined {
    const { metadata, spec, status } = pod;
    if (metadata.deletionTimestamp) return spec.nodeName ? this.terminate(pod) : undefined;
    if (hasEnded(pod)) return void this.notes.delete(metadata.uid);
    if (!spec.nodeName) {
      return spec.schedulerName === 'default-scheduler' && !spec.schedulingGates?.length
        ? this.bind(pod)
        : undefined;
    }
    if (status?.phase !== 'Running') return this.report(pod, 'Running');
    const asked = this.notes.get(metadata.uid)?.outcome;
    if (asked) return this.report(pod, asked);
    if (alwaysRestarts(pod)) return undefined;
    if (!this.loop.isDue(endOf(pod))) return undefined;
    return this.report(pod, metadata.annotations?.[POD_SCRIPT.outcome] === 'Failed' ? 'Failed' : 'Succeeded');
  }

  private async terminate(pod: Pod): Promise<void> {
    const { uid, annotations, deletionGracePeriodSeconds } = pod.metadata as Pod['metadata'] & {
      deletionGracePeriodSeconds?: number;
    };
    if (deletionGracePeriodSeconds === 0 && hasEnded(pod)) return;
    if (!hasEnded(pod)) {
      const stopsAt =
        this.notes.get(uid)?.stopsAt ??
        Date.now() + Number(annotations?.[POD_SCRIPT.stopSeconds] ?? 0) * 1000;
      this.notes.set(uid, { stopsAt });
      if (!this.loop.isDue(stopsAt)) return;
      // A kubelet reports the end before it removes the pod.
      pod = await this.report(pod, 'Failed');
    }
    this.notes.delete(uid);
    await this.pods.delete(pod, 0);
  }

  private report(pod: Pod, phase: 'Running' | Outcome): Promise<Pod> {
    const now = timestamp();
    const startedAt = pod.status?.startTime ?? now;
    const ready = phase === 'Running';
    const ending =
      phase === 'Failed' ? { exitCode: 1, reason: 'Error' } : { exitCode: 0, reason: 'Completed' };
    const state = ready
      ? { running: { startedAt } }
      : { terminated: { ...ending, startedAt, finishedAt: now } };
    return this.pods.patchStatus(pod, {
      phase,
      startTime: startedAt,
      conditions: [
        { type: 'PodScheduled', status: 'True', lastTransitionTime: startedAt },
        { type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: now },
      ],
      containerStatuses: pod.spec.containers.map(({ name, image }) => ({ name, image, ready, state })),
    });
  }
}
