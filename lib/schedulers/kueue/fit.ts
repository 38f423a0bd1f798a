// Kueue's choice of flavors: for each pod set and resource group, the first flavor that suits it and has room.

import { meets, type Requirement } from '@/lib/kube/label-selector';
import { tidy } from '@/lib/model/quantity';
import { mostTelling, type Shortage } from '../shared/why';
import type { PodSetNeed, Toleration } from './read-situation';
import type { Flavor } from './surroundings';
import type { QuotaSpec } from './types';

export type Misfit =
  | { kind: 'uncovered'; resource: string }
  | { kind: 'unsuited'; flavors: string[] }
  /** One for each flavor that suits it. */
  | { kind: 'short'; shortages: [Shortage, ...Shortage[]] };

export interface Offer {
  quotas: QuotaSpec[];
  flavors: ReadonlyMap<string, Flavor>;
  /** How much may be taken. */
  room(flavor: string, resource: string): number;
  /** Whether Kueue counts a resource that the queue has no quota for. Its configuration may leave some out. */
  counts(resource: string): boolean;
}

function tolerates({ key, operator, value = '', effect }: Toleration, taint: Toleration): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  return operator === 'Exists' || value === (taint.value ?? '');
}

function suits({ nodeLabels, nodeTaints, tolerations }: Flavor, podSet: PodSetNeed): boolean {
  // A flavor answers only for the labels that it sets.
  const allows = (one: Requirement): boolean =>
    !Object.hasOwn(nodeLabels, one.key ?? '') || meets(nodeLabels, one);
  const tolerated = (taint: Toleration): boolean =>
    taint.effect === 'PreferNoSchedule' ||
    [...podSet.tolerations, ...tolerations].some((one) => tolerates(one, taint));
  return (
    podSet.selector.every(allows) &&
    (podSet.affinity.length === 0 || podSet.affinity.some((term) => term.every(allows))) &&
    nodeTaints.every(tolerated)
  );
}

/** Undefined when every pod set has a place. */
export function misfitOf(
  podSets: PodSetNeed[],
  { quotas, flavors, room, counts }: Offer,
): Misfit | undefined {
  const flavorsFor = (resource: string): string[] =>
    quotas.filter((quota) => quota.resource === resource).map(({ flavor }) => flavor);
  const taken = new Map<string, number>();

  for (const podSet of podSets) {
    const requests = { ...(flavorsFor('pods').length > 0 && { pods: podSet.pods }), ...podSet.requests };
    let open = Object.entries(requests).filter(([, amount]) => amount > 0);
    const uncovered = open.find(([resource]) => flavorsFor(resource).length === 0 && counts(resource));
    if (uncovered) return { kind: 'uncovered', resource: uncovered[0] };
    open = open.filter(([resource]) => flavorsFor(resource).length > 0);

    while (open[0]) {
      const candidates = flavorsFor(open[0][0]);
      const group = open.filter(([resource]) => flavorsFor(resource)[0] === candidates[0]);
      open = open.filter((entry) => !group.includes(entry));
      const tries = candidates
        .filter((name) => {
          const flavor = flavors.get(name);
          return !flavor || suits(flavor, podSet);
        })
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
        (needs) => mostTelling(needs.filter(({ needed, there }) => needed > there)) ?? [],
      );
      return first
        ? { kind: 'short', shortages: [first, ...others] }
        : { kind: 'unsuited', flavors: candidates };
    }
  }
  return undefined;
}
