import PQueue from 'p-queue';
import { it } from 'vitest';
import { PAGE_SIZE } from '@/lib/kube/client';
import { EVENTS, NAMESPACES, PODS, resourcePath } from '@/lib/kube/types';
import { KUEUE } from '@/sandbox/kueue/objects';
import { KINDS } from '@/sandbox/owners';
import { command, CONTAINERS, K, namespaceNamed, ownedBy, plane, search } from './scene';

type Here = Awaited<ReturnType<typeof namespaceNamed>>;
type Row = [name: string, code: string, words: string, make: (here: Here, name: string) => Promise<unknown>];

const SUSPENDED = { suspend: true };
const VOLCANO = { schedulerName: 'volcano' };
const inQueue = (queue: string) => ({ annotations: { 'scheduling.volcano.sh/queue-name': queue } });

function group(totals: string[], labels: object[] = []): Row[3] {
  return (here, name) =>
    Promise.all(
      totals.map((total, index) =>
        here.gatedPod(`member-${index}-${name.length}-${total}`, {
          labels: { [`${K}/pod-group-name`]: name, ...labels[index] },
          annotations: { [`${K}/pod-group-total-count`]: total },
        }),
      ),
    );
}

const ROWS: Row[] = [
  [
    'misspelt',
    'priorityClassMissing',
    'WorkloadPriorityClass hihg',
    (here, name) => here.job('Job', name, { priorityClass: 'hihg' }, SUSPENDED),
  ],
  [
    'torch',
    'priorityClassMissing',
    'hihg',
    (here, name) => here.job('PyTorchJob', name, { priorityClass: 'hihg' }),
  ],
  [
    'stateful',
    'priorityClassMissing',
    'hihg',
    (here, name) => here.job('StatefulSet', name, { priorityClass: 'hihg' }),
  ],
  [
    'pod-class',
    'priorityClassMissing',
    'the PriorityClass urgnet',
    (here, name) => {
      const template = {
        spec: { containers: CONTAINERS, restartPolicy: 'Never', priorityClassName: 'urgnet' },
      };
      return here.job('Job', name, {}, { ...SUSPENDED, template });
    },
  ],
  [
    'unlabelled',
    'noQueue',
    'not submitted to any queue',
    (here, name) => here.job('Job', name, { queue: undefined }),
  ],
  [
    'annotated',
    'notManaged',
    'only in an annotation',
    (here, name) => here.job('Job', name, { queue: undefined, annotations: { [`${K}/queue-name`]: 'main' } }),
  ],
  [
    'not-held',
    'notManaged',
    'Most likely the integration',
    (here, name) => here.job('RayJob', name, {}, { suspend: false }),
  ],
  [
    'guest',
    'notManaged',
    'RayCluster that exists',
    (here, name) => here.job('RayJob', name, {}, { clusterSelector: { a: 'b' } }),
  ],
  [
    'prebuilt',
    'workloadMissing',
    'Workload early',
    (here, name) =>
      here.job('Job', name, { labels: { [`${K}/prebuilt-workload-name`]: 'early' } }, SUSPENDED),
  ],
  [
    'mystery',
    'unexplained',
    'finds no cause',
    (here, name) => here.job('Job', name, { priorityClass: 'high' }, SUSPENDED),
  ],
  ['idle', 'noPods', 'scaled to 0', (here, name) => here.job('Deployment', name, {}, { replicas: 0 })],
  [
    'barred',
    'podsRefused',
    'exceeded quota',
    async (here, name) => {
      const { metadata } = await here.job('Deployment', name);
      const conditions = [{ type: 'ReplicaFailure', status: 'True', message: 'exceeded quota' }];
      await plane.kube.patch(
        KINDS.Deployment.resource,
        { ...metadata, subresource: 'status' },
        { status: { conditions } },
      );
    },
  ],
  [
    'nested',
    'schedulerRefused',
    'too deep',
    async (here, name) => {
      const { namespace, uid } = (await here.job('Job', name, {}, SUSPENDED)).metadata;
      const event = {
        type: 'Warning',
        reason: 'JobNestingTooDeep',
        message: 'too deep',
        involvedObject: { namespace, uid },
      };
      await plane.kube.create(EVENTS, { metadata: { namespace, name }, ...event });
    },
  ],
  [
    'orphan',
    'ownerMissing',
    'Job parent',
    (here, name) =>
      here.gatedPod(name, {
        ownerReferences: [
          { apiVersion: 'batch/v1', kind: 'Job', name: 'parent', uid: 'gone', controller: true },
        ],
      }),
  ],
  ['two-of-three', 'groupIncomplete', '2 of its 3 pods', group(['3', '3'])],
  ['two-sizes', 'groupInvalid', 'different sizes for the group: 2 and 3', group(['2', '3'])],
  ['two-queues', 'groupInvalid', 'main and other', group(['2', '2'], [{}, { [`${K}/queue-name`]: 'other' }])],
  ['sizeless', 'groupInvalid', 'how large', group(['many'])],
  [
    'taken',
    'nameTaken',
    'belongs to another job',
    async (here, name) => {
      await here.workload('contested', ownedBy(await here.job('Job', 'first')));
      await here.job('Job', name, { labels: { [`${K}/prebuilt-workload-name`]: 'contested' } }, SUSPENDED);
    },
  ],
  ['locked-out', 'queueClosed', 'shut is closed', (here, name) => here.pod(name, inQueue('shut'), VOLCANO)],
  [
    'lost',
    'queueMissing',
    'nowhere does not exist',
    (here, name) => here.pod(name, inQueue('nowhere'), VOLCANO),
  ],
  [
    'service',
    'queueClosed',
    'shut is closed',
    (here, name) => here.job('Deployment', name, { scheduler: 'volcano', queue: 'shut' }),
  ],
  [
    'absent-gang',
    'groupMissing',
    'PodGroup absent-gang',
    (here, name) => here.pod('lonely', { annotations: { 'scheduling.k8s.io/group-name': name } }, VOLCANO),
  ],
  ['misdirected', 'notManaged', 'default scheduler', (here, name) => here.pod(name, inQueue('open'))],
  ['early', 'unexplained', 'open is open', (here, name) => here.pod(name, inQueue('open'), VOLCANO)],
];

export function unqueuedCases() {
  it.for(ROWS)('explains %s as %s', async ([name, code, words, make], { expect }) => {
    const namespace = `case-${name}`;
    await make(await namespaceNamed(namespace), name);
    for (const query of [{ name }, { q: name.slice(1), namespace }, { q: `${namespace}/${name}` }]) {
      const { jobs, unread } = await search(query);
      const own = jobs.filter((job) => job.namespace === namespace);
      expect(own, JSON.stringify(query)).toMatchObject([
        { workloads: [], unqueued: { code, nextStep: expect.any(String) } },
      ]);
      expect(JSON.stringify(own[0]!.unqueued)).toContain(words);
      expect(unread).toEqual([]);
    }
  });

  it('gives a pod that has ended only for its whole name', async ({ expect }) => {
    const here = await namespaceNamed('over');
    const { metadata } = await here.pod('finished-run');
    await plane.kube.patch(PODS, { ...metadata, subresource: 'status' }, { status: { phase: 'Succeeded' } });
    expect((await search({ name: 'finished-run' })).jobs).toMatchObject([{ unqueued: { code: 'ended' } }]);
    expect((await search({ q: 'finished-r' })).jobs).toEqual([]);
  });

  it('prints the reason and the next step', async ({ expect }) => {
    await (await namespaceNamed('printed')).job('Job', 'typo', { priorityClass: 'hi' }, SUSPENDED);
    expect(await command('why job/typo')).toMatchObject({
      code: 0,
      stderr: '',
      stdout: expect.stringMatching(
        /State: +not queued\nWhy: +.* hi, which .*\nNext step: +.*exists: high\.\n$/,
      ),
    });
    expect(JSON.parse((await command('why typo -o json')).stdout).job.unqueued.code).toBe(
      'priorityClassMissing',
    );
  });

  it("reads with a tenant's rights, and says what those leave out", async ({ expect }) => {
    const [own, foreign] = await Promise.all([namespaceNamed('ours'), namespaceNamed('theirs')]);
    for (const here of [own, foreign]) {
      const replicaSet = await here.replicaSet(await here.job('Deployment', 'chat'), '77c');
      const labels = { 'pod-template-hash': '77c' };
      await here.pod('chat-77c-a', { labels, ...inQueue('shut'), ...ownedBy(replicaSet) }, VOLCANO);
    }
    await plane.kube.create(KUEUE.localQueues, KUEUE.localQueue('ours', 'main', 'pool'));
    await own.admit();
    for (const query of [{ name: 'deploy/chat' }, { q: 'chat' }]) {
      await expect
        .poll(() => search(query, 'tenant'))
        .toMatchObject({
          jobs: [{ kind: 'Deployment', namespace: 'ours', unqueued: { code: 'queueClosed', pods: 1 } }],
          unread: [{ code: 'forbidden', message: expect.stringMatching(/deployments\.apps.* in ours\.$/) }],
        });
      expect(JSON.stringify(await search(query, 'tenant'))).not.toContain('theirs');
    }
    expect(await command('why chat -n theirs', 'tenant')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('You cannot see the work in theirs.'),
    });
  });
}

/** These change what every search finds, so they run alone and undo it. */
export function clusterWideCases() {
  it("goes by Kueue's configuration where that can be read", async ({ expect, onTestFinished }) => {
    const here = await namespaceNamed('configured');
    await here.job('RayJob', 'off');
    await (await namespaceNamed('outside')).job('Job', 'away');
    const config = {
      integrations: { frameworks: ['batch/job'] },
      managedJobsNamespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'configured' } },
    };
    await plane.kube.create(NAMESPACES, { metadata: { name: 'kueue-system' } });
    const configMaps = { group: '', version: 'v1', plural: 'configmaps' };
    const { metadata } = await plane.kube.create(configMaps, {
      metadata: { namespace: 'kueue-system', name: 'kueue-manager-config' },
      data: { 'controller_manager_config.yaml': JSON.stringify(config) },
    });
    onTestFinished(() => plane.kube.delete(configMaps, metadata));
    const reasonOf = async (name: string) => (await search({ name })).jobs[0]?.unqueued;
    expect((await reasonOf('off'))?.nextStep).toContain('Add "ray.io/rayjob" to integrations.frameworks');
    expect((await reasonOf('away'))?.message).toBe('Kueue does not manage the namespace outside.');
  });

  it('reads one page of a long list, says so, and still finds a whole name', async ({
    expect,
    onTestFinished,
  }) => {
    const here = await namespaceNamed('crowded');
    onTestFinished(async () => {
      const path = resourcePath(KINDS.Job.resource, { namespace: 'crowded' });
      await plane.kube.json({ method: 'DELETE', path, body: { propagationPolicy: 'Background' } });
    });
    const names = [...Array.from({ length: PAGE_SIZE }, (_, index) => `bulk-${index}`), 'zz-last'];
    const writes = new PQueue({ concurrency: 20 });
    await Promise.all(
      names.map((name) => writes.add(() => here.job('Job', name, { priorityClass: 'hihg' }, SUSPENDED))),
    );
    expect(await search({ q: 'zz-l' })).toMatchObject({ jobs: [], unread: [{ code: 'truncated' }] });
    expect((await search({ q: 'zz-last' })).jobs).toMatchObject([
      { unqueued: { code: 'priorityClassMissing' } },
    ]);
    expect(await search({ name: 'zz-last' })).toMatchObject({ jobs: [{ name: 'zz-last' }], unread: [] });
    const many = await search({ q: 'bulk' });
    expect(many.jobs).toHaveLength(25);
    expect(many.unread[0]?.message).toContain('More than 25 objects match');
  });
}
