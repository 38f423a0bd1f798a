import PQueue from 'p-queue';
import { expect, it } from 'vitest';
import type { BatchAnswer } from '@/lib/model/actions/batch';
import { LIMITS } from '@/lib/model/common/limits';
import { KUEUE } from '@/sandbox/kueue/objects';
import type { LocalQueue } from '@/sandbox/kueue/types';
import { startSluice } from '../support/sluice';
import { kueueTeam, openVolcanoQueue } from '../support/teams';
import { api, batch, outcomes, replicas, sandbox, WAIT } from './scene';

export function batchCases() {
  it('previews once, reports per queue, and is undone to each earlier state', async () => {
    const [busy, held] = [await kueueTeam(sandbox, api, 'busy', 3), await kueueTeam(sandbox, api, 'held')];
    const parent = await openVolcanoQueue(sandbox, api, 'parent');
    const child = await openVolcanoQueue(sandbox, api, 'child', 'parent');
    await api.act(held.clusterQueue, { action: 'hold', reason: 'earlier', ...WAIT });
    const request = {
      action: 'drain',
      reason: 'upgrade',
      queues: [
        busy.clusterQueue,
        busy.localQueue,
        held.clusterQueue,
        child,
        parent,
        'volcano:root',
        'volcano:nope',
        'nonsense',
      ],
    };

    const { body: preview } = await batch({ ...request, dryRun: true });
    expect(preview.impact).toMatchObject({ evicted: { count: 2 }, waits: { count: 1 } });
    expect(outcomes(preview)).toEqual([
      'preview',
      'preview',
      'preview',
      'preview',
      'preview',
      'unavailable',
      'notFound',
      'badRequest',
    ]);

    const { body: done } = await batch({ ...request, plan: preview.plan, ...WAIT });
    expect(outcomes(done)).toEqual([
      'done',
      'done',
      'done',
      'unchanged',
      'done',
      'unavailable',
      'notFound',
      'badRequest',
    ]);
    expect(await api.queue(child)).toMatchObject({ state: 'drained', inheritedFrom: parent });

    await expect
      .poll(async () => (await replicas[1].api.queue(busy.localQueue))?.history)
      .toMatchObject([{ phase: 'done' }]);
    const { body: undone } = await replicas[1].api.post<BatchAnswer>(
      `/api/v1/batches/${done.batch}/undo`,
      WAIT,
    );
    expect(outcomes(undone)).toEqual(['done', 'done', 'done', 'done']);
    await expect
      .poll(() => api.queue(held.clusterQueue))
      .toMatchObject({ state: 'held', stoppedBy: { reason: 'earlier' } });
    await expect
      .poll(() => api.queue(busy.localQueue))
      .toMatchObject({ state: 'open', counts: { admitted: 2, pending: 1 } });
    await expect.poll(() => api.queue(child)).toMatchObject({ state: 'open' });
  });

  it('shows the first twenty commands of all its queues, and counts the others', async () => {
    const names = Array.from({ length: 22 }, (_, index) => `commanded-${index}`);
    const queues = await Promise.all(names.map((name) => openVolcanoQueue(sandbox, api, name)));
    const { commands } = (await batch({ action: 'close', queues, dryRun: true })).body;
    expect(new Set(commands.filter((one) => one.includes('CloseQueue'))).size).toBe(20);
    expect(commands.slice(20)).toEqual(['# and 2 more commands']);
  });

  it('streams its results, and its undo leaves alone a queue that has changed since', async () => {
    const [first, second] = [await kueueTeam(sandbox, api, 'first'), await kueueTeam(sandbox, api, 'second')];
    const body = JSON.stringify({
      action: 'hold',
      queues: [first.clusterQueue, second.clusterQueue, first.clusterQueue],
      ...WAIT,
    });
    const response = await api.fetch('/api/v1/batches', {
      method: 'POST',
      headers: { Accept: 'application/x-ndjson' },
      body,
    });
    const lines = (await response.text())
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toMatchObject([
      { total: 2 },
      { result: { outcome: 'done' } },
      { result: { outcome: 'done' } },
      { answer: {} },
    ]);

    await api.act(second.clusterQueue, { action: 'drain', ...WAIT });
    const undone = await api.post<BatchAnswer>(`/api/v1/batches/${lines[0].batch}/undo`, WAIT);
    expect(outcomes(undone.body).sort()).toEqual(['changed', 'done']);
    expect([await first.stopPolicy(), await second.stopPolicy()]).toEqual(['None', 'HoldAndDrain']);
  });

  it('gives a hold back its own author, time and reason when a drain is undone', async () => {
    const [ours, theirs] = [await kueueTeam(sandbox, api, 'ours'), await kueueTeam(sandbox, api, 'theirs')];
    const queues = [ours.clusterQueue, theirs.clusterQueue];
    const holders = () => Promise.all(queues.map(async (id) => (await api.queue(id))?.stoppedBy));
    const other = await startSluice({ kubeconfig: sandbox.user('holder').kubeconfig });
    await other.api.act(ours.clusterQueue, { action: 'hold', reason: 'firmware', ...WAIT });
    await other.stop();
    await theirs.setStopPolicy('Hold');
    await expect.poll(holders).toMatchObject([
      { by: 'holder', reason: 'firmware' },
      { by: 'kubectl-patch', outside: true },
    ]);
    const before = await holders();

    for (const reason of ['upgrade', 'second try']) {
      const { body } = await batch({ action: 'drain', reason, queues, ...WAIT });
      const undone = await api.post<BatchAnswer>(`/api/v1/batches/${body.batch}/undo`, WAIT);
      expect(outcomes(undone.body)).toEqual(['done', 'done']);
      expect(await holders()).toEqual(before);
    }
    expect((await api.queue(ours.clusterQueue))?.history[0]).toMatchObject({
      action: 'restore',
      user: 'admin',
    });
  });

  it('does not undo a drain that was lifted by hand, and then set again', async () => {
    const team = await kueueTeam(sandbox, api, 'by-hand');
    const { body } = await batch({ action: 'drain', queues: [team.clusterQueue], ...WAIT });
    for (const [policy, action] of [
      ['None', 'open'],
      ['HoldAndDrain', 'drain'],
    ] as const) {
      await team.setStopPolicy(policy);
      await expect
        .poll(async () => (await api.queue(team.clusterQueue))?.history[0])
        .toMatchObject({ via: 'outside', action });
    }
    const undone = await api.post<BatchAnswer>(`/api/v1/batches/${body.batch}/undo`, WAIT);
    expect(undone.body.results).toMatchObject([
      { problem: { code: 'changed', detail: expect.stringContaining('kubectl-patch') } },
    ]);
    expect(await team.stopPolicy()).toBe('HoldAndDrain');
  });

  it('deletes children before their parent', async () => {
    const queues = [
      await openVolcanoQueue(sandbox, api, 'trunk'),
      await openVolcanoQueue(sandbox, api, 'twig', 'trunk'),
    ];
    expect(outcomes((await batch({ action: 'delete', queues, dryRun: true })).body)).toEqual([
      'preview',
      'preview',
    ]);
    expect(outcomes((await batch({ action: 'delete', queues, ...WAIT })).body)).toEqual(['done', 'done']);
  });

  it('takes as many queues as its limit, and not one more', { timeout: 600_000 }, async () => {
    const { kube } = sandbox;
    await kueueTeam(sandbox, api, 'crowd');
    const names = Array.from({ length: LIMITS.batchQueues }, (_, index) => `q${index}`);
    const queues = names.map((name) => `localqueue:crowd:${name}`);
    const writes = new PQueue({ concurrency: 8 });
    const create = (name: string) => kube.create(KUEUE.localQueues, KUEUE.localQueue('crowd', name, 'crowd'));
    await Promise.all(names.map((name) => writes.add(() => create(name))));
    const known = async () =>
      (await api.queues()).queues.filter(({ id }) => id.startsWith('localqueue:crowd:q'));
    await expect.poll(async () => (await known()).length, { interval: 1000 }).toBe(names.length);

    const tooMany = await batch({ action: 'hold', queues: [...queues, 'clusterqueue:crowd'] });
    expect(tooMany).toMatchObject({ status: 400, body: { detail: expect.stringMatching(/queues.*1,?000/) } });
    const { body } = await batch({ action: 'hold', queues });
    expect(outcomes(body).filter((outcome) => outcome === 'accepted' || outcome === 'done')).toHaveLength(
      names.length,
    );
    const stored = await kube.list<LocalQueue>(KUEUE.localQueues, { namespace: 'crowd' });
    expect(stored.filter(({ spec }) => spec.stopPolicy === 'Hold')).toHaveLength(names.length);
  });
}
