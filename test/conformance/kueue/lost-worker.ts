import { unless } from '@/lib/kube/errors';
import type { Preview } from '@/lib/model/actions/action';
import { startSandbox } from '@/sandbox';
import { type Job, JOBS } from '@/sandbox/kubernetes/types';
import { type CaseContext, defineCase } from '../harness';
import { targetsOf } from '../harness/targets';
import { Fleet } from './fleet';

async function suspendAndCancel(t: CaseContext, fleet: Fleet) {
  const { scene, queues, sluice } = fleet;
  await scene.submit('first', queues.LocalQueue);
  await fleet.untilRunning('first');
  process.kill(fleet.worker.apiServer.pid, 'SIGKILL');
  await fleet.expectShown('first', { placement: { workerLost: true } });

  const workloads = [(await scene.workload('first'))!.metadata.uid];
  const path = '/api/v1/workload-actions?cluster=manager';
  const act = async (action: string) => {
    const { body: preview } = await sluice.api.post<Preview>(path, { action, workloads, dryRun: true });
    t.expect(preview.summary).toMatch(/stopped yet/);
    t.expect(preview.warnings).toContainEqual({
      code: 'workerLost',
      message: t.expect.stringContaining(`cannot reach ${t.name('worker')}`),
    });
    const { status } = await sluice.api.post(path, { action, workloads, plan: preview.plan });
    t.expect([200, 202]).toContain(status);
    return preview;
  };
  const job = () => unless(t.kube.get<Job>(JOBS, scene.address('first')), 'notFound');

  t.expect((await act('suspend')).freed).toEqual({});
  await fleet.untilSuspended('first');
  await t.afterMarker();
  await fleet.checkpoint('suspended', 'first');
  t.checkpoint('its pods', { active: (await job())?.status?.active });
  await fleet.expectShown('first', { state: 'suspended', placement: { workerLost: true } });

  await act('cancel');
  await t.until('the Workload to go', async () => !(await scene.workload('first')));
  await t.afterMarker();
  t.checkpoint('cancelled', { jobExists: (await job()) !== undefined });
}

export const lostWorkerActions = defineCase({
  id: 'lost-worker-actions',
  title: 'on a lost worker, suspended work keeps its quota, and cancelled work goes from the manager at once',
  releases: ['v0.19.2'],
  needs: ['controller'],
  alone: true,
  async run(t) {
    const { on } = targetsOf('kueue', [t.release])[0]!;
    const worker = await startSandbox({ name: 'worker', kueue: 'real' in on ? on : { standIn: t.release } });
    let fleet: Fleet | undefined;
    try {
      fleet = await Fleet.connect(t, worker);
      await suspendAndCancel(t, fleet);
    } finally {
      await fleet?.sluice.stop();
      await worker.stop();
    }
  },
});
