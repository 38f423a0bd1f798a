import { setTimeout as sleep } from 'node:timers/promises';
import type { Sluice } from '@/test/support/sluice';
import { median, timed } from './figures';
import type { Run } from './run';
import { PER_QUEUE } from './shapes';
import { TARGETS } from './targets';

const FLOOD = 20_000;

/** Queues are stopped while new work pours in, in turns by a bare write and through Sluice. */
export async function measureFlood(run: Run, { api }: Sluice): Promise<void> {
  const { plane, queues, shape } = run.load;
  const [actions, writes]: [number[], number[]] = [[], []];
  let flooding = true;
  const stopQueues = async (): Promise<void> => {
    for (let queue = 0; flooding && queue < queues; queue += 2) {
      await sleep(200);
      writes.push(await timed(() => shape.bareStop(plane.kube, queue)));
      actions.push(
        await timed(async () => {
          const { status, body } = await api.act(shape.queueId(queue + 1), { action: shape.stopAction });
          if (status !== 202) throw new Error(body.detail);
        }),
      );
    }
  };
  const flood = run.load.addWork(PER_QUEUE, PER_QUEUE + Math.ceil(FLOOD / queues));
  await Promise.all([flood.finally(() => (flooding = false)), stopQueues()]);
  const [action, write] = [median(actions), median(writes)];
  run.add(`A ${shape.stopAction} during a flood, median`, action / (2 * write + 100), TARGETS.holdInFlood, {
    '# ms': action,
    'bare # ms': write,
  });
}
