// How far behind the bare watch 500 viewers are, of Sluice and of a bare relay.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { KubeClient } from '@/lib/kube/client';
import { waitFor } from '@/sandbox/support/wait';
import { allShown, type Observers } from './changes';
import { percentile } from './figures';
import type { Change, Load } from './load';
import { bareWatch } from './observers';
import { type Run, scoped } from './run';
import { TARGETS } from './targets';
import { dataOf, Viewer } from './viewer';

export const VIEWERS = 500;

export interface Lag {
  p99: number;
  lost: number;
}

/** NaN stands for a change that never arrived. */
export function lagOf(lags: number[]): Lag {
  const arrived = lags.filter((lag) => !Number.isNaN(lag));
  return { p99: percentile(arrived, 0.99), lost: lags.length - arrived.length };
}

/** Adds the other viewers to `first`. Its function takes the number of the delta that showed `first` each change. */
async function gather(
  url: string,
  first: Viewer,
  signal: AbortSignal,
): Promise<(deltas: number[], heardAt: number[]) => Promise<Lag>> {
  const viewers = [first];
  while (viewers.length < VIEWERS) viewers.push(await Viewer.open(url, { signal }));
  for (const viewer of viewers) await viewer.catchUp();
  // All are sent the same deltas from here on, but those who came early have had some before.
  const earlier = viewers.map(({ deltaTimes }) => deltaTimes.length - first.deltaTimes.length);
  return async (deltas, heardAt) => {
    for (const viewer of viewers) await viewer.catchUp();
    return lagOf(
      viewers.flatMap(({ deltaTimes }, viewer) =>
        deltas.map(
          (delta, change) => (deltaTimes[delta + (earlier[viewer] ?? NaN)] ?? NaN) - (heardAt[change] ?? NaN),
        ),
      ),
    );
  };
}

/** The relay's 99th percentile. No Sluice should run meanwhile, since it would take the relay's cores. */
export function measureRelay(
  { shape }: Load,
  kubeconfig: string,
  change: () => Promise<Change[]>,
): Promise<number> {
  return scoped(async (signal) => {
    const relay = fork(path.join(import.meta.dirname, 'relay.ts'), [
      kubeconfig,
      JSON.stringify(shape.changing),
    ]);
    const kube = KubeClient.fromFile(kubeconfig);
    signal.addEventListener('abort', () => {
      relay.kill();
      kube.close();
    });
    const [port] = (await once(relay, 'message', { signal: AbortSignal.timeout(60_000) })) as [number];
    const url = `http://127.0.0.1:${port}`;
    const heardAt = await bareWatch(kube, shape.changing, signal);
    const first = await Viewer.open(url, { keeps: true, signal });
    const lagsAt = await gather(url, first, signal);
    const { length } = await change();
    await sleep(1000);
    // Both watches hear the changes in the same order, so a frame need only say how many there have been.
    const counts = (): number[] => first.kept.slice(1).map((event) => dataOf<{ heard: number }>(event).heard);
    await waitFor('the relay', () =>
      first.catchUp().then(() => counts().at(-1) === length && heardAt.size === length),
    );
    const frames = counts();
    const deltas = Array.from({ length }, (_, order) => frames.findIndex((heard) => heard > order));
    return (await lagsAt(deltas, [...heardAt.values()])).p99;
  });
}

export interface CrowdOptions {
  url: string;
  observers: Observers;
  rate: string;
  relay: number | undefined;
  change(): Promise<Change[]>;
}

export async function measureCrowd(
  run: Run,
  { url, observers, rate, relay = NaN, change }: CrowdOptions,
  signal: AbortSignal,
): Promise<void> {
  const lagsAt = await gather(url, observers.viewer, signal);
  const changes = await change();
  const deltas = await allShown(observers, changes);
  const { p99, lost } = await lagsAt(
    deltas,
    changes.map(({ key }) => observers.heardAt.get(key) ?? NaN),
  );
  run.add(
    `${VIEWERS} viewers behind the bare watch, 99th percentile, ${rate}`,
    p99,
    TARGETS.behindUnderLoad,
    {
      'relay # ms': relay,
      '# changes': changes.length,
    },
  );
  run.add(`Lost, ${rate}`, lost, TARGETS.lostUpdates);
}
