import { expect, it } from 'vitest';
import { KUEUE } from '@/sandbox/kueue/objects';
import { kueueTeam } from '../support/teams';
import { api, sandbox } from './scene';

export function previewCases() {
  it('changes nothing, and is void once the harm has grown', async () => {
    const team = await kueueTeam(sandbox, api, 'preview', 1);
    const { body: preview } = await api.act(team.clusterQueue, { action: 'drain', dryRun: true });
    expect(preview).toMatchObject({
      outcome: 'preview',
      destructive: true,
      freed: { cpu: 1 },
      impact: { evicted: { count: 1, sample: [{ owner: { name: 'job-0' } }] } },
    });

    await team.submit();
    await expect.poll(() => api.queue(team.clusterQueue)).toMatchObject({ counts: { admitted: 2 } });
    expect(await api.act(team.clusterQueue, { action: 'drain', plan: preview.plan })).toMatchObject({
      status: 409,
      body: { code: 'harmGrew', impact: { evicted: { count: 2 } } },
    });
    expect(await team.stopPolicy()).toBe('None');
    expect((await api.queue(team.clusterQueue))?.history).toEqual([]);
  });

  it('of a delete leaves the queue there', async () => {
    const { localQueue } = await kueueTeam(sandbox, api, 'dry-delete');
    expect((await api.act(localQueue, { action: 'delete', dryRun: true })).body.manifest).toContain(
      'kind: LocalQueue',
    );
    expect(await sandbox.kube.list(KUEUE.localQueues, { namespace: 'dry-delete' })).toHaveLength(1);
  });
}
