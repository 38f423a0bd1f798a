// The ledger of a running server, on a real API server.

import { expect, it, onTestFinished } from 'vitest';
import type { DoctorReport } from '@/lib/model/doctor';
import type { Usage } from '@/lib/model/ledger/usage';
import type { Attention } from '@/lib/model/queues/attention';
import type { QueueHistory } from '@/lib/model/queues/history';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import type { Sandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import type { Workload } from '@/sandbox/kueue/types';
import { findCondition } from '@/sandbox/support/conditions';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import type { Api } from '../support/api';
import { startSluice } from '../support/sluice';
import { type Engine, rowsOf } from './engines';

const SECRET = 'hunter2-in-an-environment-variable';
let teams = 0;

/** A namespace and its queues, whose jobs hold a core for one second or more. */
export async function addTeam({ kube, nodes }: Sandbox) {
  const name = `team-${teams++}`;
  await ensureNamespace(kube, name);
  await kube.create(KUEUE.flavors, KUEUE.flavor(name));
  await kube.create(KUEUE.clusterQueues, KUEUE.clusterQueue(name, { quota: { [name]: { cpu: 8 } } }));
  await kube.create(KUEUE.localQueues, KUEUE.localQueue(name, 'main', name));
  const workloads = () => kube.list<Workload>(KUEUE.workloads, { namespace: name });
  const timeOf = ({ status }: Workload, type: string) => {
    const condition = findCondition(status?.conditions, type);
    return condition?.status === 'True' ? Date.parse(condition.lastTransitionTime!) / 1000 : undefined;
  };
  const until = (jobName: string, type: string) =>
    waitFor(`${jobName} to be ${type}`, async () =>
      (await workloads()).find(
        (one) => one.metadata.ownerReferences?.[0]?.name === jobName && timeOf(one, type),
      ),
    );
  const team = {
    name,
    queue: `clusterqueue:${name}`,
    /** The core-seconds of its finished jobs, by the cluster's own timestamps. */
    seconds: 0,
    async start(jobName: string, runSeconds?: number) {
      const manifest = job(name, jobName, {
        queue: 'main',
        podLabels: { user: 'ci' },
        script: runSeconds ? { runSeconds } : {},
      });
      const text = JSON.stringify(manifest).replace(
        '"image"',
        `"env":[{"name":"TOKEN","value":"${SECRET}"}],"image"`,
      );
      await kube.create(JOBS, JSON.parse(text));
      return (await until(jobName, 'QuotaReserved')).metadata.uid;
    },
    reserved: (jobName: string) => until(jobName, 'QuotaReserved'),
    async ended(jobName: string) {
      const workload = await until(jobName, 'Finished');
      team.seconds += timeOf(workload, 'Finished')! - timeOf(workload, 'QuotaReserved')!;
      return workload.metadata.uid;
    },
    run: (jobName: string) => team.start(jobName, 1).then(() => team.ended(jobName)),
    async finish(jobName: string) {
      await waitFor(`the pod of ${jobName}`, () => nodes.finish({ namespace: name, owner: jobName }));
      await team.ended(jobName);
    },
    remove: (jobName: string) => kube.delete(JOBS, { namespace: name, name: jobName }),
    usage: async (api: Api, more = '') =>
      (await api.get<Usage>(`/api/v1/usage?resource=cpu&namespace=${name}${more}`)).body,
    expectCounted: (api: Api, jobs: number) =>
      expect
        .poll(async () => (await team.usage(api)).total)
        .toMatchObject({ jobs, hours: expect.closeTo(team.seconds / 3600, 9) }),
  };
  return team;
}

export async function serve(kubeconfig: string, database: string, args: string[] = []) {
  const sluice = await startSluice({ kubeconfig, env: { SLUICE_DATABASE: database }, args });
  onTestFinished(async () => void (await sluice.stop('SIGKILL')));
  return sluice;
}

export function servingCases(engine: () => Engine, sandbox: () => Sandbox) {
  /** As 15 seconds after its holder was killed. */
  const expireLease = (database: string) => engine().execute(database, 'update sources set writer_until = 0');

  it('keeps a deleted job and the charts over a restart, and recovers what ran meanwhile', async () => {
    const [database, team] = [await engine().create(), await addTeam(sandbox())];
    const first = await serve(sandbox().kubeconfig, database);
    const uid = await team.run('deleted');
    await team.start('across');
    await team.remove('deleted');
    const page = async (api: Api) => (await api.get<WorkloadAnswer>(`/api/v1/workloads/${uid}`)).body;
    await expect.poll(async () => (await page(first.api)).workload?.deletedAt).toBeDefined();
    const before = await page(first.api);
    const { recordedSince } = (
      await first.api.get<QueueHistory>(`/api/v1/queues/${team.queue}/history?range=24h`)
    ).body;
    expect(await first.stop()).toBe(0);

    await team.run('unseen');
    await team.finish('across');
    const second = await serve(sandbox().kubeconfig, database);
    await team.expectCounted(second.api, 3);
    expect(await page(second.api)).toEqual(before);
    expect(before).toMatchObject({
      workload: { owner: { name: 'deleted' }, state: 'succeeded', user: 'ci' },
    });
    expect(before.timeline!.map(({ kind }) => kind)).toEqual([
      'submitted',
      'reserved',
      'admitted',
      'running',
      'finished',
    ]);
    const found = async (past?: string) =>
      (await second.api.workloads({ namespace: team.name, q: 'deleted', past })).workloads;
    expect([await found(), await found('true')]).toMatchObject([[], [{ uid }]]);
    // The time before the first start, and the time between the two.
    await expect.poll(async () => (await team.usage(second.api)).gaps).toHaveLength(2);
    for (const range of ['1h', '24h', '1y']) {
      const { body } = await second.api.get<QueueHistory>(
        `/api/v1/queues/${team.queue}/history?range=${range}`,
      );
      expect([body.recordedSince, Math.max(...(body.admitted as number[])) > 0], range).toEqual([
        recordedSince,
        true,
      ]);
    }

    const ofTeam = async () =>
      (await rowsOf(database, ['jobs', 'periods', 'evictions', 'accounts', 'queue_quotas'])).join('\n');
    const rows = await ofTeam();
    expect(rows).not.toContain(SECRET);
    await second.stop();
    await team.expectCounted((await serve(sandbox().kubeconfig, database)).api, 3);
    expect(await ofTeam()).toBe(rows);
  });

  it('shows one past on two servers, and counts once whichever is killed', async () => {
    const [database, team] = [await engine().create(), await addTeam(sandbox())];
    const start = () => serve(sandbox().kubeconfig, database);
    const servers = await Promise.all([start(), start()]);
    for (const round of [0, 1]) {
      await Promise.all([team.start(`long-${round}`), team.run(`short-${round}`)]);
      await servers[round]!.stop('SIGKILL');
      [servers[round]] = await Promise.all([start(), team.finish(`long-${round}`)]);
      await expireLease(database);
    }
    for (const { api } of servers) await team.expectCounted(api, 4);
  });

  it('goes on viewing and acting while the database is locked or down, says so, and leaves a gap', async () => {
    const [database, team] = [await engine().create(), await addTeam(sandbox())];
    const { api, output } = await serve(sandbox().kubeconfig, database);
    const uid = await team.run('before');
    await team.expectCounted(api, 1);
    const signs = async () => ({
      doctor: (await api.get<DoctorReport>('/api/v1/doctor')).body.checks.find(
        ({ subject }) => subject === 'Ledger',
      )?.status,
      metric: /^sluice_ledger_up (.*)/m.exec(await (await api.fetch('/metrics')).text())?.[1],
      attention: (await api.get<Attention>('/api/v1/attention')).body.concerns.some(
        ({ code }) => code === 'ledgerFailing',
      ),
    });
    await expect.poll(signs).toEqual({ doctor: 'ok', metric: '1', attention: false });

    const mend = await engine().interrupt(database);
    try {
      await team.run('meanwhile');
      await expect.poll(signs).toEqual({ doctor: 'warning', metric: '0', attention: true });
      expect(await api.act(team.queue, { action: 'hold', waitSeconds: 60 })).toMatchObject({
        body: { outcome: 'done' },
      });
      expect(await api.get(`/api/v1/workloads/${uid}`)).toMatchObject({ status: 200 });
      expect(await api.get(`/api/v1/queues/${team.queue}/history`)).toMatchObject({ status: 200 });
      expect(
        JSON.stringify([await api.get('/api/v1/ledger'), await team.usage(api), output()]),
      ).not.toContain('not-to-be-shown');
    } finally {
      await mend();
    }
    await expect.poll(signs).toEqual({ doctor: 'ok', metric: '1', attention: false });
    await team.expectCounted(api, 2);
    await expect.poll(async () => (await team.usage(api)).gaps).toHaveLength(2);
  });
}
