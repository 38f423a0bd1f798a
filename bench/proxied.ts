// What needs a hand on the watch. It has its own server behind a proxy, which the other timings are spared.

import { KubeClient } from '@/lib/kube/client';
import { waitFor } from '@/sandbox/support/wait';
import { type FaultProxy, startFaultProxy } from '@/test/support/fault-proxy';
import type { Sluice } from '@/test/support/sluice';
import { observe } from './changes';
import { measureCrowd, measureRelay, VIEWERS } from './crowd';
import type { Change } from './load';
import { longestBlock } from './observers';
import { type Recording, replay } from './replay';
import type { Run } from './run';
import { untilSettled } from './server';
import type { Shape } from './shapes';
import { TARGETS } from './targets';

function listsOf({ resources }: Shape, { requests }: FaultProxy): number {
  return requests.filter(
    ({ pathname, searchParams }) =>
      resources.some(({ plural }) => pathname.endsWith(plural)) &&
      (!searchParams.has('watch') || searchParams.has('sendInitialEvents')),
  ).length;
}

async function measureRelist(run: Run, { api, url }: Sluice, proxy: FaultProxy): Promise<void> {
  const { shape } = run.load;
  const isLive = async (): Promise<boolean> =>
    (await api.workloads({ queue: shape.queueId(0), limit: 1 })).sources.some(
      ({ scheduler, status }) => scheduler === shape.name && status === 'live',
    );
  // Asking now also has Next.js load the route handler, which happens once and is no part of a relist.
  await waitFor('the watch', async () => proxy.watches(shape.changing.plural).length > 0 && isLive());
  const relist = async (): Promise<void> => {
    proxy.requests.length = 0;
    for (const watch of proxy.watches(shape.changing.plural))
      watch.end('{"type":"ERROR","object":{"code":410}}\n');
    await waitFor('the relist', async () => listsOf(shape, proxy) > 0 && (await isLive()));
  };
  run.add('Others blocked by a relist', await longestBlock(url, relist), TARGETS.blocking);
}

export async function measureProxied(run: Run, recording: Recording, signal: AbortSignal): Promise<void> {
  const { load } = run;
  const { plane, shape } = load;
  const proxy = await startFaultProxy(plane);
  const kubeconfig = proxy.kubeconfig('proxied', { token: plane.user('admin').token });
  const kube = KubeClient.fromFile(kubeconfig);
  signal.addEventListener('abort', () => {
    kube.close();
    proxy.stop();
  });
  // Into the bare watch, and that of the relay or the server.
  const play = (): Promise<Change[]> => replay(load, recording, proxy, 2);
  const relay = await run.part('relay', () => measureRelay(load, kubeconfig, play));

  await run.withServer({ kubeconfig }, async (sluice) => {
    await untilSettled(sluice);
    await measureRelist(run, sluice, proxy);
    await run.part('replay', async (ending) => {
      const observers = await observe(load, sluice, ending, kube);
      const extraWatches = (): number =>
        shape.resources.flatMap(({ plural }) => proxy.watches(plural)).length - shape.resources.length - 1;
      await waitFor('the watches', () => extraWatches() === 0);
      proxy.requests.length = 0;
      const change = (): Promise<Change[]> => {
        const extra = listsOf(shape, proxy) + Math.max(0, extraWatches());
        run.add(`Lists and watches for ${VIEWERS} more viewers`, extra, TARGETS.requestsPerViewer);
        return play();
      };
      await measureCrowd(
        run,
        { url: sluice.url, observers, rate: '1,000 a second, replayed', relay, change },
        ending,
      );
    });
  });
}
