import { expect, it, onTestFinished } from 'vitest';
import { PODS } from '@/lib/kube/types';
import type { EventList, Manifest } from '@/lib/model/common/schemas';
import type { Log } from '@/lib/model/workloads/workload-detail';
import { type Job, JOBS } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import { startSluice } from '../support/sluice';
import { Workloads } from '../support/workloads';
import { sluice, team, world } from './scene';

export function listCases() {
  it('spans both schedulers, pages without repeats as rows go, follows changes and exports', async () => {
    const { work, submit } = await team('mixed');
    await submit('admitted', ['a', 'b']);
    await submit('pending', ['c'], { requests: { cpu: '1500m' } });
    await world.volcanoQueue('mixed');
    await world.submitToVolcano('mixed', 'd');
    await work.expectShown('d', { scheduler: 'volcano', detail: 'Running' });

    const csv = await (await sluice.api.fetch('/api/v1/workloads.csv?namespace=mixed&sort=-name')).text();
    const [heading, ...rows] = csv.trim().split('\r\n');
    expect(heading).toMatch(
      /^cluster,scheduler,namespace,kind,name,queue,state,why,.*,requests\.cpu,user,worker,borrowed$/,
    );
    expect(rows.map((row) => row.split(',')[4])).toEqual(['d', 'c', 'b', 'a']);
    expect(rows[1]).toMatch(
      /,pending,quotaShort,"Needs 1.5 cpu in flavor plain, none is free.",1,true,.*,1.5,,,$/,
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

  it('marks all that hold what their queue borrows, and names who submitted them', async () => {
    const lender = await team('lender', { cohort: 'lending' });
    const { work, submit } = await team('borrower', { cohort: 'lending' });
    const marks = async (namespace: string) =>
      (await sluice.api.workloads({ namespace, sort: 'name' })).workloads.map(({ borrowed }) => borrowed);
    await lender.submit('admitted', ['own']);
    await submit('admitted', ['job-2', 'job-10'], { podLabels: { user: 'ada' } });
    expect(await marks('borrower')).toEqual([undefined, undefined]);

    await submit('admitted', ['job-11']);
    await submit('pending', ['job-12']);
    expect(await marks('borrower')).toEqual([['cpu'], ['cpu'], ['cpu'], undefined]);
    expect(await marks('lender')).toEqual([undefined]);
    const csv = await (await sluice.api.fetch('/api/v1/workloads.csv?namespace=borrower&sort=name')).text();
    expect(csv.split('\r\n')[1]).toMatch(/,job-2,.*,ada,,cpu$/);

    for (const name of ['job-12', 'job-11']) await work.act(name, 'cancel');
    await expect.poll(() => marks('borrower')).toEqual([undefined, undefined]);
  });

  it('marks work in a Volcano queue that is over what it deserves', async () => {
    await world.volcanoQueue('deserving', { deserved: { cpu: '1' } });
    const marks = async () =>
      (await sluice.api.workloads({ namespace: 'deserving' })).workloads.map(({ borrowed }) => borrowed);
    await world.submitToVolcano('deserving', 'first');
    await world.running('deserving', 1);
    await expect.poll(marks).toEqual([undefined]);
    await world.submitToVolcano('deserving', 'second');
    await expect.poll(marks).toEqual([['cpu'], ['cpu']]);
  });

  it.each(['state=running', 'sort=size', 'cursor=abc', 'waitingLongerThan=soon', 'label=a b', 'queue=main'])(
    'refuses %s',
    async (query) => {
      expect(await sluice.api.get(`/api/v1/workloads?${query}`)).toMatchObject({ status: 400 });
    },
  );
}

export function detailCases() {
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
}
