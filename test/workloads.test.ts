import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { KUEUE } from '@/sandbox/kueue/objects';
import { startSluice } from './support/sluice';
import { serveVisibility } from './support/visibility';
import { Workloads } from './support/workloads';
import { floodCases } from './workloads/flood';
import { detailCases, listCases } from './workloads/reading';
import { recordCases } from './workloads/records';
import { setUp, team, tearDown, world } from './workloads/scene';

beforeAll(setUp);
afterAll(tearDown);

describe('the list', listCases);
describe('one workload', detailCases);
describe('a flood', floodCases);
describe('an action on workloads', recordCases);

it("suspends one flavor's work, and another server resumes exactly that set", async () => {
  const { kube, kubeconfig } = world.sandbox;
  for (const name of ['a100', 'h100']) await kube.create(KUEUE.flavors, KUEUE.flavor(name));
  const { work, submit, names } = await team('upgrade', { quota: { a100: { cpu: 3 }, h100: { cpu: 1 } } });
  await submit('admitted', ['old-0', 'old-1', 'taken-over', 'new']);
  await submit('pending', ['parked']);
  await work.act('parked', 'suspend');

  const { body } = await work.send({
    action: 'suspend',
    filter: { flavor: 'a100', state: 'admitted' },
    reason: 'driver upgrade',
    waitSeconds: 60,
  });
  expect(body).toMatchObject({ outcome: 'done', impact: { evicted: { count: 3 } }, freed: { cpu: 3 } });
  await world.running('upgrade', 1);
  const suspension = body.run!.id;
  const { name } = (await work.find('taken-over'))!;
  for (const active of [true, false])
    await kube.patch(
      KUEUE.workloads,
      { namespace: 'upgrade', name },
      { spec: { active } },
      { fieldManager: 'kubectl' },
    );
  await expect.poll(() => names({ suspension })).toEqual(['old-0', 'old-1']);

  const later = await startSluice({ kubeconfig });
  onTestFinished(async () => void (await later.stop()));
  const resumed = await later.api.post('/api/v1/workload-actions', {
    action: 'resume',
    filter: { suspension },
    waitSeconds: 60,
  });
  expect(resumed.body).toMatchObject({ outcome: 'done', count: 2 });
  await expect.poll(() => names({ state: 'admitted' })).toEqual(['new', 'old-0', 'old-1']);
  expect(await names({ state: 'suspended' })).toEqual(['parked', 'taken-over']);
});

it("gives Kueue's own positions while its visibility API answers, and estimates otherwise", async () => {
  const { work, submit } = await team('visible', { quota: { plain: { cpu: 0 } } });
  await submit('pending', ['a', 'b']);
  await work.act('a', 'prioritize', { priority: 1 });
  await work.expectShown('a', { position: 1, positionEstimated: true });

  // An order that no estimate would give, as under fair sharing.
  const takeDown = await serveVisibility(world.sandbox, async (namespace) =>
    (await world.sandbox.kube.list(KUEUE.workloads, { namespace })).map(({ metadata }) => metadata).reverse(),
  );
  onTestFinished(takeDown);
  const later = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
  onTestFinished(async () => void (await later.stop()));
  const asked = new Workloads({ api: later.api, namespace: 'visible', expect });
  await asked.expectShown('a', { position: 2, positionEstimated: false });
  await submit('pending', ['c']);
  await asked.expectShown('a', { position: 3, positionEstimated: false });

  takeDown();
  await work.act('b', 'cancel');
  await asked.expectShown('a', { position: 1, positionEstimated: true });
});
