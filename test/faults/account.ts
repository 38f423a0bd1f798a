import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { refuse } from '../support/fault-proxy';
import {
  churn,
  cutWatches,
  expectRecount,
  expectStale,
  grant,
  proxy,
  QUEUE,
  sandbox,
  screen,
  tokenFile,
} from './scene';

export function accountCases() {
  it('has its token rotated', async () => {
    const old = `Bearer ${sandbox.user('first').token}`;
    proxy.fault = (_, response, request) => request.headers.authorization === old && refuse(response, 401);
    cutWatches();
    await expectStale(/injected 401/i);
    writeFileSync(tokenFile, sandbox.user('second').token);
    await churn();
    await expectRecount();
  });

  it('loses a right, and gets it back', async () => {
    await grant(['clusterqueues', 'localqueues']);
    await expect
      .poll(() => (cutWatches('workloads'), screen.source('kueue')))
      .toMatchObject({ status: 'forbidden', message: expect.stringContaining('workloads.kueue.x-k8s.io') });
    expect(screen.queue(QUEUE)?.counts).toBeNull();
    expect(
      screen.all().map(({ queues }) => queues.find(({ id }) => id === QUEUE)?.counts?.pending),
    ).not.toContain(0);
    await churn();
    await grant(['*']);
    await expectRecount();
  });
}
