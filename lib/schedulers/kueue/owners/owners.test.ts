import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shownAs } from '@/lib/model/records';
import { WORK_ACTIONS } from '@/lib/model/vocabulary';
import { ADMITTED, kubeObject, kueueRules, LOCAL_QUEUE, workload } from '@/test/support/kueue-rules';
import { GROWTH_POLICY } from '../plan/close-policy-objects';

const API_VERSIONS: Record<string, string> = {
  Pod: 'v1',
  Job: 'batch/v1',
  CronJob: 'batch/v1',
  LeaderWorkerSet: 'leaderworkerset.x-k8s.io/v1',
  RayCluster: 'ray.io/v1',
  RayJob: 'ray.io/v1',
  Pipeline: 'example.com/v1',
};

const ref = (kind: string, name: string) => ({
  apiVersion: API_VERSIONS[kind] ?? 'apps/v1',
  kind,
  name,
  uid: `uid-${name}`,
});
type Ref = ReturnType<typeof ref>;

const ownedBy = (owner?: Ref) => ({ ownerReferences: owner ? [{ ...owner, controller: true }] : [] });
const object = ({ apiVersion, kind, name }: Ref, owner?: Ref) => ({
  apiVersion,
  kind,
  ...kubeObject(name, {}, {}, ownedBy(owner)),
});
const workloadOf = (owner: Ref) => workload(`of-${owner.name}`, ADMITTED, {}, ownedBy(owner));

const [DEPLOYMENT, REPLICA_SET, POD] = [
  ref('Deployment', 'web'),
  ref('ReplicaSet', 'web-5d9'),
  ref('Pod', 'web-5d9-x'),
];
const CHAIN = [object(POD, REPLICA_SET), object(REPLICA_SET, DEPLOYMENT)];

function rulesWith(work: ReturnType<typeof workload>, objects: ReturnType<typeof object>[] = []) {
  const rules = kueueRules(undefined, [work]);
  objects.forEach(rules.owners.put);
  const record = () => rules.store.work(work.metadata.uid)!;
  const deleted = () =>
    rules.driver.work.writes(record(), { action: 'cancel' }).map(({ address }) => address.name);
  return { ...rules, record, deleted };
}

describe('the job of a Workload', () => {
  it('is the same in whatever order its owners arrive, and stays once they are deleted', () => {
    fc.assert(
      fc.property(
        fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
        fc.shuffledSubarray(CHAIN),
        (arrivals, deleted) => {
          const rules = kueueRules();
          for (const index of arrivals) {
            if (index === 2) rules.put('workloads', workloadOf(POD));
            else rules.owners.put(CHAIN[index]!);
          }
          deleted.forEach(rules.owners.remove);
          const [work, ...others] = rules.store.allWork();
          expect({ others, ...work }).toMatchObject({
            others: [],
            topOwner: DEPLOYMENT,
            otherOwners: [POD, REPLICA_SET],
          });
        },
      ),
      { seed: 13 },
    );
  });

  it('costs no watch for a plain Job, and none on Jobs for that of a CronJob', () => {
    expect(rulesWith(workloadOf(ref('Job', 'train'))).owners.watched()).toEqual([]);
    const nightly = rulesWith(workloadOf(ref('Job', 'nightly-29384756')), [
      object(ref('CronJob', 'nightly')),
    ]);
    expect(nightly.owners.watched()).toEqual(['CronJob']);
    expect(nightly.record().createdBy).toEqual(ref('CronJob', 'nightly'));
    expect(nightly.deleted()).toEqual(['nightly-29384756']);
  });

  it('is not taken from a newer object of the same name', () => {
    const newer = { ...CHAIN[0]!, metadata: { ...CHAIN[0]!.metadata, uid: 'another' } };
    expect(shownAs(rulesWith(workloadOf(POD), [newer, CHAIN[1]!]).record())).toEqual(POD);
  });

  it('is the RayJob of a RayCluster', () => {
    const cluster = ref('RayCluster', 'tune-abc');
    expect(rulesWith(workloadOf(cluster), [object(cluster, ref('RayJob', 'tune'))]).deleted()).toEqual([
      'tune',
    ]);
  });

  it('is still the LeaderWorkerSet once only its pods own the Workload', () => {
    const rules = rulesWith(
      workload(
        'llm-0',
        ADMITTED,
        {},
        {
          ownerReferences: [ref('Pod', 'llm-0'), ref('Pod', 'llm-0-1')],
          labels: { 'kueue.x-k8s.io/job-uid': 'uid-llm' },
          annotations: {
            'kueue.x-k8s.io/job-owner-gvk': 'leaderworkerset.x-k8s.io/v1, Kind=LeaderWorkerSet',
            'kueue.x-k8s.io/job-owner-name': 'llm',
          },
        },
      ),
    );
    expect(rules.record().topOwner).toEqual(ref('LeaderWorkerSet', 'llm'));
    expect(rules.deleted()).toEqual(['llm', 'llm-0']);
  });

  it('is found although owner references form a cycle', () => {
    const [a, b] = [ref('Pod', 'a'), ref('Pod', 'b')];
    expect(rulesWith(workloadOf(a), [object(a, b), object(b, a)]).record().topOwner?.kind).toBe('Pod');
  });
});

describe('what Sluice cannot know', () => {
  it('keeps it from cancelling a ReplicaSet whose owner it cannot read', () => {
    const rules = rulesWith(workloadOf(POD), [CHAIN[0]!]);
    rules.owners.forbid(REPLICA_SET);
    expect(rules.driver.work.refusal(rules.record(), { action: 'cancel' })?.reason).toContain(
      'it lacks list and watch on replicasets.apps',
    );
  });

  it('is never deleted: an unknown owner of a job is only named', () => {
    const rules = rulesWith(workloadOf(POD), [object(POD, ref('Pipeline', 'etl'))]);
    expect(rules.record().createdBy?.kind).toBe('Pipeline');
    expect(rules.deleted()).toEqual([POD.name]);
  });

  it('does not keep it from acting on the Workload of an unknown kind', () => {
    const rules = rulesWith(workloadOf(ref('Pipeline', 'etl')));
    const allowed = WORK_ACTIONS.filter((action) => !rules.driver.work.refusal(rules.record(), { action }));
    expect(allowed).toEqual(['suspend', 'prioritize', 'cancel']);
    expect(rules.owners.watched()).toEqual([]);
  });
});

describe('a Close', () => {
  it('lists the services on the LocalQueue', () => {
    expect(rulesWith(workloadOf(POD), CHAIN).plan(LOCAL_QUEUE, 'close').writes).toMatchObject([
      { patch: { metadata: { annotations: { 'sluice.dev/closed-services': 'deployments/web' } } } },
    ]);
  });

  it('works under the policy of an earlier release, and says what that lets through', () => {
    const rules = rulesWith(workloadOf(POD), CHAIN);
    expect(rules.plan(LOCAL_QUEUE, 'close').codes).toEqual(['serviceNeverEnds', 'scaleUpRefused']);
    rules.feed('validatingadmissionpolicies').remove(GROWTH_POLICY);
    expect(rules.driver.actions.refusal(rules.store.queue(LOCAL_QUEUE)!, 'close')).toBeUndefined();
    expect(rules.plan(LOCAL_QUEUE, 'close').codes).toEqual(['serviceNeverEnds', 'scaleUpPasses']);
  });
});
