// No Queue tells which plugins divide the cluster. The scheduler's ConfigMap does.

import { parse } from 'yaml';
import { z } from 'zod';
import { flag, list, shape, stringMap, text } from '@/lib/kube/lenient';
import type { Feed } from '@/lib/schedulers/scheduler';
import { CONFIG_MAPS } from '../resources';

const CONFIG_MAP = 'volcano-scheduler-configmap';
// Anyone can make a ConfigMap of that name in a namespace of their own, so only these are believed.
const HOMES = ['volcano-system', 'volcano', 'kube-system'];

export interface Plugins {
  /** The plugin that holds queues to their limits. With neither, a capability has no effect. */
  quota: 'proportion' | 'capacity' | 'none';
  /** A parent's limits hold for its children, and only a leaf may have work. */
  hierarchy: boolean;
  /** The queues in which `fairshare` orders namespaces by their past use. */
  fairShare: 'all' | string[];
  /** It has the `reclaim` action, which takes from a queue beyond its share. */
  reclaims?: true | undefined;
}

/** `fairshare` orders namespaces, and a NamespaceQueue has only one. */
export function ordersByUse(
  plugins: Plugins | undefined,
  queue: { name: string; namespace: string | undefined },
): boolean {
  const queues = plugins?.fairShare ?? [];
  return !queue.namespace && (queues === 'all' || queues.includes(queue.name));
}

const configurationSchema = shape({
  actions: text,
  tiers: list(
    shape({
      plugins: list(
        shape({
          name: text,
          enableHierarchy: flag,
          arguments: shape({ 'fairshare.targetQueues': text }),
        }),
      ),
    }),
  ),
});

/** Undefined for what the scheduler would not load either. It then keeps its last configuration. */
export function readPlugins(configuration: string): Plugins | undefined {
  let document: unknown;
  try {
    document = parse(configuration, { logLevel: 'error' });
  } catch {
    return undefined;
  }
  const { actions = '', tiers } = configurationSchema.parse(document);
  const plugins = tiers.flatMap((tier) => tier.plugins);
  if (plugins.length === 0) return undefined;
  const named = (wanted: string): (typeof plugins)[number] | undefined =>
    plugins.find(({ name }) => name === wanted);
  const targets = named('fairshare')?.arguments['fairshare.targetQueues']?.match(/[^,\s]+/g);
  return {
    quota: named('proportion') ? 'proportion' : named('capacity') ? 'capacity' : 'none',
    hierarchy: named('capacity')?.enableHierarchy ?? false,
    fairShare: named('fairshare') ? (targets ?? 'all') : [],
    reclaims: /\breclaim\b/.test(actions) || undefined,
  };
}

export class SchedulerConfiguration {
  private readonly byKey = new Map<string, Plugins | undefined>();

  readonly feed: Feed = {
    family: CONFIG_MAPS,
    role: 'extra',
    fieldSelector: `metadata.name=${CONFIG_MAP}`,
    upsert: (object, key) => {
      const { data } = z.object({ data: stringMap }).parse(object);
      // The chart names the key after the file that it was given.
      const [only, ...others] = Object.values(data);
      this.set(key, readPlugins(data['volcano-scheduler.conf'] ?? (others.length > 0 ? '' : (only ?? ''))));
    },
    remove: (key) => this.set(key, undefined),
  };

  constructor(private readonly changed: () => void) {}

  /** Undefined while the configuration cannot be read. */
  get plugins(): Plugins | undefined {
    return HOMES.map((namespace) => this.byKey.get(`${namespace}/${CONFIG_MAP}`)).find(Boolean);
  }

  private set(key: string, plugins: Plugins | undefined): void {
    const before = JSON.stringify(this.plugins);
    if (plugins) this.byKey.set(key, plugins);
    else this.byKey.delete(key);
    if (JSON.stringify(this.plugins) !== before) this.changed();
  }
}
