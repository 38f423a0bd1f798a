// The costliest questions that one user can ask, and how long they keep the others waiting.

import { changeQuota } from '@/test/support/quota';
import type { Sluice } from '@/test/support/sluice';
import { median, timed } from './figures';
import { longestBlock } from './observers';
import type { Run } from './run';
import { untilCalm } from './server';
import { TARGETS } from './targets';

const SEARCHES = [
  { q: 'train-7' },
  { sort: 'name' },
  { sort: '-priority', state: 'pending' },
  { q: 'team', sort: '-createdAt' },
];
/** A queue has 10 GPUs. Each preview differs, as when the form is typed in. */
const QUOTAS = { raise: [20, 30, 40, 50, 60], cut: [5, 4, 3, 2, 1] };

export async function measureBlocking(run: Run, sluice: Sluice): Promise<void> {
  const { api, url } = sluice;
  const { shape, queueNumbers } = run.load;
  // The first request has Next.js load the route handler, which is no part of a search.
  await api.workloads({ queue: shape.queueId(0), limit: 1 });
  await untilCalm(sluice);
  const search = async (): Promise<void> => {
    for (const query of SEARCHES) await api.workloads(query);
  };
  run.add('Others blocked by a search or sort', await longestBlock(url, search), TARGETS.blocking);
  const queues = queueNumbers.map(shape.queueId);
  const preview = async (): Promise<void> => {
    const replies = [
      await api.act(shape.widestQueueId, { action: 'drain', dryRun: true }),
      await api.post('/api/v1/batches', { action: 'drain', dryRun: true, queues }),
    ];
    for (const { status, body } of replies) if (status !== 200) throw new Error(body.detail);
  };
  run.add('Others blocked by a preview of every queue', await longestBlock(url, preview), TARGETS.blocking);
}

/** All cohorts of the load are of one size, and Volcano's queues are in one tree. */
export async function measureQuota(run: Run, { api, url }: Sluice): Promise<void> {
  const { shape } = run.load;
  const preview = async (gpus: number): Promise<void> => {
    const changes = [{ queue: shape.queueId(0), resource: 'nvidia.com/gpu', [shape.quotaField]: gpus }];
    const { status, body } = await changeQuota(api, { changes, dryRun: true });
    if (status !== 200) throw new Error(body.detail);
    if (!body.impact) throw new Error('The preview did not read the work');
  };
  const previewAll = async (): Promise<void> => {
    for (const [kind, amounts] of Object.entries(QUOTAS)) {
      const times: number[] = [];
      for (const gpus of amounts) times.push(await timed(() => preview(gpus)));
      run.add(`Preview of a quota ${kind}, median`, median(times), TARGETS.quotaPreview, {
        'slowest # ms': Math.max(...times),
      });
    }
  };
  run.add('Others blocked by a preview of quota', await longestBlock(url, previewAll), TARGETS.blocking);
}
