import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '@/lib/model/common/limits';
import type { Attention } from '@/lib/model/queues/attention';
import type { QueueHistory, Sparklines } from '@/lib/model/queues/history';
import type { QuotaTrees } from '@/lib/model/queues/quota-tree';
import { countAll } from '@/lib/model/vocabulary';
import { type Sandbox, startSandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { type ClusterQueueOutline, job, KUEUE } from '@/sandbox/kueue/objects';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { type Sluice, startSluice } from './support/sluice';

let sandbox: Sandbox;
let sluice: Sluice;

beforeAll(async () => {
  sandbox = await startSandbox({ kueue: true });
  await sandbox.kube.create(KUEUE.flavors, KUEUE.flavor('plain'));
  sluice = await startSluice({ kubeconfig: sandbox.kubeconfig });
});

afterAll(async () => {
  await sluice?.stop();
  await sandbox?.stop();
});

/** A ClusterQueue of two cores, and a LocalQueue with one job of a core for each entry of `namespaces`. */
async function addQueue(name: string, namespaces: string[], outline: Partial<ClusterQueueOutline> = {}) {
  const { kube } = sandbox;
  await kube.create(
    KUEUE.clusterQueues,
    KUEUE.clusterQueue(name, { quota: { plain: { cpu: 2 } }, ...outline }),
  );
  for (const namespace of new Set(namespaces)) {
    await ensureNamespace(kube, namespace);
    await kube.create(KUEUE.localQueues, KUEUE.localQueue(namespace, name, name));
  }
  for (const [index, namespace] of namespaces.entries())
    await kube.create(JOBS, job(namespace, `${name}-${index}`, { queue: name }));
  const id = `clusterqueue:${name}`;
  await waitFor(`${id} and its work`, async () => {
    const counts = (await sluice.api.queue(id))?.counts;
    return counts && countAll(counts) === namespaces.length;
  });
  return id;
}

const history = async (id: string, range = '1h') =>
  (await sluice.api.get<QueueHistory>(`/api/v1/queues/${id}/history?range=${range}`)).body;
const concerns = async (word: string) =>
  (await sluice.api.get<Attention>('/api/v1/attention')).body.concerns.filter(({ queue }) =>
    queue.includes(word),
  );

/** The value of the one series of `family` that has all of `labels`. */
async function metric(family: string, labels: Record<string, string>) {
  const lines = (await (await sluice.api.fetch('/metrics')).text())
    .split('\n')
    .filter((line) => line.startsWith(`sluice_${family}{`))
    .filter((line) => Object.entries(labels).every(([name, value]) => line.includes(`${name}="${value}"`)));
  expect(lines.length).toBeLessThan(2);
  return lines[0]?.split(' ').at(-1);
}

describe.concurrent('while the cluster is well', () => {
  it('names the namespaces that hold a quota, and keeps a line for quota that was taken away', async ({
    expect,
  }) => {
    const id = await addQueue('shared', ['small', 'large', 'large'], { quota: { plain: { cpu: '3500m' } } });
    const heldBy = [
      { namespace: 'large', amount: 2 },
      { namespace: 'small', amount: 1 },
    ];
    await expect
      .poll(() => sluice.api.queue(id))
      .toMatchObject({ quota: [{ used: 3, nominal: 3.5, limit: 3.5, heldBy }] });
    const { spec } = KUEUE.clusterQueue('shared', { quota: { plain: { memory: '1Gi' } } });
    await sandbox.kube.patch(KUEUE.clusterQueues, { name: 'shared' }, { spec });
    await expect
      .poll(() => sluice.api.queue(id))
      .toMatchObject({
        quota: [
          { resource: 'memory', used: 0 },
          { resource: 'cpu', used: 3, nominal: 0, heldBy },
        ],
      });
  });

  it('searches and cuts the trees, and keeps them live', async ({ expect }) => {
    const stream = await sluice.api.stream('quota?q=grove&resource=cpu');
    for (const name of ['oak', 'elm']) await addQueue(name, [], { cohort: 'grove' });
    const names = ({ pools }: QuotaTrees) => pools.flatMap(({ rows }) => rows.map(({ name }) => name));
    const ask = async (query: string) =>
      (await sluice.api.get<QuotaTrees>(`/api/v1/quota?resource=cpu&${query}`)).body;
    await expect
      .poll(() => names(stream.events.findLast(({ event }) => event === 'snapshot')?.data as QuotaTrees))
      .toEqual(['grove', 'elm', 'oak']);
    stream.close();
    expect(names(await ask('q=+OAK+'))).toEqual(['grove', 'oak']);
    expect(await ask('q=grove&limit=2')).toMatchObject({ total: 3, pools: [{ rows: [{}, {}] }] });
    expect(await ask(`limit=${LIMITS.quotaRows + 1}`)).toMatchObject({
      status: 400,
      detail: expect.stringContaining('limit'),
    });
  });

  it('records counts and quota use, and a stop however short', async ({ expect }) => {
    const id = await addQueue('charted', ['team', 'team', 'team']);
    await expect.poll(async () => (await history(id)).admitted.at(-1)).toBe(2);
    for (const action of ['hold', 'open'] as const)
      expect((await sluice.api.act(id, { action, waitSeconds: 60 })).body.outcome).toBe('done');
    await expect
      .poll(() => history(id))
      .toMatchObject({ stops: [{ state: 'held', to: expect.any(String) }], gaps: [] });
    for (const [range, stepSeconds] of [
      ['1h', 15],
      ['6h', 120],
    ] as const) {
      const latest = async () => {
        const { pending, admitted, quotaUse, ...rest } = await history(id, range);
        return { ...rest, last: [pending, admitted, quotaUse].map((points) => points.at(-1)) };
      };
      await expect
        .poll(latest)
        .toMatchObject({ stepSeconds, recordedSince: expect.any(String), last: [expect.any(Number), 2, 1] });
    }
    const { body } = await sluice.api.get<Sparklines>(
      `/api/v1/sparklines?queues=${id},clusterqueue:none,nonsense`,
    );
    expect(body.sparklines.map((one) => [one.id, one.admitted.at(-1)])).toEqual([[id, 2]]);
    const tooMany = Array(LIMITS.sparklinesPerRequest + 1).fill(id);
    expect((await sluice.api.get(`/api/v1/sparklines?queues=${tooMany}`)).status).toBe(400);
  });

  it('starts afresh for a new queue of an old name', async ({ expect }) => {
    const id = await addQueue('reborn', [], { stopPolicy: 'Hold' });
    // A queue is listed a moment before its recording begins.
    const begun = () =>
      waitFor('its recording to begin', () =>
        history(id).then((one) => (one.recordedSince ? one : undefined)),
      );
    const first = await begun();
    expect(first.stops).toHaveLength(1);
    await sandbox.kube.delete(KUEUE.clusterQueues, { name: 'reborn' });
    await expect.poll(() => sluice.api.queue(id)).toBeUndefined();
    expect(await metric('queue_state', { queue: id })).toBeUndefined();
    await addQueue('reborn', []);
    const second = await begun();
    expect(second.stops).toEqual([]);
    expect(second.recordedSince! > first.recordedSince!).toBe(true);
  });

  it("exports a held queue's true counts, which its own status gives as zero", async ({ expect }) => {
    const id = await addQueue('scraped', ['team', 'team', 'team'], { cohort: 'alone' });
    const queue = 'localqueue:team:scraped';
    await expect.poll(() => metric('queue_workloads', { queue, state: 'admitted' })).toBe('2');
    await sluice.api.act(queue, { action: 'hold', waitSeconds: 60 });
    await expect
      .poll(() => sandbox.kube.get(KUEUE.localQueues, { namespace: 'team', name: 'scraped' }))
      .toMatchObject({ status: { pendingWorkloads: 0 } });
    expect(await metric('queue_workloads', { queue, state: 'pending' })).toBe('1');
    expect(await metric('queue_state', { queue, state: 'held', inherited: 'false' })).toBe('1');
    expect(Number(await metric('queue_state_since_timestamp_seconds', { queue }))).toBe(
      Date.parse((await sluice.api.queue(queue))!.stateSince!) / 1000,
    );
    expect(await metric('queue_quota_used', { queue: id, flavor: 'plain', resource: 'cpu' })).toBe('2');
    expect(await metric('queue_quota_limit', { queue: id })).toBe('+Inf');
    expect(await metric('queue_quota_nominal', { queue })).toBeUndefined();
  });

  it('reports an inactive queue once, and no longer when it is mended', async ({ expect }) => {
    const id = await addQueue('flavorless', ['team'], { quota: { later: { cpu: 1 } } });
    await expect
      .poll(() => concerns('flavorless'))
      .toMatchObject([{ code: 'queueInactive', queue: id, message: expect.stringContaining('later') }]);
    await sandbox.kube.create(KUEUE.flavors, KUEUE.flavor('later'));
    await expect.poll(() => concerns('flavorless')).toEqual([]);
  });

  it('leads to the work whose queue is gone, and to the work that can never fit', async ({ expect }) => {
    await addQueue('odd-narrow', ['team']);
    await sandbox.kube.create(JOBS, job('team', 'lost', { queue: 'odd-typo' }));
    await sandbox.kube.create(JOBS, job('team', 'huge', { queue: 'odd-narrow', requests: { cpu: 3 } }));
    await expect
      .poll(() => concerns('odd-'))
      .toMatchObject([{ code: 'queueMissing' }, { code: 'neverFits' }]);
    const causes = await Promise.all(
      (await concerns('odd-')).map(({ workloads }) => sluice.api.workloads(workloads)),
    );
    expect(causes.map(({ workloads }) => workloads.map(({ owner }) => owner?.name))).toEqual([
      ['lost'],
      ['huge'],
    ]);
  });
});

it('shows an outage as a gap, in the history and to Prometheus', async () => {
  const id = await addQueue('outage', ['team']);
  await expect.poll(async () => (await history(id)).admitted.at(-1)).toBe(1);
  expect(await metric('source_stale_seconds', { scheduler: 'kueue' })).toBe('0');
  // A server shows the gap in the history of every queue, for as long as it runs.
  onTestFinished(async () => {
    await sluice.stop();
    sluice = await startSluice({ kubeconfig: sandbox.kubeconfig });
  });
  process.kill(sandbox.apiServer.pid, 'SIGKILL');
  await sandbox.apiServer.stop();

  await expect
    .poll(async () => Number(await metric('source_stale_seconds', { scheduler: 'kueue' })))
    .toBeGreaterThan(0);
  expect(await metric('queue_workloads', { queue: id, state: 'admitted' })).toBeUndefined();
  expect((await sluice.api.get<Attention>('/api/v1/attention')).body.complete).toBe(false);
  await expect.poll(async () => (await history(id)).gaps).toEqual([{ from: expect.any(String) }]);
  expect((await history(id)).admitted.at(-1)).toBeNull();

  await sandbox.apiServer.start();
  await expect.poll(() => metric('queue_workloads', { queue: id, state: 'admitted' })).toBe('1');
  await expect.poll(async () => (await history(id)).gaps.at(-1)?.to).toBeDefined();
});
