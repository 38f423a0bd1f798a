// The states of a server that measurements wait for.

import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import { waitFor } from '@/sandbox/support/wait';
import type { Sluice } from '@/test/support/sluice';
import { coreShare } from './figures';
import type { Load } from './load';
import { movedIn } from './shapes';

// Only ends a hang. The largest load takes minutes.
const LIMIT_MS = 600_000;
const SETTLING_SECONDS = 20;
// Shares of a core.
const [BUSY, CALM] = [0.3, 0.05];

/** Unlike `waitFor`, it polls at the pace that a timing needs, and fails at once when the server has gone. */
export async function poll(what: string, everyMs: number, check: () => Promise<boolean>): Promise<void> {
  for (const end = performance.now() + LIMIT_MS; !(await check()); await sleep(everyMs))
    if (performance.now() > end) throw new Error(`Gave up waiting for ${what}`);
}

export async function answers({ api }: Sluice, path: string): Promise<boolean> {
  const response = await api.fetch(path);
  await response.arrayBuffer();
  return response.status === 200;
}

/** To within a hundredth of the time taken, or 10 ms, so that asking takes little from a long start. */
export function untilReady(sluice: Sluice): Promise<void> {
  const startedAt = performance.now();
  return poll('Sluice to be ready', 10, async () => {
    if (await answers(sluice, '/readyz')) return true;
    return sleep(Math.max(0, (performance.now() - startedAt) / 100 - 10), false);
  });
}

export async function hasWrittenAll({ api }: Sluice): Promise<boolean> {
  const response = await api.fetch('/metrics');
  const metrics = await response.text();
  if (!response.ok) throw new Error(`/metrics answered ${response.status}`);
  if (/^sluice_ledger_up 0/m.test(metrics)) throw new Error('The ledger is failing');
  return Number(/^sluice_ledger_backlog (.*)/m.exec(metrics)?.[1] ?? 0) === 0;
}

/**
 * The first list is written and past days are packed once, which is not what is measured. A server that never calms
 * down is measured as it is.
 */
export async function untilSettled(sluice: Sluice): Promise<void> {
  // A scrape of thousands of queues is itself much work, so there is none while the server is plainly busy.
  await poll(
    'the ledger to be written',
    0,
    async () => (await coreShare(sluice.pid, 1)) < BUSY && hasWrittenAll(sluice),
  );
  await untilCalm(sluice);
}

/** So that the end of one part, such as 500 viewers leaving, is not measured as the start of the next. */
export async function untilCalm({ pid }: Sluice): Promise<void> {
  for (let waited = 0; waited < SETTLING_SECONDS; waited++) if ((await coreShare(pid, 1)) < CALM) return;
}

/** Until it shows all that has been written, so that none of that is taken for a later change. */
export async function untilInStep({ api }: Sluice, load: Load): Promise<void> {
  const ids = new Set(load.queueNumbers.map(load.shape.queueId));
  await waitFor('Sluice to show the load', async () => {
    const rows = (await api.queues()).queues.filter(({ id }) => ids.has(id));
    return sum(rows, ({ counts }) => counts && movedIn(load.shape, counts)) === load.moved;
  });
}
