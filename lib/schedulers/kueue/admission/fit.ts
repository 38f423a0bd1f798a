// Whether pod sets fit into some given room, and if not, why.

import { listed } from '@/lib/model/common/words';
import { figureOf, mostTelling, needOf, type Shortage } from '@/lib/schedulers/shared/why';
import type { RejectedFlavor } from '../messages';
import type { Flavor } from '../read/admission-resources';
import type { PodSetNeed } from '../read/pod-sets';
import type { QuotaSpec } from '../types';
import { flavorsWith } from './flavor-match';
import { Choice, FITS, type Fungibility, type Judge, NO_FIT, type Part, partsOf } from './flavors';
import { fromUnits, toUnits } from './lending';
import type { Findings } from './setup';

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
  attempt: Findings;
}

/** Several pod sets can take turns at their flavors without end. */
export const MAX_ATTEMPTS = 32;

const FIRST_WITH_ROOM: Fungibility = {
  triesNextToAvoidBorrowing: false,
  triesNextToAvoidPreempting: false,
  prefersPreempting: false,
};

const RULED_OUT_BY: Record<RejectedFlavor['by'], string> = {
  nodes: 'its node selector, affinity or tolerations rule out every flavor',
  topology: 'its topology request, or the lack of one, matches no flavor that it could take',
  pinning: 'it is pinned to one flavor, which rules out the flavors that it could otherwise use',
};

/** Requested resources that the queue has no quota for. Kueue's configuration decides whether they block admission. */
export function undeclaredResources(podSets: PodSetNeed[], quotas: QuotaSpec[]): string[] {
  const asked = podSets.flatMap(({ requests }) => Object.keys(requests).filter((name) => requests[name]));
  return [...new Set(asked)].filter((resource) => !quotas.some((quota) => quota.resource === resource));
}

function misfitAt(parts: Part[], failed: number, choice: Choice, room: Offer['room']): Misfit {
  const { options, listed: flavors, ruledOutBy } = parts[failed] as Part;
  // Kueue stops at the first pod set that does not fit, but the job also needs what the later ones must take there.
  const later = parts.slice(failed + 1).flatMap((part) => (part.options.length === 1 ? part.options : []));
  const [first, ...others] = options.flatMap(({ flavor, asks }) => {
    const shortages = asks.flatMap(({ column, resource, amount }) => {
      const [there, needed] = [room(flavor, resource), amount + choice.takenBefore(parts, failed, column)];
      if (needed <= toUnits(resource, there)) return [];
      const all = later
        .flatMap((option) => option.asks)
        .reduce((sum, ask) => sum + (ask.column === column ? ask.amount : 0), needed);
      return { flavor, resource, needed: fromUnits(resource, all), there };
    });
    return mostTelling(shortages) ?? [];
  });
  return first
    ? { kind: 'short', shortages: [first, ...others] }
    : { kind: 'unsuited', flavors, by: ruledOutBy };
}

/** Why a pod set fits no flavor. Undefined when all of them fit. */
export function misfitOf(
  podSets: PodSetNeed[],
  { quotas, flavors, room, attempt }: Offer,
): Misfit | undefined {
  const uncovered = attempt.uncovered.find((resource) => flavorsWith(quotas, resource).length === 0);
  if (uncovered) return { kind: 'uncovered', resource: uncovered };
  const columnOf = (flavor: string, resource: string): number =>
    quotas.findIndex((spec) => spec.flavor === flavor && spec.resource === resource);
  const parts = partsOf(podSets, { quotas, flavors, rejected: attempt.rejected, columnOf });
  const judge: Judge = {
    judge(column, amount) {
      const spec = quotas[column];
      return spec && amount <= toUnits(spec.resource, room(spec.flavor, spec.resource)) ? FITS : NO_FIT;
    },
  };
  const choice = new Choice();
  let misfit: Misfit | undefined;
  for (let attempts = 0; attempts === 0 || (choice.hasMore && attempts < MAX_ATTEMPTS); attempts++) {
    const failed = choice.attempt(parts, judge, FIRST_WITH_ROOM);
    if (failed < 0) return undefined;
    misfit ??= misfitAt(parts, failed, choice, room);
  }
  return misfit;
}

/** For a misfit that lasts even if nothing else runs. */
export function neverFitsMessage(
  queue: { name: string; cohort: string | undefined },
  misfit: Misfit,
): string {
  if (misfit.kind === 'uncovered')
    return `It can never fit: ${queue.name} has no quota for ${misfit.resource}.`;
  if (misfit.kind === 'unsuited')
    return `It can never fit: ${RULED_OUT_BY[misfit.by]} (${listed(misfit.flavors)}).`;
  const closest = misfit.shortages.reduce((a, b) => (b.there / b.needed > a.there / a.needed ? b : a));
  return `It can never fit${queue.cohort ? ', even with borrowing' : ''}: it needs ${needOf(closest)}, and ${queue.name} can have at most ${figureOf(closest)}.`;
}
