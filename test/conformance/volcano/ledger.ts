import { stringify } from 'yaml';
import type { Preemptions } from '@/lib/model/ledger/preemptions';
import { CONFIG_MAP, CONFIG_MAPS, configurationIn, configure } from '@/sandbox/volcano/configuration';
import { JOBS, type VolcanoJob } from '@/sandbox/volcano/kinds';
import { type CaseContext, defineCase } from '../harness';
import { secondsOf, startWatchLog, untilUsageGrows, usageIn } from '../support/watch-log';
import { Scene, V1_16, V1_7 } from './scene';

const GPU = 'nvidia.com/gpu';
const PRIORITY_CLASSES = { group: 'scheduling.k8s.io', version: 'v1', plural: 'priorityclasses' };

/** Each job's running pods times the seconds, from the log alone. */
function podSeconds(versions: VolcanoJob[]) {
  const latest = new Map<string, { pods: number; at: number }>();
  let total = 0;
  for (const { metadata, status } of versions) {
    const now = {
      pods: status?.state?.phase === 'Running' ? (status.running ?? 0) : 0,
      at: secondsOf(status?.state?.lastTransitionTime),
    };
    const before = latest.get(metadata.name);
    if (before?.pods) total += before.pods * (now.at - before.at);
    latest.set(metadata.name, now);
  }
  return [...latest.values()].some(({ pods }) => pods > 0) ? undefined : total;
}

async function expectHours(
  t: CaseContext,
  log: { versions: VolcanoJob[]; stop(): void },
  gpusPerPod: number,
) {
  const seconds = await t.until('the log to have every end', () => podSeconds(log.versions));
  log.stop();
  await t.expect
    .poll(async () => (await usageIn(t, GPU)).total)
    .toMatchObject({ hours: (seconds * gpusPerPod) / 3600, jobs: 2 });
}

export const ledgerHours = defineCase({
  id: 'ledger-hours',
  title: "the ledger's hours equal a sum from the watch log, over an abort and a resume",
  releases: [V1_7, V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const log = await startWatchLog<VolcanoJob>(t, JOBS);
    await scene.addQueue('team');
    const requests = { cpu: '10m', [GPU]: '2' };
    await scene.run('steady', 'team', { requests });
    await scene.run('paused', 'team', { requests, replicas: 2 });
    await untilUsageGrows(t, GPU);
    await scene.commandJob('paused', 'AbortJob');
    await scene.untilPhase('paused', 'Aborted');
    await untilUsageGrows(t, GPU);
    await scene.commandJob('paused', 'ResumeJob');
    await scene.untilRunning('paused');
    await untilUsageGrows(t, GPU);
    for (const name of ['paused', 'steady']) {
      await scene.endPods(name);
      await scene.untilPhase(name, 'Completed');
    }
    t.checkpoint(
      'ended',
      await Promise.all(
        ['paused', 'steady'].map(async (name) => (await scene.job(name)).status?.state?.phase),
      ),
    );
    await expectHours(t, log, 2);
  },
});

export const ledgerPreemption = defineCase({
  id: 'ledger-preemption',
  title: 'a preemption leaves only an event, which names no preemptor',
  releases: [V1_7, V1_16],
  needs: ['nodes', 'shared-objects'],
  realOnly: 'the stand-in does not preempt',
  alone: true,
  async run(t) {
    const scene = new Scene(t);
    const log = await startWatchLog<VolcanoJob>(t, JOBS);
    const stock = configurationIn(await t.kube.get(CONFIG_MAPS, CONFIG_MAP))!;
    const tiers = [
      { plugins: [{ name: 'priority' }, { name: 'gang' }] },
      { plugins: [{ name: 'predicates' }] },
    ];
    await configure(t.kube, stringify({ actions: 'enqueue, allocate, preempt', tiers }));
    try {
      await t.create(PRIORITY_CLASSES, { metadata: { name: t.name('urgent') }, value: 1000 });
      await scene.addQueue('team');
      // Each of the two nodes has room for one such pod.
      const requests = { cpu: '10m', [GPU]: '600' };
      await scene.run('victim', 'team', { requests, replicas: 2, minAvailable: 1 });
      await scene.untilRunningPods('victim', 2);
      await untilUsageGrows(t, GPU);
      await scene.run('urgent', 'team', { requests, priorityClassName: t.name('urgent') });
      t.checkpoint(
        'the event',
        await scene.untilEvent((await scene.groupOf('victim'))!.metadata.name, 'preempt'),
      );
      await untilUsageGrows(t, GPU);
      for (const name of ['victim', 'urgent']) {
        await scene.commandJob(name, 'AbortJob');
        await scene.untilPhase(name, 'Aborted');
      }
      await expectHours(t, log, 600);
      const { body } = await t.api.get<Preemptions>(`/api/v1/preemptions?namespace=${t.namespace}`);
      t.expect(body).toMatchObject({
        preemptions: [{ victim: { name: 'victim' }, by: null, reason: 'priority within the queue' }],
        notices: [{ code: 'preemptorUnnamed' }],
      });
      t.expect(body.lostHours).toBeGreaterThan(0);
    } finally {
      await configure(t.kube, stock);
    }
  },
});
