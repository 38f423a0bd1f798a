import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import { isoTime, MINUTE_MS } from '@/lib/model/common/clock';
import { asks, explained, holds, pool, told, withStatus } from '@/test/support/kueue-pools';
import { CLUSTER_QUEUE, LOCAL_QUEUE, localQueue, NOW, ownedBy } from '@/test/support/kueue-rules';

const TEAM = [pool({ a100: 8 }), localQueue()];
const JOB = asks('job', 1);
const ago = (minutes: number) => isoTime(Date.parse(NOW) - minutes * MINUTE_MS);

function having(object: KubeObject, type: string, status: string, reason: string, minutes = 60) {
  const { conditions } = object.status as { conditions: { type: string }[] };
  const added = { type, status, reason, lastTransitionTime: ago(minutes) };
  return withStatus(object, { conditions: [...conditions.filter((one) => one.type !== type), added] });
}

const marked = (object: KubeObject, metadata: object) => ({
  ...object,
  metadata: { ...object.metadata, ...metadata },
});
const ownerless = (object: KubeObject, metadata = {}) =>
  marked(object, { ownerReferences: undefined, ...metadata });
const evicted = (object: KubeObject, minutes: number) =>
  having(object, 'Evicted', 'True', 'Preempted', minutes);

const RUNNING = having(holds('job', 1), 'Admitted', 'True', 'Admitted');
const PATIENT = {
  ...RUNNING,
  spec: {
    queueName: 'team',
    podSets: [{ name: 'main', template: { spec: { terminationGracePeriodSeconds: 3600 } } }],
  },
};
const JOB_UID = { labels: { 'kueue.x-k8s.io/job-uid': 'gone' } };
const RETRY = { admissionChecks: [{ name: 'nodes', state: 'Retry', message: 'The pool is full' }] };
const service = (object: KubeObject) =>
  marked(object, {
    ownerReferences: [{ apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'db', uid: 'db' }],
  });
const CLOSED = [pool({ a100: 8 }), localQueue('team', {}, { labels: { 'sluice.dev/closed': 'true' } })];

describe('work that waiting does not help', () => {
  // Its why, its entry under Needs attention, and what blocks a Close.
  it.each<[string, KubeObject, string | undefined, string | undefined, string]>([
    ['running', RUNNING, undefined, undefined, 'backlog'],
    ['just evicted', evicted(RUNNING, 2), 'evicting', undefined, 'backlog'],
    ['evicted long ago', evicted(RUNNING, 30), 'evictionStuck', 'evictionStuck', 'evictionStuck'],
    ['evicted, within its grace period', evicted(PATIENT, 30), 'evicting', undefined, 'backlog'],
    [
      'evicted, with no owner',
      evicted(ownerless(RUNNING), 2),
      'evictionStuck',
      'evictionStuck',
      'evictionStuck',
    ],
    ['made with no owner', ownerless(RUNNING), undefined, undefined, 'ownerless'],
    ['that has lost its owner', ownerless(RUNNING, JOB_UID), 'leftover', 'leftover', 'leftover'],
    ['pending, that has lost its owner', ownerless(JOB, JOB_UID), 'leftover', 'leftover', 'leftover'],
    [
      'kept by a finalizer',
      marked(RUNNING, { deletionTimestamp: ago(60) }),
      'leftover',
      'leftover',
      'leftover',
    ],
    [
      'a group that has just lost a pod',
      having(RUNNING, 'WaitingForReplacementPods', 'True', 'PodsFailed', 1),
      'podsNotRunning',
      undefined,
      'backlog',
    ],
    [
      'a group whose pods never came back',
      having(JOB, 'WaitingForReplacementPods', 'True', 'Preempted'),
      'leftover',
      'leftover',
      'leftover',
    ],
    [
      'an evicted Pod that stays',
      having(JOB, 'Requeued', 'False', 'Preempted'),
      'leftover',
      'leftover',
      'leftover',
    ],
    [
      'never requeued',
      having(JOB, 'Requeued', 'False', 'DeactivatedDueToAdmissionCheck'),
      'schedulerRefused',
      'schedulerRefused',
      'schedulerRefused',
    ],
    ['too large', asks('job', 9), 'neverFits', 'neverFits', 'neverFits'],
    ['a check in Retry', withStatus(JOB, RETRY), 'waitingForCheck', 'checkStuck', 'checkStuck'],
    [
      'a check in Retry, backing off',
      withStatus(JOB, { ...RETRY, requeueState: { requeueAt: ago(-5) } }),
      'backingOff',
      undefined,
      'backlog',
    ],
    [
      'a service that lacks a pod',
      service(having(RUNNING, 'WaitingForReplacementPods', 'True', 'PodsFailed')),
      'podsNotRunning',
      undefined,
      'serviceNeverEnds',
    ],
    ['a service', service(RUNNING), undefined, undefined, 'serviceNeverEnds'],
  ])('%s', (_, work, code, concern, blocker) => {
    const { why, driver, store, queueStatus } = explained(CLOSED, [work]);
    const deadEnd = driver.work.deadEnd?.(store.work('uid-job')!);
    expect({
      code: why()?.code,
      concern: (deadEnd?.from ?? 0) <= Date.parse(NOW) ? deadEnd?.code : undefined,
      blockers: queueStatus(LOCAL_QUEUE).blockers.map(({ code, stuck }) => ({ code, stuck })),
    }).toEqual({ code, concern, blockers: [{ code: blocker, stuck: blocker !== 'backlog' }] });
  });

  it('stalls a delete, and is named', () => {
    const deleted = pool({ a100: 8 }, {}, 'pool', { deletionTimestamp: NOW });
    const work = [service(RUNNING), evicted(holds('stuck', 1), 30), holds('batch', 1)];
    const { blockers, progress } = explained([deleted, localQueue()], work).queueStatus(CLUSTER_QUEUE);
    expect(progress?.stalled).toBe(true);
    expect(blockers).toMatchObject([
      { code: 'serviceNeverEnds', stuck: true, objects: [{ kind: 'StatefulSet', name: 'db' }] },
      { code: 'evictionStuck', stuck: true, objects: [{ name: 'stuck' }] },
      { code: 'holdsQuota', stuck: false, objects: [{ name: 'batch' }] },
    ]);
  });

  it('does not include a StatefulSet at zero, which lets a Close end', () => {
    expect(explained(CLOSED, [service(told(JOB, 'OnHold', ''))]).queueStatus(LOCAL_QUEUE).state).toBe(
      'closed',
    );
  });

  it('names a failed check, and quotes it', () => {
    expect(explained(TEAM, [withStatus(JOB, RETRY)]).why()?.message).toContain(
      'nodes says Retry: The pool is full.',
    );
  });

  it('says that its queue is held too', () => {
    const { why } = explained(
      [pool({ a100: 8 }), localQueue('team', { stopPolicy: 'Hold' })],
      [asks('job', 9)],
    );
    expect(why()).toMatchObject({
      code: 'neverFits',
      message: expect.stringMatching(/never fit.* team is held/),
    });
  });
});

describe('an elastic job that is scaling up', () => {
  const slice = (object: KubeObject, annotations = {}) =>
    marked(object, {
      ...ownedBy('Job', 'job'),
      annotations: { 'kueue.x-k8s.io/elastic-job': 'true', ...annotations },
    });
  const LARGER = slice(told(asks('larger', 4), 'WaitingForQuota', 'No room'), {
    'kueue.x-k8s.io/workload-slice-replacement-for': 'ns/job',
  });

  it("has Kueue's reason for its larger slice", () => {
    expect(explained(TEAM, [slice(RUNNING), LARGER]).why()).toMatchObject({
      code: 'quotaShort',
      schedulerMessage: 'No room',
    });
  });

  it('stalls a drain that has taken its quota and left its pods', () => {
    const { why, queueStatus, facts } = explained(
      [pool({ a100: 8 }, { stopPolicy: 'HoldAndDrain' }), localQueue()],
      [LARGER],
    );
    facts.pods = {
      status: 'known',
      pods: [{ namespace: 'ns', name: 'pod', node: 'a', terminatesAt: undefined, links: [] }],
    };
    expect(why('larger')?.message).toContain('still run');
    expect(queueStatus(CLUSTER_QUEUE).blockers).toMatchObject([{ code: 'runsWithoutQuota', stuck: true }]);
  });
});

describe('the head of a StrictFIFO queue', () => {
  const strict = (spec = {}) => pool({ a100: 8 }, { queueingStrategy: 'StrictFIFO', ...spec });
  const FIRST = asks('first', 1, { priority: 9 });

  it.each<[string, KubeObject, string]>([
    ['waits for quota', FIRST, 'behindHead'],
    ['has a failed check', withStatus(FIRST, RETRY), 'behindHead'],
    [
      'is gated from preempting',
      told(FIRST, 'AdmissionGated', "Workload requires preemption, but it's gated"),
      'behindHead',
    ],
    ['is gated', told(FIRST, 'AdmissionGated', ''), 'inLine'],
    ['is on hold', told(FIRST, 'OnHold', ''), 'inLine'],
    ['backs off', withStatus(FIRST, { requeueState: { requeueAt: ago(-5) } }), 'inLine'],
    ['lacks pods', having(FIRST, 'WaitingForReplacementPods', 'True', 'Preempted'), 'inLine'],
    ['is not requeued', having(FIRST, 'Requeued', 'False', 'Inadmissible'), 'inLine'],
  ])('when older work %s', (_, first, code) => {
    expect(explained([strict(), localQueue()], [first, JOB]).why()?.code).toBe(code);
  });

  it('is never of a namespace that is not selected', () => {
    const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': 'ns' } };
    const outside = { namespace: 'outside' };
    const queues = [strict({ namespaceSelector }), localQueue(), localQueue('team', {}, outside)];
    const { why, place } = explained(queues, [marked(FIRST, outside), JOB]);
    expect([why()?.code, place()?.position, place('first')]).toEqual(['inLine', 1, undefined]);
  });

  it('is said to block the line for good when it can never fit', () => {
    const { why } = explained([strict(), localQueue()], [asks('first', 9, { priority: 9 }), JOB]);
    expect(why()?.message).toContain('The head can never fit');
  });

  it('is known only within a LocalQueue under admission fair sharing', () => {
    const admissionScope = { admissionMode: 'UsageBasedAdmissionFairSharing' };
    const { why } = explained(
      [strict({ admissionScope }), localQueue(), localQueue('other')],
      [FIRST, JOB, asks('elsewhere', 1, { queueName: 'other' })],
    );
    const doubtful = { code: 'inLine', message: expect.stringContaining('may be ahead of it') };
    expect([why('first'), why('elsewhere'), why()]).toMatchObject([
      doubtful,
      doubtful,
      { code: 'behindHead' },
    ]);
  });
});
