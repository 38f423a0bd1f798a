import type { Cluster, ClusterChanges } from '@/lib/cluster/cluster';
import type { ViewerContext } from '@/lib/viewer/context';
import type { ViewRequest } from '../catalog';
import { Frame } from './frame';
import type { LiveView, Message } from './live-view';

export type Listener = (frame: Frame) => void;

export interface Subscription {
  /** Stays the same until the viewer's rights change. */
  key: string;
  /** The view as it stands, to start from or to catch up with. Undefined if it is yet to be sent. */
  snapshot(): Frame | undefined;
  close(): void;
}

interface Channel {
  view: LiveView;
  listeners: Set<Listener>;
  snapshot: Frame | undefined;
}

export function channelKey({ name, failure, compact }: ViewRequest, contexts: ViewerContext[]): string {
  return JSON.stringify([
    name,
    failure,
    compact,
    ...contexts.map(({ cluster, access }) => [cluster.name, access.key]),
  ]);
}

/** Viewers with the same view and rights share one computation and one encoding. */
export class Broadcaster {
  private readonly channels = new Map<string, Channel>();

  constructor(clusters: readonly Cluster[]) {
    for (const cluster of clusters) cluster.subscribe((changes) => this.advance(changes));
  }

  get channelCount(): number {
    return this.channels.size;
  }

  subscribe(request: ViewRequest, contexts: ViewerContext[], listener: Listener): Subscription {
    const key = channelKey(request, contexts);
    const frameOf = ({ event, data, fault }: Message): Frame => {
      if (fault) contexts[0]?.cluster.logger.error({ err: fault, view: request.name }, 'a view failed');
      return new Frame(event, data, request.name);
    };
    const channel: Channel = this.channels.get(key) ?? {
      listeners: new Set(),
      snapshot: undefined,
      view: request.make(contexts, (message) => {
        channel.snapshot = undefined;
        const frame = frameOf(message);
        for (const one of channel.listeners) one(frame);
      }),
    };
    this.channels.set(key, channel);
    const own: Listener = (frame) => listener(frame);
    channel.listeners.add(own);
    return {
      key,
      snapshot: () => {
        const message = channel.snapshot ? undefined : channel.view.current();
        return (channel.snapshot ??= message && frameOf(message));
      },
      close: () => {
        if (!channel.listeners.delete(own) || channel.listeners.size > 0) return;
        channel.view.close?.();
        this.channels.delete(key);
      },
    };
  }

  private advance(changes: ClusterChanges): void {
    for (const { view } of this.channels.values()) {
      try {
        view.advance(changes);
      } catch (error) {
        changes.cluster.logger.error({ err: error }, 'a view failed to take a change');
      }
    }
  }
}
