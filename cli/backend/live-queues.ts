import { readEvents } from '@/lib/client/lines';
import { pause, systemClock } from '@/lib/model/common/clock';
import type { QueueList } from '@/lib/model/queues/queue';
import { applyDelta, HEARTBEAT_MS, type QueuesDelta, viewName, type ViewProblem } from '@/lib/model/stream';
import { Failure } from '../failure';
import { note } from '../output/terminal';
import type { Api } from './api';

const SILENCE_MS = 3 * HEARTBEAT_MS;
const RETRY_MS = 1_000;

async function* oneConnection(api: Api, view: string, signal: AbortSignal): AsyncGenerator<QueueList> {
  const over = new AbortController();
  const watchdog = setTimeout(() => over.abort(), SILENCE_MS);
  try {
    const options = {
      query: { view },
      accept: 'text/event-stream',
      signal: AbortSignal.any([signal, over.signal]),
    };
    let list: QueueList | undefined;
    for await (const { event, data } of readEvents(await api.call('stream', options))) {
      watchdog.refresh();
      if (event === 'problem') throw api.failureOf((JSON.parse(data) as ViewProblem).problem);
      if (event === 'snapshot') list = JSON.parse(data) as QueueList;
      if (event === 'delta' && list) list = applyDelta(list, JSON.parse(data) as QueuesDelta);
      if (list) yield list;
    }
  } finally {
    clearTimeout(watchdog);
    over.abort();
  }
}

/** The queue list after each change and each heartbeat, until `signal` aborts. It reconnects, and says so. */
export async function* liveQueues(
  api: Api,
  signal: AbortSignal,
  labelSelector?: string,
): AsyncGenerator<QueueList> {
  let lost = false;
  while (!signal.aborted) {
    try {
      for await (const list of oneConnection(api, viewName('queues', { labelSelector }), signal)) {
        if (lost) note('Reconnected.');
        lost = false;
        yield list;
      }
    } catch (error) {
      if (error instanceof Failure && error.kind !== 'unreachable') throw error;
    }
    api.signal.throwIfAborted();
    if (signal.aborted) return;
    if (!lost) note(`warning: Lost the connection to ${api.backend.address}. Reconnecting.`);
    lost = true;
    await pause(systemClock, RETRY_MS, signal);
  }
}
