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
  // A requirement on a label that the flavor does not set never rules the flavor out.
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

/** The flavors of one resource group that the pod set may use. An unreadable flavor counts as usable. */
export function usableFlavors(
  names: string[],
  flavors: ReadonlyMap<string, Flavor>,
  nodes: NodeRules,
): string[] {
  // In a mixed group, flavors with a Topology are only for pod sets that request one, and the reverse. In any other
  // group the rule depends on Kueue's configuration, so none is ruled out.
  const ofItsSort = names.filter((name) => {
    const flavor = flavors.get(name);
    return !flavor || Boolean(flavor.topologyName) === Boolean(nodes.topology);
  });
  return (ofItsSort.length > 0 ? ofItsSort : names).filter((name) => {
    const flavor = flavors.get(name);
    return !flavor || suits(flavor, nodes);
  });
}
