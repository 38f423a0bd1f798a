// Forecasts of a running server, whose ledger has a past of hour-long jobs.

import { expect, it, onTestFinished } from 'vitest';
import { SAMPLE_MS } from '@/lib/forecaster/sample';
import { NAMESPACES } from '@/lib/kube/types';
import { toSeconds } from '@/lib/ledger/entries';
import type { ActionRequest } from '@/lib/model/actions/action';
import { systemClock } from '@/lib/model/common/clock';
import type { Estimate, TimeRange } from '@/lib/model/forecast/forecast';
import type { Sandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import type { Api } from '../support/api';
import { serveInProcess } from '../support/in-process';
import { runSluice } from '../support/sluice';
import { type Engine, withDatabase } from './engines';
import { factsOf, HOUR, KEY, ledgerAt, START } from './past';
import { addTeam, serve } from './serving';

const hoursTo = (time: string) => (Date.parse(time) - Date.now()) / 1000 / HOUR;

export function forecastCases(engine: () => Engine, sandbox: () => Sandbox) {
  /** One job holds all of its queue, whose jobs have always run for an hour. */
  async function fullQueue() {
    const { kube } = sandbox();
    const [database, team] = [await engine().create(), await addTeam(sandbox())];
    const cluster = (await kube.get(NAMESPACES, { name: 'kube-system' })).metadata.uid;
    const now = toSeconds(Date.now());
    const account = { queue: `localqueue:${team.name}:main`, grantedBy: team.queue, namespace: team.name };
    // They never fit this queue, so they bring no later arrivals.
    const facts = Array.from({ length: 40 }, (_, index) => {
      const since = now - START - (index + 2) * HOUR;
      return factsOf({ uid: `${index}`, gpus: 8, runs: [[since, since + HOUR]] }).at(-1)!;
    }).map((fact) =>
      fact.type === 'work'
        ? { ...fact, work: { ...fact.work, account: { ...fact.work.account, ...account } } }
        : fact,
    );
    const past = ledgerAt(database, now - HOUR);
    await past.record(facts, { ...KEY, cluster }).finally(() => past.service.close());
    const submit = (name: string, cpu = 8) =>
      kube.create(JOBS, job(team.name, name, { queue: 'main', requests: { cpu } }));
    const forecastOf = async (api: Api, name: string) =>
      (await api.workloads({ namespace: team.name, q: name })).workloads[0]?.forecast;
    await submit('runs');
    await team.reserved('runs');
    return { database, team, submit, forecastOf };
  }

  it('go by the ledger, the work ahead and planned stops, and decline with the reason', async () => {
    const { database, team, submit, forecastOf } = await fullQueue();
    await runSluice(['install', '--kubeconfig', sandbox().kubeconfig]);
    const { api } = await serve(sandbox().kubeconfig, database);
    await submit('next');
    await expect
      .poll(() => forecastOf(api, 'next'))
      .toMatchObject({ method: 'replay', behind: { running: 1, waiting: 0 } });
    const { earliest, likely, latest } = (await forecastOf(api, 'next')) as Estimate;
    expect([earliest < likely, Math.round(hoursTo(likely)), likely < latest]).toEqual([true, 1, true]);

    const stream = await api.stream(`workloads?namespace=${team.name}&q=huge`);
    onTestFinished(stream.close);
    await submit('huge', 9);
    await expect
      .poll(() => stream.events.at(-1)?.data)
      .toMatchObject({ workloads: [{ forecast: { declined: { code: 'neverFits' } } }] });

    const until = new Date(Date.now() + 5 * HOUR * 1000).toISOString();
    await expect
      .poll(async () => (await api.act(team.queue, { action: 'hold', until, reason: 'Drivers' })).status)
      .toBeLessThan(300);
    await expect
      .poll(async () => Math.round(hoursTo(((await forecastOf(api, 'next')) as Estimate)?.earliest)))
      .toBe(5);
    await sandbox().kube.patch(
      KUEUE.localQueues,
      { namespace: team.name, name: 'main' },
      { spec: { stopPolicy: 'Hold' } },
    );
    await expect.poll(() => forecastOf(api, 'next')).toMatchObject({ declined: { code: 'stopped' } });
  });

  it('allow for the windows of a schedule that have no stop yet', async () => {
    const { database, team, submit, forecastOf } = await fullQueue();
    await runSluice(['install', '--kubeconfig', sandbox().kubeconfig]);
    const { api } = await serve(sandbox().kubeconfig, database);
    await submit('next');
    // Four windows on end, from before the running job ends. Only the first has a stop.
    const first = new Date(Date.now() + HOUR * 250);
    const hours = [0, 1, 2, 3].map((later) => (first.getUTCHours() + later) % 24);
    const repeat = {
      schedule: `${first.getUTCMinutes()} ${hours.join()} * * *`,
      timeZone: 'UTC',
      duration: '1h',
    };
    const request = { ...repeat, name: team.name, action: 'hold', queues: [team.queue] };
    const hoursToStart = async () =>
      Math.round(hoursTo(((await forecastOf(api, 'next')) as Estimate)?.likely));
    await expect.poll(async () => (await api.post('/api/v1/schedules', request)).status).toBeLessThan(300);
    await expect.poll(hoursToStart).toBe(4);
    await api.post(`/api/v1/schedules/${team.name}`, { suspend: true });
    await expect.poll(hoursToStart).toBe(1);
  });

  it('tell a preview when the queue will be empty, and what a planned drain would lose', async () => {
    const { database, team, submit } = await fullQueue();
    await runSluice(['install', '--kubeconfig', sandbox().kubeconfig]);
    const { api, url } = await serve(sandbox().kubeconfig, database);
    await submit('next');
    const outlookOf = async (request: ActionRequest) =>
      (await api.act(team.queue, { ...request, dryRun: true })).body.outlook;
    const hoursToEmpty = async (request: ActionRequest) =>
      Math.round(hoursTo(((await outlookOf(request))?.emptyAt as TimeRange)?.likely));
    await expect.poll(() => hoursToEmpty({ action: 'close' })).toBe(2);
    await expect.poll(() => hoursToEmpty({ action: 'delete', ifBusy: 'wait' })).toBe(2);
    await expect.poll(() => hoursToEmpty({ action: 'hold' })).toBe(1);
    expect(await outlookOf({ action: 'drain' })).toBeUndefined();

    const soon = new Date(Date.now() + HOUR * 500).toISOString();
    const lost = { workloads: { likely: 1 }, lostHours: { likely: { cpu: expect.closeTo(4, 0) } } };
    await expect.poll(() => outlookOf({ action: 'hold', drainAt: soon })).toMatchObject({ atDrain: lost });
    const batch = { action: 'drain', start: soon, queues: [team.queue], dryRun: true };
    for (const path of ['/api/v1/batches', '/api/v1/stops'])
      await expect
        .poll(async () => (await api.post(path, batch)).body)
        .toMatchObject({ outlook: { atDrain: lost } });

    const printed = async (...args: string[]) => (await runSluice([...args, '--server', url])).stdout;
    expect(await printed('hold', team.queue, '--dry-run')).toMatch(
      /Nothing left running: +likely in (1 h|55 min)/,
    );
    await expect
      .poll(() => printed('why', `${team.name}/next`))
      .toMatch(/Admission: +likely in .*; between .*behind about 1 running workload/);
  });

  it('keep score by a sample that nobody asked for', async () => {
    const { database, team, submit } = await fullQueue();
    const samples = new Set<() => void>();
    const after: typeof systemClock.after = (ms, callback) =>
      ms === SAMPLE_MS
        ? (samples.add(callback), () => void samples.delete(callback))
        : systemClock.after(ms, callback);
    const server = await serveInProcess(sandbox().kubeconfig, {
      clock: { now: Date.now, after },
      args: ['--read-only', '--database', database],
      ledger: {},
    });
    onTestFinished(server.stop);
    const sample = () => [...samples].forEach((callback) => samples.delete(callback) && callback());
    sample();
    await submit('next');
    await expect.poll(() => server.api.queue(team.queue)).toMatchObject({ counts: { pending: 1 } });
    sample();
    const kept = () =>
      withDatabase(database, (db) =>
        db.selectFrom('forecasts').select('queue').where('granted_by', '=', team.queue).execute(),
      );
    await expect.poll(kept).toHaveLength(1);
    const score = async () => (await server.api.get(`/api/v1/queues/${team.queue}/forecast-score`)).body;
    expect(await score()).toMatchObject({ starts: 0 });
    await team.finish('runs');
    await expect.poll(score).toMatchObject({ starts: 1, withinRange: 0, earlier: 1, later: 0 });
  });
}
