// What does not depend on the kind of database: settings, input and rights.

import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import type { Report } from '@/lib/simulator/report';
import type { Sandbox } from '@/sandbox';
import { startControlPlane } from '@/sandbox/control-plane';
import { KUEUE } from '@/sandbox/kueue/objects';
import { contextsOf } from '../support/clusters';
import { bind, installRoles } from '../support/rbac';
import { runSluice } from '../support/sluice';
import { addTeam, serve } from './serving';

export function requestCases(sandbox: () => Sandbox) {
  const newFile = (name: string) => `${sandbox().workspace.dir}/${name}.db`;

  it("follows a cluster under any context's name, and never gives its past to another", async () => {
    const [other, team, database] = [
      await startControlPlane(),
      await addTeam(sandbox()),
      newFile('contexts'),
    ];
    onTestFinished(() => other.stop());
    const under = (planes: Parameters<typeof contextsOf>[0]) => {
      const { kubeconfig, args } = contextsOf(planes);
      return serve(kubeconfig, database, args);
    };
    const first = await under({ kind: sandbox() });
    await team.run('once');
    await team.expectCounted(first.api, 1);
    await Promise.all([first.stop(), team.remove('once')]);

    const { api } = await under({ renamed: sandbox(), again: sandbox(), kind: other });
    await team.expectCounted(api, 1);
    expect((await team.usage(api, '&cluster=renamed')).total.jobs).toBe(1);
    expect((await team.usage(api, '&cluster=kind')).total.jobs).toBe(0);
  });

  it('shows a tenant their own past by their present rights, also once all their work is gone', async () => {
    const { kube, kubeconfig } = sandbox();
    const [own, other, database] = [await addTeam(sandbox()), await addTeam(sandbox()), newFile('tenants')];
    await installRoles(kube);
    const unbind = await bind(kube, 'sluice-tenant', 'tenant', own.name);
    const first = await serve(kubeconfig, database);
    const uids = await Promise.all([own.run('mine'), other.run('theirs')]);
    await Promise.all([own.remove('mine'), other.remove('theirs')]);
    await expect
      .poll(
        async () =>
          (await first.api.get<WorkloadAnswer>(`/api/v1/workloads/${uids[0]}`)).body.workload.deletedAt,
      )
      .toBeDefined();
    await first.stop();

    const signIn = async () =>
      (await serve(kubeconfig, database, ['--auth=token', '--read-only'])).api.with({
        Authorization: `Bearer ${sandbox().user('tenant').token}`,
      });
    const tenant = await signIn();
    await own.expectCounted(tenant, 1);
    for (const path of [
      'usage?by=namespace',
      'usage.csv',
      'usage/jobs',
      'usage/jobs.csv',
      'workloads?past=true',
    ]) {
      const text = await (await tenant.fetch(`/api/v1/${path}`)).text();
      expect([text.includes(own.name), text.includes(other.name)], path).toEqual([true, false]);
    }
    const statuses = (api: typeof tenant) =>
      Promise.all(uids.map(async (uid) => (await api.get(`/api/v1/workloads/${uid}`)).status));
    expect(await statuses(tenant)).toEqual([200, 404]);
    await unbind();
    const former = await signIn();
    expect([await statuses(former), (await former.get('/api/v1/usage')).status]).toEqual([[404, 404], 403]);
  });

  it('exports its jobs, which replay with the same hours, and wait with less quota', async () => {
    const { kube, kubeconfig, workspace } = sandbox();
    const team = await addTeam(sandbox());
    const { api, url } = await serve(kubeconfig, newFile('export'));
    await Promise.all([team.start('one'), team.start('two')]);
    await team.run('short');
    await Promise.all([team.finish('one'), team.finish('two')]);
    await team.expectCounted(api, 3);
    const { stdout, stderr } = await runSluice(['usage', '--jobs', '-n', team.name], { SLUICE_SERVER: url });
    expect(stderr).toContain('Sluice was not recording');
    const jobs = workspace.write('jobs.csv', stdout);
    const kinds = [KUEUE.flavors, KUEUE.clusterQueues, KUEUE.localQueues];
    const objects = JSON.stringify({
      kind: 'List',
      items: (await Promise.all(kinds.map((kind) => kube.list(kind)))).flat(),
    });
    const replayed = async (cores: number) => {
      const queues = workspace.write(
        'queues.yaml',
        objects.replace(/"nominalQuota":"?8"?/g, `"nominalQuota":${cores}`),
      );
      const result = await runSluice(['simulate', '--queues', queues, '--jobs', jobs, '-ojson']);
      return (JSON.parse(result.stdout) as Report).queues.find(({ queue }) => queue === team.queue)!;
    };
    const resources = [{ resource: 'cpu', hours: expect.closeTo(team.seconds / 3600, 9) }];
    expect(await replayed(8)).toMatchObject({ jobs: 3, neverStart: 0, waitSeconds: { max: 0 }, resources });
    const tight = await replayed(1);
    expect(tight).toMatchObject({ jobs: 3, neverStart: 0, resources });
    expect(tight.waitSeconds.max).toBeGreaterThan(0);
  });

  it('takes periods as people type them, and names what is wrong with one', async () => {
    const { api } = await serve(sandbox().kubeconfig, newFile('input'));
    const ask = async (query: string) => (await api.get(`/api/v1/usage?${query}`)).body;
    for (const from of [
      '2026-03',
      '2026-03-01',
      '2026/3/1',
      '1 March 2026',
      'Mar 1st, 2026',
      'march 2026',
      '01-MAR-2026',
      '2026-02-28T23:00:00Z',
    ])
      expect(await ask(`timeZone=europe/oslo&by=Queue&from=${from}`), from).toMatchObject({
        from: '2026-02-28T23:00:00Z',
        timeZone: 'Europe/Oslo',
      });
    const refusals = {
      'from=03/04/2026': /^from: /,
      'from=2026-02-30': /^from: /,
      'from=2026-05&to=2026-04': /after to/,
      'timeZone=Mars/Olympus': /not a time zone/,
      'by=colour': /must be queue, namespace/,
      'by=label:unkept': /--ledger-label/,
    };
    for (const [query, detail] of Object.entries(refusals))
      expect(await ask(query), query).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
  });

  it('says what is missing without a database, or with a file that is none, and leaves that file alone', async () => {
    const file = sandbox().workspace.write('notes.txt', 'These are notes, and no database. '.repeat(40));
    const before = readFileSync(file);
    const [off, wrong] = await Promise.all([
      serve(sandbox().kubeconfig, 'None'),
      serve(sandbox().kubeconfig, file),
    ]);
    expect((await off.api.get('/api/v1/usage')).body).toMatchObject({
      code: 'ledgerOff',
      detail: expect.stringContaining('--database'),
    });
    expect((await wrong.api.get('/api/v1/usage')).body).toMatchObject({
      code: 'ledgerUnavailable',
      detail: expect.stringContaining('not a database'),
    });
    for (const { api } of [off, wrong]) expect((await api.get('/api/v1/queues')).status).toBe(200);
    expect(readFileSync(file)).toEqual(before);
  });
}
