import { expect, it } from 'vitest';
import { QUEUE_ACTIONS_RESOURCE, toQueueAction } from '@/lib/cluster/queue-action';
import { actionRecord } from '../support/records';
import { kueueTeam } from '../support/teams';
import { api, replicas, sandbox, WAIT } from './scene';

export function recordCases() {
  it('shows a reason to every replica, and never on a later stop made outside', async () => {
    const team = await kueueTeam(sandbox, api, 'reasons');
    const other = replicas[1].api;
    const reason = '<b>driver</b> upgrade\n=1+1 "é" 😀';
    await api.act(team.clusterQueue, { action: 'hold', reason, ...WAIT });
    await expect
      .poll(() => other.queue(team.localQueue))
      .toMatchObject({ state: 'held', inheritedFrom: team.clusterQueue, stoppedBy: { by: 'admin', reason } });

    await team.setStopPolicy('None', 'argocd-controller');
    await expect
      .poll(() => other.queue(team.clusterQueue))
      .toMatchObject({
        state: 'open',
        warnings: [{ code: 'stopReverted', message: expect.stringContaining('argocd-controller') }],
      });
    await team.setStopPolicy('Hold');
    await expect
      .poll(async () => (await other.queue(team.clusterQueue))?.stoppedBy)
      .toEqual({ outside: true, by: 'kubectl-patch', at: expect.any(String) });
  });

  it('outlives its queue', async () => {
    const { localQueue } = await kueueTeam(sandbox, api, 'outlives');
    const { body } = await api.act(localQueue, { action: 'delete', ...WAIT });
    expect(body).toMatchObject({ outcome: 'done', queue: null });
    await expect
      .poll(async () => (await replicas[1].api.get(`/api/v1/actions/${body.record}`)).body)
      .toMatchObject({ action: { action: 'delete', queue: localQueue, phase: 'done' } });
  });

  it('is marked as cut off when its process has died, and pruned when old', async () => {
    const { clusterQueue } = await kueueTeam(sandbox, api, 'cut-off');
    const of = { queue: clusterQueue, queueUid: (await api.queue(clusterQueue))!.uid };
    const now = new Date().toISOString();
    await sandbox.kube.create(
      QUEUE_ACTIONS_RESOURCE,
      toQueueAction(actionRecord('ancient', { ...of, requestedAt: '2020-01-01T00:00:00Z' })),
    );
    await sandbox.kube.create(
      QUEUE_ACTIONS_RESOURCE,
      toQueueAction(
        actionRecord('dead', {
          ...of,
          phase: 'running',
          steps: ['First step'],
          requestedAt: now,
          expiresAt: now,
        }),
      ),
    );
    await expect
      .poll(() => api.queue(clusterQueue))
      .toMatchObject({
        history: [{ name: 'dead', phase: 'interrupted' }],
        warnings: [{ code: 'actionUnfinished', message: expect.stringContaining('First step') }],
      });
  });
}
