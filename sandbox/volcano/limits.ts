import { addAmounts, type Amounts, parseAmounts } from '@/lib/model/common/quantity';
import { memoize } from '../support/memoize';
import { sum } from './amounts';
import type { Queue } from './kinds';

/** The queue, then its ancestors. A Set visits what is added while it is walked, and ends on a loop of parents. */
export function lineageOf(queue: Queue, queues: Queue[]): Queue[] {
  const lineage = new Set([queue]);
  for (const { spec } of lineage)
    lineage.add(queues.find(({ metadata }) => metadata.name === spec?.parent) ?? queue);
  return [...lineage];
}

const capabilityOf = memoize(({ spec }: Queue): Amounts => {
  const limits = Object.entries(parseAmounts(spec?.capability));
  const isUnlimited = ([resource, limit]: [string, number]): boolean =>
    resource === 'pods' || (limit === 0 && (resource === 'cpu' || resource === 'memory'));
  return Object.fromEntries(limits.filter((entry) => !isUnlimited(entry)));
});

/** Hands out by weight what is left, round after round, to the queues that want more. */
function divide(total: number, wants: Map<Queue, number>): Map<Queue, number> {
  const shares = new Map<Queue, number>();
  const weightOf = ([queue]: [Queue, number]): number => queue.spec?.weight ?? 1;
  let [left, open] = [total, [...wants]];
  while (open.length > 0) {
    const perWeight = left / open.reduce((weights, one) => weights + weightOf(one), 0);
    const content = open.filter((one) => one[1] <= perWeight * weightOf(one));
    if (content.length === 0)
      return new Map([...shares, ...open.map((one) => [one[0], perWeight * weightOf(one)] as const)]);
    for (const [queue, want] of content) shares.set(queue, want);
    left -= content.reduce((taken, [, want]) => taken + want, 0);
    open = open.filter((one) => !content.includes(one));
  }
  return shares;
}

/** The `proportion` plugin's shares, in the resources of which the queues want more than there is. */
export function weightedShares(total: Amounts, demands: Map<Queue, Amounts>): Map<Queue, Amounts> {
  const shares = new Map<Queue, Amounts>();
  for (const [resource, wanted] of Object.entries(sum([...demands.values()]))) {
    if (wanted <= (total[resource] ?? Infinity)) continue;
    const wants = [...demands].map(
      ([queue, demand]) =>
        [queue, Math.min(demand[resource] ?? 0, capabilityOf(queue)[resource] ?? Infinity)] as const,
    );
    for (const [queue, share] of divide(total[resource] ?? 0, new Map(wants)))
      shares.set(queue, { ...shares.get(queue), [resource]: share });
  }
  return shares;
}

/** What each queue has taken, against its limits. */
export class Books {
  private readonly used = new Map<Queue, Amounts>();

  constructor(
    private readonly boundBy: (queue: Queue) => Queue[],
    /** A limit besides its capability. */
    private readonly ceilingOf: (queue: Queue) => Amounts,
  ) {}

  charge(queue: Queue, amounts: Amounts, factor: number = 1): void {
    for (const one of this.boundBy(queue))
      this.used.set(one, addAmounts(this.used.get(one) ?? {}, amounts, factor));
  }

  /** The resources in which `wanted` would pass a limit. */
  exceeded(queue: Queue, wanted: Amounts): string[] {
    const short = this.boundBy(queue).flatMap((one) => {
      const total = sum([this.used.get(one) ?? {}, wanted]);
      return [capabilityOf(one), this.ceilingOf(one)]
        .flatMap((limits) => Object.entries(limits))
        .filter(([resource, limit]) => !!wanted[resource] && (total[resource] ?? 0) > limit)
        .map(([resource]) => resource);
    });
    return [...new Set(short)];
  }
}
