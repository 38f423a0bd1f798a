import { describe, expect, it } from 'vitest';
import { shownAs } from '@/lib/model/records';
import type { Plan } from '@/lib/schedulers/plan';
import {
  group,
  job,
  object,
  ownedBy,
  queue,
  template,
  unschedulable,
  volcanoRules,
} from '@/test/support/volcano-rules';

type Type = [apiVersion: string, kind: string];

const APPS = 'apps/v1';
const DEPLOYMENT: Type = [APPS, 'Deployment'];
const REPLICA_SET: Type = [APPS, 'ReplicaSet'];
const STATEFUL_SET: Type = [APPS, 'StatefulSet'];
const BATCH_JOB: Type = ['batch/v1', 'Job'];
const RAY_JOB: Type = ['ray.io/v1', 'RayJob'];
const RAY_CLUSTER: Type = ['ray.io/v1', 'RayCluster'];
const POD: Type = ['v1', 'Pod'];
const RUNNING = { phase: 'Running', running: 1 };
const ONE_CORE = { minMember: 1, minResources: { cpu: 1 } };

const owner = ([apiVersion, kind]: Type, name: string, spec = {}, status = {}, metadata = {}) => ({
  apiVersion,
  kind,
  ...object(name, spec, status, metadata),
});
const groupOf = (type: Type, name: string, status: object = RUNNING, spec: object = {}) =>
  group(`podgroup-uid-${name}`, { ...ONE_CORE, ...spec }, status, {
    ...ownedBy(...type, name),
    uid: `uid-of-${name}`,
  });
const deleted = ({ stages }: Plan) =>
  stages[0]?.writes.map(
    ({ resource, address }) => `${'kind' in resource ? resource.kind : resource.plural} ${address.name}`,
  );
const effects = ({ affected }: Plan) => affected.map(({ effect }) => effect);
const codes = ({ warnings }: Plan) => warnings.map(({ code }) => code);

/** Each link is owned by the next. The first owns the PodGroup `of-link-0`. */
function chain(types: Type[], rules = volcanoRules()) {
  types.forEach((type, index) => {
    const above = types[index + 1];
    const metadata = above ? ownedBy(...above, `link-${index + 1}`) : {};
    rules.owners.put(owner(type, `link-${index}`, { template: template({ cpu: 1 }) }, {}, metadata));
  });
  rules.addGroups(groupOf(types[0]!, 'link-0'));
  return rules;
}

describe('a cancel', () => {
  it.each<[string, Type[]]>([
    ['Deployment link-1', [REPLICA_SET, DEPLOYMENT]],
    ['RayJob link-1', [RAY_CLUSTER, RAY_JOB]],
    ['RayService link-1', [RAY_CLUSTER, ['ray.io/v1', 'RayService']]],
    ['JobSet link-1', [BATCH_JOB, ['jobset.x-k8s.io/v1alpha2', 'JobSet']]],
    ['Job link-0', [BATCH_JOB, ['batch/v1', 'CronJob']]],
    ['PyTorchJob link-0', [['kubeflow.org/v1', 'PyTorchJob']]],
    ['SparkApplication link-0', [['sparkoperator.k8s.io/v1beta2', 'SparkApplication']]],
    [
      'LeaderWorkerSet link-3',
      [STATEFUL_SET, POD, STATEFUL_SET, ['leaderworkerset.x-k8s.io/v1', 'LeaderWorkerSet']],
    ],
    ['Pod link-0', [POD]],
    ['Widget link-0', [['example.com/v1', 'Widget']]],
  ])('deletes %s, which is also how it is listed', (top, types) => {
    const { plan, work } = chain(types);
    const { kind, name } = shownAs(work('of-link-0'));
    expect([`${kind} ${name}`, ...deleted(plan('delete', { ifBusy: 'cancel' }))!]).toEqual([top, top]);
  });

  it('watches no pods for a bare pod', () => {
    const { addGroups, owners } = volcanoRules();
    addGroups(groupOf(POD, 'bare'));
    expect(owners.watched()).toEqual([]);
  });

  it('deletes the PodGroup alone where its owner does not exist, and says so', () => {
    const { addGroups, plan } = volcanoRules();
    addGroups(groupOf(RAY_JOB, 'gone'));
    const planned = plan('delete', { ifBusy: 'cancel' });
    expect([deleted(planned), codes(planned)]).toEqual([['podgroups podgroup-uid-gone'], ['ownerMissing']]);
  });

  it('is refused where the work would come back, or stay', () => {
    const { addGroups, addJob, owners, driver, work } = volcanoRules();
    owners.forbid({ apiVersion: APPS, kind: 'ReplicaSet' });
    const pods = ['a', 'b'].map((name) => ({ apiVersion: 'v1', kind: 'Pod', name, uid: name }));
    addGroups(groupOf(REPLICA_SET, 'web'), group('shared', {}, RUNNING, { ownerReferences: pods }));
    addJob(job('step', 'Running', {}, {}, ownedBy('flow.volcano.sh/v1alpha1', 'JobFlow', 'flow')));
    const reason = (name: string) => driver.refusal(work(name), { action: 'cancel' })?.reason;
    expect(reason('of-web')).toContain('lacks list and watch on replicasets.apps');
    expect(reason('shared')).toMatch(/pod\/a and pod\/b/);
    expect(reason('step')).toMatch(/kubectl delete jobflow\S*\/flow -n ns$/);
  });
});

it('shows a Deployment in the midst of a rollout as one service, with all that it asks for', () => {
  const { owners, addGroups, store, work, plan, queueStatus } = volcanoRules({
    queues: [queue('team', {}, { state: 'Closing' })],
  });
  owners.put(owner(DEPLOYMENT, 'web'));
  for (const [name, replicas, queueName] of [
    ['old', 3, 'team'],
    ['new', 2, 'other'],
  ] as const) {
    owners.put(
      owner(
        REPLICA_SET,
        name,
        { replicas, template: template({ cpu: 1 }) },
        {},
        ownedBy(...DEPLOYMENT, 'web'),
      ),
    );
    addGroups(groupOf(REPLICA_SET, name, { phase: 'Running', running: 2 }, { queue: queueName }));
  }
  expect(store.workOfJob(work('of-old'))).toMatchObject([
    { requests: { cpu: 3 }, booked: [['', { cpu: 2 }]] },
    { requests: { cpu: 2 }, booked: [['', { cpu: 2 }]] },
  ]);
  const planned = plan('delete', { ifBusy: 'cancel' });
  expect([deleted(planned), effects(planned)]).toEqual([['Deployment web'], ['cancelled', 'cancelled']]);
  expect(codes(planned)).toEqual(['serviceDeleted', 'otherQueues']);
  expect(queueStatus().blockers).toMatchObject([
    { code: 'services', stuck: true, objects: [{ name: 'web' }] },
  ]);
});

describe('a Completed PodGroup', () => {
  const COMPLETED = { phase: 'Completed', failed: 1 };
  const ending = (type: string) => ({ conditions: [{ type, status: 'True' }] });

  it.each([
    ['retries', {}, {}, 'admitted'],
    ['succeeded on a retry', {}, ending('Complete'), 'succeeded'],
    ['failed', {}, ending('Failed'), 'failed'],
    ['is suspended', { suspend: true }, {}, 'suspended'],
  ])('of a batch Job that %s', (_, spec, status, state) => {
    const { owners, addGroups, work } = volcanoRules();
    addGroups(groupOf(BATCH_JOB, 'job', COMPLETED));
    owners.put(owner(BATCH_JOB, 'job', { template: template({ cpu: 1 }), ...spec }, status));
    expect(work('of-job').state).toBe(state);
  });

  it('of a Job that cannot be read is doubted before its queue is deleted', () => {
    const { owners, addGroups, plan } = volcanoRules();
    owners.forbid({ apiVersion: 'batch/v1', kind: 'Job' });
    addGroups(groupOf(BATCH_JOB, 'job', COMPLETED));
    expect(codes(plan('delete'))).toEqual(['mayNotHaveEnded']);
  });
});

describe('a leftover', () => {
  const census = (counts: string) =>
    unschedulable(`2/1 tasks in gang unschedulable: pod group is not ready, ${counts}, 3 minAvailable`);
  const INQUEUE = { phase: 'Inqueue' };

  it.each([
    ['pods that have ended', { ...INQUEUE, succeeded: 1 }, undefined, true],
    [
      'pods that failed, by the scheduler too',
      { ...INQUEUE, failed: 1, ...census('1 Failed') },
      undefined,
      true,
    ],
    ['pods that were deleted', { ...INQUEUE, ...census('1 Releasing') }, undefined, true],
    ['a gang that fell back to Pending', { phase: 'Pending', succeeded: 1 }, undefined, true],
    ['an owner that has ended, and pods that run on', RUNNING, { jobDeploymentStatus: 'Complete' }, true],
    ['a pod that waits', { ...INQUEUE, succeeded: 1, ...census('1 Pending, 1 Succeeded') }, undefined, false],
    ['a pod that runs', { ...INQUEUE, succeeded: 1, running: 1 }, undefined, false],
    ['an owner that tries again', { ...INQUEUE, failed: 1 }, { jobDeploymentStatus: 'Retrying' }, false],
    ['no pods yet', INQUEUE, undefined, false],
  ])('is told by %s', (_, status, ownerStatus, isLeftover) => {
    const { owners, addGroups, why, driver, work, plan } = volcanoRules();
    if (ownerStatus) owners.put(owner(RAY_JOB, 'tune', {}, ownerStatus));
    addGroups(groupOf(RAY_JOB, 'tune', status, { minMember: 3 }));
    const deadEnd = driver.deadEnd?.(work('of-tune'));
    expect([
      why('of-tune')?.code === 'leftover',
      deadEnd?.code === 'leftover' && !deadEnd.from,
      effects(plan('close'))[0] === 'blocks',
      codes(plan('close')).includes('leftovers'),
    ]).toEqual(Array(4).fill(isLeftover));
  });

  it('is also a PodGroup for which no pod has come in a long time', () => {
    const { addGroups, why, queueStatus } = volcanoRules({
      minutesLater: 11,
      queues: [queue('team', {}, { state: 'Closing' })],
    });
    addGroups(group('forgotten', ONE_CORE, INQUEUE));
    expect(why('forgotten')?.code).toBe('leftover');
    expect(queueStatus().blockers).toMatchObject([{ code: 'leftovers', stuck: true }]);
  });
});

it.each([
  ['suspend', [REPLICA_SET, DEPLOYMENT], /kubectl scale deployment\S*\/link-1 -n ns --replicas=0$/],
  ['suspend', [BATCH_JOB], /kubectl patch job\S*\/link-0 .*"suspend":true/],
  ['suspend', [POD], /no way to stop the Pod link-0 but to cancel it/],
  ['prioritize', [REPLICA_SET, DEPLOYMENT], /kubectl patch deployment.*"priorityClassName":"high"/],
  ['prioritize', [STATEFUL_SET], /submit the StatefulSet again/],
  ['move', [REPLICA_SET, DEPLOYMENT], /kubectl patch deployment.*queue-name":"other"/],
] as const)('refuses to %s %j with what to do instead', (action, types, reason) => {
  const { driver, work } = chain([...types]);
  expect(
    driver.refusal(work('of-link-0'), { action, priorityClass: 'high', queue: 'volcano:other' })?.reason,
  ).toMatch(reason);
});
