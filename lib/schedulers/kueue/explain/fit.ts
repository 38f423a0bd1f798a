// Kueue's choice of flavors: for each pod set and resource group, the first flavor that suits it and has room.

import { tidy } from '@/lib/model/common/quantity';
import { mostTelling, type Shortage } from '@/lib/schedulers/shared/why';
import type { Attempt, RejectedFlavor } from '../messages';
import type { Flavor } from '../read/admission-resources';
import type { PodSetNeed } from '../read/pod-sets';
import type { QuotaSpec } from '../types';
import { flavorsWith, usableFlavors } from './flavor-match';

export type Misfit =
  | { kind: 'uncovered'; resource: string }
  | { kind: 'unsuited'; flavors: string[]; by: RejectedFlavor['by'] }
  /** One for each flavor that suits it. */
  | { kind: 'short'; shortages: [Shortage, ...Shortage[]] };

export interface Offer {
  quotas: QuotaSpec[];
  flavors: ReadonlyMap<string, Flavor>;
  /** How much may be taken. */
  room(flavor: string, resource: string): number;
  /** Kueue's last findings for these pod sets, used where Sluice cannot work out the answer itself. */
  attempt: Pick<Attempt, 'uncovered' | 'rejected'>;
}

/** Requested resources that the queue has no quota for. Kueue's configuration decides whether they block admission. */
export function undeclaredResources(podSets: PodSetNeed[], quotas: QuotaSpec[]): string[] {
  const asked = podSets.flatMap(({ requests }) => Object.keys(requests).filter((name) => requests[name]));
  return [...new Set(asked)].filter((resource) => !quotas.some((quota) => quota.resource === resource));
}

/** Why a pod set fits no flavor. Undefined when all of them fit. */
export function misfitOf(
  podSets: PodSetNeed[],
  { quotas, flavors, room, attempt }: Offer,
): Misfit | undefined {
  const flavorsFor = (resource: string): string[] => flavorsWith(quotas, resource);
  const uncovered = attempt.uncovered.find((resource) => flavorsFor(resource).length === 0);
  if (uncovered) return { kind: 'uncovered', resource: uncovered };
  const taken = new Map<string, number>();

  for (const [index, podSet] of podSets.entries()) {
    // Kueue stops at the first pod set that does not fit, but the job also needs what the later ones must take there.
    const withLaterPodSets = (shortage: Shortage): Shortage => {
      const { flavor, resource } = shortage;
      const later = podSets
        .slice(index + 1)
        .filter(({ nodes }) => usableFlavors(flavorsFor(resource), flavors, nodes).join() === flavor)
        .reduce(
          (sum, { pods, requests }) => sum + (resource === 'pods' ? pods : (requests[resource] ?? 0)),
          0,
        );
      return { ...shortage, needed: tidy(shortage.needed + later) };
    };
    const rejection = (name: string): RejectedFlavor | undefined =>
      attempt.rejected.find(
        ({ flavor, by, podSet: of = podSet.name }) =>
          flavor === name && of === podSet.name && (by !== 'nodes' || !flavors.has(name)),
      );
    let open = Object.entries({ pods: podSet.pods, ...podSet.requests }).filter(
      ([resource, amount]) => amount > 0 && flavorsFor(resource).length > 0,
    );

    while (open[0]) {
      const candidates = flavorsFor(open[0][0]);
      const group = open.filter(([resource]) => flavorsFor(resource)[0] === candidates[0]);
      open = open.filter((entry) => !group.includes(entry));
      const usable = usableFlavors(candidates, flavors, podSet.nodes);
      const tries = usable
        .filter((name) => !rejection(name))
        .map((flavor) =>
          group.map(([resource, amount]) => ({
            flavor,
            resource,
            needed: tidy(amount + (taken.get(`${flavor} ${resource}`) ?? 0)),
            there: room(flavor, resource),
          })),
        );
      const chosen = tries.find((needs) => needs.every(({ needed, there }) => needed <= there));
      for (const { flavor, resource, needed } of chosen ?? []) taken.set(`${flavor} ${resource}`, needed);
      if (chosen) continue;
      const [first, ...others] = tries.flatMap(
        (needs) =>
          mostTelling(needs.filter(({ needed, there }) => needed > there).map(withLaterPodSets)) ?? [],
      );
      return first
        ? { kind: 'short', shortages: [first, ...others] }
        : { kind: 'unsuited', flavors: candidates, by: rejection(usable[0] ?? '')?.by ?? 'nodes' };
    }
  }
  return undefined;
}
