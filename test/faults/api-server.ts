import { expect, it } from 'vitest';
import { refuse } from '../support/fault-proxy';
import { serveInProcess } from '../support/in-process';
import { ManualClock } from '../support/manual-clock';
import { watchScreen } from '../support/screen';
import {
  churn,
  cutWatches,
  expectNoFlashOfZero,
  expectRecount,
  expectStale,
  isWorkloads,
  proxy,
  QUEUE,
  sandbox,
  screen,
  server,
  submit,
} from './scene';

export function apiServerCases() {
  it('restarts, and a Sluice that starts meanwhile waits for it', async () => {
    await sandbox.apiServer.stop();
    await expectStale(/cannot reach the API server/i);
    expect((await server.api.act(QUEUE, { action: 'hold' })).body).toMatchObject({
      status: 502,
      code: 'clusterUnreachable',
    });
    expect((await server.api.get('/readyz')).status).toBe(200);

    const late = await serveInProcess(sandbox.kubeconfig, { ready: false });
    const lateScreen = await watchScreen(late.api);
    await expect
      .poll(() => lateScreen.source('kueue'))
      .toMatchObject({ status: 'connecting', message: expect.stringContaining('connection refused') });
    expect(lateScreen.all().at(-1)?.totals).toMatchObject([{ counts: null }, { counts: null }]);
    expect([
      (await late.api.get('/readyz')).status,
      (await late.api.get(`/api/v1/queues/${QUEUE}`)).status,
    ]).toEqual([503, 502]);

    await sandbox.apiServer.start();
    await churn();
    await Promise.all([expectRecount(), expectRecount(lateScreen)]);
    expectNoFlashOfZero();
    await late.stop();
  });

  it('freezes with its sockets open, which shows within 30 s', async () => {
    const clock = new ManualClock();
    const timed = await serveInProcess(sandbox.kubeconfig, { clock, meanwhile: () => clock.advance(100) });
    const timedScreen = await watchScreen(timed.api);
    await churn();
    await expectRecount(timedScreen, () => clock.advance(100));
    const frozenAt = clock.now();
    process.kill(sandbox.apiServer.pid, 'SIGSTOP');
    try {
      // A round trip to Sluice lets it take in what was already on its way.
      for (let second = 0; second < 30; second++)
        await timed.api.get('/healthz').then(() => clock.advance(1_000));
      await expect
        .poll(() => timedScreen.source('kueue'))
        .toMatchObject({ status: 'stale', message: expect.stringContaining('silent') });
      expect(Date.parse(timedScreen.source('kueue')!.since)).toBeLessThan(frozenAt + 5_000);
    } finally {
      process.kill(sandbox.apiServer.pid, 'SIGCONT');
    }
    await churn();
    await expectRecount(timedScreen, () => clock.advance(500));
    await timed.stop();
  });

  it.each([429, 500])('answers %d, and deletions in the gap are noticed', async (code) => {
    proxy.fault = (_, response) => refuse(response, code);
    cutWatches();
    await expectStale(new RegExp(`injected ${code}`, 'i'));
    await churn();
    proxy.fault = undefined;
    await expectRecount();
    expectNoFlashOfZero();
  });

  it('cuts an event in half, which costs no new list', async () => {
    proxy.requests.length = 0;
    await submit();
    await expectRecount();
    proxy.watches('workloads')[0]!.end('{"type":"ADDED","object":{"metadata":{"na');
    await churn();
    await expectRecount();
    expect(proxy.requests.filter((url) => isWorkloads(url) && !url.searchParams.has('watch'))).toEqual([]);
  });

  it("expires the watch, then the list's continue token", async () => {
    let expiredTokens = 0;
    proxy.fault = (url, response) => {
      if (!isWorkloads(url) || url.searchParams.has('watch')) return false;
      url.searchParams.set('limit', '2');
      return url.searchParams.has('continue') && ++expiredTokens > 0 && refuse(response, 410);
    };
    proxy
      .watches('workloads')[0]!
      .end('{"type":"ERROR","object":{"kind":"Status","code":410,"reason":"Expired"}}\n');
    await expectStale(/catching up/i);
    await churn();
    await expect.poll(() => expiredTokens).toBeGreaterThan(0);
    proxy.fault = undefined;
    await expectRecount();
    expectNoFlashOfZero();
  });

  it('fails one resource while the others work', async () => {
    proxy.fault = (url, response) => isWorkloads(url) && refuse(response, 500);
    cutWatches('workloads');
    await expectStale(/concerns workloads.kueue.x-k8s.io/);
    expect((await server.api.act(QUEUE, { action: 'delete' })).body.code).toBe('workUnknown');
    expect((await server.api.act(QUEUE, { action: 'hold' })).body.warnings).toContainEqual(
      expect.objectContaining({ code: 'impactUncertain' }),
    );
    await expect.poll(() => screen.queue(QUEUE)?.state).toBe('held');
    await server.api.act(QUEUE, { action: 'open' });
    await churn();
    proxy.fault = undefined;
    await expectRecount();
  });
}
