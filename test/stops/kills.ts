import { afterAll, beforeAll, expect, it } from 'vitest';
import { LEASE_NAME } from '@/lib/controller/lease';
import { unless } from '@/lib/kube/errors';
import { LEASES } from '@/lib/kube/types';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { JOBS as VOLCANO_JOBS } from '@/sandbox/volcano/kinds';
import { volcanoJob } from '@/sandbox/volcano/objects';
import { type FaultProxy, refuse, startFaultProxy } from '../support/fault-proxy';
import { startSluice } from '../support/sluice';
import {
  byStops,
  kueueQueue,
  policyOf,
  server,
  shows,
  skipHours,
  startServer,
  stops,
  volcanoQueue,
  world,
} from './scene';

export function killCases() {
  let proxy: FaultProxy;
  let kubeconfig: string;
  let writesLeft = Infinity;
  let dead = false;

  /** From the write that is one too many, nothing of the process reaches the cluster. */
  async function revive() {
    dead = true;
    await server.stop();
    await unless(world.sandbox.kube.delete(LEASES, { namespace: 'default', name: LEASE_NAME }), 'notFound');
    [dead, writesLeft] = [false, Infinity];
    await startServer(kubeconfig);
  }

  /** Resolves to whether the server was killed on the way. */
  async function cutOff(writes: number, begin: () => Promise<unknown>, done: () => Promise<boolean>) {
    writesLeft = writes;
    await begin();
    await waitFor('the kill or the end', async () => dead || (await done()));
    writesLeft = Infinity;
    const killed = dead;
    if (killed) await revive();
    await waitFor('the next server to finish', done);
    return killed;
  }

  async function everyCut(
    name: string,
    spec: object,
    stopped: () => Promise<unknown>,
    back: () => Promise<unknown>,
  ) {
    proxy.fault = ({ pathname }, response, { method }) => {
      const counts = method !== 'GET' && /sluice\.dev|kueue\.x-k8s\.io|volcano\.sh/.test(pathname);
      dead ||= counts && writesLeft-- <= 0;
      return dead && refuse(response, 500);
    };
    await revive();
    let writes = 0;
    for (let killed = true; killed;) {
      const stop = `${name}-${++writes}`;
      const isReady = async () => (await stops.condition(stop, 'Ready'))?.status === 'True';
      const stopping = await cutOff(writes, () => stops.apply(stop, spec), isReady);
      await stopped();
      const restoring = await cutOff(
        writes,
        () => stops.delete(stop),
        async () => !(await stops.get(stop)),
      );
      await back();
      killed = stopping || restoring;
    }
    expect(writes).toBeGreaterThan(5);
  }

  beforeAll(async () => {
    proxy = await startFaultProxy(world.sandbox);
    kubeconfig = await proxy.kubeconfig('doomed', { token: world.sandbox.user('doomed').token });
  });

  afterAll(async () => {
    await server.stop();
    proxy.stop();
    await startServer();
  });

  it('takes a step once, and as done, when the answer to its write is lost', async () => {
    const id = await kueueQueue('unanswered');
    await revive();
    let lost = 0;
    proxy.fault = ({ pathname }, response, { method }, forward) => {
      if (method !== 'PATCH' || !pathname.endsWith('/clusterqueues/unanswered')) return false;
      forward(() => {
        lost++;
        response.destroy();
      });
      return true;
    };
    await stops.apply('unanswered', { action: 'Hold', queues: [id] });
    await stops.ready('unanswered');
    await stops.remove('unanswered');
    await expect
      .poll(() => byStops(id))
      .toMatchObject([
        { action: 'hold', phase: 'done' },
        { action: 'restore', phase: 'done' },
      ]);
    expect([lost, await policyOf('unanswered')]).toEqual([2, 'None']);
  });

  it('finishes a Kueue drain and its undoing', async () => {
    const id = await kueueQueue('killed');
    await server.api.act('localqueue:killed:main', { action: 'hold', waitSeconds: 120 });
    const policies = (expected: string[]) => async () =>
      expect([await policyOf('killed'), await policyOf('main', 'killed')]).toEqual(expected);
    await everyCut(
      'kueue',
      { action: 'Drain', queues: [id] },
      policies(['HoldAndDrain', 'HoldAndDrain']),
      policies(['None', 'Hold']),
    );
  }, 600_000);

  it('finishes a Volcano drain and its undoing', async () => {
    const { kube } = world.sandbox;
    const id = await volcanoQueue('cut');
    await ensureNamespace(kube, 'cut');
    const job = volcanoJob({
      namespace: 'cut',
      name: 'train',
      queue: 'cut',
      requests: { cpu: '1' },
      maxRetry: 100,
    });
    await waitFor('the job to be accepted', () => kube.create(VOLCANO_JOBS, job).catch(() => false));
    const back = () => shows(id, { state: 'open', counts: { admitted: 1, suspended: 0 } });
    await back();
    await everyCut(
      'volcano',
      { action: 'Drain', queues: [id] },
      () => shows(id, { state: 'drained', counts: { suspended: 1 } }),
      back,
    );
  }, 600_000);

  it('finishes a drain whose process got SIGKILL between the close and the aborts, once its Lease runs out', async () => {
    const id = await volcanoQueue('shot');
    await world.submitToVolcano('shot', 'train');
    await world.running('shot', 1);
    await server.stop();
    const doomed = await startSluice({ kubeconfig });
    const killed = new Promise((resolve) => {
      proxy.fault = ({ pathname }, response, { method }) => {
        if (method !== 'POST' || !pathname.endsWith('/namespaces/shot/commands')) return false;
        resolve(doomed.stop('SIGKILL'));
        return refuse(response, 500);
      };
    });
    await stops.apply('shot', { action: 'Drain', queues: [id] });
    await killed;

    await startServer();
    await shows(id, { own: { closed: true }, counts: { admitted: 1 } });
    skipHours(1);
    await stops.ready('shot');
    await shows(id, { state: 'drained', counts: { admitted: 0, suspended: 1 } });
    await stops.remove('shot');
    await shows(id, { state: 'open', counts: { admitted: 1, suspended: 0 } });
    expect(await byStops(id)).toMatchObject([
      { action: 'drain', phase: 'interrupted' },
      { action: 'drain', phase: 'done' },
      { action: 'restore' },
    ]);
  });
}
