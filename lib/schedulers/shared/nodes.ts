import { z } from 'zod';
import { amounts, flag, list, shape, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { interner } from '@/lib/model/common/intern';
import { addAmounts, type Amounts, shareAmounts } from '@/lib/model/common/quantity';

export const HOSTNAME_LABEL = 'kubernetes.io/hostname';

export interface NodeRecord {
  name: string;
  hostname: string | undefined;
  /** Without the hostname, so that the nodes of a pool share one copy. */
  labels: Record<string, string>;
  allocatable: Amounts;
  state: 'ready' | 'cordoned' | 'notReady';
}

/** What the nodes can hold when empty. */
export interface Hardware {
  total: Amounts;
  /** Each size of node once. */
  sizes: Amounts[];
}

const nodeSchema = shape({
  spec: shape({ unschedulable: flag }),
  status: shape({ allocatable: amounts, conditions: list(z.object({ type: text, status: text })) }),
});
const shareLabels = interner<Record<string, string>>();

function readNode(object: KubeObject): NodeRecord {
  const { spec, status } = nodeSchema.parse(object);
  const { [HOSTNAME_LABEL]: hostname, ...labels } = object.metadata.labels ?? {};
  const isReady = status.conditions.some((one) => one.type === 'Ready' && one.status === 'True');
  return {
    name: object.metadata.name,
    hostname,
    labels: shareLabels(labels),
    allocatable: shareAmounts(status.allocatable),
    state: spec.unschedulable ? 'cordoned' : isReady ? 'ready' : 'notReady',
  };
}

/** Keeps only what capacity depends on, so that the stream of heartbeats changes nothing. */
export class NodeIndex {
  private readonly byName = new Map<string, NodeRecord>();
  private summary: Hardware | undefined;

  /** `resized`: a node came, went or changed its size. */
  constructor(private readonly changed: (resized: boolean) => void) {}

  /** Undefined without any node, as when an autoscaler has yet to add the first. */
  get hardware(): Hardware | undefined {
    if (this.byName.size === 0) return undefined;
    if (this.summary) return this.summary;
    const counts = new Map<Amounts, number>();
    for (const { allocatable } of this.all()) counts.set(allocatable, (counts.get(allocatable) ?? 0) + 1);
    const total = [...counts].reduce((sum, [size, count]) => addAmounts(sum, size, count), {});
    return (this.summary = { total, sizes: [...counts.keys()] });
  }

  all(): Iterable<NodeRecord> {
    return this.byName.values();
  }

  /** Without `object`, the node is gone. */
  put(name: string, object: KubeObject | undefined): void {
    const [before, node] = [this.byName.get(name), object && readNode(object)];
    if (JSON.stringify(before) === JSON.stringify(node)) return;
    if (node) this.byName.set(name, node);
    else this.byName.delete(name);
    const resized = JSON.stringify(before?.allocatable) !== JSON.stringify(node?.allocatable);
    if (resized) this.summary = undefined;
    this.changed(resized);
  }
}
