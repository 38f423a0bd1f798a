import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { LIMITS } from '@/lib/model/common/limits';
import { freePort } from '@/sandbox/support/ports';
import { Workspace } from '@/sandbox/support/workspace';
import { type Sluice, startSluice } from './support/sluice';

const ACTIONS = '/api/v1/queues/clusterqueue:a/actions';
const workspace = new Workspace();
let sluice: Sluice;

function open(head: string) {
  const socket = connect(Number(new URL(sluice.url).port), '127.0.0.1');
  socket.write(`${head}\r\nHost: localhost\r\n\r\n`);
  return socket;
}

// A limit is enforced before the cluster is asked, so there is none. The heap is capped far below what is sent.
beforeAll(async () => {
  const server = `https://127.0.0.1:${await freePort()}`;
  const config = {
    'current-context': 'a',
    contexts: [{ name: 'a', context: { cluster: 'a' } }],
    clusters: [{ name: 'a', cluster: { server } }],
  };
  const kubeconfig = workspace.write('kubeconfig', JSON.stringify(config));
  sluice = await startSluice({ kubeconfig, ready: false, nodeFlags: ['--max-old-space-size=96'] });
});

afterAll(async () => {
  await sluice.stop();
  await workspace.close();
});

it('refuses a body of no stated length that goes on and on', async () => {
  const socket = open(`POST ${ACTIONS} HTTP/1.1\r\nTransfer-Encoding: chunked`);
  const answer = once(socket, 'data');
  const chunk = `100000\r\n${'x'.repeat(0x100000)}\r\n`;
  for (let sent = 0; sent < 200; sent++) if (!socket.write(chunk)) await once(socket, 'drain');
  expect(String(await answer)).toMatch(/^HTTP\/1.1 413[^]*1024 KiB/);
  socket.destroy();
});

it.each([
  ['nesting', ACTIONS, `${'{"a":'.repeat(150_000)}1${'}'.repeat(150_000)}`, '16 levels'],
  [
    'a list of wrong items',
    '/api/v1/batches',
    JSON.stringify({ action: 'hold', queues: Array(400_000).fill(1) }),
    '20,000 values',
  ],
  [
    'unknown fields',
    ACTIONS,
    JSON.stringify(Object.fromEntries(Array.from({ length: 19_000 }, (_, index) => [index, 0]))),
    'action',
  ],
  ['a search', `/api/v1/workloads?q=${'x'.repeat(201)}`, undefined, '200'],
  [
    'views',
    `/api/v1/stream?${Array.from({ length: 17 }, (_, index) => `view=workloads%3Fq%3D${index}`).join('&')}`,
    undefined,
    '16 views',
  ],
])('refuses too much of %s in a few words', async (_, path, body, words) => {
  const response = await sluice.api.fetch(path, { method: body ? 'POST' : 'GET', body });
  const { status, detail } = await response.json();
  expect([status, detail]).toEqual([400, expect.stringContaining(words)]);
  expect(detail.length).toBeLessThan(1000);
});

it.each([
  [
    'streams',
    'GET /api/v1/stream HTTP/1.1',
    LIMITS.streamsPerUser,
    () => sluice.api.fetch('/api/v1/stream', { method: 'HEAD' }),
  ],
  [
    'actions',
    `POST ${ACTIONS} HTTP/1.1\r\nContent-Length: 9`,
    LIMITS.actionsPerUser,
    () => sluice.api.fetch(ACTIONS, { method: 'POST', body: '{}' }),
  ],
])('refuses one user too many %s at once, until some end', async (_, head, most, oneMore) => {
  const sockets = [];
  while (sockets.length < most) {
    sockets.push(open(head).resume());
    await once(sockets.at(-1)!, 'connect');
  }
  // One that lost its place to our own probe is refused instead, so there are a few to spare.
  await expect.poll(async () => (sockets.push(open(head).resume()), (await oneMore()).status)).toBe(429);
  for (const socket of sockets) socket.destroy();
  await expect.poll(async () => (await oneMore()).status).not.toBe(429);
  expect((await sluice.api.get('/healthz')).status).toBe(200);
});
