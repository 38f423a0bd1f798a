// Nothing deletes a PodGroup when its pods end, unless its owner does. One that has too few pods to be Completed
// goes on reading Inqueue: it keeps its `minResources` reserved, and its queue Closing.

import { plural } from '@/lib/model/common/words';
import { jobOf } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { Why } from '@/lib/model/workloads/workload';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import type { GroupPart } from '../read/group';
import type { Lineage } from '../read/lineage';
import type { Idleness, VolcanoWork } from '../types';

// Some owners make their pods only once the PodGroup is Inqueue.
const PODS_COME_WITHIN_MS = 10 * 60_000;

/** Whether its owner is known to want pods yet, whatever its PodGroup reads. */
export function hasPodsToCome(lineage: Lineage | undefined, group: GroupPart): boolean {
  const { facts, jobFacts, factsUnread } = lineage ?? {};
  const [owner] = group.owners;
  if (!owner || facts?.suspended || jobFacts?.ended) return false;
  if (facts?.ended !== undefined) return !facts.ended;
  return adapterFor(owner).role === 'service' && (facts ? facts.replicas !== 0 : factsUnread !== undefined);
}

export function idlenessOf(group: GroupPart, lineage: Lineage | undefined): Idleness | undefined {
  const { counts, verdict, wasScheduled } = group;
  const { facts, jobFacts } = lineage ?? {};
  if (facts?.ended || jobFacts?.ended) return 'ownerEnded';
  if (counts.running > 0) return undefined;
  if (facts?.suspended) return 'ownerSuspended';
  if (facts?.replicas === 0 && facts.ended === undefined) return 'scaledToZero';
  // An Unschedulable message without pod counts may still mean that pods are waiting.
  if (hasPodsToCome(lineage, group) || (verdict && verdict.kind !== 'tooFewPods' && !verdict.pods))
    return undefined;
  if (verdict?.pods?.live) return undefined;
  const ended = counts.succeeded + counts.failed;
  // The PodGroup's status does not count pods that are placed but have not started.
  if (counts.phase === 'Running') return ended >= Math.max(1, counts.minMember) ? 'podsEnded' : undefined;
  if (ended > 0 || wasScheduled || verdict?.pods?.gone) return 'podsEnded';
  return counts.phase === 'Inqueue' ? 'neverHadPods' : undefined;
}

/** Before 1.8, a PodGroup whose pods have all ended still reads Running. */
export function hasRunToItsEnd({ idleness, detail }: VolcanoWork): boolean {
  return idleness === 'podsEnded' && detail === 'Running';
}

/** When it counts as a leftover if nothing changes, in epoch milliseconds. */
export function leftoverFrom({ idleness, state, createdAt }: VolcanoWork): number | undefined {
  if (!idleness || !isUnfinished(state) || state === 'suspended') return undefined;
  return idleness === 'neverHadPods' ? Date.parse(createdAt) + PODS_COME_WITHIN_MS : 0;
}

export function isLeftover(work: VolcanoWork, now: number): boolean {
  return (leftoverFrom(work) ?? Infinity) <= now;
}

export const LEFTOVER_NEXT_STEP = 'If its work is over, cancel it, or delete the PodGroup.';

export function whyLeftover(work: VolcanoWork): Why {
  const kind = (work.idleness === 'ownerEnded' ? jobOf(work) : work.owner)?.kind;
  const signs: Record<Idleness, string> = {
    ownerEnded: `its ${kind} has ended`,
    ownerSuspended: `its ${kind} is suspended, so it has no live pods`,
    scaledToZero: `its ${kind} is scaled to zero, so it has no live pods`,
    podsEnded: 'it has no live pods, and those that it had have ended',
    neverHadPods: `it has no live pods after more than ${plural(PODS_COME_WITHIN_MS / 60_000, 'minute')}`,
  };
  const holds = Object.keys(work.holding?.booked ?? {}).length > 0 ? ', and holds its quota,' : '';
  return {
    code: 'leftover',
    message: `It is a likely leftover: ${signs[work.idleness ?? 'podsEnded']}. Its PodGroup stays${holds} until it is deleted.`,
  };
}
