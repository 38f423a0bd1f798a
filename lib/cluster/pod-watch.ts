import type { KubeClient } from '@/lib/kube/client';
import { shape, text } from '@/lib/kube/lenient';
import { reflect, type ReflectorStatus } from '@/lib/kube/reflector';
import { type KubeObject, type ObjectMeta, PODS } from '@/lib/kube/types';
import type { PodRecord } from '@/lib/model/records';
import type { PodReport } from '@/lib/schedulers/scheduler';

interface NamespaceWatch {
  pods: Map<string, PodRecord>;
  state: ReflectorStatus | undefined;
  stop: AbortController;
}

const podSchema = shape({ spec: shape({ nodeName: text }) });

// Only a pod that is bound and has not ended occupies hardware.
const ON_A_NODE = 'spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed';

/** Watches pods in the namespaces where a drain is under way, and nowhere else. */
export class PodWatch {
  private readonly watches = new Map<string, NamespaceWatch>();

  constructor(
    private readonly client: KubeClient,
    private readonly signal: AbortSignal,
    private readonly linksOf: (pod: ObjectMeta) => string[],
    private readonly changed: (namespace: string) => void,
  ) {}

  watchOnly(namespaces: ReadonlySet<string>): void {
    for (const [namespace, watch] of this.watches) {
      if (namespaces.has(namespace)) continue;
      watch.stop.abort();
      this.watches.delete(namespace);
    }
    for (const namespace of namespaces) if (!this.watches.has(namespace)) this.start(namespace);
  }

  report(namespaces: Iterable<string>, links: () => ReadonlySet<string>): PodReport {
    const pods: PodRecord[] = [];
    for (const namespace of namespaces) {
      const watch = this.watches.get(namespace);
      if (watch?.state?.status !== 'live') {
        const message = watch?.state?.message;
        return message ? { status: 'unreadable', message } : { status: 'loading' };
      }
      for (const pod of watch.pods.values()) pods.push(pod);
    }
    const wanted = pods.length > 0 ? links() : new Set();
    return { status: 'known', pods: pods.filter((pod) => pod.links.some((link) => wanted.has(link))) };
  }

  private start(namespace: string): void {
    const watch: NamespaceWatch = { pods: new Map(), state: undefined, stop: new AbortController() };
    this.watches.set(namespace, watch);
    const upsert = (pod: KubeObject, key: string): void => {
      const { name, deletionTimestamp } = pod.metadata;
      const node = podSchema.parse(pod).spec.nodeName ?? '';
      watch.pods.set(key, {
        namespace,
        name,
        node,
        terminatesAt: deletionTimestamp,
        links: this.linksOf(pod.metadata),
      });
      this.changed(namespace);
    };
    void reflect({
      client: this.client,
      family: PODS,
      namespace,
      fieldSelector: ON_A_NODE,
      signal: AbortSignal.any([this.signal, watch.stop.signal]),
      sink: {
        upsert,
        remove: (key) => {
          watch.pods.delete(key);
          this.changed(namespace);
        },
        status: (state) => {
          watch.state = state;
          this.changed(namespace);
        },
      },
    });
  }
}
