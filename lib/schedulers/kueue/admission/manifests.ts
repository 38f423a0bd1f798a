// Kueue's objects from a file, as the model takes them.

import type { z } from 'zod';
import { isObject, shape, stringMap, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { Problem } from '@/lib/model/common/problem';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { selectorMatches } from '../explain/pending-order';
import { growForest } from '../quota/cohort-tree';
import { readCohort } from '../quota/cohorts';
import { readFlavor } from '../read/admission-resources';
import { readQueue } from '../read/queue';
import { GROUP } from '../resources';
import type { KueueQueue } from '../types';
import { configurationSchema, MANIFEST_SCHEMAS } from './manifest-schemas';
import { clusterQueueSetup, localQueueSetup } from './queue-setup';
import { type CohortSetup, FAIR_STRATEGIES, type KueueSetup, type LocalQueueSetup } from './setup';

export interface Manifests {
  setup: KueueSetup;
  /** The values of WorkloadPriorityClasses and PriorityClasses, by name. */
  priorities: Map<string, number>;
  /** What was assumed or left out, a sentence each. */
  warnings: string[];
}

type Manifest = KubeObject & { kind: string; value?: number };

const header = shape({
  apiVersion: text,
  kind: text,
  metadata: shape({ name: text, namespace: text, labels: stringMap }),
});

function refuse(message: string): never {
  throw new Problem('badRequest', message);
}

function checked<Value>(schema: z.ZodType<Value>, object: unknown, title: string): Value {
  const { data, error } = schema.safeParse(object);
  const [issue] = error?.issues ?? [];
  return issue ? refuse(`${title}: ${issue.path.join('.')}: ${issue.message}.`) : (data as Value);
}

/** `kubectl get -o yaml` wraps its objects in a List. */
function unwrapped(objects: readonly unknown[]): unknown[] {
  return objects.flatMap((one) =>
    isObject(one) && Array.isArray(one.items) ? unwrapped(one.items) : (one ?? []),
  );
}

/** Other kinds are passed over. */
function knownObjects(objects: unknown[]): Manifest[] {
  const titles = new Set<string>();
  return objects.flatMap((object, at) => {
    const { kind, metadata } = header.parse(object);
    if (!kind || !isObject(object)) refuse(`Object ${at + 1} is no Kubernetes object: it has no kind.`);
    const schema = MANIFEST_SCHEMAS.get(kind);
    if (!schema) return [];
    const { name = refuse(`Object ${at + 1}, a ${kind}, has no metadata.name.`), labels } = metadata;
    const namespace = kind === 'LocalQueue' ? metadata.namespace || 'default' : undefined;
    const title = `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
    if (titles.has(title)) refuse(`${title} is defined twice.`);
    titles.add(title);
    checked(schema, object, title);
    // Without its status, which would take the place of a spec that was edited.
    const { spec, value } = object;
    const known = { name, namespace, labels, uid: '', resourceVersion: '', creationTimestamp: '' };
    return { kind, metadata: known, spec, value } as Manifest;
  });
}

function configurationOf(
  objects: unknown[],
): Pick<KueueSetup, 'fairSharing' | 'excludedPrefixes' | 'ignoresUndeclared'> {
  const found = objects.find((object) => {
    const { kind, apiVersion = `config.${GROUP}` } = header.parse(object);
    return kind === 'Configuration' && apiVersion.startsWith(`config.${GROUP}`);
  });
  const { fairSharing, resources } = checked(configurationSchema, found ?? {}, 'Configuration');
  // v1beta1 has a switch. In v1beta2 the section itself turns it on.
  const isFair = fairSharing && (fairSharing.enable ?? !header.parse(found).apiVersion?.endsWith('/v1beta1'));
  const strategies = fairSharing?.preemptionStrategies?.length
    ? fairSharing.preemptionStrategies
    : FAIR_STRATEGIES;
  return {
    fairSharing: isFair ? strategies : undefined,
    excludedPrefixes: resources?.excludeResourcePrefixes ?? [],
    ignoresUndeclared: resources?.quotaCheckStrategy === 'IgnoreUndeclared',
  };
}

function unmodelled({ name, admits, admissionChecks, fairSharing }: KueueQueue, isFair: boolean): string[] {
  return [
    admits.byUsage &&
      `ClusterQueue ${name} uses admission fair sharing. It is replayed by priority and age instead.`,
    admits.byVariants && `ClusterQueue ${name} uses concurrent admission, which is left out.`,
    admissionChecks.length > 0 &&
      `ClusterQueue ${name} has admission checks. They are taken to pass at once.`,
    fairSharing &&
      fairSharing.weight !== 1 &&
      !isFair &&
      `The weight of ClusterQueue ${name} has no effect, since no Kueue Configuration turns fair sharing on.`,
  ].filter((warning) => typeof warning === 'string');
}

/** Throws a Problem that names the first object that is wrong. */
export function readManifests(documents: readonly unknown[]): Manifests {
  const objects = unwrapped(documents);
  const known = knownObjects(objects);
  const ofKind = (kind: string): Manifest[] => known.filter((object) => object.kind === kind);
  const configuration = configurationOf(objects);
  const queues = ofKind('ClusterQueue').map(readQueue);
  if (queues.length === 0) refuse('There is no ClusterQueue among the objects.');
  const warnings = queues.flatMap((queue) => unmodelled(queue, configuration.fairSharing !== undefined));

  const cohorts = ofKind('Cohort').map((object): CohortSetup => {
    const [spec, share] = readCohort(object);
    return { name: object.metadata.name, ...spec, weight: share?.weight ?? 1 };
  });
  const cycle = growForest([], new Map(cohorts.map((one) => [one.name, one]))).roots.find(
    ({ cyclic }) => cyclic,
  );
  if (cycle) refuse(`Cohort ${cycle.name} is among its own parents.`);

  const flavors = new Map(
    ofKind('ResourceFlavor').map((object) => [object.metadata.name, readFlavor(object)]),
  );
  for (const { name, quotas } of flavors.size > 0 ? queues : []) {
    const missing = quotas.find(({ flavor }) => !flavors.has(flavor));
    if (missing)
      refuse(`ClusterQueue ${name} names the ResourceFlavor ${missing.flavor}, which is not defined.`);
  }

  const labels = new Map(ofKind('Namespace').map(({ metadata }) => [metadata.name, metadata.labels]));
  const localQueues = ofKind('LocalQueue').map((object): LocalQueueSetup => {
    const local = readQueue(object);
    const { namespace = '' } = local;
    const parent =
      queues.find(({ id }) => id === local.parent) ??
      refuse(
        `LocalQueue ${queueLabel(local.id)} names the ClusterQueue ${queueLabel(local.parent ?? '')}, which is not defined.`,
      );
    const selected = selectorMatches(parent, namespace, labels.get(namespace));
    if (selected === undefined)
      warnings.push(
        `Namespace ${namespace} is not defined, so ClusterQueue ${parent.name} is taken to select it.`,
      );
    return localQueueSetup(local, parent, selected);
  });

  const classes = [...ofKind('PriorityClass'), ...ofKind('WorkloadPriorityClass')];
  const clusterQueues = queues.map((queue) => clusterQueueSetup(queue));
  return {
    setup: { clusterQueues, localQueues, cohorts, flavors: [...flavors], ...configuration },
    priorities: new Map(classes.map(({ metadata, value = 0 }) => [metadata.name, value])),
    warnings: [...new Set(warnings)],
  };
}
