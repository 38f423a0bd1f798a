import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Sandbox, startSandbox } from '@/sandbox';
import { KUEUE } from '@/sandbox/kueue/objects';
import { freePort } from '@/sandbox/support/ports';
import { waitFor } from '@/sandbox/support/wait';
import { kubeconfigCases } from './http/kubeconfig';
import { throttlingCases } from './http/throttling';
import { type Screen, watchScreen } from './support/screen';
import { type Sluice, startSluice, trySluice } from './support/sluice';
import { kueueTeam } from './support/teams';

let sandbox: Sandbox;
let sluice: Sluice;
/** Open since before Kueue was installed. */
let screen: Screen;
let beforeKueue: ReturnType<Screen['source']>;

beforeAll(async () => {
  sandbox = await startSandbox({ users: [{ name: 'nobody', groups: [] }] });
  sluice = await startSluice({ kubeconfig: sandbox.kubeconfig });
  screen = await watchScreen(sluice.api);
  await waitFor('the first look', () => (screen.source('kueue')?.status ?? 'connecting') !== 'connecting');
  beforeKueue = screen.source('kueue');
  await sandbox.install('kueue');
  await kueueTeam(sandbox, sluice.api, 'team', 3);
});

afterAll(async () => {
  screen?.close();
  await sluice.stop();
  await sandbox.stop();
});

it('says that no scheduler is installed, and finds one that comes later', async () => {
  expect(beforeKueue).toMatchObject({ status: 'absent', message: expect.stringContaining('not installed') });
  await expect
    .poll(() => screen.queue('clusterqueue:team')?.counts)
    .toEqual({ pending: 1, reserved: 0, admitted: 2, suspended: 0 });
  expect([screen.source('kueue')?.status, screen.source('volcano')?.status]).toEqual(['live', 'absent']);
});

describe('bad input', () => {
  const ACTIONS = '/api/v1/queues/clusterqueue:team/actions';
  const nested = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

  it.each([
    ['no JSON', ACTIONS, 'hold', 400, 'not JSON'],
    ['no action', ACTIONS, '', 400, 'action'],
    ['an unknown action', ACTIONS, '{"action":"pause"}', 400, 'must be open, hold'],
    ['a misspelt dryRun', ACTIONS, '{"action":"drain","dryrun":true}', 400, 'dryrun'],
    ['dryRun as text', ACTIONS, '{"action":"drain","dryRun":"true"}', 400, 'dryRun'],
    ['ifBusy on a hold', ACTIONS, '{"action":"hold","ifBusy":"cancel"}', 400, 'ifBusy'],
    ['a plan that is none', ACTIONS, '{"action":"hold","plan":"x"}', 400, 'plan'],
    ['a long reason', ACTIONS, JSON.stringify({ action: 'hold', reason: 'x'.repeat(501) }), 400, '500'],
    ['deep nesting', ACTIONS, nested, 400, '16 levels'],
    [
      'a large body',
      ACTIONS,
      JSON.stringify({ action: 'hold', reason: 'x'.repeat(3_000_000) }),
      413,
      '1024 KiB',
    ],
    [
      'too many queues',
      '/api/v1/batches',
      JSON.stringify({ action: 'hold', queues: Array(1001).fill('clusterqueue:team') }),
      400,
      '1000',
    ],
    ['a bare name', '/api/v1/queues/team/actions', '{"action":"hold"}', 400, 'clusterqueue:NAME'],
    ['a broken escape', '/api/v1/queues/%E0%A4%A/actions', '{"action":"hold"}', 400, 'escape'],
    [
      'a missing queue',
      '/api/v1/queues/clusterqueue:nope/actions',
      '{"action":"hold"}',
      404,
      'clusterqueue:nope',
    ],
    [
      'a scheduler that is absent',
      '/api/v1/queues/volcano:a/actions',
      '{"action":"close"}',
      404,
      'not installed',
    ],
    ['an unknown cluster', `${ACTIONS}?cluster=prod`, '{"action":"hold"}', 404, 'sandbox'],
    ['a busy queue', ACTIONS, '{"action":"delete"}', 409, 'team/job-0'],
    ['the wrong method', '/api/v1/workloads', '{}', 405, 'GET'],
    ['an unknown state', '/api/v1/workloads?state=running', undefined, 400, 'admitted, suspended'],
    ['a large page', '/api/v1/workloads?limit=1001', undefined, 400, 'limit'],
    ['a made-up cursor', '/api/v1/workloads?cursor=x', undefined, 400, 'cursor'],
    ['an unknown view', '/api/v1/stream?view=constructor', undefined, 400, 'queues'],
  ])('names the cause of %s, and changes nothing', async (_, path, body, status, cause) => {
    const response = await sluice.api.fetch(path, { method: body === undefined ? 'GET' : 'POST', body });
    expect(response.headers.get('content-type')).toBe('application/problem+json');
    expect(await response.json()).toMatchObject({
      status,
      detail: expect.stringContaining(cause),
      steps: [],
    });
    expect(await sandbox.kube.get(KUEUE.clusterQueues, { name: 'team' })).toMatchObject({
      spec: { stopPolicy: 'None' },
    });
  });

  it('takes a body as scripts really send it', async () => {
    const text = JSON.stringify({ action: 'hold', dryRun: true, reason: '😀'.repeat(500), uid: null });
    for (const body of [`\ufeff${text}\r\n`, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
      const response = await sluice.api.fetch('/api/v1/queues/clusterqueue%3Ateam/actions/', {
        method: 'POST',
        body,
      });
      expect(await response.json()).toMatchObject({ outcome: 'preview' });
    }
  });

  it('shows an object with odd or missing fields beside the others', async () => {
    const bare = (kind: string, name: string, spec?: object) => ({
      apiVersion: KUEUE.apiVersion,
      kind,
      metadata: { namespace: 'team', name },
      spec,
    });
    await sandbox.kube.create(KUEUE.localQueues, bare('LocalQueue', 'constructor'));
    await sandbox.kube.create(
      KUEUE.workloads,
      bare('Workload', 'odd', { podSets: [{ name: 'main', count: 1, template: {} }] }),
    );
    await expect
      .poll(() => sluice.api.queue('localqueue:team:constructor'))
      .toMatchObject({ state: 'inactive', cause: 'It names no ClusterQueue.' });
    await expect
      .poll(async () => (await sluice.api.workloads({ queueMissing: 'true' })).workloads)
      .toMatchObject([{ name: 'odd', state: 'pending' }]);
    expect((await sluice.api.queues()).totals).toMatchObject([
      { counts: { pending: 2, admitted: 2 }, withoutQueue: 1 },
    ]);
  });
});

it('pages through workloads without a gap or a repeat', async () => {
  const names = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await sluice.api.workloads({ queue: 'clusterqueue:team', sort: '-name', limit: 2, cursor });
    names.push(...page.workloads.map(({ owner }) => owner?.name));
    cursor = page.nextCursor;
  }
  expect(names).toEqual(['job-2', 'job-1', 'job-0']);
});

describe('without sign-in', () => {
  const statusWith = (headers: Record<string, string>) =>
    new Promise((resolve, reject) => {
      request(`${sluice.url}/api/v1/queues`, { headers }, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end();
    });

  it.each([
    [{ Host: 'localhost:8080' }, 200],
    [{ Host: '[::1]:8080', Origin: 'http://[::1]:8080' }, 200],
    [{ Host: 'other.test' }, 403],
    [{ Host: '127.0.0.1.other.test' }, 403],
    [{ Origin: 'https://other.test' }, 403],
    [{ Origin: 'null' }, 403],
    [{ Host: 'localhost:3000', Origin: 'http://localhost:4000' }, 403],
  ])('answers %j with %d', async (headers, status) => {
    expect(await statusWith(headers)).toBe(status);
  });
});

it('offers and takes no action when read-only', async () => {
  const { api, stop } = await startSluice({
    kubeconfig: sandbox.kubeconfig,
    env: { SLUICE_READ_ONLY: 'true' },
  });
  expect(
    Object.values((await api.queue('clusterqueue:team'))!.actions).filter(({ allowed }) => allowed),
  ).toEqual([]);
  expect((await api.act('clusterqueue:team', { action: 'hold' })).body.code).toBe('readOnly');
  expect(
    (await api.post('/api/v1/batches', { action: 'hold', queues: ['clusterqueue:team'] })).body.code,
  ).toBe('readOnly');
  await stop();
});

it('names the rights that it lacks, and shows no zeros', async () => {
  const { api, stop } = await startSluice({ kubeconfig: sandbox.user('nobody').kubeconfig });
  const { sources, totals } = await api.queues();
  expect(sources).toMatchObject([
    { status: 'forbidden', message: expect.stringContaining('workloads.kueue.x-k8s.io') },
    { status: 'absent' },
  ]);
  expect(totals).toMatchObject([{ counts: null, withoutQueue: null }]);
  expect((await api.workloads()).total).toBeNull();
  await stop();
});

describe('a kubeconfig as people have it', () => kubeconfigCases(() => sandbox));
describe('an API server that answers 429', () => throttlingCases(() => sandbox));

describe('a start that cannot work', () => {
  it.each([
    ['a port in use', () => ['--port', new URL(sluice.url).port], {}, /already in use[^]*--port/],
    ['an unknown context', () => ['--context', 'prod'], {}, /no context "prod"[^]*sandbox/],
    ['a missing kubeconfig', () => ['--kubeconfig', 'nope.yaml'], {}, /nope.yaml, which does not exist/],
    ['an open address without sign-in', () => ['--host', '0.0.0.0'], {}, /Without sign-in[^]*--auth/],
    ['a port that is none', () => ['--port', '30o0'], {}, /whole number/],
    [
      'a switch that is neither on nor off',
      () => [],
      { SLUICE_READ_ONLY: 'maybe' },
      /SLUICE_READ_ONLY[^]*true or false/,
    ],
  ])('explains %s', async (_, args, env, explanation) => {
    const usual = [
      'serve',
      '--api-only',
      '--port',
      String(await freePort()),
      '--kubeconfig',
      sandbox.kubeconfig,
    ];
    const { code, stderr } = await trySluice([...usual, ...args()], env);
    expect(code).not.toBe(0);
    expect(stderr).toMatch(explanation);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
