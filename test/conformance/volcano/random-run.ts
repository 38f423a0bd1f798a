import { isDeepStrictEqual } from 'node:util';
import { unless } from '@/lib/kube/errors';
import { Draw } from '@/sandbox/demo/draw';
import { JOBS, type VolcanoJob } from '@/sandbox/volcano/kinds';
import { defineCase } from '../harness';
import { recount } from './recount';
import { roomFor, Scene, V1_16, V1_3, V1_7 } from './scene';

const SEED = Number(process.env.SLUICE_TEST_SEED ?? 1);
const ROUNDS = 3;
const STEPS_PER_ROUND = 16;
const QUEUE_NAMES = ['a', 'b', 'c'];

export const randomRun = defineCase({
  id: 'random-run',
  title: `every count equals a recount after random work and actions (seed ${SEED})`,
  releases: [V1_3, V1_7, V1_16],
  unrecorded: 'Its steps race with the controllers, so no two runs end alike; a fresh list is its reference.',
  async run(t) {
    const scene = new Scene(t);
    const draw = new Draw(SEED);
    const submitted: string[] = [];
    let attempts = 0;

    async function submit(queue: string) {
      const name = `job${attempts++}`;
      const job = scene.jobObject(name, queue, { replicas: draw.between(1, 2) });
      if ((await t.refusal(t.create(JOBS, job))) === 'accepted') submitted.push(name);
    }
    const act = (action: 'open' | 'close') => async (queue: string) => {
      // 409 and 422: a Command is still in flight, or this release cannot reopen the queue yet.
      t.expect([200, 202, 409, 422]).toContain((await scene.ask(queue, action)).status);
    };
    const onJob = (step: (job: string) => Promise<unknown>) => () =>
      unless(step(draw.pick(submitted)), 'notFound', 'rejected');
    const complete = onJob((job) => scene.endPods(job));
    const steps = [
      ...[submit, submit, submit, submit, complete, complete, act('close'), act('open'), act('open')],
      onJob((job) => scene.commandJob(job, 'AbortJob')),
      onJob((job) => scene.commandJob(job, 'ResumeJob')),
      onJob((name) => t.kube.delete(JOBS, { namespace: t.namespace, name })),
    ];

    async function disagreements() {
      const [groups, jobs] = await Promise.all([
        scene.groups(),
        t.kube.list<VolcanoJob>(JOBS, { namespace: t.namespace }),
      ]);
      const rows = QUEUE_NAMES.map(async (queue) => ({
        queue,
        shown: (await scene.shown(queue))?.counts,
        recounted: recount(scene.nameOf(queue), groups, jobs),
      }));
      return (await Promise.all(rows)).filter(({ shown, recounted }) => !isDeepStrictEqual(shown, recounted));
    }

    for (const queue of QUEUE_NAMES) {
      await scene.addQueue(queue, roomFor(2));
      await scene.expectShown(queue, { state: 'open' });
      await scene.run(`${queue}0`, queue);
      submitted.push(`${queue}0`);
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (let step = 0; step < STEPS_PER_ROUND; step++) await draw.pick(steps)(draw.pick(QUEUE_NAMES));
      await t.afterMarker();
      await t.expect.poll(disagreements).toEqual([]);
    }
  },
});
