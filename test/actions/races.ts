import { expect, it } from 'vitest';
import { KUEUE } from '@/sandbox/kueue/objects';
import { COMMANDS } from '@/sandbox/volcano/kinds';
import type { Api } from '../support/api';
import { kueueTeam, openVolcanoQueue } from '../support/teams';
import { api, replicas, sandbox, start, WAIT } from './scene';

export function raceCases() {
  const told = (replies: Awaited<ReturnType<Api['act']>>[]) =>
    replies.map(({ body }) => body.code ?? body.outcome).sort();

  it('lets one of many identical requests act, across replicas too', async () => {
    const { clusterQueue } = await kueueTeam(sandbox, api, 'twice');
    await expect.poll(() => replicas[1].api.queue(clusterQueue)).toMatchObject({ state: 'open' });
    const replies = await Promise.all(
      [...replicas, ...replicas].map((replica) => replica.api.act(clusterQueue, { action: 'hold' })),
    );
    const [winner, ...losers] = told(replies);
    expect(winner).toBe('accepted');
    for (const loser of losers) expect(['unchanged', 'inProgress']).toContain(loser);
    await expect
      .poll(() => api.queue(clusterQueue))
      .toMatchObject({ state: 'held', history: [{ action: 'hold', phase: 'done' }] });
  });

  it('tells the loser of two operators who previewed different actions', async () => {
    const team = await kueueTeam(sandbox, api, 'rivals');
    await expect.poll(() => replicas[1].api.queue(team.clusterQueue)).toMatchObject({ state: 'open' });
    const actions = ['hold', 'drain'] as const;
    const plans = await Promise.all(
      actions.map(async (action) => (await api.act(team.clusterQueue, { action, dryRun: true })).body.plan),
    );
    const replies = await Promise.all(
      actions.map((action, index) =>
        replicas[index]!.api.act(team.clusterQueue, { action, plan: plans[index] }),
      ),
    );
    expect(told(replies)).toEqual(['accepted', 'changed']);
    expect(await team.stopPolicy()).toBe(replies[0]?.status === 202 ? 'Hold' : 'HoldAndDrain');
    for (const replica of replicas)
      await expect
        .poll(async () => (await replica.api.queue(team.clusterQueue))?.history.map(({ phase }) => phase))
        .toEqual(['done']);
  });

  it('leaves alone a queue that was recreated under its name', async () => {
    const { localQueue } = await kueueTeam(sandbox, api, 'reborn');
    const { uid } = (await api.queue(localQueue))!;
    await sandbox.kube.delete(KUEUE.localQueues, { namespace: 'reborn', name: 'main' });
    await sandbox.kube.create(KUEUE.localQueues, KUEUE.localQueue('reborn', 'main', 'reborn'));
    await expect.poll(async () => (await api.queue(localQueue))?.uid ?? uid).not.toBe(uid);
    for (const action of ['hold', 'delete'] as const)
      expect((await api.act(localQueue, { action, uid })).body.code).toBe('replaced');
    expect(await sandbox.kube.list(KUEUE.localQueues, { namespace: 'reborn' })).toMatchObject([
      { spec: { stopPolicy: 'None' } },
    ]);
  });

  it('keeps one Command in flight per queue, and withdraws it when Sluice is stopped', async () => {
    const id = await openVolcanoQueue(sandbox, api, 'in-flight');
    const third = await start();
    await sandbox.backend('volcano').stopController();
    try {
      expect((await third.api.act(id, { action: 'close' })).status).toBe(202);
      await expect.poll(() => api.queue(id)).toMatchObject({ state: 'open', requested: { action: 'close' } });
      expect((await api.act(id, { action: 'close' })).body.code).toBe('inProgress');
      expect(await sandbox.kube.list(COMMANDS)).toHaveLength(1);
      expect(await third.stop()).toBe(0);
      expect(await sandbox.kube.list(COMMANDS)).toEqual([]);
    } finally {
      await sandbox.backend('volcano').startController();
    }
  });

  it('withdraws the Command of a Sluice that was killed, so that a repeat can finish the job', async () => {
    const id = await openVolcanoQueue(sandbox, api, 'killed');
    const third = await start('--command-timeout', '3');
    await sandbox.backend('volcano').stopController();
    try {
      expect((await third.api.act(id, { action: 'close' })).status).toBe(202);
      await third.stop('SIGKILL');
      await expect.poll(() => sandbox.kube.list(COMMANDS)).toEqual([]);
    } finally {
      await sandbox.backend('volcano').startController();
    }
    expect((await api.act(id, { action: 'close', ...WAIT })).body).toMatchObject({
      outcome: 'done',
      queue: { state: 'closed' },
    });
  });
}
