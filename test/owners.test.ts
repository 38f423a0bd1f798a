// Sluice's side of ownership: what it finds, what it refuses, and which rights that takes.

import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { BatchAnswer } from '@/lib/model/actions/batch';
import type { WorkActionAnswer } from '@/lib/model/actions/workload-action';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { type Sandbox, startSandbox } from '@/sandbox';
import { KUEUE } from '@/sandbox/kueue/objects';
import { type JobKind, KINDS, manifestsOf, type OwnerOutline, submit } from '@/sandbox/owners';
import type { Api } from './support/api';
import { bind, bindServer, defineRole, installRoles } from './support/rbac';
import { type Sluice, startSluice } from './support/sluice';
import { kueueTeam } from './support/teams';

const WAIT = { waitSeconds: 120 };
const DELETE = { action: 'delete', ifBusy: 'cancel' } as const;
let sandbox: Sandbox;
let sluice: Sluice;
/** With the shipped operator role. */
let api: Api;

const as = (user: string) => sluice.api.with({ Authorization: `Bearer ${sandbox.user(user).token}` });

beforeAll(async () => {
  sandbox = await startSandbox({
    kueue: true,
    users: ['sluice', 'operator', 'job-keeper', 'queue-keeper'].map((name) => ({ name })),
  });
  await installRoles(sandbox.kube);
  await Promise.all([bindServer(sandbox.kube, 'sluice'), bind(sandbox.kube, 'sluice-operator', 'operator')]);
  const args = ['--auth=token', '--command-timeout=120'];
  sluice = await startSluice({ kubeconfig: sandbox.user('sluice').kubeconfig, args });
  api = as('operator');
});

afterAll(async () => {
  await sluice.stop();
  await sandbox.stop();
});

/** A queue of two cores. */
async function team(namespace: string) {
  const queues = await kueueTeam(sandbox, api, namespace);
  return {
    ...queues,
    add: (kind: JobKind, name: string, outline: Partial<OwnerOutline> = {}) =>
      submit(
        sandbox.kube,
        manifestsOf(kind, { namespace, name, queue: 'main', requests: { cpu: 1 }, ...outline }),
      ),
    expectCounts: (counts: object) =>
      expect.poll(() => api.queue(queues.localQueue)).toMatchObject({ counts }),
    names: async (kind: keyof typeof KINDS) =>
      (await sandbox.kube.list(KINDS[kind].resource, { namespace })).map(({ metadata }) => metadata.name),
  };
}

const act = (request: object, by = api) =>
  by.post<WorkActionAnswer>('/api/v1/workload-actions', { ...WAIT, ...request });

describe('a service', () => {
  it('is one row, found by each of its names, with all its replicas', async () => {
    const { add, expectCounts } = await team('listed');
    await add('Deployment', 'web', { replicas: 3 });
    await expectCounts({ admitted: 2, pending: 1 });
    const list = (query: Record<string, string>) => api.workloads({ namespace: 'listed', ...query });
    await expect
      .poll(() => list({ collapse: 'true' }))
      .toMatchObject({
        total: 1,
        matched: 3,
        workloads: [
          {
            owner: { kind: 'Pod' },
            topOwner: { kind: 'Deployment', name: 'web' },
            service: true,
            replicas: { counts: { admitted: 2, pending: 1 }, requests: { cpu: 3 } },
          },
        ],
      });
    const [{ topOwner, otherOwners: [pod, replicaSet] = [] } = {}] = (await list({})).workloads;
    const totals = {
      'deployment/web': 3,
      'deploy/web': 3,
      'Deployments.apps/web': 3,
      'sts/web': 0,
      [`rs/${replicaSet?.name}`]: 3,
      [`pod/${pod?.name}`]: 1,
    };
    for (const [q, total] of Object.entries(totals)) expect((await list({ q })).total, q).toBe(total);
    for (const query of [{ ownerKind: 'Deployment' }, { ownerKind: 'Pod' }, { job: topOwner!.uid }] as Record<
      string,
      string
    >[])
      expect((await list(query)).total).toBe(3);
  });

  it('is spared by a cancel of pending work, and by a plan that it has outgrown', async () => {
    const { add, expectCounts, localQueue, names } = await team('spared');
    const [deployment] = await add('Deployment', 'web', { replicas: 3 });
    await expectCounts({ admitted: 2, pending: 1 });
    const pending = { action: 'cancel', filter: { queue: localQueue } };
    expect(await act(pending)).toMatchObject({
      status: 422,
      body: { detail: expect.stringContaining('--replicas=2') },
    });

    const whole = { ...pending, scope: 'job' };
    const { body: preview } = await act({ ...whole, dryRun: true });
    expect(preview).toMatchObject({
      count: 3,
      wholeJobs: true,
      freed: { cpu: 2 },
      impact: { cancelled: { jobs: [{ kind: 'Deployment', name: 'web', count: 3, service: true }] } },
      commands: ['kubectl delete deployment.apps web -n spared'],
    });
    await sandbox.kube.patch(KINDS.Deployment.resource, deployment!.metadata, { spec: { replicas: 4 } });
    await expectCounts({ pending: 2 });
    expect(await act({ ...whole, plan: preview.plan })).toMatchObject({
      status: 409,
      body: { code: 'changed' },
    });
    expect(await names('Deployment')).toEqual(['web']);

    expect((await act(whole)).body).toMatchObject({ outcome: 'done', run: { done: 4 } });
    expect(await names('Deployment')).toEqual([]);
  });
});

describe('a delete that cancels', () => {
  it('leaves alone a job that took the place of a previewed one', async () => {
    const { add, expectCounts, localQueue, names } = await team('swapped');
    const [first] = await add('Job', 'first');
    await expectCounts({ admitted: 1 });
    const batch = (more: object) =>
      api.post<BatchAnswer>('/api/v1/batches', { ...DELETE, queues: [localQueue], ...more });
    const plans = [
      (await api.act(localQueue, { ...DELETE, dryRun: true })).body.plan,
      (await batch({ dryRun: true })).body.plan,
    ];
    await sandbox.kube.delete(KINDS.Job.resource, first!.metadata);
    await expectCounts({ admitted: 0 });
    await add('Job', 'second');
    await expectCounts({ admitted: 1 });
    const refused = {
      status: 409,
      body: { code: 'harmGrew', detail: expect.stringContaining('did not name') },
    };
    expect(await api.act(localQueue, { ...DELETE, plan: plans[0] })).toMatchObject(refused);
    expect(await batch({ plan: plans[1] })).toMatchObject(refused);
    expect(await names('Job')).toEqual(['second']);
  });

  it('leaves alone a job that arrives meanwhile, and keeps the queue for it', async () => {
    const { add, expectCounts, localQueue, names } = await team('arrived');
    const [slow] = await add('Job', 'slow');
    await expectCounts({ admitted: 1 });
    const [workload] = await sandbox.kube.list(KUEUE.workloads, { namespace: 'arrived' });
    const keep = (finalizers: string[] | null) =>
      sandbox.kube.patch(KUEUE.workloads, workload!.metadata, { metadata: { finalizers } });
    await keep(['example.com/kept']);
    const answer = api.act(localQueue, { ...DELETE, ...WAIT });
    await expect.poll(() => names('Job')).not.toContain(slow!.metadata.name);
    await add('Job', 'late');
    await expect.poll(async () => (await api.workloads({ q: 'arrived/late' })).total).toBe(1);
    await keep(null);
    expect(await answer).toMatchObject({
      status: 409,
      body: { code: 'busy', detail: expect.stringContaining('Job arrived/late') },
    });
    expect(await names('Job')).toEqual(['late']);
    expect(await api.queue(localQueue)).toBeDefined();
  });
});

describe('rights', () => {
  const rule = (apiGroup: string, resources: string[], verbs: string[]) => ({
    apiGroups: [apiGroup],
    resources,
    verbs,
  });
  const KUEUE_GROUP = KUEUE.workloads.group;

  it('of the shipped operator role are enough for pods, pod groups and services', async () => {
    const { add, expectCounts, localQueue, names } = await team('enough');
    await add('Pod', 'single');
    await add('pod group', 'group', { replicas: 2, requests: { cpu: '500m' } });
    await expectCounts({ admitted: 2 });
    await add('Deployment', 'web');
    await expectCounts({ pending: 1 });
    expect((await api.act(localQueue, { ...DELETE, ...WAIT })).body).toMatchObject({
      outcome: 'done',
      freed: { cpu: 2 },
    });
    await expect.poll(() => names('Pod')).toEqual([]);
  });

  it('are those on the job, and a delete that lacks one deletes nothing', async () => {
    const { add, expectCounts, localQueue, names } = await team('lacking');
    await add('Job', 'train');
    await add('Deployment', 'web');
    await expectCounts({ admitted: 2 });
    await defineRole(sandbox.kube, 'job-keeper', [
      rule(KUEUE_GROUP, ['localqueues', 'workloads'], ['get', 'list', 'watch', 'patch', 'delete']),
      rule('', ['pods'], ['delete']),
      rule('batch', ['jobs'], ['delete']),
    ]);
    await bind(sandbox.kube, 'job-keeper', 'job-keeper', 'lacking');
    const keeper = as('job-keeper');
    const { workloads } = await api.workloads({ namespace: 'lacking', q: 'web' });
    await expect
      .poll(
        async () =>
          (await keeper.get<WorkloadAnswer>(`/api/v1/workloads/${workloads[0]?.uid}`)).body.workload?.actions
            .cancel,
      )
      .toEqual({ allowed: false, reason: 'You lack delete on deployments in lacking.' });
    expect(await keeper.act(localQueue, DELETE)).toMatchObject({ status: 403 });
    expect([await names('Job'), await names('Deployment')]).toEqual([['train'], ['web']]);
  });

  it('keep a preview from naming a service that the viewer may not see', async () => {
    const { add, expectCounts, clusterQueue } = await team('hidden');
    await add('Deployment', 'secret-model');
    await expectCounts({ admitted: 1 });
    await defineRole(sandbox.kube, 'queue-keeper', [
      rule(KUEUE_GROUP, ['clusterqueues'], ['get', 'list', 'watch', 'patch']),
    ]);
    await bind(sandbox.kube, 'queue-keeper', 'queue-keeper');
    const { body } = await as('queue-keeper').act(clusterQueue, { action: 'drain', dryRun: true });
    expect(body.warnings).toContainEqual({
      code: 'servicesGoDown',
      message: expect.stringContaining('work that you cannot see'),
    });
    expect(body.impact?.evicted).toMatchObject({ count: 1, jobs: [] });
    expect(JSON.stringify(body)).not.toContain('secret-model');
  });
});
