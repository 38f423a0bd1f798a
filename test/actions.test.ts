import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { QUEUE_ACTIONS_RESOURCE, toQueueAction } from '@/lib/cluster/queue-action';
import { Lease } from '@/lib/controller/lease';
import { KubeClient } from '@/lib/kube/client';
import type { BatchAnswer } from '@/lib/model/batch';
import { LIMITS } from '@/lib/model/limits';
import { type Sandbox, startSandbox } from '@/sandbox';
import { KUEUE } from '@/sandbox/kueue/objects';
import type { LocalQueue } from '@/sandbox/kueue/types';
import { COMMANDS } from '@/sandbox/volcano/kinds';
import type { Api } from './support/api';
import { ManualClock } from './support/manual-clock';
import { actionRecord } from './support/records';
import { runSluice, type Sluice, startSluice } from './support/sluice';
import { kueueTeam, openVolcanoQueue } from './support/teams';

const WAIT = { waitSeconds: 120 };
let sandbox: Sandbox;
let replicas: [Sluice, Sluice];
let api: Api;

const start = (...args: string[]) =>
  startSluice({ kubeconfig: sandbox.kubeconfig, args: ['--command-timeout', '120', ...args] });
const batch = (body: object) => api.post<BatchAnswer>('/api/v1/batches', body);
const outcomes = ({ results }: BatchAnswer) =>
  results.map(({ outcome, problem }) => problem?.code ?? outcome);

beforeAll(async () => {
  sandbox = await startSandbox({ kueue: true, volcano: true });
  const first = await start();
  replicas = [first, await start()];
  api = first.api;
});

afterAll(async () => {
  await Promise.all(replicas.map((replica) => replica.stop()));
  await sandbox.stop();
});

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

describe('a preview', () => {
  it('changes nothing, and is void once the harm has grown', async () => {
    const team = await kueueTeam(sandbox, api, 'preview', 1);
    const { body: preview } = await api.act(team.clusterQueue, { action: 'drain', dryRun: true });
    expect(preview).toMatchObject({
      outcome: 'preview',
      destructive: true,
      freed: { cpu: 1 },
      impact: { evicted: { count: 1, sample: [{ owner: { name: 'job-0' } }] } },
    });

    await team.submit();
    await expect.poll(() => api.queue(team.clusterQueue)).toMatchObject({ counts: { admitted: 2 } });
    expect(await api.act(team.clusterQueue, { action: 'drain', plan: preview.plan })).toMatchObject({
      status: 409,
      body: { code: 'harmGrew', impact: { evicted: { count: 2 } } },
    });
    expect(await team.stopPolicy()).toBe('None');
    expect((await api.queue(team.clusterQueue))?.history).toEqual([]);
  });

  it('of a delete leaves the queue there', async () => {
    const { localQueue } = await kueueTeam(sandbox, api, 'dry-delete');
    expect((await api.act(localQueue, { action: 'delete', dryRun: true })).body.manifest).toContain(
      'kind: LocalQueue',
    );
    expect(await sandbox.kube.list(KUEUE.localQueues, { namespace: 'dry-delete' })).toHaveLength(1);
  });
});

describe('races', () => {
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
});

describe('the record', () => {
  it('shows a reason to every replica, and never on a later stop made outside', async () => {
    const team = await kueueTeam(sandbox, api, 'reasons');
    const other = replicas[1].api;
    const reason = '<b>driver</b> upgrade\n=1+1 "é" 😀';
    await api.act(team.clusterQueue, { action: 'hold', reason, ...WAIT });
    await expect
      .poll(() => other.queue(team.localQueue))
      .toMatchObject({ state: 'held', inheritedFrom: team.clusterQueue, stoppedBy: { by: 'admin', reason } });

    await team.setStopPolicy('None', 'argocd-controller');
    await expect
      .poll(() => other.queue(team.clusterQueue))
      .toMatchObject({
        state: 'open',
        warnings: [{ code: 'stopReverted', message: expect.stringContaining('argocd-controller') }],
      });
    await team.setStopPolicy('Hold');
    await expect
      .poll(async () => (await other.queue(team.clusterQueue))?.stoppedBy)
      .toEqual({ outside: true, by: 'kubectl-patch', at: expect.any(String) });
  });

  it('outlives its queue', async () => {
    const { localQueue } = await kueueTeam(sandbox, api, 'outlives');
    const { body } = await api.act(localQueue, { action: 'delete', ...WAIT });
    expect(body).toMatchObject({ outcome: 'done', queue: null });
    await expect
      .poll(async () => (await replicas[1].api.get(`/api/v1/actions/${body.record}`)).body)
      .toMatchObject({ action: { action: 'delete', queue: localQueue, phase: 'done' } });
  });

  it('is marked as cut off when its process has died, and pruned when old', async () => {
    const { clusterQueue } = await kueueTeam(sandbox, api, 'cut-off');
    const of = { queue: clusterQueue, queueUid: (await api.queue(clusterQueue))!.uid };
    const now = new Date().toISOString();
    await sandbox.kube.create(
      QUEUE_ACTIONS_RESOURCE,
      toQueueAction(actionRecord('ancient', { ...of, requestedAt: '2020-01-01T00:00:00Z' })),
    );
    await sandbox.kube.create(
      QUEUE_ACTIONS_RESOURCE,
      toQueueAction(
        actionRecord('dead', {
          ...of,
          phase: 'running',
          steps: ['First step'],
          requestedAt: now,
          expiresAt: now,
        }),
      ),
    );
    await expect
      .poll(() => api.queue(clusterQueue))
      .toMatchObject({
        history: [{ name: 'dead', phase: 'interrupted' }],
        warnings: [{ code: 'actionUnfinished', message: expect.stringContaining('First step') }],
      });
  });
});

describe('a batch', () => {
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
    const limit = pLimit(8);
    const create = (name: string) => kube.create(KUEUE.localQueues, KUEUE.localQueue('crowd', name, 'crowd'));
    await Promise.all(names.map((name) => limit(create, name)));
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
});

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
