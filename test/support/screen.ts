import type { QueueList } from '@/lib/model/queues/queue';
import { applyDelta, type QueuesDelta } from '@/lib/model/stream';
import { apiPaths } from '@/lib/paths';
import type { Api } from './api';

/** Every state that a browser's queue list passes through, built from the stream as the browser builds it. */
export async function watchScreen(api: Api) {
  const stream = await api.streamAt(apiPaths.stream(['queues']));
  const states: QueueList[] = [];
  let read = 0;
  function all() {
    for (const { event, data } of stream.events.slice(read)) {
      if (event === 'snapshot') states.push(data as unknown as QueueList);
      if (event === 'delta') states.push(applyDelta(states.at(-1)!, data as unknown as QueuesDelta));
    }
    read = stream.events.length;
    return states;
  }
  return {
    ...stream,
    all,
    source: (scheduler: string) =>
      all()
        .at(-1)
        ?.sources.find((source) => source.scheduler === scheduler),
    queue: (id: string) =>
      all()
        .at(-1)
        ?.queues.find((queue) => queue.id === id),
  };
}

export type Screen = Awaited<ReturnType<typeof watchScreen>>;
