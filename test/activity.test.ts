import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { QUEUE_ACTIONS_RESOURCE } from '@/lib/cluster/queue-action';
import type { Activity } from '@/lib/model/actions/activity';
import type { EventList } from '@/lib/model/common/schemas';
import { viewName } from '@/lib/model/stream';
import { KUEUE } from '@/sandbox/kueue/objects';
import { waitFor } from '@/sandbox/support/wait';
import { COMMANDS, QUEUES } from '@/sandbox/volcano/kinds';
import { command, referenceTo } from '@/sandbox/volcano/objects';
import { type Sluice, startSluice } from './support/sluice';
import { startWorld, type World } from './support/world';

let world: World;
let sluice: Sluice;

beforeAll(async () => {
  world = await startWorld([{ name: 'watcher' }]);
  await world.grant('watcher', ['get', 'list', 'watch']);
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
});

afterAll(async () => {
  await sluice?.stop();
  await world?.sandbox.stop();
});

async function activity(query: Record<string, string | number | undefined>) {
  return (await sluice.api.get<Activity>(viewName('/api/v1/actions', query))).body;
}

/** Oldest first. */
async function story(query: Record<string, string>) {
  const { actions } = await activity(query);
  return actions
    .toReversed()
    .map(({ action, via, user }) => (via === 'outside' ? `${action} by ${user}` : action));
}

async function open(id: string) {
  await waitFor(`${id} to open`, async () => (await sluice.api.queue(id))?.state === 'open');
  return id;
}

async function act(id: string, action: 'open' | 'hold' | 'close' | 'drain' | 'delete', reason?: string) {
  const { body } = await sluice.api.act(id, { action, reason, waitSeconds: 120 });
  expect(body.outcome, body.detail).toBe('done');
  return body;
}

function setStopPolicy(name: string, stopPolicy: string, fieldManager = 'kubectl-patch') {
  return world.sandbox.kube.patch(KUEUE.clusterQueues, { name }, { spec: { stopPolicy } }, { fieldManager });
}

/** Changes are recorded in order, so once this one is, an earlier one that has no record will get none. */
async function afterMarker(name: string) {
  const queue = await open(await world.kueueQueue(name));
  await setStopPolicy(name, 'Hold');
  await waitFor(`the record of ${name}`, async () => (await story({ queue })).length > 0);
}

function logLines(server: Sluice, queue: string) {
  const lines = server.output().split('\n');
  return lines
    .filter((line) => line.startsWith('{') && line.includes(`"${queue}"`))
    .map((line) => JSON.parse(line));
}

describe.concurrent('activity', () => {
  it('gives an action a record, an Event and a log line, and a preview none', async ({ expect }) => {
    const queue = await open(await world.kueueQueue('traces'));
    const stream = await sluice.api.stream(viewName('actions', { queue }));
    await sluice.api.act(queue, { action: 'drain', dryRun: true });
    const { record } = await act(queue, 'hold', 'driver\nupgrade');
    const user = (await sluice.api.get<{ user: { name: string } }>('/api/v1/session')).body.user.name;

    expect(await world.sandbox.kube.get(QUEUE_ACTIONS_RESOURCE, { name: record! })).toMatchObject({
      spec: { queue, action: 'hold', user, via: 'api' },
    });
    const { events } = (await sluice.api.get<EventList>(`/api/v1/queues/${queue}/events`)).body;
    expect(events.filter(({ from }) => from === 'sluice')).toMatchObject([
      { type: 'Normal', reason: 'SluiceHold', message: `Hold by ${user} via api: driver upgrade` },
    ]);
    await expect
      .poll(() => logLines(sluice, queue))
      .toMatchObject([{ msg: 'queue action', action: 'hold', user, record, reason: 'driver\nupgrade' }]);
    await expect
      .poll(() => stream.events.findLast(({ event }) => event === 'snapshot')?.data)
      .toMatchObject({ total: 1, actions: [{ name: record, phase: 'done' }], logs: [{ status: 'kept' }] });
    stream.close();
  });

  it('only logs an action that is refused for lack of rights', async ({ expect }) => {
    const queue = await open(await world.kueueQueue('refused'));
    const watcher = await startSluice({ kubeconfig: world.sandbox.user('watcher').kubeconfig });
    try {
      expect((await watcher.api.act(queue, { action: 'hold' })).status).toBe(403);
      await expect
        .poll(() => logLines(watcher, queue))
        .toMatchObject([{ level: 'warn', msg: 'queue action refused', user: 'watcher' }]);
      expect((await watcher.api.get(`/api/v1/actions?queue=${queue}`)).body.total).toBe(0);
    } finally {
      await watcher.stop();
    }
    const { events } = (await sluice.api.get<EventList>(`/api/v1/queues/${queue}/events`)).body;
    expect(events.filter(({ from }) => from === 'sluice')).toEqual([]);
  });

  it('records what is done to a Kueue queue outside, between its own actions', async ({ expect }) => {
    const queue = await open(await world.kueueQueue('outside'));
    await act(queue, 'hold');
    await setStopPolicy('outside', 'None', 'argocd-controller');
    await expect.poll(() => story({ queue })).toEqual(['hold', 'open by argocd-controller']);
    await expect
      .poll(async () => (await sluice.api.queue(queue))?.warnings.map(({ code }) => code))
      .toContain('stopReverted');

    await setStopPolicy('outside', 'HoldAndDrain');
    await expect.poll(() => story({ queue })).toHaveLength(3);
    expect((await sluice.api.queue(queue))?.stoppedBy).toMatchObject({ outside: true, by: 'kubectl-patch' });
    await act(queue, 'open');
    await world.sandbox.kube.delete(KUEUE.clusterQueues, { name: 'outside' });
    await expect
      .poll(() => story({ queue }))
      .toEqual(['hold', 'open by argocd-controller', 'drain by kubectl-patch', 'open', 'delete by unknown']);
  });

  it('records a Volcano Command once, and not the children that follow it', async ({ expect }) => {
    const queue = await open(await world.volcanoQueue('tree'));
    const child = await open(await world.volcanoQueue('tree-child', { parent: 'tree' }));
    const target = referenceTo('Queue', await world.sandbox.kube.get(QUEUES, { name: 'tree' }));
    await world.sandbox.kube.create(COMMANDS, command('default', 'CloseQueue', target));
    await expect.poll(() => story({ queue })).toEqual(['close by a Command']);
    await expect.poll(async () => (await sluice.api.queue(child))?.state).toBe('closed');
    expect((await sluice.api.queue(queue))?.stoppedBy?.outside).toBe(true);
    await act(queue, 'open');
    await open(child);
    await afterMarker('after-command');
    expect(await story({ q: 'volcano:tree' })).toEqual(['close by a Command', 'open']);
  });

  it('takes none of its own steps for an outside change', async ({ expect }) => {
    const kueue = await open(await world.kueueQueue('own'));
    const volcano = await open(await world.volcanoQueue('own'));
    await act(await open('localqueue:own:main'), 'hold');
    for (const action of ['drain', 'open', 'close', 'open', 'delete'] as const) {
      await act(kueue, action);
      await act(volcano, action);
    }
    await afterMarker('after-steps');
    expect(await story({ q: ':own', via: 'outside' })).toEqual([]);
    expect(await story({ q: ':own' })).toHaveLength(11);
  });

  it('filters, pages and exports', async ({ expect }) => {
    await world.kueueQueue('export');
    const queue = await open('localqueue:export:main');
    await act(queue, 'hold', '=HYPERLINK("x"), für alle');
    await act(queue, 'open');
    await act(queue, 'drain', 'rack 7');

    expect(await story({ namespace: 'export', action: 'hold,drain', since: '1h' })).toEqual([
      'hold',
      'drain',
    ]);
    expect(await story({ q: 'RACK export/main' })).toEqual(['drain']);
    expect(await story({ queue, since: '2999-01-01T00:00:00+01:00' })).toEqual([]);
    const first = await activity({ queue, limit: 2 });
    const second = await activity({ queue, limit: 2, cursor: first.nextCursor! });
    expect([...first.actions, ...second.actions].map(({ action }) => action)).toEqual([
      'drain',
      'open',
      'hold',
    ]);
    expect([first.total, second.nextCursor]).toEqual([3, null]);
    for (const bad of [{ since: '5' }, { cursor: 'x' }, { action: 'pause' }])
      expect((await activity(bad)).detail).toMatch(new RegExp(`^${Object.keys(bad)}`));

    const csv = await sluice.api.fetch(`/api/v1/actions.csv?queue=${queue}&action=hold`);
    const [heading, row, end] = (await csv.text()).split('\r\n');
    expect(heading).toMatch(/^time,cluster,queue,action,user,via,reason,phase,/);
    expect(row).toContain(`,api,"'=HYPERLINK(""x""), für alle",done,,open,hold,`);
    expect(end).toBe('');
  });
});

it('finds a change that was made while it was not running', async () => {
  const queue = await open(await world.kueueQueue('asleep'));
  await act(queue, 'hold');
  await sluice.stop();
  await setStopPolicy('asleep', 'None');
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
  await expect.poll(() => story({ queue })).toEqual(['hold', 'open by kubectl-patch']);
  await afterMarker('after-restart');
  const { actions } = await activity({ q: 'while Sluice was not running' });
  expect(actions.map((row) => row.queue)).toEqual([queue]);
});
