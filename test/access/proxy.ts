import { expect, it } from 'vitest';
import { KUEUE } from '@/sandbox/kueue/objects';
import { startReplica } from './replica';
import { manyGroups, type World } from './world';

const SECRET = 'what the proxy and Sluice both know';
const SESSION = '/api/v1/session';

const named = (user: string, ...groups: string[]) => ({
  'X-Forwarded-User': user,
  'X-Forwarded-Groups': groups.join(', '),
});

export function proxyCases(world: () => World) {
  const start = (account: string, ...flags: string[]) =>
    startReplica(world().sandbox.user(account).kubeconfig, ['--auth=proxy', ...flags]);

  it('believes headers only beside the secret, and never a system: name', async () => {
    const { as } = world();
    const { api } = await start('reader', '--read-only', `--proxy-secret=${SECRET}`);
    const proof = { 'X-Sluice-Proxy-Secret': SECRET };
    const basic = { Authorization: `Basic ${btoa(`viewer:${SECRET}`)}` };
    const expected: [Record<string, string>, number][] = [
      [{ ...named('viewer'), ...proof }, 200],
      [{ ...named('viewer'), ...basic }, 200],
      [named('viewer'), 401],
      [{ ...named('viewer'), 'X-Sluice-Proxy-Secret': `${SECRET}!` }, 401],
      [proof, 401],
      [{ ...named('system:admin'), ...proof }, 403],
      [{ ...named('viewer', 'system:masters'), ...proof }, 403],
    ];
    for (const [headers, status] of expected)
      expect((await api.with(headers).get(SESSION)).status, JSON.stringify(headers)).toBe(status);
    expect((await as('viewer', api).get(SESSION)).body.user).toEqual({ name: 'viewer' });
  });

  it('read-only, it reviews the user for each read that it makes as itself', async () => {
    const { things } = world();
    const { api } = await start('reader', '--read-only', '--proxy-on-loopback');
    const tenant = api.with(named('ada', 'alpha-team'));
    const own = `/api/v1/workloads/${things.alpha.workload.uid}`;
    const paths = [
      `${own}/yaml`,
      `${own}/events`,
      `/api/v1/queues/${things.alpha.localQueue}/yaml`,
      '/api/v1/queues/clusterqueue:shared/yaml',
      `/api/v1/workloads/${things.bravo.workload.uid}/yaml`,
    ];
    const answers = await Promise.all(paths.map((path) => tenant.get(path)));
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 403, 404]);
    expect((await tenant.get(own)).body.unread).toEqual([]);
    const refused = await api.with(named('operator')).act('clusterqueue:alpha-cq', { action: 'hold' });
    expect(refused.body.code).toBe('readOnly');
  });

  it("impersonating, it writes in the user's name, with 200 groups", async () => {
    const { sandbox } = world();
    const { api } = await start('impersonator', '--impersonate', '--proxy-on-loopback');
    const operator = api.with(named('operator', ...manyGroups()));
    const stopPolicy = async () =>
      (await sandbox.kube.get<{ spec: { stopPolicy?: string } }>(KUEUE.clusterQueues, { name: 'bravo-cq' }))
        .spec.stopPolicy;

    expect((await api.with(named('viewer')).act('clusterqueue:bravo-cq', { action: 'hold' })).status).toBe(
      403,
    );
    const { body } = await operator.act('clusterqueue:bravo-cq', { action: 'hold', waitSeconds: 60 });
    expect(body.queue?.stoppedBy, body.detail).toMatchObject({ by: 'operator' });
    expect(await stopPolicy()).toBe('Hold');
    await operator.act('clusterqueue:bravo-cq', { action: 'open', waitSeconds: 60 });
    expect(await stopPolicy()).toBe('None');
  });

  it('counts only the allowed groups', async () => {
    const { api } = await start('reader', '--read-only', '--proxy-on-loopback', '--allowed-group=bravo-team');
    const { body } = await api.with(named('ada', 'alpha-team', 'bravo-team')).get('/api/v1/tenant');
    expect(body.namespaces).toEqual(['bravo-ns']);
  });
}
