import type { ServerResponse } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { SILENT } from '@/lib/model/common/logger';
import { startReceiver } from '@/test/support/receiver';
import { webhook, webhookEvent } from '@/test/support/webhooks';
import { Outbox, QUIET_MS, REST_MS, TRIES } from './outbox';
import { TIMEOUT_MS } from './post';

/** Its clock skips every wait, and notes it. A request times out only if `timesOut`. */
async function outboxFor(answer: (response: ServerResponse, count: number) => void, timesOut = false) {
  const receiver = await startReceiver((response) => answer(response, receiver.requests.length));
  onTestFinished(receiver.stop);
  const waits: number[] = [];
  const after = (ms: number, callback: () => void) => {
    const isTimeout = ms === TIMEOUT_MS;
    if (!isTimeout) waits.push(ms);
    const timer = !isTimeout || timesOut ? setImmediate(callback) : undefined;
    return () => clearImmediate(timer);
  };
  const settled = vi.fn();
  const outbox = new Outbox({
    webhook: webhook({ url: `${receiver.url}/hook`, authorization: 'Bearer t' }),
    origin: { cluster: 'prod', publicUrl: undefined },
    clock: { now: () => 0, after },
    logger: SILENT,
    signal: new AbortController().signal,
    leads: () => true,
    delivery: {},
    settled,
  });
  const send = async () => {
    outbox.add([webhookEvent('a')]);
    await vi.waitUntil(() => settled.mock.calls.length > 0, { timeout: 60_000 });
  };
  return { receiver, outbox, waits, send };
}

it('tries the same message again, waits as long as it is told to, and then rests', async () => {
  const { receiver, outbox, waits, send } = await outboxFor((response, count) =>
    response.writeHead([503, 429, 200][count - 1]!, count === 2 ? { 'Retry-After': '70' } : {}).end(),
  );
  await send();
  expect(waits).toEqual([QUIET_MS, 5_000, 70_000, REST_MS]);
  expect(new Set(receiver.requests.map(({ body }) => body)).size).toBe(1);
  expect(receiver.requests[0]!.headers).toMatchObject({
    authorization: 'Bearer t',
    'content-type': 'application/cloudevents+json; charset=utf-8',
  });
  expect(outbox.delivery).toEqual({ deliveredAt: expect.any(String) });
});

it.each([
  [500, TRIES],
  [404, 1],
  [307, 1],
])('gives up on an answer of %i after %i tries, and follows no redirect', async (status, tries) => {
  const { receiver, outbox, send } = await outboxFor((response) =>
    response.writeHead(status, { Location: '/elsewhere' }).end(),
  );
  await send();
  expect(receiver.requests.map(({ path }) => path)).toEqual(Array(tries).fill('/hook'));
  expect(outbox.delivery).toMatchObject({
    failing: { cause: expect.stringContaining(`${status}`) },
    lost: { count: 1 },
  });
});

it('does not wait for ever for an answer', async () => {
  const { outbox, send } = await outboxFor(() => {}, true);
  await send();
  expect(outbox.delivery.failing?.cause).toBe(`it did not answer in ${TIMEOUT_MS / 1000} s`);
});

it('gathers a flood that comes in parts into one message', async () => {
  const { receiver, outbox, send } = await outboxFor((response) => response.end());
  const sending = send();
  for (let index = 0; index < 5; index++) {
    outbox.add([webhookEvent(`more-${index}`)]);
    await new Promise(setImmediate);
  }
  await sending;
  expect(receiver.bodies('/hook')).toMatchObject([{ data: { total: 6 } }]);
});
