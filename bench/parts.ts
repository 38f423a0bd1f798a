// The order of the parts on one load, and which of them share a server.

import type { Sluice } from '@/test/support/sluice';
import { measureBlocking, measureQuota } from './blocking';
import { measureBrowser } from './browser';
import { MOST_PER_SECOND, observe, writeFor } from './changes';
import { measureCrowd, measureRelay } from './crowd';
import { memoryOf } from './figures';
import { measureFlood } from './flood';
import type { Change } from './load';
import { addNodes, measureNodes } from './nodes';
import { bareList } from './observers';
import { measurePeer } from './peer';
import { measureProxied } from './proxied';
import { measureIdle, measureQuiet, type Quiet } from './quiet';
import { record } from './replay';
import type { Run } from './run';
import { untilInStep, untilSettled } from './server';
import { measureSoak } from './soak';
import { measureFirstAnswers } from './start';
import { TARGETS } from './targets';
import { measureTenants } from './tenants';

const SHARED_PARTS = ['start', 'quiet', 'idle', 'crowd', 'blocking', 'quota', 'browser', 'memory'] as const;
const LAST_PARTS = ['soak', 'nodes', 'flood'] as const;
export const LOAD_PARTS = [...SHARED_PARTS, 'proxy', 'tenants', ...LAST_PARTS] as const;
type LoadPart = (typeof LOAD_PARTS)[number];

const CROWD_SECONDS = 10;
const BROWSER_SECONDS = 8;

export interface Plan {
  parts: readonly string[];
  runs: number;
  soakSeconds: number;
  isTenth?: boolean;
  peer?: string | undefined;
}

function ifPlanned(run: Run, { parts }: Plan) {
  return async <T>(part: LoadPart, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> =>
    parts.includes(part) ? run.part(part, work) : undefined;
}

async function browser(run: Run, sluice: Sluice): Promise<void> {
  await run.load.makeRoom(2 * BROWSER_SECONDS * MOST_PER_SECOND);
  await untilInStep(sluice, run.load);
  const { longestTask, longestTaskWall, nodes, heapBefore, heapAfter, scriptBytes } = await measureBrowser(
    sluice.url,
    () => writeFor(run.load, BROWSER_SECONDS),
  );
  run.add('Browser, longest task in CPU time', longestTask, TARGETS.browserTask, {
    'wall # ms': longestTaskWall,
  });
  run.add('Browser, DOM', nodes, TARGETS.browserNodes);
  run.add('Browser, heap growth', heapAfter / heapBefore, TARGETS.browserHeapGrowth, { '# MB': heapAfter });
  run.add('Browser, first-load script', scriptBytes / 1000, TARGETS.firstLoadScript);
}

async function memory(run: Run, { pid }: Sluice, { peer: program }: Plan, quiet?: Quiet): Promise<void> {
  const peak = memoryOf(pid, 'VmHWM');
  run.add('Peak memory', peak, TARGETS.memory);
  if (!program) return;
  const peer = await measurePeer(program, run.load);
  run.add('Peak memory', peak / peer.memory, TARGETS.memoryToPeer, { 'KueueViz # MB': peer.memory });
  if (quiet)
    run.add('Lone change, median', quiet.loneDelay / peer.delay, TARGETS.loneChangeToPeer, {
      'KueueViz # ms': peer.delay,
    });
}

/** One run: the baselines while no server runs, and then the parts that share a new server. */
async function measureShared(run: Run, plan: Plan): Promise<Quiet | undefined> {
  const { load } = run;
  const part = ifPlanned(run, plan);
  const change = (): Promise<Change[]> => writeFor(load, CROWD_SECONDS);
  // Now, so that at the full load no server has to follow the workloads being put back.
  await load.makeRoom(2 * (CROWD_SECONDS + BROWSER_SECONDS) * MOST_PER_SECOND);
  const relay = await part('crowd', () => measureRelay(load, load.plane.kubeconfig, change));
  const bare = await part('start', () => bareList(load.plane.kube, load.shape.resources));
  const figures = await run.withServer({}, async (sluice, spawnedAt) => {
    const ready = performance.now() - spawnedAt;
    const target = plan.isTenth ? TARGETS.startAtTenth : TARGETS.start;
    if (bare)
      run.add('Start to ready', ready / bare, target, { '# s': ready / 1000, 'bare # s': bare / 1000 });
    await part('idle', () => measureIdle(run, sluice));
    await untilSettled(sluice);
    const quiet = await part('quiet', (signal) => measureQuiet(run, sluice, signal));
    await part('crowd', async (signal) => {
      await load.makeRoom(CROWD_SECONDS * MOST_PER_SECOND);
      const observers = await observe(load, sluice, signal);
      await measureCrowd(
        run,
        { url: sluice.url, observers, rate: 'as fast as the API server writes', relay, change },
        signal,
      );
    });
    await part('blocking', () => measureBlocking(run, sluice));
    await part('quota', () => measureQuota(run, sluice));
    await part('browser', () => browser(run, sluice));
    await part('memory', () => memory(run, sluice, plan, quiet));
    return quiet;
  });
  await part('start', () => measureFirstAnswers(run, plan.isTenth ?? false));
  return figures;
}

/** The parts that leave the load as large as it was. Gives each run's quiet figures. */
export async function measureRepeated(run: Run, plan: Plan): Promise<(Quiet | undefined)[]> {
  const { load } = run;
  const part = ifPlanned(run, plan);
  const quiet: (Quiet | undefined)[] = [];
  // The API server's first list is slower than the rest.
  await part('start', () => bareList(load.plane.kube, load.shape.resources));
  if (SHARED_PARTS.some((name) => plan.parts.includes(name)))
    while (quiet.length < plan.runs) quiet.push(await run.part('server', () => measureShared(run, plan)));
  // A replay writes nothing, so one recording serves all its runs.
  const recording = await part('proxy', () => record(load));
  for (let done = 0; recording && done < plan.runs; done++)
    await part('proxy', (signal) => measureProxied(run, recording, signal));
  await part('tenants', () => measureTenants(run, plan.runs));
  return quiet;
}

/** The soak is long and the others add to the load for good, so they come last, on one server. */
export async function measureLast(run: Run, plan: Plan): Promise<void> {
  if (!LAST_PARTS.some((name) => plan.parts.includes(name))) return;
  const part = ifPlanned(run, plan);
  await run.load.makeRoom(MOST_PER_SECOND);
  await run.withServer({}, async (sluice) => {
    await untilSettled(sluice);
    await part('soak', (signal) => measureSoak(run, sluice, plan.soakSeconds, signal));
    await part('nodes', async () => {
      await addNodes(run, sluice);
      for (let done = 0; done < plan.runs; done++) await measureNodes(run, sluice);
    });
    await part('flood', () => measureFlood(run, sluice));
  });
}
