import { expect, it } from 'vitest';
import type { QueueList } from '@/lib/model/queues/queue';
import { HEARTBEAT_MS } from '@/lib/model/stream';
import type { Api } from '../support/api';
import { CookieJar } from '../support/cookie-jar';
import type { ManualClock } from '../support/manual-clock';
import { bind } from '../support/rbac';
import { startReplica } from './replica';
import type { World } from './world';

const MINUTE_MS = 60_000;

type Stream = Awaited<ReturnType<Api['stream']>>;

const hasEnded = ({ events }: Stream) => events.at(-1)?.event === 'reconnect';
const shown = ({ events }: Stream) =>
  events.findLast(({ event }) => event === 'snapshot')?.data as QueueList | undefined;

/** Moves the clock a heartbeat at a time, and lets the stream deal with each. */
async function pass(ms: number, clock: ManualClock, stream: Stream) {
  const dealtWith = () => expect.poll(() => clock.waiting > 0 || hasEnded(stream)).toBe(true);
  for (let passed = 0; passed < ms; passed += HEARTBEAT_MS) {
    await dealtWith();
    clock.advance(HEARTBEAT_MS);
  }
  await dealtWith();
}

export function revocationCases(world: () => World) {
  function start(...flags: string[]) {
    const { sandbox, sessionSecret } = world();
    const { kubeconfig } = sandbox.user('sluice');
    return startReplica(kubeconfig, [
      '--auth=token',
      '--read-only',
      `--session-secret=${sessionSecret}`,
      ...flags,
    ]);
  }
  async function signedIn(api: Api) {
    const jar = new CookieJar();
    await jar.post(api, '/api/v1/sign-in', { token: world().sandbox.user('viewer').token });
    return jar;
  }

  it('loses its data within a minute of the right', async () => {
    const { as, sandbox } = world();
    const unbind = await bind(sandbox.kube, 'sluice-tenant', 'leaver', 'alpha-ns');
    const { api, clock } = await start();
    const stream = await as('leaver', api).stream('queues');
    await pass(MINUTE_MS, clock, stream);
    await expect.poll(() => shown(stream)?.queues.length).toBeGreaterThan(0);

    await unbind();
    await pass(MINUTE_MS - HEARTBEAT_MS, clock, stream);
    await expect.poll(() => shown(stream)?.queues).toEqual([]);
    await expect
      .poll(() => shown(stream)?.sources.map(({ status }) => status))
      .toEqual(['forbidden', 'forbidden']);
  });

  it('gains a namespace that is asked for by name, though it was just denied', async () => {
    const { as, sandbox } = world();
    const { api, clock } = await start();
    const stream = await as('newcomer', api).stream('tenant?namespace=bravo-ns');
    await expect.poll(() => shown(stream)?.queues).toEqual([]);
    await bind(sandbox.kube, 'sluice-tenant', 'newcomer', 'bravo-ns');
    await pass(HEARTBEAT_MS, clock, stream);
    await expect.poll(() => shown(stream)?.queues.map(({ name }) => name)).toContain('bravo-queue');
  });

  it('ends within a minute of a sign-out on another replica, and a copy of the cookie is void', async () => {
    const { sluice } = world();
    const { api, clock } = await start();
    const jar = await signedIn(sluice.api);
    const copy = jar.on(api);
    const stream = await copy.stream('queues');
    await pass(MINUTE_MS, clock, stream);
    expect(hasEnded(stream)).toBe(false);

    await jar.post(sluice.api, '/api/v1/sign-out', {});
    expect(jar.cookies.size).toBe(0);
    await pass(MINUTE_MS - HEARTBEAT_MS, clock, stream);
    await stream.ended;
    expect((await copy.get('/api/v1/queues')).status).toBe(401);
  });

  it('ends with its session', async () => {
    const { api, clock } = await start('--session-hours=1');
    const session = (await signedIn(api)).on(api);
    clock.advance(59 * MINUTE_MS);
    const stream = await session.stream('queues');
    await pass(MINUTE_MS, clock, stream);
    await stream.ended;
    expect((await session.get('/api/v1/queues')).status).toBe(401);
  });

  it('has to come through the proxy again within a minute', async () => {
    const { api, clock } = await start('--auth=proxy', '--proxy-on-loopback');
    const stream = await api.with({ 'X-Forwarded-User': 'viewer' }).stream('queues');
    await pass(MINUTE_MS - HEARTBEAT_MS, clock, stream);
    await stream.ended;
    expect(hasEnded(stream)).toBe(true);
  });
}
