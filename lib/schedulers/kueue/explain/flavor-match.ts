// Which flavors a pod set may take, whatever their quota:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go

import { meets, type Requirement } from '@/lib/kube/label-selector';
import type { Flavor } from '../read/admission-resources';
import type { NodeRules, Toleration } from '../read/pod-sets';
import type { QuotaSpec } from '../types';

function tolerates({ key, operator, value = '', effect }: Toleration, taint: Toleration): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  if (operator === 'Gt') return Number(taint.value) > Number(value);
  if (operator === 'Lt') return Number(taint.value) < Number(value);
  return operator === 'Exists' || value === (taint.value ?? '');
}

function suits({ nodeLabels, nodeTaints, tolerations }: Flavor, nodes: NodeRules): boolean {
  // A flavor answers only for the labels that it sets.
  const allows = (one: Requirement): boolean =>
    !Object.hasOwn(nodeLabels, one.key ?? '') || meets(nodeLabels, one);
  const tolerated = (taint: Toleration): boolean =>
    taint.effect === 'PreferNoSchedule' ||
    [...nodes.tolerations, ...tolerations].some((one) => tolerates(one, taint));
  return (
    nodes.selector.every(allows) &&
    (nodes.affinity.length === 0 || nodes.affinity.some((term) => term.every(allows))) &&
    nodeTaints.every(tolerated)
  );
}

/** In the order in which Kueue tries them. */
export function flavorsWith(quotas: QuotaSpec[], resource: string): string[] {
  return quotas.filter((quota) => quota.resource === resource).map(({ flavor }) => flavor);
}

/** Of the flavors of one resource group. One that cannot be read is given the benefit of the doubt. */
export function usableFlavors(
  names: string[],
  flavors: ReadonlyMap<string, Flavor>,
  nodes: NodeRules,
): string[] {
  // Where a group has both sorts, those with a Topology are for the pod sets that ask for one. Where it has one
  // sort, the rule depends on Kueue's configuration.
  const ofItsSort = names.filter((name) => {
    const flavor = flavors.get(name);
    return !flavor || Boolean(flavor.topologyName) === Boolean(nodes.topology);
  });
  return (ofItsSort.length > 0 ? ofItsSort : names).filter((name) => {
    const flavor = flavors.get(name);
    return !flavor || suits(flavor, nodes);
  });
}
