import { expect, it, onTestFinished } from 'vitest';
import { QUEUE_ACTIONS_RESOURCE } from '@/lib/cluster/queue-action';
import type { Activity } from '@/lib/model/actions/activity';
import type { WorkRunAnswer } from '@/lib/model/actions/workload-action';
import { MINUTE_MS } from '@/lib/model/common/clock';
import type { Api } from '../support/api';
import { startSluice } from '../support/sluice';
import { Workloads } from '../support/workloads';
import { numbered, sluice, team, world } from './scene';

const pathOf = (id: string) => `/api/v1/workload-actions/${id}`;
const runOf = async (api: Api, id: string) => (await api.get<WorkRunAnswer>(pathOf(id))).body.run;
const activity = async (query: string) =>
  (await sluice.api.get<Activity>(`/api/v1/actions?${query}`)).body.actions;

/** Another replica has cancelled the first of 30 waiting jobs, and takes ten seconds for each further one. */
async function slowCancel(namespace: string) {
  const { jobs, names } = await team(namespace, { quota: { plain: { cpu: 0 } } });
  await Promise.all(numbered('sweep', 30).map((name) => world.submit(namespace, name)));
  await expect.poll(names).toHaveLength(30);
  const replica = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
  onTestFinished(async () => void (await replica.stop()));
  const work = new Workloads({ api: replica.api, namespace, expect });
  const { id } = (await work.send({ action: 'cancel', filter: { namespace }, perSecond: 0.1 })).body.run!;
  await expect.poll(async () => (await runOf(sluice.api, id))?.done).toBeGreaterThan(0);
  return { replica, id, jobs };
}

export function recordCases() {
  it('is in the activity, with its queue, its reason and what became of each workload', async () => {
    const { work, submit } = await team('logged');
    await submit('admitted', ['a', 'b']);
    await work.act('a', 'suspend');
    const filter = { namespace: 'logged', state: 'admitted,suspended' };
    await work.send({ action: 'suspend', filter, reason: 'driver upgrade', waitSeconds: 60 });

    expect(await activity('namespace=logged&q=driver')).toMatchObject([
      {
        action: 'suspend',
        user: 'admin',
        phase: 'done',
        steps: ['1 done, 1 skipped'],
        impact: { evicted: 1 },
        workloads: { summary: 'Suspend 2 workloads', queues: ['localqueue:logged:main'] },
        progress: { done: 1, skips: [{ code: 'unchanged', sample: ['logged/a'] }] },
      },
    ]);
    expect(await activity('queue=localqueue:logged:main&action=suspend')).toHaveLength(2);
    expect(await activity('namespace=logged&action=cancel')).toEqual([]);
  });

  it('is on record as failed where no controller has acted on it', async () => {
    const { submit } = await team('unheard');
    await submit('admitted', ['a']);
    const hasty = await startSluice({ kubeconfig: world.sandbox.kubeconfig, args: ['--command-timeout=1'] });
    onTestFinished(async () => void (await hasty.stop()));
    const kueue = world.sandbox.backend('kueue');
    await kueue.stopController();
    onTestFinished(() => kueue.startController());

    const { body } = await new Workloads({ api: hasty.api, namespace: 'unheard', expect }).ask(
      'a',
      'suspend',
    );
    expect(body).toMatchObject({ outcome: 'accepted', run: { phase: 'finished', unconfirmed: 1 } });
    await expect
      .poll(() => activity('namespace=unheard'))
      .toMatchObject([{ phase: 'failed', code: 'noEffect', steps: ['1 unconfirmed'] }]);
  });

  it('can be followed and stopped through another replica', async () => {
    const { replica, id, jobs } = await slowCancel('elsewhere');
    expect((await sluice.api.post<WorkRunAnswer>(`${pathOf(id)}/stop`, {})).body.run.phase).toBe('stopped');
    await expect.poll(() => runOf(sluice.api, id)).toHaveProperty('finishedAt');
    const run = await runOf(replica.api, id);
    expect(run).toMatchObject({ phase: 'stopped', message: 'Stopped by admin.', total: 30 });
    expect(await jobs()).toHaveLength(30 - run.done);
  });

  it('reads as interrupted, with how far it got, after its replica is killed', async () => {
    const { replica, id } = await slowCancel('killed');
    await replica.stop('SIGKILL');
    const expiresAt = new Date(Date.now() - MINUTE_MS).toISOString();
    await world.sandbox.kube.patch(
      QUEUE_ACTIONS_RESOURCE,
      { name: `workloads-${id}` },
      { status: { expiresAt } },
    );

    await expect.poll(() => runOf(sluice.api, id)).toMatchObject({ phase: 'stopped', total: 30 });
    expect(await activity('namespace=killed')).toMatchObject([
      { phase: 'interrupted', steps: [expect.stringMatching(/^\d+ done$/)] },
    ]);
  });
}
