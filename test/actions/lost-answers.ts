import type { ServerResponse } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { QUEUE_ACTIONS_RESOURCE } from '@/lib/cluster/queue-action';
import type { Activity } from '@/lib/model/actions/activity';
import type { BatchAnswer } from '@/lib/model/actions/batch';
import type { WorkRunAnswer } from '@/lib/model/actions/workload-action';
import { waitFor } from '@/sandbox/support/wait';
import { type FaultProxy, refuse, startFaultProxy } from '../support/fault-proxy';
import { serveInProcess } from '../support/in-process';
import { ManualClock } from '../support/manual-clock';
import { type Sluice, startSluice, trySluice } from '../support/sluice';
import { kueueTeam, openVolcanoQueue } from '../support/teams';
import { Workloads } from '../support/workloads';
import { api, outcomes, sandbox, WAIT } from './scene';

const UNKNOWN = { phase: 'running', code: 'outcomeUnknown' };

export function lostAnswerCases() {
  let proxy: FaultProxy;
  let kubeconfig: string;
  let faulty: Sluice;

  const activity = async (query: string, from = faulty.api) =>
    (await from.get<Activity>(`/api/v1/actions?${query}`)).body.actions;

  /** Both servers come to show this one record, and no warning that blames anybody. */
  async function expectOnRecord(queue: string, record: object) {
    for (const from of [faulty.api, api]) {
      await expect.poll(() => activity(`queue=${queue}`, from)).toMatchObject([record]);
      expect((await activity(`queue=${queue}`, from))[0]).not.toHaveProperty('endedBy');
      await expect.poll(async () => (await from.queue(queue))?.warnings ?? []).toEqual([]);
    }
  }

  /** The next write to such a path gets no answer. With `outage`, nor does anything after it, until `fault` is unset. */
  function lose(
    path: RegExp,
    { applied = true, outage = false, answer = (response: ServerResponse) => void response.destroy() } = {},
  ) {
    const lost = { count: 0 };
    let cut = false;
    proxy.fault = (url, response, { method }, forward) => {
      if (lost.count > 0 || (cut && url.searchParams.has('watch'))) return outage && refuse(response, 503);
      if (method === 'GET' || url.searchParams.has('dryRun') || !path.test(`${method} ${url.pathname}`))
        return false;
      cut = outage;
      if (cut) for (const watch of proxy.watches()) watch.destroy();
      const drop = () => {
        lost.count++;
        answer(response);
      };
      // A write that meets a conflict is sent again, and it is that one which loses its answer.
      if (applied) forward(drop);
      else drop();
      return true;
    };
    return lost;
  }

  beforeAll(async () => {
    proxy = await startFaultProxy(sandbox);
    kubeconfig = proxy.kubeconfig('lossy', { token: sandbox.user('holder').token });
    faulty = await startSluice({ kubeconfig });
  });
  afterEach(async () => {
    proxy.fault = undefined;
    for (const plural of ['queuestops', 'queueactions', 'clusterqueues', 'localqueues', 'workloads'])
      await waitFor(`the watch of ${plural}`, () => proxy.watches(plural).length > 0);
  });
  afterAll(async () => {
    await faulty.stop();
    proxy.stop();
  });

  it.each([
    ['a patch', 'hold', /PATCH .*localqueues/, undefined],
    ['a patch, behind a gateway that times out', 'drain', /PATCH .*localqueues/, 504],
    ['a delete', 'delete', /DELETE .*localqueues/, undefined],
    ['its record', 'close', /POST .*queueactions/, undefined],
  ] as const)('is done if it was applied: %s', async (_, action, path, status) => {
    const { localQueue } = await kueueTeam(sandbox, faulty.api, `lost-${action}`);
    const lost = lose(path, status && { answer: (response) => void refuse(response, status) });
    expect((await faulty.api.act(localQueue, { action, ...WAIT })).body).toMatchObject({ outcome: 'done' });
    expect(lost.count).toBe(1);
    await expectOnRecord(localQueue, { action, phase: 'done', user: 'holder' });
  });

  it('is done if a controller acts on its Command', async () => {
    const id = await openVolcanoQueue(sandbox, faulty.api, 'lost-command');
    const lost = lose(/POST .*commands/);
    expect((await faulty.api.act(id, { action: 'close', ...WAIT })).body).toMatchObject({ outcome: 'done' });
    expect(lost.count).toBe(1);
    await expectOnRecord(id, { phase: 'done' });
  });

  it('has failed if it never arrived, and nobody is said to have undone it', async () => {
    const hasty = await startSluice({ kubeconfig, args: ['--command-timeout=1'] });
    onTestFinished(async () => void (await hasty.stop()));
    const { clusterQueue } = await kueueTeam(sandbox, hasty.api, 'never-arrived');
    const volcano = await openVolcanoQueue(sandbox, hasty.api, 'never-arrived');
    for (const [id, action] of [
      [clusterQueue, 'hold'],
      [volcano, 'close'],
    ] as const) {
      lose(/PATCH .*clusterqueues|POST .*commands/, { applied: false });
      expect((await hasty.api.act(id, { action, ...WAIT })).body).toMatchObject({
        code: 'clusterUnreachable',
        detail: expect.stringContaining('was not applied'),
        steps: [],
      });
      await expectOnRecord(id, { phase: 'failed', steps: [] });
    }
  });

  it('is unknown for a suspend while the cluster cannot be asked, and then done', async () => {
    await kueueTeam(sandbox, faulty.api, 'lost-suspend', 1);
    const work = new Workloads({ api: faulty.api, namespace: 'lost-suspend', expect });
    lose(/PATCH .*workloads/, { outage: true });
    const { id } = (await work.ask('job-0', 'suspend', { waitSeconds: 0 })).body.run!;
    const run = async () => (await faulty.api.get<WorkRunAnswer>(`/api/v1/workload-actions/${id}`)).body.run;
    await expect.poll(async () => (await run()).unknown ?? (await run()).finishedAt).toMatch(/not known/);
    expect(await activity('namespace=lost-suspend')).toMatchObject([UNKNOWN]);

    proxy.fault = undefined;
    await expect.poll(run).toMatchObject({ phase: 'finished', done: 1, failed: 0 });
    expect(await run()).not.toHaveProperty('unknown');
    await expect.poll(() => activity('namespace=lost-suspend', api)).toMatchObject([{ phase: 'done' }]);
  });

  it('makes one stop, moves it and ends it', async () => {
    const { clusterQueue } = await kueueTeam(sandbox, faulty.api, 'lost-stop');
    const start = new Date(Date.now() + 3_600_000).toISOString();
    lose(/POST .*queuestops/);
    const { body } = await faulty.api.act(clusterQueue, { action: 'hold', start });
    expect(body).toMatchObject({ outcome: 'accepted' });
    const moving = lose(/PATCH .*queuestops\/[^/]+$/);
    const until = new Date(Date.now() + 7_200_000).toISOString();
    expect((await faulty.api.post(`/api/v1/stops/${body.stop?.name}/times`, { until })).status).toBeLessThan(
      300,
    );
    expect(moving.count).toBe(1);
    const lost = lose(/PATCH .*queuestops\/[^/]+$/);
    expect((await faulty.api.post(`/api/v1/stops/${body.stop?.name}/end`, {})).status).toBeLessThan(300);
    expect(lost.count).toBe(1);
  });

  it('is unknown to the API, a batch and the command while the API server is paused, and then settled', async () => {
    const names = ['paused-api', 'paused-batch', 'paused-cli'];
    const teams = await Promise.all(names.map((name) => kueueTeam(sandbox, faulty.api, name)));
    const [byApi, byBatch, byCommand] = teams.map(({ clusterQueue }) => clusterQueue) as [
      string,
      string,
      string,
    ];
    // The command previews first, so the pause begins with its first real write.
    const paused = new Promise<void>((resolve) => {
      proxy.fault = ({ pathname, searchParams }) => {
        if (!pathname.endsWith('/clusterqueues/paused-cli') || searchParams.has('dryRun')) return false;
        proxy.fault = undefined;
        process.kill(sandbox.apiServer.pid, 'SIGSTOP');
        resolve();
        return false;
      };
    });
    const command = trySluice(['hold', byCommand, '--server', faulty.url]);
    await paused;
    try {
      const [answer, batch] = await Promise.all([
        faulty.api.act(byApi, { action: 'hold' }),
        faulty.api.post<BatchAnswer>('/api/v1/batches', { action: 'hold', queues: [byBatch] }),
      ]);
      expect(answer.body).toMatchObject({ status: 504, code: 'outcomeUnknown', record: expect.any(String) });
      expect(outcomes(batch.body)).toEqual(['outcomeUnknown']);
      expect(batch.body.results).toMatchObject([{ outcome: 'unknown', record: expect.any(String) }]);
      expect(await command).toMatchObject({ code: 8, stderr: expect.stringContaining('not known') });
      expect(await activity('q=paused-')).toMatchObject([UNKNOWN, UNKNOWN, UNKNOWN]);
    } finally {
      process.kill(sandbox.apiServer.pid, 'SIGCONT');
    }
    for (const team of teams) {
      await expect
        .poll(async () => (await activity(`queue=${team.clusterQueue}`))[0]?.finishedAt)
        .toBeDefined();
      // On a slow machine, the pause can outlast a request.
      await expectOnRecord(team.clusterQueue, {
        phase: (await team.stopPolicy()) === 'Hold' ? 'done' : 'failed',
      });
    }
  });

  it.each([
    ['its record', /POST .*queueactions/, 'failed', 'None'],
    ['the change', /PATCH .*clusterqueues/, 'done', 'Hold'],
  ])(
    'is settled after an outage that began with %s, and outlasts the record',
    async (_, path, phase, policy) => {
      const clock = new ManualClock();
      const team = await kueueTeam(sandbox, api, `outage-${phase}`);
      const timed = await serveInProcess(kubeconfig, { clock, meanwhile: () => clock.advance(100) });
      onTestFinished(() => timed.stop());
      const seen = new Set<string>();
      const after = async (ms: number) => {
        clock.advance(ms);
        const [record] = await activity(`queue=${team.clusterQueue}`, timed.api);
        seen.add(`${record?.phase} ${record?.endedBy ?? ''}`.trim());
        return record;
      };
      // A watch that is still being opened would outlive the cut.
      await expect.poll(async () => (await after(100), proxy.watches('queueactions'))).toHaveLength(2);
      const lost = lose(path, { outage: true });
      const answer = timed.api.act(team.clusterQueue, { action: 'hold' });
      await expect.poll(() => lost.count).toBe(1);
      await expect
        .poll(() => sandbox.kube.list(QUEUE_ACTIONS_RESOURCE))
        .toContainEqual(
          expect.objectContaining({ spec: expect.objectContaining({ queue: team.clusterQueue }) }),
        );
      await expect.poll(team.stopPolicy).toBe(policy);
      for (let step = 0; step < 40; step++) await after(5_000);
      expect((await answer).body.detail).toMatch(
        phase === 'done' ? /not known/ : /Nothing was changed|not known/,
      );

      proxy.fault = undefined;
      const stored = async () => (await after(500), activity(`queue=${team.clusterQueue}`, api));
      await expect.poll(stored).toMatchObject([{ phase }]);
      await expectOnRecord(team.clusterQueue, { phase });
      expect([...seen].filter((one) => !['undefined', 'running', phase].includes(one))).toEqual([]);
    },
  );

  it('is settled by another replica if Sluice stops before it knows', async () => {
    const doomed = await startSluice({ kubeconfig, args: ['--command-timeout=1'] });
    const team = await kueueTeam(sandbox, doomed.api, 'left-unknown');
    proxy.fault = (url, response, { method }, forward) => {
      if (!url.pathname.endsWith('/clusterqueues/left-unknown')) return false;
      if (method === 'GET') return refuse(response, 503);
      forward(() => response.destroy());
      return true;
    };
    expect((await doomed.api.act(team.clusterQueue, { action: 'hold' })).body.code).toBe('outcomeUnknown');
    await doomed.stop();
    await expectOnRecord(team.clusterQueue, { phase: 'done' });
    expect((await api.queue(team.clusterQueue))?.stoppedBy).toMatchObject({ by: 'holder', outside: false });
  });
}
