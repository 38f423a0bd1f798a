import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { PODS } from '@/lib/kube/types';
import type { EventList, Manifest } from '@/lib/model/common';
import type { WorkloadGroups, WorkloadList } from '@/lib/model/workload';
import type { WorkRunAnswer } from '@/lib/model/workload-action';
import type { Log } from '@/lib/model/workload-detail';
import { type Job, JOBS } from '@/sandbox/kubernetes/types';
import { type ClusterQueueOutline, job, type JobOutline, KUEUE } from '@/sandbox/kueue/objects';
import { serveInProcess } from './support/in-process';
import { ManualClock } from './support/manual-clock';
import { type Sluice, startSluice } from './support/sluice';
import { serveVisibility } from './support/visibility';
import { Workloads } from './support/workloads';
import { startWorld, type World } from './support/world';

let world: World;
let sluice: Sluice;

beforeAll(async () => {
  world = await startWorld([{ name: 'watcher' }]);
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
});

afterAll(async () => {
  await sluice?.stop();
  await world?.sandbox.stop();
});

/** A queue with room for two jobs, in a namespace of the same name. */
async function team(namespace: string, outline?: Partial<ClusterQueueOutline>) {
  const { kube } = world.sandbox;
  await world.kueueQueue(namespace, outline);
  const work = new Workloads({ api: sluice.api, namespace, expect });
  const namesOf = ({ workloads }: WorkloadList) => workloads.map(({ owner }) => owner?.name);
  return {
    work,
    /** One after the other, each until Sluice shows it in this state. */
    async submit(state: string, names: string[], jobOutline?: JobOutline) {
      for (const name of names) {
        await world.submit(namespace, name, jobOutline);
        await work.expectShown(name, { state });
      }
    },
    names: async (query = {}) => namesOf(await sluice.api.workloads({ namespace, sort: 'name', ...query })),
    jobs: async () => (await kube.list(JOBS, { namespace })).map(({ metadata }) => metadata.name),
    setQuota: (value: number) =>
      kube.patch(KUEUE.clusterQueues, { name: namespace }, [
        { op: 'replace', path: '/spec/resourceGroups/0/flavors/0/resources/0/nominalQuota', value },
      ]),
  };
}

const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, at) => `${prefix}-${at}`);

describe('the list', () => {
  it('spans both schedulers, pages without repeats as rows go, follows changes and exports', async () => {
    const { work, submit } = await team('mixed');
    await submit('admitted', ['a', 'b']);
    await submit('pending', ['c'], { requests: { cpu: '1500m' } });
    await world.volcanoQueue('mixed');
    await world.submitToVolcano('mixed', 'd');
    await work.expectShown('d', { scheduler: 'volcano', detail: 'Running' });

    const csv = await (await sluice.api.fetch('/api/v1/workloads.csv?namespace=mixed&sort=-name')).text();
    const [heading, ...rows] = csv.trim().split('\r\n');
    expect(heading).toMatch(/^cluster,scheduler,namespace,kind,name,queue,state,why,.*,requests\.cpu$/);
    expect(rows.map((row) => row.split(',')[4])).toEqual(['d', 'c', 'b', 'a']);
    expect(rows[1]).toMatch(
      /,pending,quotaShort,"Needs 1.5 cpu in flavor plain, none is free.",1,true,.*,1.5$/,
    );

    const query = { namespace: 'mixed', sort: 'name', limit: 2 };
    const first = await sluice.api.workloads(query);
    const stream = await sluice.api.stream('workloads?namespace=mixed&state=pending');
    onTestFinished(stream.close);
    await work.act('a', 'cancel');
    expect(await sluice.api.workloads({ ...query, cursor: first.nextCursor! })).toMatchObject({
      workloads: [{ owner: { name: 'c' } }, { owner: { name: 'd' } }],
      total: 3,
      nextCursor: null,
    });
    await expect
      .poll(() => stream.events.findLast(({ event }) => event === 'snapshot')?.data.workloads)
      .toMatchObject([{ why: { message: 'Needs 1.5 cpu in flavor plain, 1 is free.' } }]);
  });

  it.each(['state=running', 'sort=size', 'cursor=abc', 'waitingLongerThan=soon', 'label=a b', 'queue=main'])(
    'refuses %s',
    async (query) => {
      expect(await sluice.api.get(`/api/v1/workloads?${query}`)).toMatchObject({ status: 400 });
    },
  );
});

describe('one workload', () => {
  it('has its timeline, pods, events and YAML, and the logs of its own pods only', async () => {
    const { work, submit } = await team('detail');
    await submit('admitted', ['mine', 'other']);
    await world.running('detail', 2);
    const { timeline, pods, unread } = await work.inFull('mine');
    expect(timeline?.map(({ kind }) => kind).slice(0, 3)).toEqual(['submitted', 'reserved', 'admitted']);
    expect({ pods, unread }).toMatchObject({
      pods: [{ phase: 'Running', containers: ['main'] }],
      unread: [],
    });

    const path = `/api/v1/workloads/${await work.uidOf('mine')}`;
    const read = <Body>(part: string) => sluice.api.get<Body>(path + part);
    const { events } = (await read<EventList>('/events')).body;
    expect(events.map(({ reason }) => reason)).toEqual(
      expect.arrayContaining(['Admitted', 'CreatedWorkload']),
    );
    expect((await read<Manifest>('/yaml')).body.yaml).toContain('kind: Workload');
    const pod = pods![0]!.name;
    expect((await read<Log>(`/log?pod=${pod}&lines=1`)).body).toEqual({
      container: 'main',
      log: expect.stringMatching(new RegExp(`^\\S+ Started main of ${pod} on \\S+\\n$`)),
      cut: false,
    });
    expect((await read(`/log?pod=${pod}&container=absent`)).body.detail).toContain('absent');
    const [others] = (await work.inFull('other')).pods!;
    expect((await read(`/log?pod=${others!.name}`)).status).toBe(404);

    await world.sandbox.nodes.finish({ namespace: 'detail', owner: 'mine' }, 'Failed');
    await work.expectShown('mine', { state: 'failed' });
    expect((await work.inFull('mine')).timeline?.at(-1)).toMatchObject({
      kind: 'finished',
      reason: 'Failed',
    });
    await work.expectRefused('mine', 'suspend', {}, /has finished/);
  });

  it('says why its pods do not run', async () => {
    const { work, submit } = await team('homeless');
    await submit('admitted', ['job'], { pods: 2, nodeSelector: { pool: 'absent' } });
    await expect.poll(async () => (await work.inFull('job')).podCount).toBe(2);
    const { name } = (await work.inFull('job')).pods![0]!;
    const message = '0/2 nodes are available: 2 node(s) had untolerated taint {gpu: true}.';
    await world.sandbox.kube.patch(
      PODS,
      { namespace: 'homeless', name, subresource: 'status' },
      {
        status: { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }] },
      },
    );
    expect((await work.inFull('job')).workload.why).toEqual({
      code: 'waitingForNodes',
      message: '0 of 2 pods placed: 2 node(s) had untolerated taint {gpu: true}.',
      schedulerMessage: message,
    });
    const log = await sluice.api.get(`/api/v1/workloads/${await work.uidOf('job')}/log?pod=${name}`);
    expect(log.body.detail).toContain('is on no node yet');
  });

  it('says so when it is admitted and gets no pods', async () => {
    const { work } = await team('podless');
    const { spec, ...manifest } = job('podless', 'job', { queue: 'main' });
    const template = { spec: { ...(spec as Job['spec']).template.spec, priorityClassName: 'absent' } };
    await world.sandbox.kube.create(JOBS, { ...manifest, spec: { template } });
    await work.expectShown('job', { state: 'admitted' });
    expect((await work.inFull('job')).workload.why?.message).toMatch(/^It is admitted, but has no pods yet/);
    await work.act('job', 'cancel');
  });

  it('is not touched by someone who lacks the right, who learns that in the preview', async () => {
    const { work, submit, jobs } = await team('guarded');
    await submit('admitted', ['job']);
    await world.grant('watcher', ['get', 'list', 'watch']);
    const watcher = await startSluice({ kubeconfig: world.sandbox.user('watcher').kubeconfig });
    onTestFinished(async () => void (await watcher.stop()));
    const theirs = new Workloads({ api: watcher.api, namespace: 'guarded', expect });
    for (const dryRun of [true, false])
      expect((await theirs.ask('job', 'cancel', { dryRun })).status).toBe(403);
    expect(await jobs()).toEqual(['job']);
    expect((await work.ask('job', 'resume')).body.outcome).toBe('unchanged');
  });
});

describe('a flood', () => {
  it('is found by label, and only what was previewed and still waits is cancelled', async () => {
    const { work, submit, jobs, names, setQuota } = await team('flood');
    const ada = { podLabels: { user: 'ada' } };
    await submit('admitted', ['running-0', 'running-1'], ada);
    await submit('pending', ['lucky', ...numbered('sweep', 4)], ada);
    await submit('pending', ['bystander'], { podLabels: { user: 'bo' } });
    await work.act('lucky', 'prioritize', { priority: 1 });
    const groups = await sluice.api.get<WorkloadGroups>(
      '/api/v1/workload-groups?namespace=flood&by=label:user',
    );
    expect(groups.body.groups).toMatchObject([
      { value: 'ada', counts: { pending: 5, admitted: 2 } },
      { value: 'bo', counts: { pending: 1 } },
    ]);

    const request = { action: 'cancel', filter: { namespace: 'flood', label: 'user=ada' } } as const;
    const preview = (await work.send({ ...request, dryRun: true })).body;
    expect(preview).toMatchObject({ outcome: 'preview', count: 5, impact: { cancelled: { count: 5 } } });
    await setQuota(3);
    await work.expectShown('lucky', { state: 'admitted' });
    await submit('pending', ['latecomer'], ada);

    expect((await work.send({ ...request, plan: preview.plan, waitSeconds: 60 })).body).toMatchObject({
      outcome: 'incomplete',
      run: {
        phase: 'finished',
        total: 5,
        done: 4,
        skips: [{ code: 'admittedSince', sample: ['flood/lucky'] }],
      },
    });
    const left = ['bystander', 'latecomer', 'lucky', 'running-0', 'running-1'];
    expect([await jobs(), await names()]).toEqual([left, left]);

    const wider = await work.send({ action: 'cancel', filter: { namespace: 'flood' }, plan: preview.plan });
    expect(wider.body.detail).toContain('another action or selection');
  });

  it('is cancelled at the pace asked for, skips what starts meanwhile, and can be stopped', async () => {
    const clock = new ManualClock();
    const { submit, jobs, setQuota } = await team('paced', { quota: { plain: { cpu: 0 } } });
    await submit('pending', numbered('sweep', 8));
    const server = await serveInProcess(world.sandbox.kubeconfig, { clock });
    onTestFinished(() => server.stop());
    const { status, body } = await new Workloads({ api: server.api, namespace: 'paced', expect }).send({
      action: 'cancel',
      filter: { namespace: 'paced' },
      perSecond: 1,
    });
    expect({ status, run: body.run }).toMatchObject({ status: 202, run: { phase: 'running', total: 8 } });
    const path = `/api/v1/workload-actions/${body.run!.id}`;
    const run = async () => (await server.api.get<WorkRunAnswer>(path)).body.run;
    await expect.poll(jobs).toHaveLength(7);
    clock.advance(2000);
    await expect.poll(jobs).toHaveLength(5);

    await setQuota(5);
    await world.running('paced', 5);
    clock.advance(2000);
    await expect.poll(run).toMatchObject({ skips: [{ code: 'admittedSince', count: 2 }] });

    await server.api.post(`${path}/stop`, {});
    await expect.poll(() => (clock.advance(50), run())).toHaveProperty('finishedAt');
    expect(await run()).toMatchObject({
      phase: 'stopped',
      message: 'Stopped by admin.',
      done: 3,
      skipped: 2,
    });
    expect(await jobs()).toHaveLength(5);
  });

  it.each<[object, string]>([
    [{}, 'either workloads or a filter'],
    [{ filter: { namespaces: 'flood' } }, 'namespaces'],
    [{ filter: { namespace: '' } }, 'names nothing'],
    [{ filter: { flavor: 'plain' } }, 'Name the states'],
    [{ filter: {}, dryrun: true }, 'dryrun'],
    [{ filter: {}, plan: 'made-up' }, 'plan'],
    [{ filter: {}, action: 'move' }, 'a move needs it'],
  ])('is not touched by %j', async (fields, words) => {
    expect(await sluice.api.post('/api/v1/workload-actions', { action: 'cancel', ...fields })).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(words) },
    });
  });
});

it("suspends one flavor's work, and another server resumes exactly that set", async () => {
  const { kube, kubeconfig } = world.sandbox;
  for (const name of ['a100', 'h100']) await kube.create(KUEUE.flavors, KUEUE.flavor(name));
  const { work, submit, names } = await team('upgrade', { quota: { a100: { cpu: 3 }, h100: { cpu: 1 } } });
  await submit('admitted', ['old-0', 'old-1', 'taken-over', 'new']);
  await submit('pending', ['parked']);
  await work.act('parked', 'suspend');

  const { body } = await work.send({
    action: 'suspend',
    filter: { flavor: 'a100', state: 'admitted' },
    reason: 'driver upgrade',
    waitSeconds: 60,
  });
  expect(body).toMatchObject({ outcome: 'done', impact: { evicted: { count: 3 } }, freed: { cpu: 3 } });
  await world.running('upgrade', 1);
  const suspension = body.run!.id;
  const { name } = (await work.find('taken-over'))!;
  for (const active of [true, false])
    await kube.patch(
      KUEUE.workloads,
      { namespace: 'upgrade', name },
      { spec: { active } },
      { fieldManager: 'kubectl' },
    );
  await expect.poll(() => names({ suspension })).toEqual(['old-0', 'old-1']);

  const later = await startSluice({ kubeconfig });
  onTestFinished(async () => void (await later.stop()));
  const resumed = await later.api.post('/api/v1/workload-actions', {
    action: 'resume',
    filter: { suspension },
    waitSeconds: 60,
  });
  expect(resumed.body).toMatchObject({ outcome: 'done', count: 2 });
  await expect.poll(() => names({ state: 'admitted' })).toEqual(['new', 'old-0', 'old-1']);
  expect(await names({ state: 'suspended' })).toEqual(['parked', 'taken-over']);
});

it("gives Kueue's own positions while its visibility API answers, and estimates otherwise", async () => {
  const { work, submit } = await team('visible', { quota: { plain: { cpu: 0 } } });
  await submit('pending', ['a', 'b']);
  await work.act('a', 'prioritize', { priority: 1 });
  await work.expectShown('a', { position: 1, positionEstimated: true });

  // An order that no estimate would give, as under fair sharing.
  const takeDown = await serveVisibility(world.sandbox, async (namespace) =>
    (await world.sandbox.kube.list(KUEUE.workloads, { namespace })).map(({ metadata }) => metadata).reverse(),
  );
  onTestFinished(takeDown);
  const later = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
  onTestFinished(async () => void (await later.stop()));
  const asked = new Workloads({ api: later.api, namespace: 'visible', expect });
  await asked.expectShown('a', { position: 2, positionEstimated: false });
  await submit('pending', ['c']);
  await asked.expectShown('a', { position: 3, positionEstimated: false });

  takeDown();
  await work.act('b', 'cancel');
  await asked.expectShown('a', { position: 1, positionEstimated: true });
});
