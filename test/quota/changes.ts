import { expect, it } from 'vitest';
import { parse } from 'yaml';
import type { Activity } from '@/lib/model/actions/activity';
import type { Attention } from '@/lib/model/queues/attention';
import type { Tenant } from '@/lib/model/queues/tenant';
import type { QuotaAnswer, QuotaRequest } from '@/lib/model/quota/change';
import { KUEUE } from '@/sandbox/kueue/objects';
import { refuse } from '../support/fault-proxy';
import { changeQuota, CHANGES, effectsOf } from '../support/quota';
import {
  api,
  clusterQueue,
  cores,
  coresOf,
  inHours,
  proxy,
  restartAfter,
  setCores,
  team,
  world,
} from './scene';

const change = (request: QuotaRequest) => changeQuota(api, request);
const preview = async (request: QuotaRequest) => (await change({ ...request, dryRun: true })).body;
const undo = (record: string | undefined) =>
  api.post<QuotaAnswer>(`${CHANGES}/${record}/undo`, { waitSeconds: 60 });

export function changeCases() {
  it("takes another's edit since the preview for a conflict, and a status update for none", async () => {
    const id = await team('raced', 2);
    const first = await preview(cores(id, 3));
    await setCores('raced', 4);
    expect(await change({ ...cores(id, 3), plan: first.plan })).toMatchObject({
      status: 409,
      body: { code: 'changed' },
    });

    const second = await preview(cores(id, 3));
    await world.submit('raced', 'more');
    await expect.poll(async () => (await clusterQueue('raced')).status?.admittedWorkloads).toBe(3);
    const { body } = await change({ ...cores(id, 3), plan: second.plan, reason: 'less' });
    expect(body).toMatchObject({ outcome: 'done', changes: [{ from: 4, to: 3 }] });
    expect((await change(cores(id, '3000m'))).body.outcome).toBe('unchanged');
    expect((await api.get<Activity>(`/api/v1/actions?queue=${id}`)).body.actions).toMatchObject([
      { name: body.record, action: 'changeQuota', user: 'admin', reason: 'less', phase: 'done' },
    ]);
  });

  it('says what stands of a move that fails halfway, and undoes that', async () => {
    const [from, to] = [await team('giver'), await team('taker')];
    proxy.fault = (url, response, { method }) =>
      method === 'PATCH' &&
      url.pathname.endsWith('/taker') &&
      !url.searchParams.has('dryRun') &&
      refuse(response, 422);
    const { body } = await change({ moves: [{ from, to, resource: 'CPUs', amount: '1' }] }).finally(
      () => (proxy.fault = undefined),
    );
    expect(body).toMatchObject({
      code: 'clusterRefused',
      steps: [expect.stringMatching(/giver: nominal quota of cpu in plain from 2 to 1/)],
    });
    expect([await coresOf('giver'), await coresOf('taker')]).toEqual([1, 2]);
    expect((await undo(body.record)).body).toMatchObject({
      outcome: 'done',
      changes: [{ queue: from, to: 2 }],
    });
    expect(await coresOf('giver')).toBe(2);
  });

  it('finds out by the object that a write whose answer was lost has arrived', async () => {
    const id = await team('unheard');
    proxy.fault = (url, response, { method }, forward) => {
      if (method !== 'PATCH' || !url.pathname.endsWith('/unheard') || url.searchParams.has('dryRun'))
        return false;
      return (forward(() => response.destroy()), true);
    };
    const { body } = await change(cores(id, 5)).finally(() => (proxy.fault = undefined));
    expect([body.outcome, await coresOf('unheard')]).toEqual(['done', 5]);
  });

  it('names who loses what they borrowed, keeps no limit apart from zero, and edits a cohort', async () => {
    const quota = { plain: { cpu: { nominalQuota: 2, lendingLimit: 2 } } };
    const lender = await team('lender', 0, { cohort: 'pool', quota });
    const borrower = await team('borrower', 5, { cohort: 'pool' });
    await expect.poll(async () => (await api.queue(borrower))?.counts?.admitted).toBe(4);
    expect(await preview(cores(lender, 1))).toMatchObject({
      changes: [
        { field: 'nominal', to: 1 },
        { field: 'lendingLimit', to: 1 },
      ],
      borrowers: [{ queue: borrower, borrowed: 2, loses: 1 }],
      bars: [{ before: { nominal: 2 }, after: { nominal: 1 } }],
    });
    expect(
      effectsOf(await preview({ changes: [{ queue: lender, reclaimWithinCohort: 'Any' }] })).preemptible,
    ).toHaveLength(2);

    const limit = async (borrowingLimit: number | null) => {
      await change({ changes: [{ queue: borrower, resource: 'cpu', borrowingLimit }] });
      return (await api.queue(borrower))?.quota[0]?.limit;
    };
    expect([await limit(0), await limit(null)]).toEqual([2, null]);

    const shared = { changes: [{ queue: 'cohort:pool', flavor: 'plain', resource: 'cpu', nominal: 1 }] };
    const { body } = await change(shared);
    expect(body).toMatchObject({
      outcome: 'done',
      creates: ['cohort:pool'],
      impact: { starts: { count: 1 } },
    });
    await expect.poll(async () => (await api.queue(borrower))?.counts?.admitted).toBe(5);
    expect((await change({ changes: [{ queue: 'cohort:pool', parent: 'pool' }] })).body.detail).toMatch(
      /cycle of cohorts \(pool\)/,
    );
  });

  it('refuses slips by their cause, and changes nothing', async () => {
    const queue = await team('slips');
    const { metadata } = await clusterQueue('slips');
    const slips: [object, number, RegExp][] = [
      [{ resource: 'cpu', nominal: '1,5' }, 400, /ambiguous/],
      [{ resource: 'memory', nominal: '64m' }, 400, /64Mi/],
      [{ resource: 'cpu', nominal: null }, 400, /nominal/],
      [{ resource: 'cpu', capability: 1 }, 400, /a ClusterQueue has only nominal/],
      [{ resource: 'cpu', borrowingLimit: 1 }, 422, /only in a cohort/],
      [
        { resource: 'cpu', flavor: 'plian', nominal: 1 },
        409,
        /no ResourceFlavor plian.* Did you mean plain\?/,
      ],
      [{ resource: 'nvidia.com/gppu', nominal: 1 }, 409, /Did you mean nvidia.com\/gpu\?/],
      [{ cohort: 'nowhere' }, 409, /no cohort nowhere/],
      [{ queue: 'clusterqueue:slip', weight: 2 }, 404, /Did you mean clusterqueue:slips/],
      [{ queue: 'localqueue:slips:main', weight: 2 }, 422, /queue above it/],
    ];
    for (const [slip, status, detail] of slips)
      expect(await change({ changes: [{ queue, ...slip }] })).toMatchObject({
        status,
        body: { detail: expect.stringMatching(detail) },
      });
    expect((await clusterQueue('slips')).metadata.generation).toBe(metadata.generation);
  });

  it('offers a patch for git, which applies, and edits an owned queue only with consent', async () => {
    const id = await team('owned');
    const { kube } = world.sandbox;
    await kube.patch(
      KUEUE.clusterQueues,
      { name: 'owned' },
      { metadata: { annotations: { 'meta.helm.sh/release-name': 'queues' } } },
    );
    expect(await change(cores(id, 6))).toMatchObject({
      status: 409,
      body: {
        code: 'consentNeeded',
        detail: expect.stringMatching(/Helm release queues owns owned.* next upgrade/),
      },
    });
    const [{ target, patch }] = parse((await preview(cores(id, 6))).patches[0]!.patch);
    await kube.patch(KUEUE.clusterQueues, target, parse(patch));
    expect(await coresOf('owned')).toBe(6);
    expect((await change({ ...cores(id, 7), consent: ['liveEdit'] })).body.outcome).toBe('done');
  });

  it('puts a timed change back across a restart, and leaves a figure that someone has changed', async () => {
    const [kept, edited, twice] = [await team('kept'), await team('edited'), await team('twice')];
    const until = inHours(48);
    await change({
      changes: [kept, edited, twice].flatMap((id) => cores(id, 8).changes),
      until,
      reason: 'deadline',
    });
    await change({ ...cores(twice, 9), until: inHours(96) });
    await setCores('edited', 5);
    expect((await api.get<Tenant>('/api/v1/tenant?namespace=kept')).body.queues).toMatchObject([
      { timedQuota: [{ from: 2, to: 8, until, reason: 'deadline', by: 'admin' }] },
    ]);

    await restartAfter(49);
    await expect
      .poll(async () => (await api.get<Attention>('/api/v1/attention')).body.concerns)
      .toContainEqual(
        expect.objectContaining({
          code: 'timedQuotaLeft',
          message: expect.stringMatching(/edited was changed to 5 meanwhile/),
        }),
      );
    await expect
      .poll(async () => (await api.get('/api/v1/timed-quota')).body.changes)
      .toMatchObject([{ queue: twice, from: 2, to: 9 }]);
    expect(await Promise.all(['kept', 'edited', 'twice'].map(coresOf))).toEqual([2, 5, 9]);

    await restartAfter(48);
    await expect.poll(() => coresOf('twice')).toBe(2);
    expect((await clusterQueue('twice')).metadata.annotations).toBeUndefined();
  });
}
