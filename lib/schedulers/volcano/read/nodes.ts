import { amounts, shape } from '@/lib/kube/lenient';
import { shareAmounts } from '@/lib/model/common/intern';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import type { Feed } from '@/lib/schedulers/scheduler';
import { NODES } from '../resources';

/** What the nodes can hold when empty. */
export interface Hardware {
  total: Amounts;
  /** Each size of node once. */
  sizes: Amounts[];
}

const nodeSchema = shape({ status: shape({ allocatable: amounts }) });

/** Keeps only each node's size, so that the stream of its status updates changes nothing. */
export class NodeSizes {
  private readonly byName = new Map<string, Amounts>();
  private summary: Hardware | undefined;

  readonly feed: Feed = {
    family: NODES,
    role: 'extra',
    upsert: (object, name) => this.set(name, shareAmounts(nodeSchema.parse(object).status.allocatable)),
    remove: (name) => this.set(name, undefined),
  };

  constructor(private readonly changed: () => void) {}

  /** Undefined without any node, as when an autoscaler has yet to add the first. */
  get hardware(): Hardware | undefined {
    if (this.byName.size === 0) return undefined;
    return (this.summary ??= {
      total: [...this.byName.values()].reduce((total, size) => addAmounts(total, size), {}),
      sizes: [...new Set(this.byName.values())],
    });
  }

  private set(name: string, size: Amounts | undefined): void {
    if (JSON.stringify(this.byName.get(name)) === JSON.stringify(size)) return;
    if (size) this.byName.set(name, size);
    else this.byName.delete(name);
    this.summary = undefined;
    this.changed();
  }
}
