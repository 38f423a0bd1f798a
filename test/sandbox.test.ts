import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { KubeClient } from '@/lib/kube/client';
import { NAMESPACES, PODS, resourcePath } from '@/lib/kube/types';
import type { Sandbox } from '@/sandbox';
import { startDemo } from '@/sandbox/demo';
import { type Job, jobOutcome, JOBS, type Pod } from '@/sandbox/kubernetes/types';
import { GROUP_NAME_LABEL } from '@/sandbox/kueue/labels';
import { job, type JobOutline, KUEUE } from '@/sandbox/kueue/objects';
import type { ClusterQueue, Workload } from '@/sandbox/kueue/types';
import { CRDS } from '@/sandbox/support/crds';
import { ensureNamespace } from '@/sandbox/support/objects';

describe('the demo cluster', () => {
  let sandbox: Sandbox;

  beforeAll(async () => {
    sandbox = await startDemo({ users: [{ name: 'nobody', groups: ['a', 'b'] }] });
    return sandbox.stop;
  });

  /** A Job that no queue governs, in a namespace of its own. */
  async function submit(namespace: string, outline: JobOutline) {
    await ensureNamespace(sandbox.kube, namespace);
    const created = await sandbox.kube.create<Job>(JOBS, job(namespace, 'plain', outline));
    const pods = () => sandbox.kube.list<Pod>(PODS, { namespace });
    const phases = async () => (await pods()).map(({ status }) => status?.phase);
    return { created, pods, phases, read: () => sandbox.kube.get<Job>(JOBS, created.metadata) };
  }

  /** It is busy from the start, with a held queue that has waiting work, an inactive one and a borrower. */
  async function expectBusy() {
    const queues = () => sandbox.kube.list<ClusterQueue>(KUEUE.clusterQueues);
    const summary = async () => {
      const statuses = (await queues()).map(({ status }) => status ?? {});
      const workloads = await sandbox.kube.list<Workload>(KUEUE.workloads);
      return {
        admits: statuses.filter(({ admittedWorkloads }) => admittedWorkloads).length > 4,
        waits: statuses.filter(({ pendingWorkloads }) => pendingWorkloads).length > 2,
        borrows: /"borrowed":"[1-9]/.test(JSON.stringify(statuses)),
        inactive: statuses.some(({ conditions }) => conditions?.[0]?.reason === 'FlavorNotFound'),
        held: JSON.stringify(workloads).includes('LocalQueue sweeps is inactive'),
      };
    };
    await expect
      .poll(summary)
      .toEqual({ admits: true, waits: true, borrows: true, inactive: true, held: true });
  }

  /** It has a service with one replica waiting, a pod group, and JobSets with a leader and workers. */
  async function expectServicesAndGroups() {
    const podsIn = async (namespace: string, labelSelector: string) =>
      (await sandbox.kube.list<Pod>(PODS, { namespace, labelSelector }))
        .map(({ status }) => status?.phase)
        .sort();
    const running = (count: number) => Array<string>(count).fill('Running');
    await expect.poll(() => podsIn('inference', 'app=chat-assistant')).toEqual(['Pending', ...running(4)]);
    await expect
      .poll(() => podsIn('post-training', `${GROUP_NAME_LABEL}=reward-scorers`))
      .toEqual(running(4));
    for (const role of ['leader', 'workers']) {
      const selector = `jobset.sigs.k8s.io/replicatedjob-name=${role}`;
      await expect.poll(() => podsIn('post-training', selector)).toContain('Running');
    }
  }

  it('gives a further user a token and no rights', async () => {
    const kube = KubeClient.fromFile(sandbox.user('nobody').kubeconfig);
    onTestFinished(() => kube.close());
    await expect(kube.list(NAMESPACES)).rejects.toMatchObject({
      kind: 'forbidden',
      message: expect.stringContaining('"nobody"'),
    });
  });

  it('runs pods with the labels and owner of their Job, and deletes both after their time', async () => {
    const { created, pods, phases } = await submit('timed', { pods: 2, ttlSeconds: 0 });
    await expect.poll(phases).toEqual(['Running', 'Running']);
    const { uid } = created.metadata;
    expect((await pods())[0]).toMatchObject({
      metadata: {
        labels: { 'batch.kubernetes.io/job-name': 'plain', 'batch.kubernetes.io/controller-uid': uid },
        ownerReferences: [{ kind: 'Job', uid, controller: true }],
      },
      spec: { nodeName: expect.any(String) },
    });
    expect(await sandbox.nodes.finish({ namespace: 'timed' })).toBe(2);
    await expect.poll(pods).toEqual([]);
    expect(await sandbox.kube.list(JOBS, { namespace: 'timed' })).toEqual([]);
  });

  it('ends a pod as its annotations say', async () => {
    const { read } = await submit('failing', { script: { runSeconds: 0, outcome: 'Failed' } });
    await expect.poll(async () => jobOutcome(await read())?.reason).toBe('BackoffLimitExceeded');
  });

  it('leaves the pods of a Job that is deleted with the Orphan policy', async () => {
    const { created, pods, phases } = await submit('orphaning', {});
    await expect.poll(phases).toEqual(['Running']);
    await sandbox.kube.json({
      method: 'DELETE',
      path: resourcePath(JOBS, created.metadata),
      body: { propagationPolicy: 'Orphan' },
    });
    await expect.poll(() => sandbox.kube.list(JOBS, { namespace: 'orphaning' })).toEqual([]);
    expect(
      (await pods()).map(({ metadata }) => [metadata.ownerReferences, metadata.deletionTimestamp]),
    ).toEqual([[undefined, undefined]]);
  });

  /** It keeps its data and its controllers across a restart of the API server, and past odd objects. */
  async function expectToOutliveRestart() {
    const { kube, apiServer } = sandbox;
    const metadata = { name: 'odd', namespace: 'speech' };
    await kube.create(KUEUE.localQueues, { apiVersion: KUEUE.apiVersion, kind: 'LocalQueue', metadata });
    await kube.create(KUEUE.workloads, {
      apiVersion: KUEUE.apiVersion,
      kind: 'Workload',
      metadata,
      spec: { queueName: 'training' },
    });
    const before = apiServer.pid;
    await apiServer.restart();
    expect(apiServer.pid).not.toBe(before);
    await ensureNamespace(kube, 'restarted');
    await kube.create(KUEUE.flavors, KUEUE.flavor('spare'));
    await kube.create(KUEUE.clusterQueues, KUEUE.clusterQueue('spare', { quota: { spare: { cpu: 1 } } }));
    await kube.create(KUEUE.localQueues, KUEUE.localQueue('restarted', 'main', 'spare'));
    const { phases } = await submit('restarted', { queue: 'main' });
    await expect.poll(phases).toEqual(['Running']);
    expect(await kube.get(KUEUE.localQueues, metadata)).toMatchObject({
      status: { conditions: [{ reason: 'ClusterQueueDoesNotExist' }] },
    });
  }

  // One test, because the demo's work does not come back once Kueue has been removed.
  it('has its work, keeps it across a restart, and removes a scheduler together with its objects', async () => {
    await expectBusy();
    await expectServicesAndGroups();
    await expectToOutliveRestart();
    await sandbox.uninstall('kueue');
    expect((await sandbox.kube.list(CRDS)).filter(({ metadata }) => metadata.name.includes('kueue'))).toEqual(
      [],
    );
    const { phases } = await submit('unqueued', { queue: 'main' });
    await expect.poll(phases).toEqual(['Running']);
  });
});

it.each(['SIGINT', 'SIGKILL'] as const)('leaves no program and no folder behind after %s', async (signal) => {
  const script = `
    const { Workspace } = await import('./sandbox/support/workspace.ts');
    const workspace = new Workspace();
    const listen = "require('net').createServer().listen('child.sock')";
    const child = await workspace.run('child', process.execPath, ['-e', listen]);
    console.log(JSON.stringify({ dir: workspace.dir, pid: child.pid }));`;
  const parent = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
    detached: true,
  });
  const [line] = await once(createInterface(parent.stdout), 'line');
  const { dir, pid } = JSON.parse(line);
  await expect.poll(() => existsSync(`${dir}/child.sock`)).toBe(true);
  // To the whole group, as a terminal sends Ctrl-C.
  process.kill(-parent.pid!, signal);
  await expect.poll(() => existsSync(dir)).toBe(false);
  // Where nothing collects orphans, an ended one stays listed as a zombie.
  await expect
    .poll(() => spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim())
    .toMatch(/^(Z.*)?$/);
});
