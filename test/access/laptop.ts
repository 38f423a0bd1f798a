import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import type { Tenant } from '@/lib/model/queues/tenant';
import { bind } from '../support/rbac';
import { startReplica } from './replica';
import type { World } from './world';

export function laptopCases(world: () => World) {
  it("falls back to the context's namespace", async () => {
    const { sandbox, things } = world();
    const config = parse(readFileSync(sandbox.user('alpha').kubeconfig, 'utf8'));
    config.contexts[0].context.namespace = 'alpha-ns';
    const { api } = await startReplica(
      sandbox.workspace.write('in-alpha.kubeconfig', JSON.stringify(config)),
      [],
    );

    expect((await api.get('/api/v1/session')).body).toMatchObject({
      user: { name: 'alpha' },
      tenant: true,
      mayAct: false,
    });
    const { namespaces, queues } = (await api.get<Tenant>('/api/v1/tenant')).body;
    expect(namespaces).toEqual(['alpha-ns']);
    expect(queues.find(({ id }) => id === things.alpha.localQueue)).toMatchObject({
      state: 'held',
      starts: false,
      counts: { pending: 1, admitted: 1 },
      shares: [{ used: 1, nominal: null }],
    });
    const { workloads } = await api.workloads();
    expect(workloads.map(({ uid }) => uid)).toEqual(
      expect.arrayContaining([things.alpha.workload.uid, things.alpha.volcanoJob.uid]),
    );
    expect(workloads.filter(({ queueMissing }) => queueMissing)).toEqual([]);
    expect((await api.act(things.alpha.localQueue, { action: 'open' })).body.detail).toMatch(
      /^You lack patch on localqueues/,
    );
  });

  it('watches those of --namespace that it may', async () => {
    const { sandbox } = world();
    for (const namespace of ['alpha-ns', 'bravo-ns'])
      await bind(sandbox.kube, 'sluice-tenant', 'laptop', namespace);
    const flags = ['alpha-ns', 'bravo-ns', 'kube-system'].map((name) => `--namespace=${name}`);
    const { api } = await startReplica(sandbox.user('laptop').kubeconfig, flags);
    const { namespaces, queues } = (await api.get<Tenant>('/api/v1/tenant')).body;
    expect(namespaces).toEqual(['alpha-ns', 'bravo-ns']);
    expect(queues.map(({ name }) => name)).toEqual(expect.arrayContaining(['alpha-queue', 'bravo-queue']));
  });
}
