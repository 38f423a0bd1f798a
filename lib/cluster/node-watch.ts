import type { Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import { reflect, type ReflectorStatus } from '@/lib/kube/reflector';
import type { KubeObject } from '@/lib/kube/types';
import { Throttle } from '@/lib/model/common/throttle';
import { type Hardware, NodeIndex } from '@/lib/schedulers/shared/nodes';

const NODES = { group: '', version: 'v1', plural: 'nodes' };
export const LIST_NODES: Right = { verb: 'list', group: '', resource: NODES.plural };

// An upgrade changes thousands of nodes, and each report has their sums made again.
const REPORT_GAP_MS = 1_000;

/** The cluster's nodes, watched once for all its schedulers. */
export class NodeWatch {
  readonly index: NodeIndex;
  state: ReflectorStatus = { status: 'connecting', since: 0 };

  /** Rises each time that `changed` is called. */
  revision = 0;
  private resized = false;
  private readonly reports = new Throttle(() => this.report(), {
    gapMs: REPORT_GAP_MS,
    defer: (run) => setImmediate(run),
  });

  /** `resized`: a node came, went or changed its size. */
  constructor(private readonly changed: (resized: boolean) => void) {
    this.index = new NodeIndex((resized) => {
      this.resized ||= resized;
      if (this.settled) this.reports.request();
    });
  }

  get settled(): boolean {
    return this.state.status !== 'connecting';
  }

  get known(): boolean {
    return this.state.status === 'live' || this.state.status === 'stale';
  }

  /** Undefined while the nodes cannot be read, or there are none. */
  get hardware(): Hardware | undefined {
    return this.known ? this.index.hardware : undefined;
  }

  watch(client: KubeClient, signal: AbortSignal): Promise<void> {
    return reflect<KubeObject>({
      client,
      signal,
      family: NODES,
      sink: {
        upsert: (object, name) => this.index.put(name, object),
        remove: (name) => this.index.put(name, undefined),
        status: (state) => {
          this.state = state;
          this.resized = true;
          this.report();
        },
      },
    });
  }

  private report(): void {
    this.revision++;
    this.changed(this.resized);
    this.resized = false;
  }
}
