import { readEvents } from '@/lib/client/lines';
import { pause, systemClock } from '@/lib/model/common/clock';
import { HEARTBEAT_MS, type ViewProblem } from '@/lib/model/stream';
import { Failure } from '../failure';
import { note } from '../output/terminal';
import type { Api } from './api';

const SILENCE_MS = 3 * HEARTBEAT_MS;
const RETRY_MS = 1_000;

export interface Followed<Answer> {
  /** With its parameters. */
  view: string;
  /** For a view that sends its changes, and not each answer whole. */
  applyDelta?(answer: Answer, delta: unknown): Answer;
}

async function* oneConnection<Answer>(
  api: Api,
  { view, applyDelta }: Followed<Answer>,
  signal: AbortSignal,
): AsyncGenerator<Answer> {
  const over = new AbortController();
  const watchdog = setTimeout(() => over.abort(), SILENCE_MS);
  try {
    const options = {
      query: { view },
      accept: 'text/event-stream',
      signal: AbortSignal.any([signal, over.signal]),
    };
    let answer: Answer | undefined;
    for await (const { event, data } of readEvents(await api.call('stream', options))) {
      watchdog.refresh();
      if (event === 'problem') throw api.failureOf((JSON.parse(data) as ViewProblem).problem);
      if (event === 'snapshot') answer = JSON.parse(data) as Answer;
      if (event === 'delta' && answer) answer = applyDelta?.(answer, JSON.parse(data));
      if (answer) yield answer;
    }
  } finally {
    clearTimeout(watchdog);
    over.abort();
  }
}

/** A view's answer after each change and each heartbeat, until `signal` aborts. It reconnects, and says so. */
export async function* liveView<Answer>(
  api: Api,
  followed: Followed<Answer>,
  signal: AbortSignal,
): AsyncGenerator<Answer> {
  let lost = false;
  while (!signal.aborted) {
    try {
      for await (const answer of oneConnection(api, followed, signal)) {
        if (lost) note('Reconnected.');
        lost = false;
        yield answer;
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
