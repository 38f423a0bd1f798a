import { isDeepStrictEqual } from 'node:util';
import { unless } from '@/lib/kube/errors';
import type { CountedState } from '@/lib/model/vocabulary';
import { Draw } from '@/sandbox/demo/draw';
import { JOBS } from '@/sandbox/kubernetes/types';
import type { LocalQueue, Workload } from '@/sandbox/kueue/types';
import { isTrue } from '@/sandbox/support/conditions';
import { defineCase } from '../harness';
import { counts, type QueueRef, RELEASES, Scene } from './scene';

const SEED = Number(process.env.SLUICE_TEST_SEED ?? 1);
const ROUNDS = 4;
const STEPS_PER_ROUND = 20;

function stateOf({ spec, status }: Workload): CountedState | undefined {
  if (isTrue(status?.conditions, 'Finished')) return undefined;
  if (spec.active === false) return 'suspended';
  if (isTrue(status?.conditions, 'Admitted')) return 'admitted';
  return isTrue(status?.conditions, 'QuotaReserved') ? 'reserved' : 'pending';
}

/** Shares no code with the product's counting. */
function recount(queue: QueueRef, workloads: Workload[], localQueues: LocalQueue[]) {
  const total = counts();
  for (const workload of workloads) {
    const state = stateOf(workload);
    const { queueName } = workload.spec;
    const clusterQueue =
      state === 'admitted' || state === 'reserved'
        ? workload.status?.admission?.clusterQueue
        : localQueues.find(({ metadata }) => metadata.name === queueName)?.spec.clusterQueue;
    if (state && queue.name === (queue.kind === 'LocalQueue' ? queueName : clusterQueue)) total[state]++;
  }
  return total;
}

export const randomRun = defineCase({
  id: 'random-run',
  title: `every count equals a recount after random work and actions (seed ${SEED})`,
  releases: [...RELEASES],
  unrecorded: 'Its steps race with the controllers, so no two runs end alike; a fresh list is its reference.',
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const draw = new Draw(SEED);
    const cohort = t.name('cohort');
    const a = await scene.addQueues('a', { cpu: 3, cohort, preemption: { reclaimWithinCohort: 'Any' } });
    const b = await scene.addQueues('b', { cpu: 2, cohort, queueingStrategy: 'StrictFIFO' });
    const checked = await scene.addQueues('checked', { cpu: 2, checks: [await scene.addCheck('check')] });
    const fickle = await scene.addLocalQueue('fickle', a.ClusterQueue);
    const locals = [a.LocalQueue, b.LocalQueue, checked.LocalQueue, fickle];
    const submitted: string[] = [];

    const submit = (queue = draw.pick(locals)) => {
      submitted.push(`job${submitted.length}`);
      return scene.submit(submitted.at(-1)!, queue, { pods: draw.between(1, 2) });
    };
    const act = (action: 'open' | 'hold' | 'drain') => async () => {
      // 404 and 409: it is the LocalQueue that comes and goes.
      t.expect([200, 202, 404, 409]).toContain((await scene.ask(draw.pick(scene.queues), action)).status);
    };
    const complete = () => t.sandbox.nodes.finish({ namespace: t.namespace, owner: draw.pick(submitted) });
    const cancel = () => unless(t.kube.delete(JOBS, scene.address(draw.pick(submitted))), 'notFound');
    const toggleWorkload = async () => {
      const workload = await scene.workload(draw.pick(submitted));
      if (!workload) return;
      const patch = { spec: { active: !workload.spec.active } };
      await unless(t.kube.patch(scene.kueue.workloads, workload.metadata, patch), 'notFound');
    };
    // It returns under either ClusterQueue, so that running work and its LocalQueue can disagree.
    const toggleQueue = async () => {
      const parent = draw.pick([a, b]).ClusterQueue.name;
      if (await scene.read(fickle)) return t.kube.delete(fickle.resource, fickle);
      await t.create(fickle.resource, scene.kueue.localQueue(t.namespace, fickle.name, parent));
    };
    const steps = [
      ...[
        submit,
        submit,
        submit,
        submit,
        submit,
        complete,
        complete,
        complete,
        cancel,
        toggleWorkload,
        toggleQueue,
      ],
      ...[act('hold'), act('drain'), act('open'), act('open'), act('open')],
    ];

    async function disagreements() {
      const [workloads, localQueues, { queues }] = await Promise.all([
        scene.workloads(),
        t.kube.list<LocalQueue>(scene.kueue.localQueues, { namespace: t.namespace }),
        t.api.queues(),
      ]);
      const exists = ({ kind, name }: QueueRef) =>
        kind === 'ClusterQueue' || localQueues.some(({ metadata }) => metadata.name === name);
      return scene.queues
        .map((queue) => ({
          id: queue.id,
          shown: queues.find(({ id }) => id === queue.id)?.counts,
          recounted: exists(queue) ? recount(queue, workloads, localQueues) : undefined,
        }))
        .filter(({ shown, recounted }) => !isDeepStrictEqual(shown, recounted));
    }

    for (const queue of locals) await submit(queue);
    for (let round = 0; round < ROUNDS; round++) {
      for (let step = 0; step < STEPS_PER_ROUND; step++) await draw.pick(steps)();
      await t.afterMarker();
      await t.expect.poll(disagreements).toEqual([]);
    }
  },
});
