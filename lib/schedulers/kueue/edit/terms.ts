// The values of a ClusterQueue or a Cohort, read from its spec and written to it.

import type { KubeObject } from '@/lib/kube/types';
import { parseQuantity } from '@/lib/model/common/quantity';
import type { Term } from '@/lib/model/quota/terms';
import { isFigure } from '@/lib/model/quota/vocabulary';
import { fieldAt, type Fields, setField, setQuantity } from '@/lib/schedulers/shared/spec-fields';
import { itemsOf } from '../read/pod-sets';

type Named = Fields & { name: string };
interface Group {
  coveredResources: string[];
  flavors: { name: string; resources: Named[] }[];
}

const FIGURE_KEYS = {
  nominal: 'nominalQuota',
  borrowingLimit: 'borrowingLimit',
  lendingLimit: 'lendingLimit',
};

type SettingPaths = Record<string, [path: string[], byDefault?: string]>;

function settingsOf({ kind, apiVersion = '' }: KubeObject): SettingPaths {
  if (kind === 'LocalQueue')
    return { clusterQueue: [['clusterQueue']], stopPolicy: [['stopPolicy'], 'None'] };
  if (kind === 'ResourceFlavor') return { nodeLabels: [['nodeLabels']], nodeTaints: [['nodeTaints']] };
  if (kind === 'Cohort') return { parent: [[apiVersion.endsWith('/v1alpha1') ? 'parent' : 'parentName']] };
  return {
    cohort: [[apiVersion.endsWith('/v1beta1') ? 'cohort' : 'cohortName']],
    queueingStrategy: [['queueingStrategy'], 'BestEffortFIFO'],
    withinClusterQueue: [['preemption', 'withinClusterQueue'], 'Never'],
    reclaimWithinCohort: [['preemption', 'reclaimWithinCohort'], 'Never'],
    borrowWithinCohort: [['preemption', 'borrowWithinCohort', 'policy'], 'Never'],
    // Only a manifest changes these.
    namespaceSelector: [['namespaceSelector']],
    stopPolicy: [['stopPolicy'], 'None'],
  };
}

export function groupsOf(spec: unknown): Group[] {
  return itemsOf<Fields>(fieldAt(spec, ['resourceGroups'])).map(({ coveredResources, flavors }) => ({
    coveredResources: Array.isArray(coveredResources) ? coveredResources.map(String) : [],
    flavors: itemsOf<Named>(flavors).map(({ name, resources }) => ({
      name,
      resources: itemsOf<Named>(resources),
    })),
  }));
}

/** With its keys in order, as the API server gives it back. */
function asText(value: unknown): string {
  if (typeof value === 'string') return value;
  return JSON.stringify(value, (_key, inner: unknown) =>
    inner && typeof inner === 'object' && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort())
      : inner,
  );
}

export function termsOf(object: KubeObject): Term[] {
  const figures = groupsOf(object.spec)
    .flatMap(({ flavors }) => flavors)
    .flatMap(({ name: flavor, resources }) =>
      resources.flatMap((quota) =>
        Object.entries(FIGURE_KEYS).map(([field, key]) => ({
          field,
          flavor,
          resource: quota.name,
          value: parseQuantity(quota[key]) ?? null,
        })),
      ),
    );
  const settings = Object.entries(settingsOf(object)).map(([field, [path, byDefault]]) => {
    const value = fieldAt(object.spec, path) || byDefault;
    return { field, value: value === undefined ? null : asText(value) };
  });
  const weight = parseQuantity(fieldAt(object.spec, ['fairSharing', 'weight'])) ?? 1;
  return [...figures, ...settings, { field: 'weight', value: weight }].filter(({ value }) => value !== null);
}

/** Adds it where Kueue allows: a resource and a flavor each belong to one group. */
function quotaIn(groups: Group[], flavor: string, resource: string): Named {
  let group =
    groups.find(({ flavors }) => flavors.some(({ name }) => name === flavor)) ??
    groups.find(({ coveredResources }) => coveredResources.includes(resource));
  if (!group) groups.push((group = { coveredResources: [], flavors: [] }));
  if (!group.coveredResources.includes(resource)) group.coveredResources.push(resource);
  let entry = group.flavors.find(({ name }) => name === flavor);
  if (!entry) group.flavors.push((entry = { name: flavor, resources: [] }));
  let quota = entry.resources.find(({ name }) => name === resource);
  if (!quota) entry.resources.push((quota = { name: resource }));
  return quota;
}

/** Drops what has no quota left, and gives each flavor all the resources of its group, in order. */
function completed(groups: Group[]): Group[] {
  const isSet = ({ nominalQuota }: Named): boolean => nominalQuota !== undefined;
  return groups.flatMap((group) => {
    const kept = group.flavors.filter(({ resources }) => resources.some(isSet));
    const coveredResources = group.coveredResources.filter((resource) =>
      kept.some(({ resources }) => resources.some((quota) => quota.name === resource && isSet(quota))),
    );
    const flavors = kept.map(({ name, resources }) => ({
      name,
      resources: coveredResources.map((resource) => ({
        name: resource,
        nominalQuota: '0',
        ...resources.find((quota) => quota.name === resource),
      })),
    }));
    return flavors.length > 0 ? [{ coveredResources, flavors }] : [];
  });
}

export function withTerms(object: KubeObject, terms: Term[]): KubeObject {
  const spec = structuredClone(object.spec ?? {}) as Fields;
  const groups = groupsOf(spec);
  const settings = settingsOf(object);
  for (const { field, flavor = '', resource = '', value } of terms) {
    const [path, byDefault] = settings[field] ?? [];
    if (isFigure(field))
      setQuantity(quotaIn(groups, flavor, resource), [FIGURE_KEYS[field as keyof typeof FIGURE_KEYS]], value);
    else if (field === 'weight') setQuantity(spec, ['fairSharing', 'weight'], value);
    else if (path && (fieldAt(spec, path) ?? byDefault) !== value) setField(spec, path, value);
  }
  for (const { flavor, resource = '', field, value } of terms) {
    if (field !== 'nominal' || typeof value !== 'number' || object.kind !== 'ClusterQueue') continue;
    // Kueue refuses a lending limit above the nominal quota. Lowered with it, the limit still lends all.
    const quota = quotaIn(groups, flavor ?? '', resource);
    const isAsked = terms.some(
      (one) => one.field === 'lendingLimit' && one.flavor === flavor && one.resource === resource,
    );
    if (!isAsked && (parseQuantity(quota.lendingLimit) ?? 0) > value)
      setQuantity(quota, ['lendingLimit'], value);
  }
  if (terms.some(({ field }) => isFigure(field))) spec.resourceGroups = completed(groups);
  return { ...object, spec };
}
