import { amounts, compiled, conditions, number, type RawCondition, shape, text } from '@/lib/kube/lenient';
import { ownersOf } from '@/lib/kube/metadata';
import type { KubeObject } from '@/lib/kube/types';
import { interner, memoized } from '@/lib/model/common/intern';
import { type Amounts, shareAmounts } from '@/lib/model/common/quantity';
import type { WorkOwner } from '@/lib/model/records';
import { readVerdict, type Verdict } from '../messages';
import type { GroupCounts } from './holding';
import { isVolcanoJob } from './job';
import { type Part, partOf } from './part';

export interface GroupPart extends Part {
  counts: GroupCounts;
  verdict: Verdict | undefined;
  /** Its gang has been placed, at some time. */
  wasScheduled: boolean;
  /** When the scheduler last said so. */
  scheduledAt: string | undefined;
  /** Its controller, or else all its owners. */
  owners: WorkOwner[];
}

export const groupStatusSchema = shape({ conditions });
const groupSchema = compiled(
  shape({
    spec: shape({ queue: text, priorityClassName: text, minMember: number, minResources: amounts }),
    status: shape({ phase: text, running: number, succeeded: number, failed: number, conditions }),
  }),
);

const shareCounts = interner<GroupCounts>();
const shareVerdict = interner<Verdict>();
// Generated groups repeat each resource under the names that a ResourceQuota uses.
const QUOTA_STYLE_KEY = /^(requests\.|limits\.|count\/|pods$)/;

const plainAmounts = memoized((minResources: Amounts): Amounts => {
  const asked = Object.entries(minResources);
  // A device may stand under its quota-style name alone.
  const prefixed = asked
    .filter(([key]) => key.startsWith('requests.'))
    .map(([key, amount]) => [key.slice('requests.'.length), amount] as const);
  return shareAmounts(
    Object.fromEntries([...prefixed, ...asked.filter(([key]) => !QUOTA_STYLE_KEY.test(key))]),
  );
});

const isPlacement = ({ type, status }: RawCondition): boolean => type === 'Scheduled' && status === 'True';
const isRefusal = ({ type, status }: RawCondition): boolean =>
  (type === 'Unschedulable' && status === 'True') || (type === 'Scheduled' && status === 'False');

/** Conditions are never cleared, so the later one holds. Within one second, the phase tells which that is. */
function currentRefusal(all: RawCondition[], phase: string | undefined): RawCondition | undefined {
  const timeOf = (condition: RawCondition | undefined): string => condition?.lastTransitionTime ?? '';
  const [placement, refusal] = [all.find(isPlacement), all.find(isRefusal)];
  if (phase === 'Running') return undefined;
  if (timeOf(refusal) === timeOf(placement)) return phase === 'Completed' && placement ? undefined : refusal;
  return timeOf(refusal) > timeOf(placement) ? refusal : undefined;
}

export function readGroup(object: KubeObject, userKeys: readonly string[] = []): GroupPart {
  const { spec, status } = groupSchema.parse(object);
  const refusal = currentRefusal(status.conditions, status.phase);
  const { uid, namespace, name, queue, createdAt, priorityClass, labels, user } = partOf(
    object,
    spec,
    [],
    userKeys,
  );
  const owners = ownersOf(object.metadata);
  return {
    uid: isVolcanoJob(owners[0]) ? owners[0].uid : uid,
    namespace,
    name,
    queue,
    createdAt,
    priorityClass,
    labels,
    user,
    counts: shareCounts({
      phase: status.phase || 'Pending',
      minMember: spec.minMember ?? 0,
      minResources: plainAmounts(spec.minResources),
      running: status.running ?? 0,
      succeeded: status.succeeded ?? 0,
      failed: status.failed ?? 0,
    }),
    verdict: refusal && shareVerdict(readVerdict(refusal.reason, refusal.message)),
    wasScheduled: status.conditions.some(isPlacement),
    scheduledAt: status.conditions.find(isPlacement)?.lastTransitionTime,
    owners,
  };
}

/** Volcano makes such a group for plain pods, from the first of them, and names it after their controller. */
export function isGenerated({ name, owners: [owner] }: GroupPart): boolean {
  return name === `podgroup-${owner?.uid}`;
}
