import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, it } from 'vitest';
import { startSluice } from '../support/sluice';
import { churn, expectRecount, isWorkloads, proxy, sandbox, server } from './scene';

export function viewerCases() {
  it.each([
    ['actions?phase=dnoe', 'badRequest'],
    ['quota?limit=many', 'badRequest'],
    ['queues?labelSelector=a%20b%20c', 'badRequest'],
    ['queue', 'badRequest'],
    ['attention?cluster=mistyped', 'notFound'],
    ['no-such-view', 'badRequest'],
  ])('are told that %s is bad, and keep their other views', async (view, code) => {
    const { events, close } = await server.api.stream(view, 'queues');
    await expect.poll(() => events.length).toBeGreaterThan(1);
    await churn();
    await expect.poll(() => events.map(({ event }) => event)).toContain('delta');
    expect(events.filter(({ data }) => data.view === view)).toMatchObject([
      { event: 'problem', data: { problem: { code } } },
    ]);
    close();
  });

  const port = () => Number(new URL(server.url).port);
  const open = (view: string) => {
    const socket = connect(port(), '127.0.0.1');
    socket.write(`GET /api/v1/stream?view=${encodeURIComponent(view)} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    return socket;
  };

  it('come and go a thousand times, cost the API server nothing, and leave nothing behind', async () => {
    const sockets = () =>
      process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap' || kind === 'Timeout')
        .length;
    const before = sockets();
    proxy.requests.length = 0;
    for (let round = 0; round < 10; round++) {
      const viewers = Array.from({ length: 100 }, (_, index) =>
        open(index % 2 ? 'queues' : `workloads?q=${round}-${index}`),
      );
      await Promise.all(
        viewers.map((socket, index) => (index % 5 ? once(socket, 'data') : once(socket, 'connect'))),
      );
      for (const socket of viewers) socket.destroy();
    }
    await expect.poll(() => server.runtime.broadcaster.channelCount).toBe(1);
    await expect.poll(sockets).toBeLessThan(before + 20);
    expect(proxy.requests.filter((url) => isWorkloads(url) && !url.searchParams.has('watch'))).toEqual([]);
    await churn();
    await expectRecount();
  });

  it('see their streams end at SIGTERM, even one that has stopped reading', async () => {
    const other = await startSluice({ kubeconfig: sandbox.kubeconfig });
    const stream = await other.api.stream('queues');
    const stalled = connect(Number(new URL(other.url).port), '127.0.0.1').on('error', () => {});
    stalled.write('GET /api/v1/stream HTTP/1.1\r\nHost: localhost\r\n\r\n');
    await once(stalled, 'readable');
    expect(await other.stop()).toBe(0);
    await stream.ended;
    stalled.destroy();
  });
}
