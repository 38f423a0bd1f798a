// What today's Sluice must make of the objects from scene.ts. Each case changes only its own queues.

import { beforeAll, expect, it, vi } from 'vitest';
import type { Sandbox } from '@/sandbox';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import { waitFor } from '@/sandbox/support/wait';
import type { Api } from '../../support/api';
import { BATCH_JOBS, STOPS, type Stored } from './snapshot';

type StoredStop = Stored<
  Partial<Record<'action' | 'reason' | 'start' | 'drainAt' | 'end' | 'then', string>> & { selector?: object },
  { phase: string; endedAt?: string; queues: { id: string; result: string; memory?: { before: object } }[] }
>;

/** Stored for Sluice's own use, and in no answer. The cases that finish an action depend on them. */
const NOT_SHOWN = ['takenAlong', 'stoppedWork', 'restoredAt', 'stamp', 'queueVersion', 'expiresAt'];
/** These stops have moved on by the time that anyone asks. */
const MOVE_ON = ['overdue', 'due'];

// `expect.poll` cannot tell concurrent tests apart.
const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 90_000, interval: 200 });
const defined = (fields: object) => JSON.parse(JSON.stringify(fields)) as object;
const inUtc = (time?: string) => time && expect.toSatisfy((shown) => Date.parse(shown) === Date.parse(time));

export function storedCases(objects: Stored[], cluster: () => { kube: Sandbox['kube']; api: Api }) {
  const records = objects.filter(({ kind }) => kind === 'QueueAction');
  const stops = objects.filter(({ kind }) => kind === 'QueueStop') as StoredStop[];
  const stopName = (reason: string) => stops.find(({ spec }) => spec.reason === reason)!.metadata.name;
  let [kube, api] = [] as unknown as [Sandbox['kube'], Api];
  let shown: { actions: { name: string }[]; stops: { name: string }[] };

  // Before any case changes them.
  beforeAll(async () => {
    ({ kube, api } = cluster());
    shown = await waitFor('the records and stops to be read', async () => {
      const { actions, logs } = (
        await api.get<typeof shown & { logs: { status: string }[] }>('/api/v1/actions?limit=1000')
      ).body;
      const { stops: all, unavailable } = (await api.get<typeof shown & { unavailable: [] }>('/api/v1/stops'))
        .body;
      return logs.every(({ status }) => status === 'kept') && unavailable.length === 0
        ? { actions, stops: all }
        : undefined;
    });
  });

  const test = (title: string, run: () => Promise<void> | void) => it(title, { concurrent: true }, run);
  async function shows(id: string, fields: object) {
    const matches = () => api.queue(id).then((queue) => expect(queue, id).toMatchObject(fields));
    await eventually(matches);
  }
  const workIs = (namespace: string, state: string) =>
    eventually(async () => expect((await api.workloads({ namespace })).workloads).toMatchObject([{ state }]));
  const stopIs = (reason: string, stop: object) =>
    eventually(async () =>
      expect((await api.get(`/api/v1/stops/${stopName(reason)}`)).body).toMatchObject({ stop }),
    );
  async function post(path: string, body: object = {}) {
    const answer = await api.post(`/api/v1/${path}`, { waitSeconds: 120, ...body });
    expect(answer.status, answer.body.detail).toBe(200);
    return answer.body;
  }
  const open = (id: string) => post(`queues/${id}/actions`, { action: 'open' });
  const heldFor = (reason: string) => ({ state: 'held', stoppedBy: { reason } });

  test('shows each record whole', () => {
    expect(records.length).toBeGreaterThan(0);
    for (const { metadata, spec, status } of records) {
      const fields = Object.entries({ ...spec, ...status }).filter(([field]) => !NOT_SHOWN.includes(field));
      const row = shown.actions.find(({ name }) => name === metadata.name);
      expect(row, metadata.name).toMatchObject(Object.fromEntries(fields));
    }
  });

  test('shows each stop whole', () => {
    expect(shown.stops).toHaveLength(stops.length);
    for (const { metadata, spec, status } of stops) {
      const { queues, phase, endedAt } = status;
      const progress = {
        phase,
        endedAt,
        queues: queues.map(({ id, result, memory }) => ({ id, result, before: memory?.before })),
      };
      expect(
        shown.stops.find(({ name }) => name === metadata.name),
        metadata.name,
      ).toMatchObject({
        ...defined({
          action: spec.action?.toLowerCase(),
          reason: spec.reason,
          selector: spec.selector,
          thenDelete: spec.then === 'Delete' || undefined,
          by: metadata.annotations?.['sluice.dev/requested-by'],
          endedBy: metadata.annotations?.['sluice.dev/ended-by'],
          ...(!MOVE_ON.includes(spec.reason!) && progress),
        }),
        start: inUtc(spec.start ?? metadata.creationTimestamp),
        ...(spec.drainAt && { drainAt: inUtc(spec.drainAt) }),
        ...(spec.end && { until: inUtc(spec.end) }),
      });
    }
  });

  test('opens a held queue', async () => {
    await shows('clusterqueue:held', heldFor('held'));
    await open('clusterqueue:held');
    await shows('clusterqueue:held', { state: 'open' });
  });

  test('gives back its hold to a LocalQueue that a drain took along', async () => {
    await shows('clusterqueue:drained', { state: 'drained', stoppedBy: { reason: 'drained' } });
    await shows('localqueue:drained:main', { own: { stop: 'drain' } });
    await open('clusterqueue:drained');
    await shows('localqueue:drained:main', { ...heldFor('held before the drain'), own: { stop: 'hold' } });
    await open('localqueue:drained:main');
    await workIs('drained', 'admitted');
  });

  test('resumes the jobs that a Volcano drain aborted', async () => {
    await shows('volcano:aborted', { state: 'drained', stoppedBy: { reason: 'aborted' } });
    await workIs('aborted', 'suspended');
    await open('volcano:aborted');
    await workIs('aborted', 'admitted');
  });

  test('undoes a batch, each queue to its own earlier state', async () => {
    for (const id of ['clusterqueue:batch-open', 'clusterqueue:batch-held'])
      await shows(id, { state: 'drained' });
    await post(
      `batches/${records.find(({ spec }) => spec.batch && spec.reason === 'batch')!.spec.batch}/undo`,
    );
    await shows('clusterqueue:batch-open', { state: 'open' });
    await shows('clusterqueue:batch-held', heldFor('held before the batch'));
  });

  test('opens a queue that was held outside, and does not record that hold again', async () => {
    await shows('clusterqueue:outside', { state: 'held' });
    await open('clusterqueue:outside');
    const history = [{ action: 'open' }, { action: 'hold', via: 'outside', user: 'kubectl-patch' }];
    await shows('clusterqueue:outside', { state: 'open', history });
  });

  test('refuses work in closed queues, with their reasons, until each is opened', async () => {
    const submit = (queue: string) =>
      kube.create(BATCH_JOBS, job('closed', 'late', { queue }), { dryRun: true });
    await shows('clusterqueue:closed', { state: 'closed', stoppedBy: { reason: 'closed' } });
    await eventually(() => expect(submit('main')).rejects.toThrow(/denied request.*: closed$/));
    await open('clusterqueue:closed');
    await eventually(() => submit('main'));
    await shows('localqueue:closed:own', { state: 'closed', stoppedBy: { reason: 'closed by its team' } });
    await expect(submit('own')).rejects.toThrow('closed by its team');
    await open('localqueue:closed:own');
    await eventually(() => submit('own'));
    const queues = [
      await kube.get(KUEUE.clusterQueues, { name: 'closed' }),
      ...(await kube.list(KUEUE.localQueues, { namespace: 'closed' })),
    ];
    const marks = queues.flatMap(({ metadata }) =>
      Object.keys({ ...metadata.labels, ...metadata.annotations }),
    );
    expect(marks.filter((mark) => mark.includes('closed'))).toEqual([]);
  });

  test('resumes a suspended set, on both schedulers', async () => {
    const mark = objects.flatMap(({ metadata }) => metadata.annotations?.['sluice.dev/suspension'] ?? [])[0]!;
    const { attempt: _attempt, ...suspension } = JSON.parse(mark) as { set: string; attempt?: number };
    const { workloads } = await api.workloads({ suspension: suspension.set, state: 'suspended' });
    expect(workloads).toMatchObject([{ suspension }, { suspension }]);
    await post('workload-actions', { action: 'resume', filter: { suspension: suspension.set } });
    for (const namespace of ['suspended', 'suspended-gang']) await workIs(namespace, 'admitted');
  });

  test('calls off a planned stop', async () => {
    await post(`stops/${stopName('planned')}/end`);
    await stopIs('planned', { phase: 'Ended', queues: [{ result: 'Untouched' }] });
    await shows('clusterqueue:planned', { state: 'open', history: [] });
  });

  test('ends an active stop, and restores its queues and their work', async () => {
    for (const id of ['clusterqueue:active', 'volcano:active-gang']) await shows(id, { state: 'drained' });
    await post(`stops/${stopName('active')}/end`);
    await stopIs('active', { phase: 'Ended', queues: [{ result: 'Restored' }, { result: 'Restored' }] });
    await shows('clusterqueue:active', { state: 'held' });
    await workIs('active-gang', 'admitted');
  });

  test('restores the queues of a selector when the stop is deleted, and then lets it go', async () => {
    await shows('clusterqueue:selected', heldFor('selected'));
    await kube.delete(STOPS, { name: stopName('selected') });
    await shows('clusterqueue:selected', { state: 'open' });
    await eventually(() =>
      expect(kube.get(STOPS, { name: stopName('selected') })).rejects.toThrow('not found'),
    );
  });

  test('finishes a delete that waited for its work', async () => {
    await shows('clusterqueue:retired', { state: 'closing' });
    await kube.delete(BATCH_JOBS, { namespace: 'retired', name: 'train' });
    await stopIs('retired', { queues: [{ result: 'Deleted' }] });
    await eventually(async () => expect(await api.queue('clusterqueue:retired')).toBeUndefined());
  });

  test('ends and starts the stops whose time came during the upgrade', async () => {
    await stopIs('overdue', { phase: 'Ended', queues: [{ result: 'Restored' }] });
    await shows('clusterqueue:overdue', { state: 'open' });
    await stopIs('due', { phase: 'Active', ready: true });
    await shows('clusterqueue:due', heldFor('due'));
  });
}
