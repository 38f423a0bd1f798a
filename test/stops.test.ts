import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LEASE_NAME } from '@/lib/controller/lease';
import { LEASES } from '@/lib/kube/types';
import { unless } from '@/lib/kube/errors';
import type { KubeObject } from '@/lib/kube/types';
import { isoTime, systemClock } from '@/lib/model/clock';
import { KUEUE } from '@/sandbox/kueue/objects';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { JOBS as VOLCANO_JOBS } from '@/sandbox/volcano/kinds';
import { volcanoJob } from '@/sandbox/volcano/objects';
import { type FaultProxy, refuse, startFaultProxy } from './support/fault-proxy';
import { serveInProcess } from './support/in-process';
import { runSluice } from './support/sluice';
import { stopsIn } from './support/stops';
import { startWorld, type World } from './support/world';

const HOUR = 3600_000;
const OPEN = { closed: false, stop: 'none' };

let world: World;
let stops: ReturnType<typeof stopsIn>;
let server: Awaited<ReturnType<typeof serveInProcess>>;
let skipped = 0;
const clock = { ...systemClock, now: () => Date.now() + skipped };

const inHours = (hours: number) => isoTime(Math.ceil(clock.now() / 1000) * 1000 + hours * HOUR);
const shows = (id: string, look: object) => expect.poll(() => server.api.queue(id)).toMatchObject(look);
const start = async () => void (server = await serveInProcess(world.sandbox.kubeconfig, { clock }));
const byStops = async (id: string) =>
  (await server.api.queue(id))!.history.filter(({ via }) => via === 'stop').reverse();

async function policyOf(name: string, namespace?: string) {
  const resource = namespace ? KUEUE.localQueues : KUEUE.clusterQueues;
  return (await world.sandbox.kube.get<KubeObject<{ stopPolicy: string }>>(resource, { name, namespace }))
    .spec?.stopPolicy;
}

function setPolicy(name: string, stopPolicy: string, fieldManager = 'kubectl-patch') {
  return world.sandbox.kube.patch(KUEUE.clusterQueues, { name }, { spec: { stopPolicy } }, { fieldManager });
}

async function kueueQueue(name: string) {
  const id = await world.kueueQueue(name);
  await shows(`localqueue:${name}:main`, { state: 'open' });
  await shows(id, { state: 'open' });
  return id;
}

async function volcanoQueue(name: string, parent?: string) {
  const id = await world.volcanoQueue(name, { parent });
  await shows(id, { state: 'open' });
  return id;
}

beforeAll(async () => {
  world = await startWorld([{ name: 'doomed', groups: ['system:masters'] }]);
  stops = stopsIn(world.sandbox.kube);
  await start();
});

afterAll(async () => {
  await server?.stop();
  await world?.sandbox.stop();
});

describe.concurrent('the schema', () => {
  const queues = ['clusterqueue:none'];
  const labels = { team: 'none' };
  const [early, late] = ['2099-01-01T00:00:00Z', '2099-01-01T02:00:00+01:00'];

  it.each([
    [{ action: 'Hold' }, 'name queues, or give a selector'],
    [{ action: 'Pause', queues }, 'Unsupported value: "Pause"'],
    [{ action: 'Hold', queues: [] }, 'at least 1 items'],
    [{ action: 'Hold', queues: ['research'] }, 'a queue id is one of clusterqueue:NAME'],
    [{ action: 'Hold', queues: ['localqueue:main'] }, 'a queue id is one of'],
    [{ action: 'Hold', queues, reason: 'x'.repeat(501) }, 'spec.reason: Too long'],
    [{ action: 'Hold', queues, until: late }, 'unknown field "spec.until"'],
    [{ action: 'Hold', queues, end: '18:00' }, 'must be of type date-time'],
    [{ action: 'Hold', queues, start: late, end: early }, 'end must be after start'],
    [{ action: 'Hold', queues, drainAt: late, end: early }, 'end must be after drainAt'],
    [{ action: 'Close', queues, drainAt: late }, 'drainAt needs action Hold'],
    [{ action: 'Hold', selector: { kinds: ['ClusterQueue'], labels: {} } }, 'at least one label'],
    [{ action: 'Hold', selector: { kinds: ['Pod'], labels } }, 'Unsupported value: "Pod"'],
    [{ action: 'Hold', selector: { kinds: ['Queue'], namespaces: ['a'] } }, 'apply to LocalQueue only'],
    [{ action: 'Drain', queues, then: 'Delete' }, 'needs action Close'],
    [{ action: 'Close', selector: { kinds: ['Queue'], labels }, then: 'Delete' }, 'needs named queues'],
    [{ action: 'Close', queues, then: 'Delete', end: late }, 'takes no end'],
  ])('refuses %j', (spec, why) => expect(stops.apply('nonsense', spec)).rejects.toThrow(why));

  it('lets only end and drainAt be edited', async () => {
    await stops.apply('edited', { action: 'Hold', queues, start: early });
    await stops.edit('edited', { drainAt: late, end: '2099-02-01T00:00:00Z' });
    const edits = {
      action: 'Drain',
      queues: ['volcano:a'],
      reason: 'b',
      start: null,
      selector: { kinds: ['Queue'], labels },
    };
    for (const [field, value] of Object.entries(edits))
      await expect(stops.edit('edited', { [field]: value })).rejects.toThrow(`${field} cannot be edited`);
    await stops.remove('edited');
  });
});

describe.concurrent('a stop', () => {
  it('stops queues of both schedulers, names those that it cannot, and puts the rest back', async () => {
    const [kueue, volcano] = await Promise.all([kueueQueue('both'), volcanoQueue('both')]);
    await stops.apply('both', { action: 'Hold', queues: [kueue, volcano, 'clusterqueue:typo'] });
    await expect
      .poll(() => stops.results('both'))
      .toEqual({ [kueue]: 'InEffect', [volcano]: 'Unsupported', 'clusterqueue:typo': 'NotFound' });
    const ready = await stops.condition('both', 'Ready');
    expect(ready).toMatchObject({ status: 'False', reason: 'NotFound' });
    expect(ready?.message).toMatch(
      /clusterqueue:typo: There is no such queue\. volcano:both: Volcano cannot hold/,
    );
    await shows(kueue, { state: 'held', stoppedBy: { by: 'QueueStop both', reason: 'both' } });
    expect((await server.api.queue(volcano))?.stops).toBeUndefined();

    const table = await world.sandbox.kube.json<{
      columnDefinitions: { name: string }[];
      rows: { cells: unknown[] }[];
    }>({
      path: '/apis/sluice.dev/v1alpha1/queuestops/both',
      accept: 'application/json;as=Table;v=v1;g=meta.k8s.io',
    });
    const row = Object.fromEntries(
      table.columnDefinitions.map(({ name }, index) => [name, table.rows[0]!.cells[index]]),
    );
    expect(row).toMatchObject({
      Action: 'Hold',
      Phase: 'Active',
      Ready: 'False',
      Queues: '1/3',
      Reason: 'both',
    });

    await stops.remove('both');
    expect(await policyOf('both')).toBe('None');
    expect(await byStops(kueue)).toMatchObject([
      { action: 'hold', stop: 'both' },
      { action: 'restore', after: OPEN },
    ]);
  });

  it('is Ready only once the drained pods have ended', async () => {
    const id = await kueueQueue('slow');
    await world.submit('slow', 'train', { script: { stopSeconds: 'never' } });
    await world.running('slow', 1);
    await stops.apply('slow', { action: 'Drain', queues: [id] });
    await shows(id, { state: 'draining', counts: { admitted: 0 } });
    expect(await stops.condition('slow', 'Ready')).toMatchObject({ status: 'False', reason: 'Stopping' });
    await world.sandbox.nodes.release({ namespace: 'slow' });
    await stops.ready('slow');
    await stops.remove('slow');
    await shows(id, { state: 'open', counts: { admitted: 1 } });
  });

  it('combines with others, and restores when the last one ends', async () => {
    const queues = [await kueueQueue('overlap')];
    for (const action of ['Hold', 'Drain', 'Close']) {
      await stops.apply(`overlap-${action.toLowerCase()}`, { action, queues });
      await stops.ready(`overlap-${action.toLowerCase()}`);
    }
    await shows(queues[0]!, { own: { closed: true, stop: 'drain' } });
    await stops.remove('overlap-drain');
    await shows(queues[0]!, { own: { closed: true, stop: 'hold' }, stoppedBy: { reason: 'overlap-hold' } });
    await stops.remove('overlap-hold');
    await shows(queues[0]!, { own: { closed: true, stop: 'none' } });
    await stops.remove('overlap-close');
    await shows(queues[0]!, { own: OPEN });
  });

  it('leaves what was stopped before, and what someone made stricter meanwhile', async () => {
    const [before, meanwhile] = await Promise.all([kueueQueue('before'), kueueQueue('meanwhile')]);
    await setPolicy('before', 'Hold');
    await shows(before, { state: 'held' });
    await stops.apply('lenient', { action: 'Hold', queues: [before, meanwhile], end: inHours(100) });
    await stops.ready('lenient');
    await shows(meanwhile, { stoppedBy: { until: expect.any(String) } });
    await setPolicy('meanwhile', 'HoldAndDrain');
    await shows(meanwhile, { state: 'drained' });
    expect((await server.api.queue(before))?.stoppedBy?.until).toBeUndefined();
    await stops.remove('lenient');
    expect([await policyOf('before'), await policyOf('meanwhile')]).toEqual(['Hold', 'HoldAndDrain']);
  });

  it('does not mistake a drain from above for a wish to stay stopped', async () => {
    const [above, below] = [await kueueQueue('along'), 'localqueue:along:main'];
    await stops.apply('along-below', { action: 'Hold', queues: [below] });
    await stops.ready('along-below');
    await stops.apply('along-above', { action: 'Drain', queues: [above] });
    await stops.ready('along-above');
    expect(await policyOf('main', 'along')).toBe('HoldAndDrain');
    await stops.remove('along-above');
    await stops.remove('along-below');
    expect(await policyOf('main', 'along')).toBe('None');
  });

  it('follows its selector as queues come to match and cease to', async () => {
    await kueueQueue('picked');
    const { kube } = world.sandbox;
    await stops.apply('picked', {
      action: 'Hold',
      selector: { kinds: ['LocalQueue'], namespaces: ['picked'], labels: { tier: 'low' } },
    });
    await expect.poll(() => stops.condition('picked', 'Ready')).toMatchObject({ reason: 'NoQueues' });
    const metadata = { namespace: 'picked', name: 'late', labels: { tier: 'low' } };
    await kube.create(KUEUE.localQueues, { ...KUEUE.localQueue('picked', 'late', 'picked'), metadata });
    await stops.ready('picked');
    expect([await policyOf('late', 'picked'), await policyOf('main', 'picked')]).toEqual(['Hold', 'None']);
    await kube.patch(KUEUE.localQueues, metadata, { metadata: { labels: { tier: 'high' } } });
    await expect.poll(() => policyOf('late', 'picked')).toBe('None');
    await stops.remove('picked');
  });

  it('closes and reopens a Volcano tree', async () => {
    const queues = [await volcanoQueue('tree'), await volcanoQueue('twig', 'tree')];
    await stops.apply('tree', { action: 'Close', queues });
    await stops.ready('tree');
    await shows('volcano:twig', { state: 'closed', inheritedFrom: 'volcano:tree' });
    await stops.remove('tree');
    for (const id of queues) await shows(id, { state: 'open' });
  });

  it('refuses an Open by naming itself, and can be ended instead', async () => {
    const id = await kueueQueue('named');
    const request = { action: 'hold', reason: 'Firmware', until: inHours(100) } as const;
    const preview = await server.api.act(id, { ...request, dryRun: true });
    expect(preview.body.warnings.map(({ code }) => code)).toContain('mustBeRunning');
    expect(await stops.get(preview.body.stop!.name)).toBeUndefined();

    const both = await Promise.all([1, 2].map(() => server.api.act(id, { ...request, waitSeconds: 120 })));
    expect(both.map(({ body }) => body.outcome)).toEqual(['done', 'done']);
    const { name } = both[0]!.body.stop!;
    await shows('localqueue:named:main', {
      stoppedBy: { reason: 'Firmware', until: request.until },
      stops: [{ name, inheritedFrom: id }],
    });
    expect(await server.api.act(id, { action: 'open' })).toMatchObject({
      status: 409,
      body: { code: 'stopActive', detail: expect.stringContaining(name) },
    });

    expect(await server.api.post(`/api/v1/stops/${name}/end`, { waitSeconds: 120 })).toMatchObject({
      status: 200,
      body: { stop: { phase: 'Ended', endedBy: expect.any(String), queues: [{ id, result: 'Restored' }] } },
    });
    expect(await policyOf('named')).toBe('None');
    await expect.poll(async () => (await stops.get(name))?.metadata.finalizers).toBeUndefined();
    expect((await server.api.act(id, request)).body.stop?.name).not.toBe(name);
  });

  it('takes a batch as one stop, without the queues that cannot have it', async () => {
    const queues = await Promise.all([kueueQueue('many'), volcanoQueue('many')]);
    const request = {
      action: 'hold',
      queues: [...queues, 'clusterqueue:typo'],
      until: inHours(100),
      waitSeconds: 120,
    };
    const { body } = await server.api.post<{ stop: { name: string } }>('/api/v1/batches', request);
    expect(body).toMatchObject({
      results: [{ outcome: 'done' }, { problem: { code: 'unavailable' } }, { problem: { code: 'notFound' } }],
    });
    expect(await stops.results(body.stop.name)).toEqual({ 'clusterqueue:many': 'InEffect' });
  });

  it.each([
    [{ action: 'hold', until: '18:00' }, 'until: must be an RFC 3339 time'],
    [{ action: 'hold', until: '2020-01-01T00:00:00Z' }, 'until: 2020-01-01T00:00:00Z has passed'],
    [{ action: 'drain', start: '2020-01-01T00:00:00Z' }, 'start: 2020-01-01T00:00:00Z has passed'],
    [
      { action: 'hold', start: '2099-01-02T00:00:00Z', until: '2099-01-01T00:00:00Z' },
      'until: must be after start',
    ],
    [{ action: 'close', drainAt: '2099-01-01T00:00:00Z' }, 'drainAt: only a hold'],
    [{ action: 'open', start: '2099-01-01T00:00:00Z' }, 'open takes no time'],
    [{ action: 'delete', start: '2099-01-01T00:00:00Z' }, 'needs "wait"'],
  ] as const)('is not made of %j', async (request, why) => {
    expect(await server.api.act('volcano:default', request)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(why) },
    });
  });

  it.each(['kueue', 'volcano'])('deletes a queue of %s once it is empty', async (scheduler) => {
    const name = `leaving-${scheduler}`;
    const id = await (scheduler === 'kueue' ? kueueQueue(name) : volcanoQueue(name));
    await (scheduler === 'kueue' ? world.submit(name, 'last') : world.submitToVolcano(name, 'last'));
    await world.running(name, 1);
    await shows(id, { counts: { admitted: 1 } });
    const { status, body } = await server.api.act(id, { action: 'delete', ifBusy: 'wait' });
    expect([status, body.stop?.thenDelete]).toEqual([202, true]);
    await stops.ready(body.stop!.name);
    await shows(id, { state: 'closing', counts: { admitted: 1 } });
    await world.sandbox.nodes.finish({ namespace: name });
    await stops.reaches(body.stop!.name, 'Ended');
    expect(await server.api.queue(id)).toBeUndefined();
    expect(await stops.condition(body.stop!.name, 'Ready')).toMatchObject({
      status: 'True',
      reason: 'Deleted',
    });
  });

  it('calls a delete off when it is deleted itself', async () => {
    const id = await kueueQueue('spared');
    await world.submit('spared', 'last');
    await shows(id, { counts: { admitted: 1 } });
    await stops.apply('spared', { action: 'Close', then: 'Delete', queues: [id] });
    await stops.ready('spared');
    await stops.remove('spared');
    await shows(id, { state: 'open' });
  });
});

describe('as time passes', () => {
  it('holds, drains and restores on time, gives way to GitOps, and never runs a window late', async () => {
    const [id, fought, missed, renewed] = await Promise.all([
      kueueQueue('window'),
      kueueQueue('fought'),
      kueueQueue('missed'),
      kueueQueue('renewed'),
    ]);
    await world.submit('window', 'train');
    await shows(id, { counts: { admitted: 1 } });
    const times = { start: inHours(1), drainAt: inHours(3), end: inHours(7) };
    await stops.apply('window', { action: 'Hold', queues: [id], ...times });
    await stops.apply('missed', { action: 'Drain', queues: [missed], start: inHours(5), end: inHours(6) });
    await stops.apply('renewed', {
      action: 'Close',
      then: 'Delete',
      queues: ['localqueue:renewed:main'],
      start: inHours(5),
    });
    await shows('localqueue:window:main', {
      state: 'open',
      stops: [{ phase: 'Scheduled', start: times.start, until: times.end }],
    });

    await stops.apply('fought', { action: 'Drain', queues: [fought] });
    for (const drains of [1, 2]) {
      await expect.poll(() => byStops(fought)).toMatchObject(Array(drains).fill({ phase: 'done' }));
      await setPolicy('fought', 'None', 'argocd-controller');
    }
    await expect
      .poll(() => stops.condition('fought', 'Contested'))
      .toMatchObject({
        status: 'True',
        message: expect.stringMatching(/The drain was undone 2 times.* tries again at .*Argo CD/),
      });
    expect(await policyOf('fought')).toBe('None');

    skipped += 2 * HOUR;
    await stops.ready('window');
    await shows(id, { state: 'held', counts: { admitted: 1 }, stoppedBy: { until: times.end } });
    await stops.ready('fought');
    expect(await byStops(fought)).toHaveLength(3);

    skipped += 2 * HOUR;
    await shows(id, { state: 'drained', counts: { admitted: 0 } });

    await server.stop();
    await world.sandbox.kube.delete(KUEUE.localQueues, { namespace: 'renewed', name: 'main' });
    await world.sandbox.kube.create(KUEUE.localQueues, KUEUE.localQueue('renewed', 'main', 'renewed'));
    skipped += 4 * HOUR;
    await start();
    await stops.reaches('window', 'Ended');
    await shows(id, { state: 'open', counts: { admitted: 1 } });
    await stops.reaches('missed', 'Missed');
    expect(await byStops(missed)).toEqual([]);
    await stops.reaches('renewed', 'Ended');
    await shows(renewed, { children: ['localqueue:renewed:main'] });
    await shows('localqueue:renewed:main', { state: 'open' });
  });

  it('lets one of two replicas act, and the other take over', async () => {
    const id = await kueueQueue('replicas');
    const leader = server;
    await start();
    await stops.apply('replicas', { action: 'Hold', queues: [id] });
    await stops.ready('replicas');
    await leader.stop();
    await stops.remove('replicas');
    await expect.poll(() => byStops(id)).toMatchObject([{ action: 'hold' }, { action: 'restore' }]);
  });
});

describe('killed after any write', () => {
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
    server = await serveInProcess(kubeconfig, { clock });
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
    proxy.fault = ({ pathname }, response, { method }) => {
      const counts = method !== 'GET' && /sluice\.dev|kueue\.x-k8s\.io|volcano\.sh/.test(pathname);
      dead ||= counts && writesLeft-- <= 0;
      return dead && refuse(response, 500);
    };
    await revive();
  });

  afterAll(async () => {
    await server.stop();
    proxy.stop();
    await start();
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
});

it('is uninstalled under a running Sluice with no finalizer stuck, and says what remains stopped', async () => {
  const queues = await Promise.all([kueueQueue('left'), volcanoQueue('left')]);
  await stops.apply('left', { action: 'Drain', queues });
  await stops.ready('left');
  const { stdout } = await runSluice(['uninstall', '--kubeconfig', world.sandbox.kubeconfig]);
  expect(stdout).toMatch(/remain stopped[^]* clusterqueue:left \(drained\)[^]* volcano:left \(closed\)/);
  expect(stdout).not.toContain('clusterqueue:window');
  await expect
    .poll(
      async () => (await server.api.act(queues[0], { action: 'hold', until: inHours(1), dryRun: true })).body,
    )
    .toMatchObject({ code: 'stopsUnavailable', detail: expect.stringContaining('sluice install') });
  expect(await policyOf('left')).toBe('HoldAndDrain');
});
