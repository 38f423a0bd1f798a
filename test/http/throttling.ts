import { expect, it, onTestFinished } from 'vitest';
import { KubeClient } from '@/lib/kube/client';
import { NAMESPACES } from '@/lib/kube/types';
import type { Sandbox } from '@/sandbox';
import { refuse, startFaultProxy } from '../support/fault-proxy';
import { ManualClock } from '../support/manual-clock';

const read = (client: KubeClient) => client.get(NAMESPACES, { name: 'default' });

export function throttlingCases(sandbox: () => Sandbox) {
  /** Refuses the first `times` requests. Only the waits between tries, which are short, pass at once. */
  async function throttled(times: number, retryAfter?: string, status = 429, body: object = {}) {
    const proxy = await startFaultProxy(sandbox());
    proxy.fault = (_, response) => {
      if (proxy.requests.length > times) return false;
      if (retryAfter) response.setHeader('Retry-After', retryAfter);
      return refuse(response, status, body);
    };
    const time = new ManualClock(Date.parse('2030-01-01T00:00:00Z'));
    const waits: number[] = [];
    const client = KubeClient.fromFile(
      proxy.kubeconfig('throttled', { token: sandbox().user('admin').token }),
      {
        now: () => time.now(),
        after(ms, callback) {
          if (ms >= 10_000) return () => {};
          waits.push(ms);
          setImmediate(() => time.advance(ms));
          return time.after(ms, callback);
        },
      },
    );
    onTestFinished(() => (client.close(), proxy.stop()));
    return { client, waits, requests: proxy.requests };
  }

  it.each([
    ['a read', read],
    ['a list', (client: KubeClient) => client.list(NAMESPACES)],
    ['a write', (client: KubeClient) => client.create(NAMESPACES, { metadata: { name: 'throttled' } })],
  ])('sends %s again after Retry-After', async (_, send) => {
    const { client, waits, requests } = await throttled(2, '3');
    await send(client);
    expect([waits, requests.length]).toEqual([[3000, 3000], 3]);
  });

  it.each([
    ['a date', 'Tue, 01 Jan 2030 00:00:02 GMT', {}],
    ['the Status', undefined, { details: { retryAfterSeconds: 2 } }],
  ])('takes the wait from %s', async (_, header, body) => {
    const { client, waits } = await throttled(1, header, 429, body);
    await read(client);
    expect(waits).toEqual([2000]);
  });

  it.each([
    ['after ten more tries', '1', 11],
    ["before the request's own time is up", '9', 3],
    ['at once on a long wait', '3600', 1],
    ['at once without a wait', undefined, 1],
    ['at once on a wait that is none', '-1', 1],
  ])('gives up %s', async (_, header, tries) => {
    const { client, requests } = await throttled(Infinity, header);
    await expect(read(client)).rejects.toMatchObject({ kind: 'throttled', message: 'injected 429' });
    expect(requests).toHaveLength(tries);
  });

  it('never repeats a write that may have been applied, or that its guard now refuses', async () => {
    const write = (client: KubeClient) => client.patch(NAMESPACES, { name: 'default' }, {});
    const timedOut = await throttled(1, '1', 504);
    await expect(write(timedOut.client)).rejects.toMatchObject({ kind: 'timeout' });
    const { client, requests } = await throttled(1, '1');
    const guarded = client.guardedBy(async () => {
      if (requests.length > 0) throw new Error('no longer the leader');
    });
    await expect(write(guarded)).rejects.toThrow('no longer the leader');
    expect([timedOut.requests.length, requests.length]).toEqual([1, 1]);
  });
}
