import { toProblem } from '@/lib/kube/problem';
import { z } from 'zod';
import { EVENT_STREAM_HEADERS, type EventStream, openEventStream } from '@/lib/api/event-stream';
import { reportFailure } from '@/lib/api/responses';
import { contextsFor, route, type ViewerCall } from '@/lib/api/route';
import { streamEventSchema } from '@/lib/api/stream-schemas';
import { isoTime, pause } from '@/lib/model/common/clock';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { HEARTBEAT_MS } from '@/lib/model/stream';
import type { ViewerContext } from '@/lib/viewer/context';
import { failedView, isView, noSuchView, parseView, VIEW_NAMES, type ViewRequest } from '@/lib/views/catalog';
import { channelKey } from '@/lib/views/live/broadcaster';
import { Frame } from '@/lib/views/live/frame';

// While a viewer's namespaces are still being found, their views start afresh no more often than this.
const SETTLING_MS = 1_000;

function viewsOf({ searchParams }: URL, compact: boolean): ViewRequest[] {
  const names = [...new Set(searchParams.getAll('view'))].filter(Boolean);
  if (names.length > LIMITS.viewsPerStream)
    throw new Problem('badRequest', `view: one stream takes at most ${LIMITS.viewsPerStream} views.`);
  if (names[0] && !names.some(isView)) throw noSuchView(names[0]);
  return (names.length > 0 ? names : ['queues']).map((name) => parseView(name, compact));
}

type Seen = { view: ViewRequest; contexts: ViewerContext[] }[];

function look(call: ViewerCall, views: ViewRequest[]): Promise<Seen> {
  return Promise.all(
    views.map(async (view) => {
      try {
        return { view, contexts: await contextsFor(call, view.cluster ?? undefined) };
      } catch (error) {
        if (!view.cluster || toProblem(error).code === 'unauthenticated') throw error;
        return { view: failedView(view.name, error), contexts: [] };
      }
    }),
  );
}

async function untilNextCheck({ runtime: { clock }, signal }: ViewerCall, seen: Seen): Promise<void> {
  const progress = seen.flatMap(({ contexts }) => contexts.flatMap(({ access }) => access.progress ?? []));
  if (progress.length === 0) return pause(clock, HEARTBEAT_MS, signal);
  const found = new AbortController();
  void Promise.race(progress).then(() => found.abort());
  await Promise.all([
    pause(clock, SETTLING_MS, signal),
    pause(clock, HEARTBEAT_MS, AbortSignal.any([signal, found.signal])),
  ]);
}

/** Rechecks the viewer's session and rights until they leave or the server stops. */
async function keepUp(
  call: ViewerCall,
  events: EventStream,
  views: ViewRequest[],
  first: Seen,
): Promise<void> {
  const { runtime, request, signal } = call;
  const end = (): void => events.end();
  runtime.closing.addEventListener('abort', end);
  try {
    for (let seen = first; !signal.aborted && !runtime.closing.aborted;) {
      for (const { view, contexts } of seen) {
        if (events.subscriptions.get(view.name)?.key === channelKey(view, contexts)) continue;
        events.follow(
          view.name,
          runtime.broadcaster.subscribe(view, contexts, (frame) => events.send(frame)),
        );
      }
      await untilNextCheck(call, seen);
      if (signal.aborted) break;
      events.send(new Frame('heartbeat', { at: isoTime(runtime.clock.now()) }));
      // Sessions end and rights change while a stream is open.
      const viewer = await runtime
        .authenticate({ request, responseHeaders: new Headers(), answered: true })
        .catch(() => undefined);
      // A new request brings the browser's newest cookie, or is told why it is refused.
      if (!viewer) return events.send(new Frame('reconnect', {}));
      seen = await look({ ...call, viewer }, views);
    }
  } catch (error) {
    reportFailure(runtime, error, request);
  } finally {
    runtime.closing.removeEventListener('abort', end);
    end();
  }
}

async function stream(call: ViewerCall, compact: boolean): Promise<Response> {
  const views = viewsOf(call.url, compact);
  const seen = await look(call, views);
  if (call.request.method === 'HEAD') return new Response(null, { headers: EVENT_STREAM_HEADERS });
  const [events, response] = openEventStream(call);
  call.waitUntil(keepUp(call, events, views, seen));
  return response;
}

export const streamRoute = route({
  method: 'GET',
  path: '/api/v1/stream',
  summary: 'Server-sent events: snapshot, delta, problem, heartbeat and reconnect',
  query: clusterQuerySchema.extend({
    view: z
      .string()
      .optional()
      .describe(
        `One of ${VIEW_NAMES.join(', ')}, with \`?\` and the parameters of its GET. \`queues\` by default. It can repeat`,
      ),
    compact: z.stringbool().optional().describe('Shorter deltas of `queues`, as the console reads them'),
  }),
  answer: 'text/event-stream',
  streams: { 'text/event-stream': streamEventSchema },
  handle: (call) => stream(call, call.query.compact ?? false),
});
