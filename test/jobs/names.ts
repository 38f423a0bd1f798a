import { it } from 'vitest';
import { KUEUE } from '@/sandbox/kueue/objects';
import { JOBS, POD_GROUPS } from '@/sandbox/volcano/kinds';
import { volcanoJob } from '@/sandbox/volcano/objects';
import { command, K, namespaceNamed, ownedBy, plane, search } from './scene';

const namesOf = async (name: string) =>
  (await search({ name })).jobs.map(
    (job) => `${job.kind} ${job.namespace}/${job.name}: ${job.workloads.length}`,
  );

export function nameCases() {
  it('finds a Deployment by each of its names, as one answer', async ({ expect }) => {
    const here = await namespaceNamed('serving');
    const replicaSet = await here.replicaSet(await here.job('Deployment', 'web', { replicas: 3 }), '5d9f');
    for (const [index, admitted] of [true, true, false].entries()) {
      const labels = { app: 'web', 'pod-template-hash': '5d9f' };
      const pod = await here.gatedPod(`web-5d9f-${index}`, { labels, ...ownedBy(replicaSet) });
      await here.workload(`pod-web-${index}`, ownedBy(pod), admitted);
    }
    const forms = ['', 'deployment/', 'Deployments/', 'DEPLOY/', 'deployment.apps/', 'deployments.v1.apps/'];
    for (const form of [...forms, 'serving/', 'deploy/serving/', 'serving/deploy/'])
      await expect
        .poll(() => namesOf(`${form}web`), { message: form })
        .toEqual(['Deployment serving/web: 3']);
    expect(await namesOf('rs/web-5d9f')).toEqual(['ReplicaSet serving/web-5d9f: 3']);
    expect(await namesOf('po/web-5d9f-2')).toEqual(['Pod serving/web-5d9f-2: 1']);
    for (const wrong of ['sts/web', 'deployment.batch/web', 'default/web', 'a/b/c/web', '../web', 'web,a=b'])
      expect(await namesOf(wrong), wrong).toEqual([]);

    const { code, stdout } = await command('why deploy web');
    expect(code).toBe(0);
    expect(stdout).toMatch(/State: +1 pending, 2 admitted\n[^]*Waiting:\n +1 +.*main does not exist/);
    expect((await command('why pod/web-5d9f-2')).stdout).toMatch(
      /Name: +deployment\/serving\/web\n[^]*State: +pending[^]*All replicas: +1 pending, 2 admitted/,
    );

    await here.gatedPod('web-5d9f-new', {
      labels: { app: 'web', [`${K}/priority-class`]: 'hgih' },
      ...ownedBy(replicaSet),
    });
    expect((await command('why deploy/web')).stdout).toMatch(
      /2 admitted, 1 pod not queued\nWhy: +.* hgih, which/,
    );
  });

  it('finds a job by its pods, and by what created it', async ({ expect }) => {
    const here = await namespaceNamed('nightly');
    const cronJob = await here.job('CronJob', 'report');
    expect((await search({ name: 'cj/report' })).jobs).toMatchObject([{ unqueued: { code: 'noRuns' } }]);
    const job = await here.job('Job', 'report-29000000', {}, {}, ownedBy(cronJob));
    await here.workload('job-report', ownedBy(job), true);
    await here.pod('report-29000000-x7k2p', ownedBy(job));

    expect(await namesOf('cronjobs.batch/report')).toEqual(['CronJob nightly/report: 1']);
    expect((await command('why pod/report-29000000-x7k2p')).stdout).toMatch(
      /Name: +job\/nightly\/report-29000000\n/,
    );
    expect((await search({ q: 'report-29000000-x7k2p' })).jobs).toMatchObject([
      { kind: 'Pod', partOf: { kind: 'Job', name: 'report-29000000' }, counts: { admitted: 1 } },
    ]);
    expect((await search({ q: 'report-29' })).jobs).toEqual([]);

    await here.job('Job', 'report-29000060', { priorityClass: 'gone' }, { suspend: true }, ownedBy(cronJob));
    expect((await search({ name: 'report' })).jobs).toMatchObject([
      { kind: 'CronJob', counts: { admitted: 1 }, unqueued: { code: 'priorityClassMissing' } },
    ]);
  });

  it('finds StatefulSets, LeaderWorkerSets, RayJobs and groups, and their pods', async ({ expect }) => {
    const here = await namespaceNamed('jobs');
    const set = await here.job('StatefulSet', 'store');
    await here.workload('statefulset-store', ownedBy(set, false));
    await here.gatedPod('store-0', {
      labels: { [`${K}/pod-group-name`]: 'statefulset-store' },
      ...ownedBy(set),
    });
    const leaders = await here.job('LeaderWorkerSet', 'model');
    for (const index of [0, 1]) await here.workload(`lws-model-${index}`, ownedBy(leaders, false));
    await here.workload('rayjob-tune', ownedBy(await here.job('RayJob', 'tune')));
    const labels = { [`${K}/pod-group-name`]: 'ring' };
    const member = await here.gatedPod('ring-0', { labels });
    await here.workload('ring', {
      ...ownedBy(member, false),
      annotations: { [`${K}/is-group-workload`]: 'true' },
    });
    await here.create(POD_GROUPS, 'PodGroup', { name: 'gang' }, { queue: 'open', minMember: 1 });
    await here.pod(
      'ganged',
      { annotations: { 'scheduling.k8s.io/group-name': 'gang' } },
      { schedulerName: 'volcano' },
    );

    const rows = {
      'sts/store': 'StatefulSet jobs/store: 1',
      'jobs/store': 'StatefulSet jobs/store: 1',
      'pod/store-0': 'Pod jobs/store-0: 1',
      'lws/model': 'LeaderWorkerSet jobs/model: 2',
      'rayjobs.ray.io/tune': 'RayJob jobs/tune: 1',
      'kwl/rayjob-tune': 'Workload jobs/rayjob-tune: 1',
      'podgroup/ring': 'PodGroup jobs/ring: 1',
      'ring-0': 'Pod jobs/ring-0: 1',
      'pg/gang': 'PodGroup jobs/gang: 1',
      'podgroups.scheduling.volcano.sh/gang': 'PodGroup jobs/gang: 1',
      'pods/ganged': 'Pod jobs/ganged: 1',
    };
    for (const [name, found] of Object.entries(rows))
      await expect.poll(() => namesOf(name), { message: name }).toEqual([found]);
  });

  it('counts a job once that has workloads in both schedulers', async ({ expect }) => {
    const here = await namespaceNamed('layered');
    const job = await here.job('Job', 'gated-gang');
    await here.workload('job-gated-gang', ownedBy(job), true);
    await here.create(
      POD_GROUPS,
      'PodGroup',
      { name: 'its-gang', ...ownedBy(job) },
      { queue: 'open', minMember: 1 },
    );
    await expect
      .poll(async () => (await search({ name: 'gated-gang' })).jobs)
      .toMatchObject([{ queues: ['volcano:open'], counts: { pending: 1, admitted: 0 } }]);
  });

  it('tells two kinds of Job apart, and puts a queue before what is in none', async ({ expect }) => {
    const here = await namespaceNamed('twins');
    await here.workload('job-twin', ownedBy(await here.job('Job', 'twin')));
    await plane.kube.create(
      JOBS,
      volcanoJob({ namespace: 'twins', name: 'twin', queue: 'open', requests: {} }),
    );
    await expect.poll(() => namesOf('job/twin')).toEqual(['Job twins/twin: 1', 'Job twins/twin: 1']);
    expect(await command('why twin')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('job.batch.volcano.sh/twins/twin'),
    });
    expect((await command('why job.batch/twins/twin')).stdout).toContain('localqueue/twins/main');
    expect((await command('why vcjob/twin')).stdout).toContain('volcano/open');

    await plane.kube.create(KUEUE.localQueues, KUEUE.localQueue('twins', 'namesake', 'pool'));
    await here.job('Deployment', 'namesake', { queue: undefined });
    await expect
      .poll(() => command('why namesake'))
      .toMatchObject({
        stdout: expect.stringContaining('localqueue/twins/namesake'),
        stderr: expect.stringContaining('deployment/twins/namesake'),
      });
  });
}
