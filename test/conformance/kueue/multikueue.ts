import { unless } from '@/lib/kube/errors';
import type { Attention } from '@/lib/model/queues/attention';
import { startSandbox } from '@/sandbox';
import { type Job, JOBS } from '@/sandbox/kubernetes/types';
import { ORIGIN_LABEL } from '@/sandbox/kueue/multikueue/objects';
import { findCondition, isTrue } from '@/sandbox/support/conditions';
import { contextsOf } from '@/test/support/clusters';
import { startSluice } from '@/test/support/sluice';
import { type CaseContext, defineCase } from '../harness';
import { targetsOf } from '../harness/targets';
import { Fleet } from './fleet';
import { counts, RELEASES } from './scene';

async function dispatch(t: CaseContext, fleet: Fleet) {
  const { scene, queues, sluice } = fleet;
  const worker = t.name('worker');
  await scene.submit('first', queues.LocalQueue);
  await fleet.untilRunning('first');
  await scene.submit('second', queues.LocalQueue);
  await t.until('second to be offered', () => fleet.copy('second'));
  await fleet.checkpoint('running', 'first');
  await fleet.checkpoint('offered', 'second');
  t.checkpoint('the copy', { origin: (await fleet.copy('first'))!.metadata.labels?.[ORIGIN_LABEL] });
  await fleet.expectShown('first', {
    placement: { worker, message: `running on ${worker}` },
    copies: [{ cluster: 'worker' }],
  });
  await fleet.expectShown('second', {
    state: 'reserved',
    placement: { phase: 'offered', offeredTo: [worker] },
  });
  t.expect(await fleet.health()).toMatchObject([
    {
      cluster: 'manager',
      name: worker,
      status: 'active',
      queues: [queues.ClusterQueue.id],
      counts: { running: 1, offered: 1 },
    },
  ]);

  const total = async (query?: string) =>
    (await fleet.list(query)).totals.find(({ cluster }) => cluster === 'worker');
  await t.expect
    .poll(total)
    .toMatchObject({ counts: counts(), copies: { manager: counts({ pending: 1, admitted: 1 }) } });
  await t.expect
    .poll(() => total('?cluster=worker'))
    .toMatchObject({ counts: counts({ pending: 1, admitted: 1 }) });
  t.expect((await sluice.api.workloads({ namespace: t.namespace })).total).toBe(2);
  const { uid } = (await scene.workload('first'))!.metadata;
  t.expect(await fleet.shown('first', 'worker')).toMatchObject({ copyOf: { cluster: 'manager', uid } });
}

async function hold(t: CaseContext, fleet: Fleet) {
  await fleet.act('hold');
  await t.until('the offer to be withdrawn', async () => !(await fleet.copy('second')));
  await fleet.checkpoint('held while running', 'first');
  await fleet.expectShown('first', { state: 'admitted', placement: { phase: 'running' } });
  await fleet.expectShown('second', { state: 'pending' });
  t.expect((await fleet.shown('second'))?.placement).toBeUndefined();
  await fleet.scene.cancel('second');
  await fleet.scene.enqueue('meanwhile', fleet.queues.LocalQueue);
  await fleet.checkpoint('submitted while its ClusterQueue was held', 'meanwhile');
  await fleet.scene.cancel('meanwhile');
}

/** With the worker's Kueue down, the moment between the manager's eviction and the worker's answer lasts. */
async function drain(t: CaseContext, fleet: Fleet) {
  const worker = t.name('worker');
  await fleet.worker.backend('kueue').stopController();
  await fleet.act('drain', 0);
  await fleet.untilSuspended('first');
  await fleet.checkpoint('suspended on the manager, running on the worker', 'first');
  await fleet.expectShown('first', {
    state: 'admitted',
    placement: { phase: 'draining', message: `draining on ${worker}` },
  });
  t.expect(await fleet.queue()).toMatchObject({ state: 'draining' });

  await fleet.worker.backend('kueue').startController();
  await t.expect
    .poll(() => fleet.queue())
    .toMatchObject({ state: 'drained', cause: t.expect.stringContaining('workers') });
  await t.until('the copy to go', async () => !(await fleet.copy('first')));
  await fleet.checkpoint('drained', 'first');
  await fleet.act('open');
  await fleet.untilRunning('first');
  await fleet.checkpoint('reopened', 'first');
}

/** Sluice counts a deactivated Workload as suspended at once, and must still say that it has not stopped. */
async function suspend(t: CaseContext, fleet: Fleet) {
  await fleet.worker.backend('kueue').stopController();
  await fleet.scene.setActive('first', false);
  await fleet.untilSuspended('first');
  await fleet.checkpoint('deactivated on the manager', 'first');
  await fleet.expectShown('first', {
    state: 'suspended',
    placement: { message: `draining on ${t.name('worker')}` },
  });

  await fleet.worker.backend('kueue').startController();
  const address = fleet.scene.address('first');
  await t.until(
    "the worker's Job to go",
    async () => !(await unless(fleet.worker.kube.get(JOBS, address), 'notFound')),
  );
  await t.afterMarker();
  t.checkpoint("deactivated, and the worker's Job gone", {
    activePods: (await t.kube.get<Job>(JOBS, address)).status?.active ?? 0,
    reserved: isTrue((await fleet.scene.workload('first'))?.status?.conditions, 'QuotaReserved'),
  });
  // v0.14 deletes that Job without waiting for its pods, so the manager never hears that they have stopped.
  await t.expect
    .poll(async () => (await fleet.shown('first'))?.placement?.phase)
    .toBe(t.release === 'v0.14.8' ? 'draining' : undefined);
  await fleet.scene.setActive('first', true);
  await fleet.untilRunning('first');
}

async function holdLocalQueue(t: CaseContext, fleet: Fleet) {
  const { scene, queues } = fleet;
  t.expect(await fleet.warningsOf('hold', 'ClusterQueue')).not.toHaveProperty('multiKueueRejects');
  t.expect(await fleet.warningsOf('hold', 'LocalQueue')).toHaveProperty('multiKueueRejects');
  await scene.act(queues.LocalQueue, 'hold');
  await scene.enqueue('unlucky', queues.LocalQueue);
  await scene.act(queues.LocalQueue, 'open');
  await fleet.expectShown('unlucky', { state: 'suspended' });
  await scene.untilCondition('unlucky', 'Evicted', /^True/);
  const { spec } = await t.kube.get<Job>(JOBS, scene.address('unlucky'));
  const workload = (await scene.workload('unlucky'))!;
  t.checkpoint('submitted while its LocalQueue was held', {
    managedBy: spec.managedBy ?? 'nobody',
    suspend: spec.suspend,
    active: workload.spec.active,
    evicted: findCondition(workload.status?.conditions, 'Evicted')?.reason,
  });
}

async function loseWorker(t: CaseContext, fleet: Fleet) {
  process.kill(fleet.worker.apiServer.pid, 'SIGKILL');
  await t.expect.poll(() => fleet.health()).toMatchObject([{ status: 'inactive', counts: { running: 1 } }]);
  await t.expect
    .poll(() => fleet.queue())
    .toMatchObject({ state: 'inactive', warnings: [{ code: 'workerLost' }] });
  t.checkpoint('the lost worker', { reason: (await fleet.health())[0]?.reason });
  await fleet.checkpoint('on the lost worker', 'first');
  await fleet.expectShown('first', {
    state: 'admitted',
    placement: { workerLost: true },
    why: { code: 'workerLost' },
  });
  const { concerns } = (await fleet.sluice.api.get<Attention>('/api/v1/attention?cluster=manager')).body;
  t.expect(concerns.map(({ message }) => message).join()).toContain(t.name('worker'));
  await t.expect
    .poll(async () => (await fleet.list()).sources.filter(({ scheduler }) => scheduler === 'kueue'))
    .toMatchObject([
      { cluster: 'manager', status: 'live' },
      { cluster: 'worker', status: 'stale' },
    ]);
  // It resolves only once /readyz has said yes.
  const latecomer = await startSluice(contextsOf({ manager: t.sandbox, worker: fleet.worker }));
  const { totals } = await latecomer.api.queues().finally(() => latecomer.stop());
  t.expect(totals.filter(({ scheduler }) => scheduler === 'kueue')).toMatchObject([
    { counts: { admitted: t.expect.any(Number) } },
    { counts: null },
  ]);
}

async function drainLostWorker(t: CaseContext, fleet: Fleet) {
  const naming = t.expect.stringContaining(`cannot reach ${t.name('worker')}`);
  t.expect(await fleet.warningsOf('drain', 'ClusterQueue')).toMatchObject({ workerLost: naming });
  await fleet.act('drain', 0);
  await fleet.untilSuspended('first');
  await t.afterMarker();
  await fleet.checkpoint('drained on the lost worker', 'first');
  await t.expect
    .poll(() => t.api.queue(fleet.queues.ClusterQueue.id))
    .toMatchObject({
      state: 'draining',
      progress: { remaining: 1, stalled: true },
      blockers: [{ code: 'workerLost', message: naming, objects: [{ kind: 'Job', name: 'first' }] }],
    });
}

const STEPS = [dispatch, hold, drain, suspend, holdLocalQueue, loseWorker, drainLostWorker];

export const multiKueue = defineCase({
  id: 'multikueue',
  title: 'a manager dispatches, holds, drains, reopens and loses a worker, and each job is counted once',
  releases: [...RELEASES],
  needs: ['controller'],
  alone: true,
  async run(t) {
    const { on } = targetsOf('kueue', [t.release])[0]!;
    const worker = await startSandbox({ name: 'worker', kueue: 'real' in on ? on : { standIn: t.release } });
    let fleet: Fleet | undefined;
    try {
      fleet = await Fleet.connect(t, worker);
      for (const step of STEPS) await step(t, fleet);
    } finally {
      await fleet?.sluice.stop();
      await worker.stop();
    }
  },
});
