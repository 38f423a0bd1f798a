import type { QueueList } from '@/lib/model/queues/queue';
import type { Run } from './run';
import { answers, poll } from './server';
import { TARGETS } from './targets';

/** What someone who opens the page at once waits for. It has its own start, so that the timed one is spared the asking. */
export function measureFirstAnswers(run: Run, isTenth: boolean): Promise<void> {
  const { shape, queueNumbers } = run.load;
  return run.withServer({ ready: false }, async (sluice, spawnedAt) => {
    const seconds = (): number => (performance.now() - spawnedAt) / 1000;
    await poll('the page', 10, () => answers(sluice, '/'));
    run.add('Start to the page', seconds(), isTenth ? TARGETS.firstPage : { unit: 's' });
    await poll('the queues', 50, async () => {
      const { status, body } = await sluice.api.get<QueueList>('/api/v1/queues');
      const ids = new Set(status === 200 ? body.queues.map(({ id }) => id) : []);
      return queueNumbers.every((queue) => ids.has(shape.queueId(queue)));
    });
    run.add('Start to the list of queues', seconds(), { unit: 's' });
  });
}
