// The shortest way through every layer, on a real API server. It is part of `npm run test:quick`.

import { afterAll, beforeAll, expect, it } from 'vitest';
import { runSluice, type Sluice, startSluice } from './support/sluice';
import { Workloads } from './support/workloads';
import { startWorld, type World } from './support/world';

let world: World;
let sluice: Sluice;

beforeAll(async () => {
  world = await startWorld();
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
});

afterAll(async () => {
  await sluice?.stop();
  await world?.sandbox.stop();
});

it('counts, drains and opens a Kueue queue, and cancels one of its jobs', async () => {
  const id = await world.kueueQueue('smoke');
  for (const name of ['a', 'b', 'c']) await world.submit('smoke', name);
  await expect.poll(() => sluice.api.queue(id)).toMatchObject({ counts: { admitted: 2, pending: 1 } });

  const drain = await sluice.api.act(id, { action: 'drain', waitSeconds: 60 });
  expect(drain.body).toMatchObject({ outcome: 'done', impact: { evicted: { count: 2 } } });
  await new Workloads({ api: sluice.api, namespace: 'smoke', expect }).act('c', 'cancel');
  await sluice.api.act(id, { action: 'open', waitSeconds: 60 });
  await expect.poll(() => sluice.api.queue(id)).toMatchObject({ counts: { admitted: 2, pending: 0 } });
});

it('closes a Volcano queue from the command line, and the server shows it', async () => {
  const id = await world.volcanoQueue('smoke');
  await expect.poll(() => sluice.api.queue(id)).toMatchObject({ state: 'open' });
  await runSluice(['close', id, '--yes', '--kubeconfig', world.sandbox.kubeconfig]);
  await expect.poll(() => sluice.api.queue(id)).toMatchObject({ state: 'closed' });
});
