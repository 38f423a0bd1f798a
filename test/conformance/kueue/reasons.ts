// What Kueue writes on work that it does not admit. The cases run with its default reasons, and with the finer ones.

import { NAMESPACES } from '@/lib/kube/types';
import { KINDS, manifestsOf, submit } from '@/sandbox/owners';
import { type Case, defineCase } from '../harness';
import { ReasonScene } from './reason-scene';
import { RELEASES } from './scene';

export const REAL_ONLY = 'The stand-in has none of these rules';
const LIMIT_RANGES = { group: '', version: 'v1', plural: 'limitranges' };
const HOSTNAME = 'kubernetes.io/hostname';

const refusals = defineCase({
  id: 'why-refused',
  title: 'a LimitRange, a device claim and a taint each keep work out, although its quota is free',
  releases: [...RELEASES],
  realOnly: REAL_ONLY,
  async run(t) {
    const scene = new ReasonScene(t);
    const plain = await scene.addFlavorWith('plain', {});
    const spot = await scene.addFlavorWith('spot', { nodeTaints: [{ key: 'spot', effect: 'NoSchedule' }] });
    await t.create(LIMIT_RANGES, {
      metadata: scene.address('small'),
      spec: { limits: [{ type: 'Container', max: { cpu: 6 } }] },
    });
    await scene.addPool('team', { [plain]: 4 });
    await scene.addPool('roomy', { [plain]: 16 });
    await scene.addPool('tainted', { [spot]: 4 });

    await scene.addWorkload('over-limit', 'roomy', { requests: { cpu: 8 } });
    await scene.addWorkload('intolerant', 'tainted');
    await scene.addWorkload('huge', 'team', { requests: { cpu: 5 } });
    await scene.addWorkload('running', 'team', { requests: { cpu: 3 } });
    await scene.work.expectShown('running', { state: 'admitted' });
    await scene.addWorkload('short', 'team', { requests: { cpu: 2 } });
    await scene.expectReason('over-limit', /LimitRange/, 'schedulerRefused', /^It breaks a LimitRange/);
    await scene.expectReason('intolerant', /untolerated/, 'neverFits', /tolerations rule out every flavor/);
    await scene.expectReason('huge', /maximum capacity/, 'neverFits');
    await scene.expectReason('short', /more needed/, 'quotaShort');

    if (t.release !== 'v0.14.8') {
      const resourceClaims = [{ name: 'gpu', resourceClaimTemplateName: 'absent' }];
      await scene.addWorkload('claims', 'roomy', { pod: { resourceClaims } });
      await scene.expectReason(
        'claims',
        /ResourceClaimTemplate/,
        'schedulerRefused',
        /devices that it claims/,
      );
      const annotations = { 'kueue.x-k8s.io/admission-gated-by': 'example.com/budget' };
      await scene.addWorkload('gated', 'roomy', { metadata: { annotations } });
      await scene.expectReason('gated', /gated by/, 'gated');
    }
    scene.noteWords('refused');
  },
});

const topology = defineCase({
  id: 'why-topology',
  title: 'work waits for a topology that has no room or no nodes, and never fits a flavor without its level',
  releases: [...RELEASES],
  realOnly: REAL_ONLY,
  needs: ['nodes'],
  async run(t) {
    const scene = new ReasonScene(t);
    const { apiVersion, flavors } = scene.kueue;
    const topologyName = t.name('hosts');
    await t.create(
      { ...flavors, plural: 'topologies' },
      {
        apiVersion,
        kind: 'Topology',
        metadata: { name: topologyName },
        spec: { levels: [{ nodeLabel: HOSTNAME }] },
      },
    );
    const [node] = await t.kube.list({ group: '', version: 'v1', plural: 'nodes' });
    const on = (host: string) => ({ topologyName, nodeLabels: { [HOSTNAME]: host } });
    await scene.addPool('racks', { [await scene.addFlavorWith('racks', on(node!.metadata.name))]: 1e6 });
    await scene.addPool('void', { [await scene.addFlavorWith('void', on('nowhere'))]: 8 });
    await scene.addPool('flat', { [await scene.addFlavorWith('flat', {})]: 8 });
    const within = (required: string) => ({ podSet: { topologyRequest: { required } } });

    const giant = { ...within(HOSTNAME), requests: { cpu: 500_000 } };
    await scene.addWorkload('giant', 'racks', giant);
    await scene.expectReason('giant', /doesn't allow/, 'waitingForNodes');
    await scene.addWorkload('twin', 'racks', giant);
    await scene.work.expectWhy('twin', 'waitingForNodes');
    await scene.addWorkload('no-nodes', 'void', within(HOSTNAME));
    await scene.expectReason('no-nodes', /no topology domains/, 'waitingForNodes');
    await scene.addWorkload('no-level', 'racks', within('example.com/rack'));
    await scene.expectReason('no-level', /requested level/, 'neverFits', /topology request/);
    await scene.addWorkload('no-topology', 'flat', within(HOSTNAME));
    await scene.expectReason('no-topology', /does not support/, 'neverFits', /topology request/);
    scene.noteWords('waiting');
  },
});

const strictHead = defineCase({
  id: 'strict-head',
  title: 'work of a namespace that is not selected does not head a StrictFIFO queue',
  releases: [...RELEASES],
  realOnly: REAL_ONLY,
  async run(t) {
    const scene = new ReasonScene(t);
    const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': t.namespace } };
    const cores = { [await scene.addFlavorWith('plain', {})]: 2 };
    const queue = await scene.addPool('strict', cores, { queueingStrategy: 'StrictFIFO', namespaceSelector });
    const other = t.name('outsiders');
    await t.create(NAMESPACES, { metadata: { name: other } });
    await t.create(scene.kueue.localQueues, scene.kueue.localQueue(other, 'strict', queue.name));
    await scene.addWorkload('outsider', 'strict', { priority: 9 }, other);
    await t.expect
      .poll(async () => (await t.api.workloads({ namespace: other })).workloads[0]?.why)
      .toMatchObject({
        code: 'namespaceNotSelected',
        schedulerMessage: t.expect.stringContaining("doesn't match"),
      });

    await scene.addWorkload('passes', 'strict');
    await scene.work.expectShown('passes', { state: 'admitted' });
    await scene.addWorkload('head', 'strict', { requests: { cpu: 2 }, priority: 5 });
    await scene.expectReason('head', /more needed/, 'quotaShort');
    await scene.addWorkload('behind', 'strict');
    await t.afterMarker();
    await scene.work.expectShown('head', { position: 1 });
    await scene.work.expectShown('behind', { state: 'pending', position: 2, why: { code: 'behindHead' } });
    scene.noteWords('the outsider was passed');
  },
});

const atZero = defineCase({
  id: 'why-on-hold',
  title: 'a StatefulSet at zero keeps a pending Workload, which asks for nothing',
  releases: ['v0.19.2'],
  realOnly: REAL_ONLY,
  async run(t) {
    const scene = new ReasonScene(t);
    const queue = await scene.addPool('team', { [await scene.addFlavorWith('plain', {})]: 4 });
    const outline = { namespace: t.namespace, name: 'db', queue: 'team', replicas: 2, requests: { cpu: 1 } };
    await submit(t.kube, manifestsOf('StatefulSet', outline));
    await scene.work.expectShown('db', { state: 'admitted' });
    await t.kube.patch(KINDS.StatefulSet.resource, scene.address('db'), { spec: { replicas: 0 } });
    await scene.work.expectShown('db', { state: 'pending', why: { code: 'gated' } });
    t.expect((await t.api.queue(queue.id))?.quota).toMatchObject([{ used: 0, waiting: 0 }]);
    t.checkpoint('at zero', (await scene.work.find('db'))?.why?.schedulerMessage);
  },
});

export const reasonCases: Case[] = [refusals, topology, strictHead, atZero];
