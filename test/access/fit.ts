// "Would it fit?", for two tenants who borrow from each other.

import { writeFileSync } from 'node:fs';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { NAMESPACES } from '@/lib/kube/types';
import type { Fit, FitQuestion } from '@/lib/model/forecast/fit';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job, type JobOutline, KUEUE } from '@/sandbox/kueue/objects';
import { manifestsOf } from '@/sandbox/owners';
import { Workspace } from '@/sandbox/support/workspace';
import { volcanoJob } from '@/sandbox/volcano/objects';
import type { Api } from '../support/api';
import { bind } from '../support/rbac';
import { startSluice, trySluice } from '../support/sluice';
import type { World } from './world';

const [OWN, OTHER] = ['alpha-fit', 'bravo-fit'];
const MAIN = `localqueue:${OWN}:main`;
const POLL = { timeout: 90_000, interval: 100 };

const asking = (cpu: number, outline: JobOutline = {}) =>
  stringify(job(OWN, 'new', { queue: 'main', requests: { cpu }, ...outline }));

async function fit(api: Api, question: FitQuestion) {
  const { status, body } = await api.post<Fit>('/api/v1/fit', question);
  expect(status, body.detail).toBe(200);
  return body.jobs[0]!;
}

/** Each has 4 cores. Alpha runs 1 of its own, and bravo 6, so that 1 is free. */
async function setUp({ sandbox: { kube }, as }: World) {
  const { flavors, clusterQueues, localQueues, priorityClasses } = KUEUE;
  await kube.create(flavors, KUEUE.flavor('fit'));
  await kube.create(priorityClasses, KUEUE.priorityClass('fit-high', 100));
  const preemption = { reclaimWithinCohort: 'Any', withinClusterQueue: 'LowerPriority' } as const;
  for (const [namespace, team, cpu] of [
    [OWN, 'alpha', 1],
    [OTHER, 'bravo', 6],
  ] as const) {
    await kube.create(NAMESPACES, { metadata: { name: namespace } });
    await bind(kube, 'sluice-tenant', `group:${team}-team`, namespace);
    await kube.create(
      clusterQueues,
      KUEUE.clusterQueue(namespace, { quota: { fit: { cpu: 4 } }, cohort: 'fit', preemption }),
    );
    await kube.create(localQueues, KUEUE.localQueue(namespace, 'main', namespace));
    await kube.create(JOBS, job(namespace, `${team}-job`, { queue: 'main', requests: { cpu } }));
  }
  const others = {
    strict: { queueingStrategy: 'StrictFIFO' },
    picky: { namespaceSelector: { matchLabels: { team: 'none' } } },
    shut: {},
  } as const;
  for (const [name, outline] of Object.entries(others)) {
    await kube.create(
      clusterQueues,
      KUEUE.clusterQueue(`fit-${name}`, { quota: { fit: { cpu: 2 } }, ...outline }),
    );
    await kube.create(localQueues, KUEUE.localQueue(OWN, name, `fit-${name}`));
  }
  await kube.create(JOBS, job(OWN, 'in-strict', { queue: 'strict', requests: { cpu: 1 } }));
  const operator = as('operator');
  for (const id of [MAIN, `localqueue:${OTHER}:main`, `localqueue:${OWN}:strict`])
    await vi.waitFor(
      async () => expect(await operator.queue(id)).toMatchObject({ counts: { admitted: 1 } }),
      POLL,
    );
  await operator.act(`localqueue:${OWN}:shut`, { action: 'close', reason: 'Moving', waitSeconds: 60 });
  await vi.waitFor(() => fit(as('alpha'), { queue: MAIN, requests: 'cpu=1' }), POLL);
}

export function fitCases(world: () => World) {
  beforeAll(() => setUp(world()));
  const admin = () => world().as('admin');

  it('says that a job fits, after a dry run that creates nothing, and compares the queues', async () => {
    const answer = await fit(admin(), { manifest: asking(1) });
    expect(answer).toMatchObject({
      kind: 'Job',
      name: 'new',
      verdict: 'now',
      accepted: true,
      dryRun: 'passed',
      requests: { cpu: 1 },
    });
    expect(answer.queues).toMatchObject([
      {
        queue: MAIN,
        chosen: true,
        flavors: [{ flavor: 'fit', amounts: { cpu: 1 } }],
        borrows: false,
        preempts: { count: 0 },
      },
      { queue: `localqueue:${OWN}:strict`, verdict: 'now' },
      { verdict: 'refused', code: 'namespaceNotSelected' },
      { verdict: 'refused', code: 'queueClosed', message: expect.stringContaining('Moving') },
    ]);
    await expect(world().sandbox.kube.get(JOBS, { namespace: OWN, name: 'new' })).rejects.toThrow(
      'not found',
    );
  });

  it('names every victim to an operator, and to a tenant only their own', async () => {
    const question = { manifest: asking(4, { priorityClass: 'fit-high' }) };
    const [whole, own] = await Promise.all([fit(admin(), question), fit(world().as('alpha'), question)]);
    expect(whole.queues[0]!.preempts!.workloads.map(({ name }) => name).sort()).toEqual([
      'alpha-job',
      'bravo-job',
    ]);
    expect(own).toMatchObject({ verdict: 'now', priority: 100, dryRun: 'skipped' });
    expect(own.queues[0]!.preempts).toMatchObject({ count: 2, workloads: [{ name: 'alpha-job' }] });
    expect(JSON.stringify(own)).not.toContain('bravo');
  });

  it('says that it would borrow', async () => {
    const { queues } = await fit(world().as('operator'), {
      queue: `clusterqueue:${OTHER}`,
      requests: { cpu: '500m' },
      pods: 2,
      compare: false,
    });
    expect(queues).toMatchObject([{ queue: `localqueue:${OTHER}:main`, verdict: 'now', borrows: true }]);
  });

  it.each([
    ['later', 'quotaShort', asking(5)],
    ['later', 'quotaShort', asking(2, { queue: 'strict' })],
    ['never', 'neverFits', asking(9)],
  ])('tells a tenant "%s", with the cause %s', async (verdict, code, manifest) => {
    const answer = await fit(world().as('alpha'), { manifest });
    expect(answer).toMatchObject({ verdict, accepted: true });
    expect(answer.queues[0]).toMatchObject({ verdict, code });
    expect(JSON.stringify(answer)).not.toContain('bravo');
  });

  it.each([
    ['noQueue', asking(1, { queue: undefined })],
    ['queueMissing', asking(1, { queue: 'mian' })],
    ['queueClosed', asking(1, { queue: 'shut' })],
    ['namespaceNotSelected', asking(1, { queue: 'picky' })],
    ['priorityClassMissing', asking(1, { priorityClass: 'hihg' })],
    ['clusterRefused', asking(1).replace('backoffLimit', 'backofLimit')],
  ])('does not accept a job with %s', async (code, manifest) => {
    const { verdict, accepted, refusals } = await fit(admin(), { manifest });
    expect([verdict, accepted, refusals[0]?.code]).toEqual(['refused', false, code]);
  });

  it('counts the replicas of a service that would start', async () => {
    const [manifest] = manifestsOf('Deployment', {
      namespace: OWN,
      name: 'web',
      queue: 'strict',
      replicas: 3,
      requests: { cpu: '500m' },
    });
    const answer = await fit(world().as('alpha'), { manifest: { ...manifest }, compare: false });
    expect(answer).toMatchObject({ verdict: 'later', replicas: 3, queues: [{ replicasNow: 2 }] });
    expect(answer.notes.map(({ code }) => code)).toContain('byReplica');
  });

  it("answers for another tenant's queue as for one that does not exist", async () => {
    const answers = ['bravo-vq', 'ghost-vq'].map(async (queue) => {
      const manifest = stringify(volcanoJob({ namespace: OWN, name: 'new', queue, requests: { cpu: '1' } }));
      return JSON.stringify(await fit(world().as('alpha'), { manifest })).replaceAll(queue, '');
    });
    const [hidden, missing] = await Promise.all(answers);
    expect(hidden).toBe(missing);
    expect(hidden).toContain('queueUnseen');
  });

  it('answers on a read-only server, which measures no shared queue that it hides', async () => {
    const { sandbox } = world();
    const server = await startSluice({
      kubeconfig: sandbox.kubeconfig,
      args: ['--auth=token', '--read-only', '--hide-shared-queues'],
    });
    onTestFinished(() => server.stop());
    const as = (user: string) => server.api.with({ Authorization: `Bearer ${sandbox.user(user).token}` });
    expect(await fit(as('admin'), { manifest: asking(1) })).toMatchObject({
      verdict: 'now',
      dryRun: 'skipped',
    });
    await expect
      .poll(async () => (await fit(as('alpha'), { manifest: asking(9) })).queues[0])
      .toMatchObject({ verdict: 'unknown', code: 'queueUnseen' });
  });

  it('has exit codes for scripts, and reads a file as PowerShell saves it', async () => {
    const { sluice, sandbox } = world();
    const workspace = new Workspace();
    onTestFinished(() => workspace.close());
    const file = workspace.write('job.yaml', '');
    writeFileSync(file, `\ufeff${asking(2).replaceAll('\n', '\r\n')}`, 'utf16le');
    const run = (line: string) =>
      trySluice(['fit', ...line.split(' ')], {
        SLUICE_SERVER: sluice.url,
        SLUICE_TOKEN: sandbox.user('alpha').token,
      });
    const [now, ...others] = await Promise.all(
      [
        `-f ${file}`,
        `-q ${OWN}/main cpu=5`,
        `-n ${OWN} -q main --now cpu=5`,
        `-n ${OWN} -q main cpu=9`,
        'memory=4GB -n alpha-fit',
        `-f ${file}.gone`,
      ].map(run),
    );
    expect(now!.stdout).toMatch(
      /^Job alpha-fit\/new: fits now[^]*Flavor: +fit[^]*Preempts: +1 workload of other tenants/,
    );
    expect([now!, ...others].map(({ code }) => code)).toEqual([0, 0, 9, 5, 2, 2]);
  });
}
