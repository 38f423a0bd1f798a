import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { LiveStream, SILENCE_MS } from './live-stream';

/** Each request that the stream made, with a way to answer it. */
let requests: { url: string; signal: AbortSignal; send: (text: string) => void; end: () => void }[];
let refusal: Response | undefined;
let received: string[];
let stream: LiveStream;

const settle = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const open = () => requests.filter(({ signal }) => !signal.aborted);

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  [requests, refusal, received] = [[], undefined, []];
  vi.stubGlobal('fetch', async (url: string, { signal }: { signal: AbortSignal }) => {
    const body = new ReadableStream({
      start: (controller) => {
        const send = (text: string) => controller.enqueue(new TextEncoder().encode(text));
        requests.push({ url, signal, send, end: () => controller.close() });
      },
    });
    return refusal?.clone() ?? new Response(body);
  });
  stream = new LiveStream(({ event, data }) => received.push(`${event} ${data}`));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function goLive() {
  stream.watch('queues');
  await settle();
  requests[0].send('event: heartbeat\ndata: {}\n\n');
  await vi.waitUntil(() => stream.connection.status === 'live');
}

it('carries all views on one request, and stays live while they change', async () => {
  await goLive();
  const stop = stream.watch('queue?id=a');
  stream.watch('queues');
  await settle();
  expect(open().map(({ url }) => url)).toEqual([
    '/api/v1/stream?view=queue%3Fid%3Da&view=queues&compact=true',
  ]);
  stop();
  await settle();
  expect(open().map(({ url }) => url)).toEqual(['/api/v1/stream?view=queues&compact=true']);
  expect(requests).toHaveLength(3);
  expect(stream.connection.status).toBe('live');
});

it('joins an event that comes in pieces, and drops one that is cut off', async () => {
  await goLive();
  for (const piece of [
    ': hello\r\n\r\nevent: del',
    'ta\r\ndata: {"a"',
    ':1}\r',
    '\n\r\nevent: delta\ndata: {"b"',
  ])
    requests[0].send(piece);
  requests[0].end();
  await vi.waitUntil(() => stream.connection.status === 'down');
  expect(received).toEqual(['heartbeat {}', 'delta {"a":1}']);
});

it('notices a silent connection, and dates the data by the last event', async () => {
  await goLive();
  const heardBy = Date.now();
  await settle(SILENCE_MS);
  expect(stream.connection).toMatchObject({ status: 'down', cause: 'Sluice has stopped answering.' });
  expect(Date.parse((stream.connection as { dataFrom: string }).dataFrom)).toBeLessThanOrEqual(heardBy);
  await settle(1000);
  expect(open()).toEqual([requests[1]]);
});

it('keeps trying after a 503, and gives its cause', async () => {
  refusal = Response.json({ code: 'notReady', detail: 'Sluice is shutting down.' }, { status: 503 });
  stream.watch('queues');
  await vi.waitUntil(() => requests.length >= 3, { timeout: 60_000 });
  expect(stream.connection).toEqual({
    status: 'down',
    cause: 'Sluice is shutting down.',
    dataFrom: undefined,
  });
});

it('holds no connection while the tab is hidden', async () => {
  await goLive();
  stream.setVisible(false);
  await settle(10 * SILENCE_MS);
  expect(open()).toEqual([]);
  stream.setVisible(true);
  expect(open()).toHaveLength(1);
  expect(stream.connection.status).toBe('connecting');
});
