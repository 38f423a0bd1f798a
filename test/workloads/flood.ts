import { expect, it, onTestFinished } from 'vitest';
import type { WorkRunAnswer } from '@/lib/model/actions/workload-action';
import type { WorkloadGroups } from '@/lib/model/workloads/workload';
import { serveInProcess } from '../support/in-process';
import { ManualClock } from '../support/manual-clock';
import { Workloads } from '../support/workloads';
import { numbered, sluice, team, world } from './scene';

export function floodCases() {
  it('is found by label, and only what was previewed and still waits is cancelled', async () => {
    const { work, submit, jobs, names, setQuota } = await team('flood');
    const ada = { podLabels: { user: 'ada' } };
    await submit('admitted', ['running-0', 'running-1'], ada);
    await submit('pending', ['lucky', ...numbered('sweep', 4)], ada);
    await submit('pending', ['bystander'], { podLabels: { user: 'bo' } });
    await work.act('lucky', 'prioritize', { priority: 1 });
    const groups = await sluice.api.get<WorkloadGroups>(
      '/api/v1/workload-groups?namespace=flood&by=label:user',
    );
    expect(groups.body.groups).toMatchObject([
      { value: 'ada', counts: { pending: 5, admitted: 2 } },
      { value: 'bo', counts: { pending: 1 } },
    ]);

    const request = { action: 'cancel', filter: { namespace: 'flood', label: 'user=ada' } } as const;
    const preview = (await work.send({ ...request, dryRun: true })).body;
    expect(preview).toMatchObject({ outcome: 'preview', count: 5, impact: { cancelled: { count: 5 } } });
    await setQuota(3);
    await work.expectShown('lucky', { state: 'admitted' });
    await submit('pending', ['latecomer'], ada);

    expect((await work.send({ ...request, plan: preview.plan, waitSeconds: 60 })).body).toMatchObject({
      outcome: 'incomplete',
      run: {
        phase: 'finished',
        total: 5,
        done: 4,
        skips: [{ code: 'admittedSince', sample: ['flood/lucky'] }],
      },
    });
    const left = ['bystander', 'latecomer', 'lucky', 'running-0', 'running-1'];
    expect([await jobs(), await names()]).toEqual([left, left]);

    const wider = await work.send({ action: 'cancel', filter: { namespace: 'flood' }, plan: preview.plan });
    expect(wider.body.detail).toContain('another action or selection');
  });

  it('is cancelled at the pace asked for, skips what starts meanwhile, and can be stopped', async () => {
    const clock = new ManualClock();
    const { submit, jobs, setQuota } = await team('paced', { quota: { plain: { cpu: 0 } } });
    await submit('pending', numbered('sweep', 8));
    const server = await serveInProcess(world.sandbox.kubeconfig, { clock });
    onTestFinished(() => server.stop());
    const { status, body } = await new Workloads({ api: server.api, namespace: 'paced', expect }).send({
      action: 'cancel',
      filter: { namespace: 'paced' },
      perSecond: 1,
    });
    expect({ status, run: body.run }).toMatchObject({ status: 202, run: { phase: 'running', total: 8 } });
    const path = `/api/v1/workload-actions/${body.run!.id}`;
    const run = async () => (await server.api.get<WorkRunAnswer>(path)).body.run;
    await expect.poll(jobs).toHaveLength(7);
    clock.advance(2000);
    await expect.poll(jobs).toHaveLength(5);

    await setQuota(5);
    await world.running('paced', 5);
    clock.advance(2000);
    await expect.poll(run).toMatchObject({ skips: [{ code: 'admittedSince', count: 2 }] });

    await server.api.post(`${path}/stop`, {});
    await expect.poll(() => (clock.advance(50), run())).toHaveProperty('finishedAt');
    expect(await run()).toMatchObject({
      phase: 'stopped',
      message: 'Stopped by admin.',
      done: 3,
      skipped: 2,
    });
    expect(await jobs()).toHaveLength(5);
  });

  it.each<[object, string]>([
    [{}, 'either workloads or a filter'],
    [{ filter: { namespaces: 'flood' } }, 'namespaces'],
    [{ filter: { namespace: '' } }, 'names nothing'],
    [{ filter: { flavor: 'plain' } }, 'Name the states'],
    [{ filter: {}, dryrun: true }, 'dryrun'],
    [{ filter: {}, plan: 'made-up' }, 'plan'],
    [{ filter: {}, action: 'move' }, 'a move needs it'],
  ])('is not touched by %j', async (fields, words) => {
    expect(await sluice.api.post('/api/v1/workload-actions', { action: 'cancel', ...fields })).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(words) },
    });
  });
}
