// Checks real answers against the document that the server itself gives out, with a validator that is not zod.

import { type Schema, Validator } from '@cfworker/json-schema';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ROUTES } from '@/app/api/routes';
import { apiPaths } from '@/lib/paths';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import { waitFor } from '@/sandbox/support/wait';
import type { Api } from './support/api';
import { type Sluice, startSluice } from './support/sluice';
import { startWorld, type World } from './support/world';

type Content = Record<string, { schema: Schema; 'x-itemSchema'?: Schema }>;
interface Operation {
  operationId: string;
  parameters: { name: string; in: string }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}
interface Call {
  /** For the path's `{parameter}`. */
  at?: string;
  query?: Record<string, string>;
  body?: object;
  accept?: string;
  /** The default is 200. */
  status?: number[];
}

let world: World;
let sluice: Sluice;
let api: Api;
let document: { paths: Record<string, Record<string, Operation>>; components: object };
const made = {
  action: '',
  batch: '',
  stop: '',
  run: '',
  waiting: '',
  running: '',
  volcano: '',
  pod: '',
  token: '',
};

const HELD = 'clusterqueue:held';
const YEARLY = {
  name: 'yearly',
  action: 'hold',
  queues: [HELD],
  schedule: `0 0 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`,
  timeZone: 'UTC',
  duration: '2h',
};
const QUEUES = [HELD, 'clusterqueue:busy', 'localqueue:busy:main', 'volcano:hpc'];
const FAR_AHEAD = '2099-01-01T00:00:00Z';
const inAnHour = () => new Date(Date.now() + 3600_000).toISOString();
const ofEachQueue = () => QUEUES.map((at) => ({ at }));
const ofEachWorkload = () => [made.waiting, made.running, made.volcano].map((at) => ({ at }));
const DONE_OR_ACCEPTED = [200, 202];

/** A GET that takes no parameter needs no row: it is called as it is. Any other route without one fails. */
const CALLS: Record<string, () => Call[]> = {
  'GET /api/v1/queues': () => [
    {},
    { query: { labelSelector: '!none' } },
    { query: { cluster: 'x' }, status: [404] },
  ],
  'GET /api/v1/queues/{id}': () => [...ofEachQueue(), { at: 'nonsense', status: [400] }],
  'GET /api/v1/queues/{id}/events': ofEachQueue,
  'GET /api/v1/queues/{id}/yaml': ofEachQueue,
  'GET /api/v1/queues/{id}/history': ofEachQueue,
  'GET /api/v1/queues/{id}/forecast-score': ofEachQueue,
  'POST /api/v1/fit': () => [
    { body: { namespace: 'busy', requests: { cpu: '1' } } },
    { body: { manifest: job('busy', 'new', { queue: 'main' }) } },
  ],
  'GET /api/v1/sparklines': () => [{ query: { queues: QUEUES.join() } }],
  'POST /api/v1/queues/{id}/actions': () => [
    ...QUEUES.map((at) => ({ at, body: { action: 'drain', dryRun: true } })),
    { at: 'volcano:spare', body: { action: 'close', until: inAnHour(), dryRun: true } },
    { at: 'volcano:spare', body: { action: 'close' }, status: [202] },
    { at: 'volcano:spare', body: { action: 'delete', waitSeconds: 120 } },
    { at: 'clusterqueue:busy', body: { action: 'delete' }, status: [409] },
    { at: 'localqueue:held:main', body: { action: 'hold', until: inAnHour(), waitSeconds: 120 } },
    { at: 'localqueue:held:main', body: { action: 'open' }, status: [409] },
  ],
  'POST /api/v1/quota-changes': () => [
    {
      body: {
        changes: [{ queue: 'clusterqueue:busy', resource: 'cpu', nominal: 0 }],
        dryRun: true,
        waits: true,
      },
    },
    { body: { changes: [{ queue: HELD, resource: 'cpu', nominal: 3 }], until: FAR_AHEAD, waitSeconds: 120 } },
  ],
  'POST /api/v1/quota-changes/{name}/undo': () => [{ at: made.action, body: {}, status: [404] }],
  'POST /api/v1/timed-quota/end': () => [{ body: { queue: HELD, endsAt: FAR_AHEAD, dryRun: true } }],
  'POST /api/v1/queues': () => [{ body: { name: 'new', copyOf: 'volcano:hpc', waitSeconds: 120 } }],
  'POST /api/v1/quota-diff': () => [
    { body: { manifest: JSON.stringify(KUEUE.cohort('all', { parent: 'top' })) } },
  ],
  'GET /api/v1/queues/{id}/quota': () => [HELD, 'cohort:all', 'volcano:hpc'].map((at) => ({ at })),
  'POST /api/v1/batches': () => [
    { body: { action: 'hold', queues: QUEUES, dryRun: true } },
    {
      body: { action: 'close', queues: ['localqueue:held:main', 'volcano:none'] },
      accept: 'application/x-ndjson',
    },
  ],
  'POST /api/v1/batches/{batch}/undo': () => [{ at: made.batch, body: { dryRun: true } }],
  'GET /api/v1/actions/{name}': () => [{ at: made.action }],
  'GET /api/v1/doctor': () => [{ query: { namespace: 'busy' } }],
  'GET /api/v1/jobs': () => [{ query: { name: 'busy/c' } }, { query: { q: 'busy' } }, { status: [400] }],
  'GET /api/v1/tenant': () => [{ query: { namespace: 'busy' } }],
  'POST /api/v1/stops': () => [
    { body: { action: 'close', queues: [HELD], reason: 'later', start: inAnHour() }, status: [202] },
  ],
  'GET /api/v1/stops/{name}': () => [{ at: made.stop }],
  'POST /api/v1/stops/{name}/times': () => [
    { at: made.stop, body: { until: '2099-01-01T00:00:00Z', dryRun: true } },
    { at: made.stop, body: { until: '2099-01-01T00:00:00Z' }, status: DONE_OR_ACCEPTED },
    { at: made.stop, body: {}, status: [400] },
  ],
  'POST /api/v1/stops/{name}/end': () => [{ at: made.stop, body: {}, status: DONE_OR_ACCEPTED }],
  'POST /api/v1/schedules': () => [
    { body: { ...YEARLY, name: 'other', dryRun: true } },
    { body: { ...YEARLY, schedule: 'soon' }, status: [400] },
  ],
  'GET /api/v1/schedules/{name}': () => [{ at: YEARLY.name }],
  'POST /api/v1/schedules/{name}': () => [
    { at: YEARLY.name, body: { drainAfter: '1h' }, status: DONE_OR_ACCEPTED },
  ],
  'POST /api/v1/schedules/{name}/delete': () => [{ at: YEARLY.name, body: { dryRun: true } }],
  'GET /api/v1/windows': () => [{ query: { to: '366d' } }, { query: { to: '400d' }, status: [400] }],
  'GET /api/v1/workloads/{uid}': ofEachWorkload,
  'GET /api/v1/workloads/{uid}/events': ofEachWorkload,
  'GET /api/v1/workloads/{uid}/yaml': ofEachWorkload,
  'POST /api/v1/workload-actions': () => [
    { body: { action: 'cancel', filter: { namespace: 'busy' }, dryRun: true } },
    { body: { action: 'prioritize', workloads: [made.waiting], priority: 7 }, status: DONE_OR_ACCEPTED },
  ],
  'GET /api/v1/workload-actions/{id}': () => [{ at: made.run }],
  'POST /api/v1/workload-actions/{id}/stop': () => [{ at: made.run }],
  // The sandbox has no kubelet, so only a refusal can be had.
  'GET /api/v1/workloads/{uid}/log': () => [
    { at: made.running, query: { pod: made.pod, container: 'none' }, status: [422] },
  ],
  'POST /api/v1/sign-in': () => [
    { body: { token: made.token } },
    { body: { token: 'wrong' }, status: [401] },
  ],
  'POST /api/v1/sign-out': () => [{}],
  // Their redirects need an identity provider, and have no body to check.
  'GET /api/v1/oidc/start': () => [{ status: [404] }],
  'GET /api/v1/oidc/callback': () => [{ status: [404] }],
};

beforeAll(async () => {
  world = await startWorld([{ name: 'root', groups: ['system:masters'] }]);
  await Promise.all([world.kueueQueue('busy', { cohort: 'all' }), world.kueueQueue('held')]);
  await Promise.all([world.volcanoQueue('hpc'), world.volcanoQueue('spare')]);
  await world.submitToVolcano('hpc', 'solver');
  for (const name of ['a', 'b', 'c']) await world.submit('busy', name);
  await Promise.all([world.running('busy', 2), world.running('hpc', 1)]);
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig, args: ['--auth', 'token'] });
  made.token = world.sandbox.user('root').token;
  api = sluice.api.with({ Authorization: `Bearer ${made.token}` });

  const uidOf = (namespace: string, state: string) =>
    waitFor(
      `${state} work in ${namespace}`,
      async () => (await api.workloads({ namespace, state })).workloads[0]?.uid,
    );
  made.waiting = await uidOf('busy', 'pending');
  made.running = await uidOf('busy', 'admitted');
  made.volcano = await uidOf('hpc', 'admitted');
  made.pod = (
    await api.get<{ pods: { name: string }[] }>(`/api/v1/workloads/${made.running}`)
  ).body.pods[0]!.name;
  const raise = { action: 'prioritize', workloads: [made.waiting], priority: 5, waitSeconds: 120 };
  made.run = (await api.post<{ run: { id: string } }>('/api/v1/workload-actions', raise)).body.run.id;
  const batch = { action: 'hold', queues: [HELD], reason: 'upgrade', waitSeconds: 120 };
  made.batch = (await api.post<{ batch: string }>('/api/v1/batches', batch)).body.batch;
  made.action = (await api.queue(HELD))!.history[0]!.name;
  made.stop = (await api.act(HELD, { action: 'drain', start: inAnHour(), reason: 'night' })).body.stop!.name;
  await api.post('/api/v1/schedules', YEARLY);
  document = (await sluice.api.get<typeof document>('/api/v1/openapi.json')).body;
});

afterAll(async () => {
  await sluice?.stop();
  await world?.sandbox.stop();
});

/** The document lets clients expect further fields. The server, though, must send none that it does not describe. */
function closed(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(closed);
  if (typeof schema !== 'object' || schema === null) return schema;
  const copy = Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, closed(value)]));
  return copy.type === 'object' && copy.properties ? { additionalProperties: false, ...copy } : copy;
}

function faultsOf(schema: Schema, value: unknown) {
  const whole = closed({ ...schema, components: document.components }) as Schema;
  const { errors } = new Validator(whole, '2020-12').validate(value);
  return errors.map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
}

async function check(method: string, path: string, { at, query = {}, body, accept, status = [200] }: Call) {
  const { parameters, requestBody, responses } = document.paths[path]![method.toLowerCase()]!;
  const label = `${method} ${path} ${JSON.stringify({ at, query, body })}`;
  expect(
    parameters.map(({ name }) => name),
    label,
  ).toEqual(expect.arrayContaining(Object.keys(query)));
  if (body) expect(faultsOf(requestBody!.content['application/json']!.schema, body), label).toEqual([]);

  const url = `${path.replace(/\{\w+\}/, at ?? '')}?${new URLSearchParams(query)}`;
  const response = await api.fetch(url, {
    method,
    body: body && JSON.stringify(body),
    headers: accept ? { accept } : {},
  });
  const text = await response.text();
  expect(status, `${label}: ${text.slice(0, 300)}`).toContain(response.status);
  const type = response.headers.get('content-type')!.split(';')[0]!;
  const { content } = responses[response.ok ? response.status : 'default'] ?? {};
  const described = Object.entries(content ?? {}).find(([name]) => name.split(';')[0] === type)?.[1];
  expect(described, `${label} answered ${response.status} as ${type}`).toBeDefined();
  const { schema, 'x-itemSchema': item } = described!;
  if (item)
    for (const line of text.trimEnd().split('\n'))
      expect(faultsOf(item, JSON.parse(line)), label).toEqual([]);
  else expect(faultsOf(schema, type.endsWith('json') ? JSON.parse(text) : text), label).toEqual([]);
}

const STREAM = '/api/v1/stream';
const NAMES = ROUTES.filter(({ path }) => path !== STREAM).map(({ method, path }) => `${method} ${path}`);

it.each(NAMES)('%s answers as the document says', async (name) => {
  const [method, path] = name.split(' ') as [string, string];
  const calls = CALLS[name]?.() ?? (method === 'GET' && !path.includes('{') ? [{}] : []);
  expect(calls, 'its row in CALLS').not.toEqual([]);
  for (const call of calls) await check(method, path, call);
});

it('streams events as the document says, and snapshots as the matching GET', async () => {
  const stream = await api.stream('queues', 'actions', 'workloads', 'stops', 'queue?id=volcano:none');
  await api.act('localqueue:busy:main', { action: 'hold' });
  const kinds = () => new Set(stream.events.map(({ event }) => event));
  await expect.poll(kinds).toEqual(new Set(['snapshot', 'problem', 'delta', 'heartbeat']));
  stream.close();
  const contentOf = (path: string) => document.paths[path]!.get!.responses[200]!.content!;
  for (const message of stream.events) {
    expect(faultsOf(contentOf(STREAM)['text/event-stream']!['x-itemSchema']!, message)).toEqual([]);
    const { view, ...answer } = message.data;
    if (message.event === 'snapshot')
      expect(faultsOf(contentOf(`/api/v1/${view}`)['application/json']!.schema, answer)).toEqual([]);
  }
});

it('would notice an answer that differs', () => {
  const { schema } = document.paths['/healthz']!.get!.responses[200]!.content!['application/json']!;
  expect(
    [{ status: 'ok' }, {}, { status: 'ok', more: 1 }].map((answer) => faultsOf(schema, answer).length > 0),
  ).toEqual([false, true, true]);
});

it('has every route once, and every address that the console calls', () => {
  const operations = Object.values(document.paths).flatMap((methods) => Object.values(methods));
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(ROUTES.length);
  expect(NAMES).toEqual(expect.arrayContaining(Object.keys(CALLS)));

  // It serves as any argument: a name, a list, a queue or a workload.
  const anything = Object.assign(['x'], { id: 'x', uid: 'x', cluster: 'x' });
  const patterns = Object.keys(document.paths).map(
    (path) => new RegExp(`^${path.replace(/\{\w+\}/, '[^/]+')}(\\?|$)`),
  );
  const addresses = Object.values(apiPaths).map((make) =>
    (make as (...args: unknown[]) => string)(anything, anything),
  );
  expect(addresses.filter((address) => !patterns.some((pattern) => pattern.test(address)))).toEqual([]);
});
