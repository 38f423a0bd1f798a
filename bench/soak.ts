import { setTimeout as sleep } from 'node:timers/promises';
import type { Sluice } from '@/test/support/sluice';
import { writeFor } from './changes';
import { median, memoryOf } from './figures';
import type { Run } from './run';
import { TARGETS } from './targets';
import { Viewer } from './viewer';

/** Changes go back and forth, so that the cluster stays the same size. */
export async function measureSoak(
  run: Run,
  sluice: Sluice,
  seconds: number,
  signal: AbortSignal,
): Promise<void> {
  const { load } = run;
  await Promise.all(Array.from({ length: 10 }, () => Viewer.open(sluice.url, { signal })));
  const samples: number[] = [];
  for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
    const { length } = await writeFor(load, 2.5, 20);
    for (let undone = 0; undone < length; undone++) await Promise.all([load.undo(), sleep(50)]);
    await sluice.api.workloads({ sort: 'name' });
    samples.push(memoryOf(sluice.pid, 'VmRSS'));
  }
  const third = Math.ceil(samples.length / 3);
  const [middle, last] = [median(samples.slice(third, -third)), median(samples.slice(-third))];
  run.add(
    `Memory in the last third of ${seconds} s, to the middle third`,
    last / middle,
    TARGETS.soakGrowth,
    {
      '# MB': last,
      'first third # MB': median(samples.slice(0, third)),
    },
  );
}
