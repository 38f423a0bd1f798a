import { parse, stringify } from 'yaml';
import type { KubeClient } from '@/lib/kube/client';
import type { KubeObject, Resource } from '@/lib/kube/types';
import { type Caches, STAND_IN_WRITE } from '../support/cache';
import { ensureNamespace } from '../support/objects';

export const CONFIG_MAPS: Resource = { group: '', version: 'v1', plural: 'configmaps' };
export const CONFIG_MAP = { namespace: 'volcano-system', name: 'volcano-scheduler-configmap' };
const KEY = 'volcano-scheduler.conf';

export interface Plugin {
  name: string;
  enableHierarchy?: boolean;
  arguments?: Record<string, string>;
}

/** A scheduler configuration in which these plugins divide the cluster. */
export function configurationWith(...plugins: Plugin[]): string {
  const named = (...names: string[]): Plugin[] => names.map((name) => ({ name }));
  return stringify({
    actions: 'enqueue, allocate, backfill',
    tiers: [{ plugins: named('priority', 'gang') }, { plugins: [...named('predicates'), ...plugins] }],
  });
}

export async function configure(kube: KubeClient, configuration: string): Promise<void> {
  await ensureNamespace(kube, CONFIG_MAP.namespace);
  const object = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: CONFIG_MAP,
    data: { [KEY]: configuration },
  };
  await kube.apply(CONFIG_MAPS, CONFIG_MAP, object, { ...STAND_IN_WRITE, force: true });
}

type ConfigMap = KubeObject & { data?: Record<string, string> };

export function configurationIn(configMap: ConfigMap | undefined): string | undefined {
  return configMap?.data?.[KEY];
}

export function currentConfiguration(caches: Caches): string | undefined {
  return configurationIn(caches.of<ConfigMap>(CONFIG_MAPS).get(CONFIG_MAP.name, CONFIG_MAP.namespace));
}

export function pluginsIn(configuration: string | undefined): Plugin[] {
  const { tiers = [] } = (parse(configuration ?? '') ?? {}) as { tiers?: { plugins?: Plugin[] }[] };
  return tiers.flatMap(({ plugins = [] }) => plugins);
}
