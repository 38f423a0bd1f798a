import { z } from 'zod';
import { number, shape, stringMap, text } from '@/lib/kube/lenient';
import type { KubeObject, ResourceFamily } from '@/lib/kube/types';
import { interner } from '@/lib/model/common/intern';
import type { Feed } from '@/lib/schedulers/scheduler';
import { FLAVORS, NAMESPACE_FAMILY, PRIORITY_CLASSES } from '../resources';
import { type Toleration, tolerations } from './pod-sets';

export interface Flavor {
  nodeLabels: Record<string, string>;
  nodeTaints: Toleration[];
  tolerations: Toleration[];
  topologyName?: string | undefined;
}

const flavorSchema = shape({
  spec: shape({ nodeLabels: stringMap, nodeTaints: tolerations, tolerations, topologyName: text }),
});
const classSchema = z.object({ value: number });

export function readFlavor(object: KubeObject): Flavor {
  return flavorSchema.parse(object).spec;
}

/** The objects, other than queues, that decide whether a Workload can be admitted. Each kind may be unreadable. */
export class AdmissionResources {
  readonly flavors = new Map<string, Flavor>();
  readonly namespaceLabels = new Map<string, Record<string, string>>();
  readonly priorityClasses = new Map<string, number>();
  readonly feeds: Feed[];
  /** Rises when any of them is added or changed, and when a flavor is removed. */
  revision = 0;

  /** `changed` is called when the reason that some work waits may have changed. */
  constructor(changed: () => void) {
    const feed = <Value>(
      family: ResourceFamily,
      values: Map<string, Value>,
      read: (object: KubeObject) => Value,
    ): Feed => {
      const share = interner<Value>();
      return {
        family,
        role: 'extra',
        upsert: (object, name) => {
          const [before, value] = [values.get(name), share(read(object))];
          values.set(name, value);
          if (before !== value) this.revision++;
          // Namespaces come and go all the time, and have no work at either moment.
          if (before !== value && (before !== undefined || family === FLAVORS)) changed();
        },
        remove: (name) => {
          if (!values.delete(name) || family !== FLAVORS) return;
          this.revision++;
          changed();
        },
      };
    };
    this.feeds = [
      feed(FLAVORS, this.flavors, readFlavor),
      feed(NAMESPACE_FAMILY, this.namespaceLabels, ({ metadata }) => metadata.labels ?? {}),
      feed(PRIORITY_CLASSES, this.priorityClasses, (object) => classSchema.parse(object).value ?? 0),
    ];
  }
}
