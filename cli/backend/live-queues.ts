import type { QueueList } from '@/lib/model/queues/queue';
import { applyDelta, viewName } from '@/lib/model/stream';
import type { Api } from './api';
import { liveView } from './live-view';

export function liveQueues(api: Api, signal: AbortSignal, labelSelector?: string): AsyncGenerator<QueueList> {
  return liveView<QueueList>(api, { view: viewName('queues', { labelSelector }), applyDelta }, signal);
}
