import { expect, it, onTestFinished } from 'vitest';
import { NAMESPACES } from '@/lib/kube/types';
import type { Tenant } from '@/lib/model/queues/tenant';
import { waitFor } from '@/sandbox/support/wait';
import { JOBS, QUEUES } from '@/sandbox/volcano/kinds';
import { volcanoJob, volcanoQueue } from '@/sandbox/volcano/objects';
import type { Api } from '../support/api';
import { bind } from '../support/rbac';
import { startSluice } from '../support/sluice';
import { startReplica } from './replica';
import type { World } from './world';

const FLAGS = ['--auth=proxy', '--proxy-on-loopback', '--read-only'];

const pageOf = async (api: Api) => (await api.get<Tenant>('/api/v1/tenant')).body;

export function tenantCases(world: () => World) {
  /** A namespace with nothing in it, and its tenant on a further replica. */
  async function settle(user: string, namespace: string) {
    const { sandbox } = world();
    await sandbox.kube.create(NAMESPACES, { metadata: { name: namespace } });
    await bind(sandbox.kube, 'sluice-tenant', user, namespace);
    const { api } = await startReplica(sandbox.user('reader').kubeconfig, FLAGS);
    const as = (user: string, groups = '') =>
      api.with({ 'X-Forwarded-User': user, 'X-Forwarded-Groups': groups });
    return { as, tenant: as(user) };
  }

  it('has their namespace found, though nothing is in it yet', async () => {
    const { as, tenant } = await settle('nina', 'fresh');
    const page = await pageOf(tenant);
    expect(page).toMatchObject({ namespaces: ['fresh'], choices: ['fresh'], queues: [] });
    expect(page.sources.map(({ status }) => status)).toEqual(['live', 'live']);
    const stranger = await pageOf(as('stranger'));
    expect(stranger.namespaces).toEqual([]);
    expect(JSON.stringify(stranger)).not.toContain('fresh');
  });

  it('still sees that their Volcano queue is closed, also after a restart, until that queue is deleted', async () => {
    const { kube } = world().sandbox;
    const operator = world().as('operator');
    const [namespace, name] = ['ebbing', 'ebbing-vq'];
    const { as, tenant } = await settle('vera', namespace);
    const queues = async () => (await pageOf(tenant)).queues;
    await kube.create(QUEUES, volcanoQueue(name));
    const job = volcanoJob({ namespace, name: 'last', queue: name, requests: { cpu: '10m' } });
    await waitFor('Volcano to take a job', () => kube.create(JOBS, job).catch(() => false));
    await expect.poll(queues).toMatchObject([{ name, counts: { admitted: 1 } }]);
    await waitFor('the queue', () => operator.queue(`volcano:${name}`));
    await operator.act(`volcano:${name}`, { action: 'close', reason: 'Moving racks', waitSeconds: 60 });

    await kube.delete(JOBS, { namespace, name: 'last' });
    await expect
      .poll(queues)
      .toMatchObject([
        { name, state: 'closed', counts: { admitted: 0 }, stoppedBy: { reason: 'Moving racks' } },
      ]);
    expect(JSON.stringify(await pageOf(as('ada', 'alpha-team')))).not.toContain('ebbing');

    await waitFor('the ledger', async () => (await operator.workloads({ namespace, past: 'true' })).total);
    const restarted = await startSluice({
      kubeconfig: world().sandbox.user('sluice').kubeconfig,
      args: FLAGS,
    });
    onTestFinished(async () => void (await restarted.stop()));
    await expect
      .poll(async () => (await pageOf(restarted.api.with({ 'X-Forwarded-User': 'vera' }))).queues)
      .toMatchObject([{ name, state: 'closed' }]);

    await kube.delete(QUEUES, { name });
    await waitFor('the name to be free', () => kube.create(QUEUES, volcanoQueue(name)).catch(() => false));
    await waitFor(
      'the new queue',
      async () => (await as('viewer').queue(`volcano:${name}`))?.state === 'open',
    );
    expect(await queues()).toEqual([]);
    await kube.delete(QUEUES, { name });
  });
}
