import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { parse } from 'yaml';
import { JOBS } from '@/sandbox/kubernetes/types';
import { KUEUE } from '@/sandbox/kueue/objects';
import { bind, defineRole, installRoles } from '../support/rbac';
import { onTerminal } from '../support/shell';
import { startSluice, trySluice } from '../support/sluice';
import { cells, kueueQueue, read, remote, shell, sluice, start, world } from './scene';

export function jobCases() {
  it('lists jobs with their reasons, by filter and in the formats of kubectl', async ({ expect }) => {
    await kueueQueue('tabled', 3);
    const { stdout } = await remote('jobs -n tabled');
    expect(cells(stdout)).toMatchObject([
      ['NAME', 'QUEUE', 'STATE', 'AGE', 'POSITION', 'FORECAST', 'REASON'],
      {
        0: 'job/tabled-2',
        1: 'main',
        2: 'pending',
        4: expect.stringMatching(/1$/),
        5: expect.stringMatching(/\w/),
        6: expect.stringMatching(/cpu/i),
      },
      { 2: 'admitted' },
      { 2: 'admitted' },
    ]);
    expect((await remote('jobs -A -q cq/tabled --state Running --sort-by name -o name')).stdout).toBe(
      'job/tabled/tabled-0\njob/tabled/tabled-1\n',
    );
    expect((await remote('jobs tabled/tabled-2 -o jsonpath={.workloads[*].state}')).stdout).toBe('pending');
    expect(await remote('jobs')).toMatchObject({
      code: 0,
      stdout: '',
      stderr: expect.stringContaining('in the namespace default'),
    });
    expect(await remote('jobs -A --state runing')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('The choices are'),
    });
  });

  it('watches and waits, with an exit code for each end', async ({ expect, onTestFinished }) => {
    await kueueQueue('waited', 3);
    const watch = start(['jobs', '-w', '-n', 'waited', '--server', sluice.url]);
    onTestFinished(() => void watch.child.kill());
    await expect.poll(() => watch.output.text).toMatch(/waited-2 +main +pending/);
    const wait = (line: string) => remote(`wait ${line} -n waited`);
    const [admitted, finished] = [wait('job/waited-2 --for admitted'), wait('job waited-0 --for=finished')];
    expect(await wait('job/waited-2 --for admitted --timeout 1s')).toMatchObject({
      code: 7,
      stderr: expect.stringContaining('It is pending'),
    });

    await world.sandbox.nodes.finish({ namespace: 'waited', owner: 'waited-0' });
    expect(await finished).toMatchObject({ code: 0, stdout: 'job/waited/waited-0 succeeded\n' });
    expect(await admitted).toMatchObject({ code: 0, stdout: 'job/waited/waited-2 admitted\n' });
    await world.sandbox.nodes.finish({ namespace: 'waited', owner: 'waited-1' }, 'Failed');
    expect(await wait('waited-1 --for finished')).toMatchObject({ code: 12, stdout: '' });

    const deleted = wait('waited-2 --for finished');
    await expect.poll(() => watch.output.text).toMatch(/waited-0 +main +succeeded[^]*waited-1 +main +failed/);
    expect(await remote('cancel waited-2 -n waited -y')).toMatchObject({ code: 0 });
    expect(await deleted).toMatchObject({ code: 3 });
    await expect.poll(() => watch.output.text).toMatch(/waited-2 +main +deleted/);
    await expect
      .poll(async () =>
        cells((await remote('jobs -n waited --past --sort-by name --no-headers')).stdout).map(
          (row) => row[2],
        ),
      )
      .toEqual(['succeeded', 'failed', 'failed, deleted']);
    expect((await remote('jobs job/waited-2 -n waited --past -o name')).stdout).toBe('job/waited/waited-2\n');
  });

  it('previews, asks, and acts by name or by filter', async ({ expect }) => {
    await kueueQueue('acted', 4);
    await world.sandbox.kube.create(KUEUE.localQueues, KUEUE.localQueue('acted', 'other', 'acted'));
    await expect.poll(() => sluice.api.queue('localqueue:acted:other')).toMatchObject({ state: 'open' });
    const act = (line: string) => remote(`${line} -n acted`);
    expect(await act('cancel')).toMatchObject({ code: 2 });
    expect(await act('cancel acted-3 acted-9 -y')).toMatchObject({ code: 3 });
    expect(await act('cancel acted-3')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Add --yes'),
    });
    expect((await act('cancel --all --dry-run')).stdout).toMatch(
      /4 cancelled[^]*kubectl delete[^]*4 workloads would cancel/,
    );

    expect(await act('prioritize acted-3 --to -5')).toMatchObject({
      code: 0,
      stdout: 'job/acted/acted-3 prioritized\n',
    });
    expect(await act('move job/acted-3 --to lq/other')).toMatchObject({
      code: 0,
      stdout: 'job/acted/acted-3 moved\n',
    });
    expect((await act('jobs acted-3 --no-headers -o custom-columns=Q:.queue,P:.priority')).stdout).toBe(
      'localqueue:acted:other   -5\n',
    );

    const command = 'sluice cancel -n acted --kind job --per-second 1'.split(' ');
    expect(
      await onTerminal(shell, command, 'Type "cancel 2" to cancel 2 workloads: ', 'cancel 2\n'),
    ).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/░ \d of 2 done[^]*2 workloads cancelled/),
    });
    expect((await act('jobs --sort-by name -o name')).stdout).toBe('job/acted/acted-0\njob/acted/acted-1\n');
  });

  it("goes by the context's namespace, with that namespace's rights alone", async ({
    expect,
    onTestFinished,
  }) => {
    const { kube, workspace } = world.sandbox;
    await kueueQueue('mine', 1);
    await kueueQueue('theirs', 1);
    await installRoles(kube);
    const rules = [
      {
        apiGroups: ['batch', 'kueue.x-k8s.io'],
        resources: ['jobs', 'workloads'],
        verbs: ['patch', 'delete'],
      },
    ];
    await defineRole(kube, 'own-jobs', rules);
    for (const role of ['sluice-tenant', 'own-jobs']) await bind(kube, role, 'member', 'mine');
    const config = parse(readFileSync(world.sandbox.user('member').kubeconfig, 'utf8'));
    config.contexts[0].context.namespace = 'mine';
    const KUBECONFIG = workspace.write('member.kubeconfig', JSON.stringify(config));
    const run = (line: string) => trySluice(line.split(' '), { KUBECONFIG });

    expect(await run('jobs -o name')).toMatchObject({ code: 0, stdout: 'job/mine/mine-0\n' });
    expect(await run('jobs -n theirs')).toMatchObject({ code: 4, stdout: '' });
    const server = await startSluice({
      kubeconfig: world.sandbox.kubeconfig,
      args: ['--auth', 'token'],
      env: { SLUICE_DATABASE: 'none' },
    });
    onTestFinished(async () => void (await server.stop()));
    const through = `--server ${server.url} --token ${world.sandbox.user('member').token}`;
    await expect
      .poll(() => run(`jobs -o name ${through}`))
      .toMatchObject({ code: 0, stdout: 'job/mine/mine-0\n' });
    for (const line of ['jobs -n theirs', 'cancel job/theirs/theirs-0 -y'])
      expect(await run(`${line} ${through}`)).toMatchObject({ code: 4, stdout: '' });
    expect(await run('suspend mine-0 -y')).toMatchObject({ code: 0, stdout: 'job/mine/mine-0 suspended\n' });
    expect(await run('resume --all')).toMatchObject({ code: 0, stdout: '1 workload resumed\n' });
    expect(await run('wait job/mine-0 --for admitted')).toMatchObject({ code: 0 });
    expect(JSON.parse((await run('cancel --all -y -o json')).stdout)).toMatchObject({
      outcome: 'done',
      count: 1,
    });
    expect(await read(JOBS, 'mine-0', 'mine')).toBeUndefined();
    expect(await read(JOBS, 'theirs-0', 'theirs')).toBeDefined();
  });
}
