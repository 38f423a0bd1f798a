// A server with few changes, or none.

import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE_MS } from '@/lib/model/common/clock';
import type { Sluice } from '@/test/support/sluice';
import { cpuPerChange, loneChanges, observe } from './changes';
import { coreShare, memoryOf } from './figures';
import type { Run } from './run';
import { untilCalm, untilSettled } from './server';
import { TARGETS } from './targets';

const IDLE_SECONDS = 30;
const SAMPLED_BY_MS = 6_000;
// Some seconds after work has ended, V8 runs a few full collections to give memory back.
const COLLECTED_BY_MS = 20_000;

/** For comparing with another size, or with the peer. */
export interface Quiet {
  cpu: number;
  memory: number;
  loneDelay: number;
}

export async function measureQuiet(run: Run, sluice: Sluice, signal: AbortSignal): Promise<Quiet> {
  const observers = await observe(run.load, sluice, signal);
  const queues = (await sluice.api.queues()).queues.length;
  run.add('First view', observers.viewer.wireBytes / 1000, TARGETS.firstView, { '# queues': queues });
  await untilSettled(sluice);
  const cpu = await cpuPerChange(observers, sluice.pid);
  run.add('CPU per change', cpu, { unit: 'ms' });
  const { sluice: loneDelay, bare, bytes } = await loneChanges(observers);
  run.add('Lone change, median', loneDelay / bare, TARGETS.loneChange, {
    '# ms': loneDelay,
    'bare # ms': bare,
  });
  run.add('Bytes per change', bytes, TARGETS.bytesPerChange);
  return { cpu, memory: memoryOf(sluice.pid, 'VmHWM'), loneDelay };
}

/** On a server that nobody has asked anything, since the first scrape starts a timer that watches the event loop. */
export async function measureIdle(run: Run, sluice: Sluice): Promise<void> {
  const idle = async (): Promise<number> => 100 * (await coreShare(sluice.pid, IDLE_SECONDS));
  await untilCalm(sluice);
  // The ledger samples the queues that have changed early in the next minute, which is the last of their cost.
  await sleep(MINUTE_MS - (Date.now() % MINUTE_MS) + SAMPLED_BY_MS + COLLECTED_BY_MS);
  run.add('Idle', await idle(), TARGETS.idle);
  await untilSettled(sluice);
  await sleep(COLLECTED_BY_MS);
  run.add('Idle, once /metrics has been scraped', await idle(), TARGETS.idle);
}

export function compareSizes(run: Run, full: Quiet, tenth: Quiet): void {
  run.add('CPU per change at ten times the load', full.cpu / tenth.cpu, TARGETS.cpuAtTenTimes, {
    '# ms': full.cpu,
    'a tenth # ms': tenth.cpu,
  });
  run.add('Memory at ten times the load', full.memory / tenth.memory, TARGETS.memoryAtTenTimes, {
    '# MB': full.memory,
    'a tenth # MB': tenth.memory,
  });
}
