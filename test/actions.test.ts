import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { QUEUE_ACTIONS_RESOURCE } from '@/lib/cluster/queue-action';
import { Lease } from '@/lib/controller/lease';
import { KubeClient } from '@/lib/kube/client';
import { LEASES } from '@/lib/kube/types';
import { waitFor } from '@/sandbox/support/wait';
import { batchCases } from './actions/batches';
import { lostAnswerCases } from './actions/lost-answers';
import { previewCases } from './actions/previews';
import { raceCases } from './actions/races';
import { recordCases } from './actions/records';
import { api, replicas, sandbox, setUp, tearDown, WAIT } from './actions/scene';
import { ManualClock } from './support/manual-clock';
import { runSluice } from './support/sluice';
import { kueueTeam } from './support/teams';

/** Every other case needs the add-ons, so what holds without them is noted on the way to installing them. */
async function actThenInstall() {
  const { clusterQueue } = await kueueTeam(sandbox, api, 'bare');
  const { body } = await api.act(clusterQueue, { action: 'hold', reason: 'firmware', ...WAIT });
  const queue = await api.queue(clusterQueue);
  const leases = await sandbox.kube.list(LEASES, { namespace: 'default' });
  const printed = await runSluice(['install', '--print', '--kubeconfig', sandbox.kubeconfig]);
  const recordsAfterPrint = await sandbox.kube.list(QUEUE_ACTIONS_RESOURCE).catch((error: unknown) => error);
  await runSluice(['install', '--kubeconfig', sandbox.kubeconfig]);
  for (const replica of replicas)
    await waitFor('the add-ons to be noticed', async () => {
      const seen = await replica.api.queue(clusterQueue);
      return seen?.historyKept && seen.actions.close.allowed;
    });
  return { body, queue, leases, printed, recordsAfterPrint };
}

let bare: Awaited<ReturnType<typeof actThenInstall>>;

beforeAll(async () => {
  await setUp();
  bare = await actThenInstall();
});
afterAll(tearDown);

describe('with nothing installed', () => {
  it('acts, remembers in memory, says so, and leaves nothing of its own in the cluster', () => {
    expect(bare.body).toMatchObject({ outcome: 'done', warnings: [{ code: 'notRemembered' }] });
    expect(bare.queue).toMatchObject({
      historyKept: false,
      stoppedBy: { by: 'admin', reason: 'firmware', outside: false },
      actions: { close: { allowed: false, reason: expect.stringContaining('sluice install') } },
    });
    expect(bare.leases).toEqual([]);
  });

  it('notices `sluice install` without a restart', async () => {
    expect(bare.printed.stdout).toContain('kind: ValidatingAdmissionPolicy');
    expect(bare.recordsAfterPrint).toMatchObject({ kind: 'notFound' });
    for (const replica of replicas) {
      await expect
        .poll(() => replica.api.queue('clusterqueue:bare'))
        .toMatchObject({ historyKept: true, actions: { close: { allowed: true } } });
    }
  });

  it('then writes the records that were only in memory', async () => {
    expect(await sandbox.kube.get(QUEUE_ACTIONS_RESOURCE, { name: bare.body.record! })).toMatchObject({
      spec: { action: 'hold', reason: 'firmware' },
      status: { phase: 'done' },
    });
    await expect
      .poll(async () => (await replicas[1].api.queue('clusterqueue:bare'))?.stoppedBy)
      .toMatchObject({ by: 'admin', reason: 'firmware', outside: false });
  });
});

describe('a preview', previewCases);
describe('races', raceCases);
describe('the record', recordCases);
describe('a write without an answer', lostAnswerCases);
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
