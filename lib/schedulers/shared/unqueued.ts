// What both schedulers need to tell why a job has no workload.

import type { BoundedReader } from '@/lib/kube/bounded-reader';
import { conditions, flag, isObject, list, number, shape, stringMap, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import type { Unqueued } from '@/lib/model/workloads/job-search';
import type { UnqueuedJob } from '../search';
import { adapterFor } from './owners';
import type { OwnerFacts } from './owners/adapter';

const templateSchema = shape({
  metadata: shape({ labels: stringMap, annotations: stringMap }),
  spec: shape({
    priorityClassName: text,
    schedulerName: text,
    nodeName: text,
    schedulingGates: list(shape({ name: text })),
  }),
});
export type Template = ReturnType<typeof templateSchema.parse>;

const jobSchema = shape({
  spec: shape({ suspend: flag, rayClusterConfig: shape({ suspend: flag }), replicas: number }),
  status: shape({ phase: text, conditions }),
});

// An AppWrapper around a JobSet is the deepest.
const MAX_TEMPLATE_DEPTH = 12;

export function readTemplate(pod: unknown): Template {
  return templateSchema.parse(pod);
}

/** A pod itself, or the pod templates wherever a job's kind keeps them. */
export function templatesIn(value: unknown, depth: number = 0): Template[] {
  if (typeof value !== 'object' || value === null || depth > MAX_TEMPLATE_DEPTH) return [];
  if (isObject(value) && isObject(value.spec) && Array.isArray(value.spec.containers))
    return [readTemplate(value)];
  const inside = depth === 0 && isObject(value) ? [value.spec] : Object.values(value);
  return inside.flatMap((part) => templatesIn(part, depth + 1));
}

/** The job's objects that could be read, the topmost first, and then its pods. */
export function objectsOf({ chain, pods }: UnqueuedJob): KubeObject[] {
  return [...new Set([...chain.toReversed().flatMap(({ object }) => object ?? []), ...pods])];
}

function factsOf(object: KubeObject): OwnerFacts {
  return adapterFor({ apiVersion: object.apiVersion ?? '', kind: object.kind ?? '' }).read?.(object) ?? {};
}

export function hasEnded(object: KubeObject): boolean {
  return (
    factsOf(object).ended ?? ['Succeeded', 'Failed'].includes(jobSchema.parse(object).status.phase ?? '')
  );
}

export function isSuspended(object: KubeObject): boolean {
  const { spec } = jobSchema.parse(object);
  return factsOf(object).suspended ?? spec.suspend ?? spec.rayClusterConfig.suspend ?? false;
}

export function isScaledToZero(object: KubeObject): boolean {
  return jobSchema.parse(object).spec.replicas === 0;
}

/** The message of the newest warning that has one of these reasons. */
export async function warningOn(
  reader: BoundedReader,
  objects: KubeObject[],
  reasons: string[],
): Promise<string | undefined> {
  const events = (await Promise.all(objects.map((object) => reader.events(object)))).flat();
  return events
    .filter(({ type, reason }) => type === 'Warning' && reasons.includes(reason))
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))[0]?.message;
}

/** For a job without pods, whose controller has said that the API server refuses them. */
export async function podsRefused(job: UnqueuedJob, reader: BoundedReader): Promise<Unqueued | undefined> {
  if (job.pods.length > 0) return undefined;
  const objects = objectsOf(job);
  const failure = objects
    .flatMap((object) => jobSchema.parse(object).status.conditions)
    .find(({ type, status }) => type === 'ReplicaFailure' && status === 'True');
  const schedulerMessage = failure?.message ?? (await warningOn(reader, objects, ['FailedCreate']));
  if (!schedulerMessage) return undefined;
  return {
    code: 'podsRefused',
    message: 'The cluster refuses to create its pods.',
    nextStep: 'Remove the cause of that refusal. Its controller tries again by itself.',
    schedulerMessage,
  };
}
