import { KUEUE } from '@/sandbox/kueue/objects';
import type { KubeObject } from '@/lib/kube/types';
import { defineCase } from './harness';
import { oracleSuite, REAL_ONLY } from './oracle/play';
import { workloadOf } from './oracle/scenarios';

type Workload = KubeObject<
  { active: boolean },
  { admission?: object; conditions?: { type: string; reason: string }[] }
>;

const timeLimit = defineCase({
  id: 'oracle/time-limit',
  title: 'work that reaches its maximum execution time is not requeued, and the next takes its quota',
  releases: ['v0.19.2'],
  realOnly: REAL_ONLY,
  async run(t) {
    const { namespace } = t;
    const queue = t.name('limited');
    await t.create(KUEUE.flavors, KUEUE.flavor(queue));
    await t.create(KUEUE.clusterQueues, KUEUE.clusterQueue(queue, { quota: { [queue]: { cpu: 1 } } }));
    await t.create(KUEUE.localQueues, KUEUE.localQueue(namespace, queue, queue));
    const read = (name: string) => t.kube.get<Workload>(KUEUE.workloads, { namespace, name });
    const podSets = [{ pods: 1, requests: { cpu: 1 }, pool: undefined }];
    const limited = workloadOf(namespace, 'limited', { queue, priority: 1, podSets });
    await t.create(KUEUE.workloads, {
      ...limited,
      spec: { ...limited.spec, maximumExecutionTimeSeconds: 2 },
    });
    await t.until('Kueue to admit it', async () => (await read('limited')).status?.conditions?.length);
    await t.create(KUEUE.workloads, workloadOf(namespace, 'next', { queue, priority: 0, podSets }));
    await t.until('the next to start', async () => (await read('next')).status?.admission);
    const evicted = await t.until('the eviction', async () =>
      (await read('limited')).status?.conditions?.find(({ type }) => type === 'Evicted'),
    );
    t.checkpoint('past its limit', { active: (await read('limited')).spec?.active, evicted: evicted.reason });
  },
});

oracleSuite('classic', timeLimit);
