import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { QUEUE_ACTIONS_RESOURCE } from '@/lib/cluster/queue-action';
import { Lease } from '@/lib/controller/lease';
import { KubeClient } from '@/lib/kube/client';
import { batchCases } from './actions/batches';
import { previewCases } from './actions/previews';
import { raceCases } from './actions/races';
import { recordCases } from './actions/records';
import { api, replicas, sandbox, setUp, tearDown, WAIT } from './actions/scene';
import { ManualClock } from './support/manual-clock';
import { runSluice } from './support/sluice';
import { kueueTeam } from './support/teams';

beforeAll(setUp);
afterAll(tearDown);

describe('with nothing installed', () => {
  it('acts, remembers in memory, says so, and leaves nothing of its own in the cluster', async () => {
    const { clusterQueue } = await kueueTeam(sandbox, api, 'bare');
    const { body } = await api.act(clusterQueue, { action: 'hold', reason: 'firmware', ...WAIT });
    expect(body).toMatchObject({ outcome: 'done', warnings: [{ code: 'notRemembered' }] });
    expect(await api.queue(clusterQueue)).toMatchObject({
      historyKept: false,
      stoppedBy: { by: 'admin', reason: 'firmware', outside: false },
      actions: { close: { allowed: false, reason: expect.stringContaining('sluice install') } },
    });
    expect(
      await sandbox.kube.list(
        { group: 'coordination.k8s.io', version: 'v1', plural: 'leases' },
        { namespace: 'default' },
      ),
    ).toEqual([]);
  });

  it('notices `sluice install` without a restart', async () => {
    const printed = await runSluice(['install', '--print', '--kubeconfig', sandbox.kubeconfig]);
    expect(printed.stdout).toContain('kind: ValidatingAdmissionPolicy');
    await expect(sandbox.kube.list(QUEUE_ACTIONS_RESOURCE)).rejects.toMatchObject({ kind: 'notFound' });
    await runSluice(['install', '--kubeconfig', sandbox.kubeconfig]);
    for (const replica of replicas) {
      await expect
        .poll(() => replica.api.queue('clusterqueue:bare'))
        .toMatchObject({ historyKept: true, actions: { close: { allowed: true } } });
    }
  });
});

describe('a preview', previewCases);
describe('races', raceCases);
describe('the record', recordCases);
describe('a batch', batchCases);

it('gives the Lease to one holder, and to the next when it is released or left to expire', async () => {
  const clock = new ManualClock();
  const client = KubeClient.fromFile(sandbox.kubeconfig, clock);
  const [a, b] = [new Lease(client, 'kube-public', 'a'), new Lease(client, 'kube-public', 'b')];
  const renewInTurn = async (...leases: Lease[]) => {
    for (const lease of leases) await lease.renew();
    return [a.held, b.held];
  };
  expect(await renewInTurn(a, b)).toEqual([true, false]);
  clock.advance(14_000);
  expect(await renewInTurn(b)).toEqual([false, false]);
  clock.advance(1_000);
  expect(await renewInTurn(b, a)).toEqual([false, true]);
  await b.release();
  expect(await renewInTurn(a, b)).toEqual([true, false]);
  client.close();
});
