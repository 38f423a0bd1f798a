import type { ActionAnswer } from '@/lib/model/actions/action';
import { startSandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import { isTrue } from '@/sandbox/support/conditions';
import { runSluice } from '@/test/support/sluice';
import { type CaseContext, defineCase } from '../harness';
import { targetsOf } from '../harness/targets';
import { Fleet } from './fleet';

async function closeAndOpen(t: CaseContext, fleet: Fleet) {
  const { scene, queues, worker, sluice } = fleet;
  const path = '/api/v1/queues/clusterqueue:main/actions?cluster=worker';
  const act = async (request: object) =>
    (await sluice.api.post<ActionAnswer>(path, { waitSeconds: 120, ...request })).body;
  await scene.submit('running', queues.LocalQueue);
  await fleet.untilRunning('running');
  await scene.submit('offered', queues.LocalQueue);
  await t.until('the offer', () => fleet.copy('offered'));

  const warnings = async () =>
    (await act({ action: 'close', dryRun: true })).warnings?.map(({ code }) => code);
  await t.expect.poll(warnings).toContain('closedWorker');
  t.expect((await act({ action: 'close' })).outcome).toBe('done');
  const probe = () =>
    worker.kube.create(JOBS, job(t.namespace, 'probe', { queue: 'main' }), { dryRun: true });
  await t.until('the worker to refuse jobs', async () => (await t.refusal(probe())) !== 'accepted');

  await scene.submit('late', queues.LocalQueue);
  await scene.untilCondition('late', 'QuotaReserved', /^True/);
  await scene.cancel('running');
  // Its Workload was accepted before the close, and its Job follows only now.
  await fleet.untilRunning('offered');
  t.checkpoint('closed', {
    offered: isTrue((await fleet.copy('offered'))?.status?.conditions, 'Admitted'),
    lateIsOnWorker: (await fleet.copy('late')) !== undefined,
  });

  t.expect((await act({ action: 'open' })).outcome).toBe('done');
  await t.until('the late job to be offered', () => fleet.copy('late'));
}

export const closedWorker = defineCase({
  id: 'closed-worker',
  title: "a closed MultiKueue worker runs what it had accepted, and refuses the manager's further Workloads",
  releases: ['v0.19.2'],
  needs: ['controller'],
  realOnly: "the stand-in's manager sends no Workload ahead of its Job",
  alone: true,
  async run(t) {
    const { on } = targetsOf('kueue', [t.release])[0]!;
    const worker = await startSandbox({ name: 'worker', kueue: 'real' in on && on });
    let fleet: Fleet | undefined;
    try {
      await runSluice(['install', '--kubeconfig', worker.kubeconfig]);
      fleet = await Fleet.connect(t, worker);
      await closeAndOpen(t, fleet);
    } finally {
      await fleet?.sluice.stop();
      await worker.stop();
    }
  },
});
