// What Kueue's webhooks refuse, so that a preview can say it in plain words and without the right to write:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/webhooks/clusterqueue_webhook.go

import type { KubeObject } from '@/lib/kube/types';
import { parseQuantity } from '@/lib/model/common/quantity';
import { formatFigure, listed } from '@/lib/model/common/words';
import { resourceInWords, valueAt } from '@/lib/model/quota/vocabulary';
import { readShares } from '../read/quotas';
import type { KueueState } from '../state';
import { groupsOf, termsOf } from './terms';

function repeated(names: string[]): string[] {
  return [...new Set(names.filter((name, index) => names.indexOf(name) !== index))];
}

function groupFaults({ spec }: KubeObject): string[] {
  const groups = groupsOf(spec);
  const twice = [
    ...repeated(groups.flatMap(({ coveredResources }) => coveredResources)),
    ...repeated(groups.flatMap(({ flavors }) => flavors.map(({ name }) => name))),
  ];
  return [
    ...twice.map((name) => `would have ${name} in two resource groups, and Kueue allows one`),
    ...groups.flatMap(({ coveredResources, flavors }) =>
      flavors.flatMap(({ name, resources }) => [
        ...(resources.map((quota) => quota.name).join() === coveredResources.join()
          ? []
          : [`must list exactly ${listed(coveredResources, 10)} for ${name}, in that order`]),
        ...resources
          .filter((quota) => !((parseQuantity(quota.nominalQuota) ?? -1) >= 0))
          .map((quota) => `has no valid nominalQuota of ${quota.name} in ${name}`),
      ]),
    ),
  ];
}

export function faultsOf({ cohorts }: KueueState, object: KubeObject): string[] {
  const { kind, metadata, spec } = object;
  if (kind !== 'ClusterQueue' && kind !== 'Cohort') return [];
  const terms = termsOf(object);
  const isQueue = kind === 'ClusterQueue';
  const above = valueAt(terms, { field: isQueue ? 'cohort' : 'parent' });
  const faults = groupFaults(object);
  for (const quota of readShares({ spec }).quotas) {
    const { resource, nominal, borrowingLimit, lendingLimit } = quota;
    if (!above && (borrowingLimit ?? lendingLimit) !== undefined)
      faults.push(
        `can have a borrowing or lending limit of ${resourceInWords(quota)} only ${isQueue ? 'in a cohort' : 'under a parent'}`,
      );
    if (isQueue && lendingLimit !== undefined && lendingLimit > nominal)
      faults.push(
        `cannot lend ${formatFigure(resource, lendingLimit)} of ${resourceInWords(quota)}, more than its nominal quota of ${formatFigure(resource, nominal)}`,
      );
  }
  const policy = (field: string): unknown => valueAt(terms, { field }) ?? 'Never';
  if (policy('borrowWithinCohort') !== 'Never' && policy('reclaimWithinCohort') === 'Never')
    faults.push('can preempt in order to borrow only if it also reclaims within the cohort');
  const cycle = cohorts.cycleAbove(above === null ? undefined : String(above));
  if (cycle.length > 0)
    faults.push(
      `would lie in or under a cycle of cohorts (${listed(cycle, 10)}), where Kueue admits nothing`,
    );
  return faults.map((fault) => `${metadata.name} ${fault}.`);
}
