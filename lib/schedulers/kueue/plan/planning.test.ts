import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DESTRUCTIVE_EFFECTS, holdsQuota, OPEN, QUEUE_ACTIONS } from '@/lib/model/vocabulary';
import {
  ADMITTED,
  CLUSTER_QUEUE,
  clusterQueue,
  kubeObject,
  kueueRules,
  LOCAL_QUEUE,
  localQueue,
  NOW,
  ownedBy,
  RESERVED,
  stopSetBy,
  workload,
} from '@/test/support/kueue-rules';
import { actionRecord } from '@/test/support/records';
import { OWN_MARK } from '../resources';

const SEEDED = { seed: 5, numRuns: 200 };
const MARKED = { labels: { [OWN_MARK.label]: 'true' } };
const [HELD, DRAINED] = [{ stopPolicy: 'Hold' }, { stopPolicy: 'HoldAndDrain' }];
const drain = { action: 'drain', after: { ...OPEN, stop: 'drain' } } as const;

describe('in any cluster', () => {
  const switches = fc.tuple(fc.constantFrom({}, HELD, DRAINED), fc.constantFrom({}, MARKED));
  const job = fc.tuple(
    fc.constantFrom([], RESERVED, ADMITTED, [...ADMITTED, 'Evicted'], [...ADMITTED, 'Finished']),
    fc.record({
      queueName: fc.constantFrom('team', 'other', 'gone'),
      active: fc.constantFrom(true, true, false),
    }),
    fc.constantFrom(ownedBy('Job', 'job'), ownedBy('Pod', 'pod'), ownedBy('Job')),
  );
  const cluster = fc.tuple(switches, switches, switches, fc.array(job)).map(([pool, team, other, jobs]) => ({
    queues: [clusterQueue('pool', ...pool), localQueue('team', ...team), localQueue('other', ...other)],
    work: jobs.map((outline, index) => workload(`job-${index}`, ...outline)),
  }));
  const always = (check: (rules: ReturnType<typeof kueueRules>, id: string) => void) =>
    fc.assert(
      fc.property(cluster, fc.constantFrom(CLUSTER_QUEUE, LOCAL_QUEUE), ({ queues, work }, id) =>
        check(kueueRules(queues, work), id),
      ),
      SEEDED,
    );

  it('each action accounts once for all the work that the queue counts', () =>
    always((rules, id) => {
      const { pending, reserved, admitted, suspended } = rules.store.tally(id).counts;
      for (const action of QUEUE_ACTIONS) {
        const { affected, effects } = rules.plan(id, action, { ifBusy: 'leave' });
        expect(affected).toHaveLength(pending + reserved + admitted + (action === 'delete' ? suspended : 0));
        expect(Object.keys(effects)).toHaveLength(affected.length);
      }
    }));

  it('Hold and Close kill nothing, and each leaves the other switch alone', () =>
    always((rules, id) => {
      const { own } = rules.queueStatus(id);
      const [hold, close] = [rules.plan(id, 'hold'), rules.plan(id, 'close')];
      expect([hold.target, close.target]).toEqual([
        { ...own, stop: 'hold' },
        { ...own, closed: true },
      ]);
      expect(close.summary).toMatch(/^Refuses/);
      for (const { effect } of [...hold.affected, ...close.affected])
        expect(DESTRUCTIVE_EFFECTS).not.toContain(effect);
    }));

  it('Drain leaves no LocalQueue held, explains what it cannot stop, and suspends only on consent', () =>
    always((rules, id) => {
      const { affected, codes, writes, takenAlong } = rules.plan(id, 'drain');
      const held = rules.store.children(id).filter(({ own }) => own.stop === 'hold');
      expect(takenAlong?.map(({ uid }) => uid)).toEqual(held.map(({ uid }) => uid));
      expect(affected.some(({ effect }) => effect === 'blocks')).toBe(
        codes.includes('orphansBlock') || codes.includes('ownerlessBlock'),
      );
      expect(affected.filter(({ effect }) => effect === 'keepsRunning')).toEqual([]);
      expect(writes.filter(({ stops }) => stops)).toEqual([]);
    }));

  it('no write touches a status or a finalizer', () =>
    always((rules, id) => {
      for (const action of QUEUE_ACTIONS) {
        const { writes } = rules.plan(id, action, { ifBusy: 'cancel', consent: ['suspendOrphans'] });
        const patches = writes.flatMap((write) => (write.verb === 'patch' ? [write.patch] : []));
        expect(JSON.stringify(patches)).not.toMatch(/"status"|"finalizers"/);
      }
    }));

  it('drained and closed are said only of work that is known to have gone', () =>
    always((rules, id) => {
      const { state } = rules.queueStatus(id);
      const work = rules.store.workOf(id).map((one) => one.state);
      if (state === 'drained') expect(work.filter(holdsQuota)).toEqual([]);
      if (state === 'closed') expect(work.filter((one) => holdsQuota(one) || one === 'pending')).toEqual([]);
      rules.facts.certain = false;
      expect(['drained', 'closed']).not.toContain(rules.queueStatus(id).state);
    }));

  it('nothing is closing or closed once a binding of the policy is missing', () =>
    always((rules, id) => {
      rules.feed('validatingadmissionpolicybindings').remove('closed-cluster-queues.sluice.dev');
      expect(['closing', 'closed']).not.toContain(rules.queueStatus(id).state);
    }));
});

describe('a plan', () => {
  it("loses a pod group, but not a StatefulSet's Pods", () => {
    const pods = ownedBy('Pod', 'a', 'b');
    const set = {
      ownerReferences: [...pods.ownerReferences, ...ownedBy('StatefulSet', 'db').ownerReferences],
    };
    const rules = kueueRules(undefined, [
      workload('group', ADMITTED, {}, pods),
      workload('db', ADMITTED, {}, set),
    ]);
    expect(rules.plan(LOCAL_QUEUE, 'drain').effects).toEqual({ group: 'lost', db: 'evicted' });
  });

  it('does not blame a ClusterQueue that the same batch opens', () => {
    const rules = kueueRules(
      [clusterQueue('pool', DRAINED), localQueue('team', HELD)],
      [workload('running', ADMITTED), workload('waiting')],
    );
    expect(rules.plan(LOCAL_QUEUE, 'open').effects).toEqual({ running: 'atRisk', waiting: 'waits' });
    const alongWith = new Set([CLUSTER_QUEUE, LOCAL_QUEUE]);
    expect(rules.plan(LOCAL_QUEUE, 'open', { alongWith })).toMatchObject({
      effects: { running: 'keepsRunning', waiting: 'mayStart' },
      codes: [],
    });
  });

  it('warns of holding a LocalQueue in front of MultiKueue, and not its ClusterQueue', () => {
    const rules = kueueRules([clusterQueue('pool', { admissionChecks: ['workers'] }), localQueue()]);
    rules.put('admissionchecks', kubeObject('workers', { controllerName: 'kueue.x-k8s.io/multikueue' }, {}));
    expect(rules.plan(LOCAL_QUEUE, 'hold').codes).toEqual(['multiKueueRejects']);
    expect(rules.plan(CLUSTER_QUEUE, 'hold').codes).toEqual([]);
  });

  it.each([
    [
      { annotations: { 'argocd.argoproj.io/tracking-id': 'gpus:kind:name' } },
      /Argo CD application gpus .*ignoreDifferences/,
    ],
    [{ labels: { 'kustomize.toolkit.fluxcd.io/name': 'gpus' } }, /Kustomization gpus .*reconcile=disabled/],
    [{ labels: { 'helm.toolkit.fluxcd.io/name': 'gpus' } }, /HelmRelease gpus .*driftDetection=disabled/],
    [stopSetBy('kustomize-controller'), /Kustomization owns/],
    [{ annotations: { 'meta.helm.sh/release-name': 'gpus' } }, /Helm release gpus .*at its next upgrade/],
    [
      {
        annotations: { 'meta.helm.sh/release-name': 'a' },
        labels: { 'helm.toolkit.fluxcd.io/name': 'gpus' },
      },
      /HelmRelease gpus/,
    ],
  ])('names the GitOps owner in %j, and the setting that keeps a stop', (metadata, message) => {
    expect(kueueRules([clusterQueue('pool', {}, metadata)]).plan(CLUSTER_QUEUE, 'hold').warnings).toEqual([
      { code: 'gitOpsOwned', message: expect.stringMatching(message) },
    ]);
  });

  it("does not take Helm's label alone for an owner, as any rendered chart has it", () => {
    const queue = clusterQueue('pool', {}, { labels: { 'app.kubernetes.io/managed-by': 'Helm' } });
    expect(kueueRules([queue]).plan(CLUSTER_QUEUE, 'hold').warnings).toEqual([]);
  });

  it('puts back on hold only a LocalQueue that nobody has drained on purpose since', () => {
    const names = ['untouched', 'by-kubectl', 'by-sluice'];
    const rules = kueueRules([
      clusterQueue(),
      ...names.map((name) =>
        localQueue(name, DRAINED, stopSetBy(name === 'by-kubectl' ? 'kubectl' : 'sluice')),
      ),
    ]);
    const takenAlong = names.map((name) => ({
      id: `localqueue:ns:${name}`,
      uid: `uid-${name}`,
      before: OPEN,
    }));
    rules.facts.records = [
      actionRecord('later', { ...drain, queueUid: 'uid-by-sluice' }),
      actionRecord('first', { ...drain, queueUid: 'uid-pool', takenAlong }),
    ];
    expect(rules.queueStatus(CLUSTER_QUEUE).warnings).toEqual([
      { code: 'drainLeftOver', message: expect.stringContaining('1 LocalQueue drained') },
    ]);
    expect(rules.plan(CLUSTER_QUEUE, 'open').writes).toMatchObject([
      { uid: 'uid-untouched', patch: { spec: HELD } },
    ]);
  });
});

describe('a standing', () => {
  it('names running work that an answered drain never evicted', () => {
    const queues = [clusterQueue('pool', DRAINED, stopSetBy('kubectl')), localQueue()];
    const { blockers } = kueueRules(queues, [workload('running', ADMITTED)]).queueStatus(CLUSTER_QUEUE);
    expect(blockers).toMatchObject([{ code: 'overlooked', stuck: true, objects: [{ name: 'running' }] }]);
  });

  it.each([
    ['an old change', stopSetBy('kubectl'), ['controllerSilent']],
    [
      'a change made just now',
      { managedFields: [...stopSetBy('kubectl').managedFields, { manager: 'editor', time: NOW }] },
      [],
    ],
    ['a delete', { ...stopSetBy('kubectl'), deletionTimestamp: NOW }, []],
  ])('calls Kueue silent, or not, when it has not reported on %s', (_, metadata, codes) => {
    const rules = kueueRules([clusterQueue('pool', {}, { generation: 2, ...metadata })]);
    expect(rules.queueStatus(CLUSTER_QUEUE).warnings.map(({ code }) => code)).toEqual(codes);
  });

  it.each([
    [NOW, 'editor'],
    ['2027-01-01T06:00:00Z', 'a client that left no name'],
  ])('blames a removed mark on an edit at %s only if that was just now', (time, blamed) => {
    const { driver, store } = kueueRules([localQueue('team', {}, stopSetBy('editor', time))]);
    const record = actionRecord('close', { action: 'close', after: { ...OPEN, closed: true } });
    expect(driver.attribution.endedBy?.(store.queue(LOCAL_QUEUE)!, record)).toBe(blamed);
  });

  it('never shows a mark set by hand under the reason of an earlier close', () => {
    const annotations = { [OWN_MARK.reason]: 'Rack move' };
    const rules = kueueRules([clusterQueue('pool', {}, { ...MARKED, annotations })]);
    expect(rules.queueStatus(CLUSTER_QUEUE).stoppedBy).toMatchObject({ outside: true, reason: 'Rack move' });
    rules.facts.records = [
      actionRecord('close', { queueUid: 'uid-pool', reason: 'Rack\nmove', endedAt: NOW }),
    ];
    expect(rules.queueStatus(CLUSTER_QUEUE).stoppedBy?.reason).toBeUndefined();
  });

  it('stays draining, and says why, while pods cannot be read', () => {
    const rules = kueueRules([clusterQueue('pool', DRAINED)]);
    rules.facts.pods = { status: 'unreadable', message: 'forbidden' };
    expect(rules.queueStatus(CLUSTER_QUEUE)).toMatchObject({
      state: 'draining',
      warnings: [{ code: 'podsUnreadable' }],
    });
  });
});
