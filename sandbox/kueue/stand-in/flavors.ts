import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { podRequests } from '../../kubernetes/types';
import { memoize } from '../../support/memoize';
import type { ClusterQueue, PodSet, PodSetAssignment, Workload } from '../types';
import { formatQuantity, type QuotaNode, slot, type Usage, usageOf } from './quota';
import type { World } from './world';

/** Where a Workload would go, or Kueue's words for why it cannot. */
export type Placement = { assignments: PodSetAssignment[]; borrows: boolean } | { refusal: string };

// Each pass asks again for every waiting Workload.
export const totalRequests = memoize((podSet: PodSet): Amounts =>
  addAmounts({}, podRequests(podSet.template.spec), podSet.count),
);

export function formatAmounts(amounts: Amounts): Record<string, string> {
  return Object.fromEntries(
    Object.entries(amounts).map(([name, amount]) => [name, formatQuantity(name, amount)]),
  );
}

function shortage(
  quota: QuotaNode,
  flavor: string,
  resource: string,
  earlier: number,
  amount: number,
): string[] {
  const key = slot(flavor, resource);
  const show = (value: number): string => formatQuantity(resource, value);
  const most = quota.available(key, true);
  if (earlier + amount > most) {
    const sum = `previously considered podsets requests (${show(earlier)}) + current podset request (${show(amount)})`;
    return [
      `insufficient quota for ${resource} in flavor ${flavor}, ${sum} > maximum capacity (${show(most)})`,
    ];
  }
  const missing = earlier + amount - Math.max(0, quota.available(key));
  return missing > 0
    ? [`insufficient unused quota for ${resource} in flavor ${flavor}, ${show(missing)} more needed`]
    : [];
}

/** Resource to flavor: for each resource group, the first flavor that has room. Else the reasons why none has. */
function chooseFlavors(
  world: World,
  queue: ClusterQueue,
  quota: QuotaNode,
  podSet: PodSet,
  earlier: Usage,
): Record<string, string> | string[] {
  const requests = Object.entries(totalRequests(podSet));
  const selector = podSet.template.spec.nodeSelector ?? {};
  const chosen: Record<string, string> = {};
  for (const [resource] of requests) {
    if (chosen[resource]) continue;
    const group = queue.spec.resourceGroups?.find(({ coveredResources }) =>
      coveredResources.includes(resource),
    );
    if (!group) return [`resource ${resource} unavailable in ClusterQueue`];
    const wanted = requests.filter(([name]) => group.coveredResources.includes(name));
    const verdicts = group.flavors.map(({ name }) => {
      const labels = Object.entries(world.flavors.get(name)?.spec?.nodeLabels ?? {});
      const reasons = labels.some(([key, value]) => (selector[key] ?? value) !== value)
        ? [`flavor ${name} doesn't match node affinity`]
        : wanted.flatMap(([each, amount]) =>
            shortage(quota, name, each, earlier.get(slot(name, each)) ?? 0, amount),
          );
      return { name, reasons };
    });
    const flavor = verdicts.find(({ reasons }) => reasons.length === 0);
    if (!flavor) return verdicts.flatMap(({ reasons }) => reasons).sort();
    for (const [name] of wanted) chosen[name] = flavor.name;
  }
  return chosen;
}

export function place(world: World, queue: ClusterQueue, quota: QuotaNode, workload: Workload): Placement {
  const assignments: PodSetAssignment[] = [];
  for (const podSet of workload.spec.podSets) {
    const { name, count } = podSet;
    const flavors = chooseFlavors(world, queue, quota, podSet, usageOf(assignments));
    if (Array.isArray(flavors))
      return { refusal: `couldn't assign flavors to pod set ${name}: ${flavors.join(', ')}` };
    assignments.push({ name, count, flavors, resourceUsage: formatAmounts(totalRequests(podSet)) });
  }
  return {
    assignments,
    borrows: [...usageOf(assignments)].some(([key, amount]) => quota.borrows(key, amount)),
  };
}
