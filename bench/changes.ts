import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '@/sandbox/support/wait';
import type { Sluice } from '@/test/support/sluice';
import { cpuOf, median } from './figures';
import type { Change, Load } from './load';
import { bareWatch } from './observers';
import { untilInStep } from './server';
import { Viewer } from './viewer';

const LONE_CHANGES = 15;
const WRITERS = 8;
/** More than the API server takes here. */
export const MOST_PER_SECOND = 500;

export interface Observers {
  load: Load;
  /** Keeps the deltas. */
  viewer: Viewer;
  heardAt: Map<string, number>;
}

/** A viewer and a bare watch, both from now until `signal` aborts. */
export async function observe(
  load: Load,
  sluice: Sluice,
  signal: AbortSignal,
  kube = load.plane.kube,
): Promise<Observers> {
  await untilInStep(sluice, load);
  const viewer = await Viewer.open(sluice.url, { keeps: true, signal });
  return { load, viewer, heardAt: await bareWatch(kube, load.shape.changing, signal) };
}

export async function allShown({ load, viewer, heardAt }: Observers, changes: Change[]): Promise<number[]> {
  await sleep(1000);
  await waitFor('the last change', async () => {
    await viewer.catchUp();
    return (
      changes.every(({ key }) => heardAt.has(key)) &&
      viewer.deltasShowing(load.shape, changes.slice(-WRITERS)).every((delta) => delta !== undefined)
    );
  });
  await sleep(500);
  await viewer.catchUp();
  return viewer.deltasShowing(load.shape, changes).map((delta) => delta ?? NaN);
}

/** Writes at `perSecond`, or as fast as the API server takes them. */
export async function writeFor(load: Load, seconds: number, perSecond?: number): Promise<Change[]> {
  const changes: Change[] = [];
  const startedAt = performance.now();
  const writer = async (): Promise<void> => {
    while (performance.now() - startedAt < seconds * 1000) {
      const change = load.nextChange();
      if (!change) return;
      changes.push(change);
      await load.write(change);
      if (perSecond)
        await sleep(Math.max(0, startedAt + (changes.length * 1000) / perSecond - performance.now()));
    }
  };
  await Promise.all(Array.from({ length: perSecond ? 1 : WRITERS }, writer));
  return changes;
}

/** One change a second: the medians from sending the write to its arrival, and the largest delta. */
export async function loneChanges(
  observers: Observers,
): Promise<{ sluice: number; bare: number; bytes: number }> {
  const { load, viewer, heardAt } = observers;
  const sent = new Map<Change, number>();
  while (sent.size < LONE_CHANGES) {
    const change = load.nextChange();
    if (!change) throw new Error('The load is too small');
    await sleep(1000);
    sent.set(change, performance.now());
    await load.write(change);
  }
  const deltas = await allShown(observers, [...sent.keys()]);
  return {
    sluice: median(
      [...sent.values()].map((at, index) => (viewer.deltaTimes[deltas[index] ?? NaN] ?? NaN) - at),
    ),
    bare: median([...sent].map(([{ key }, at]) => (heardAt.get(key) ?? NaN) - at)),
    bytes: Math.max(...deltas.map((delta) => viewer.deltaBytes[delta] ?? NaN)),
  };
}

/** The server's processor time, idle work included, per change at 20 a second. */
export async function cpuPerChange(observers: Observers, pid: number): Promise<number> {
  const before = cpuOf(pid);
  const changes = await writeFor(observers.load, 15, 20);
  const spent = cpuOf(pid) - before;
  await allShown(observers, changes);
  return spent / changes.length;
}
