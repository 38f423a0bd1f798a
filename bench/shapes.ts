import { hash } from 'node:crypto';
import type { KubeClient } from '@/lib/kube/client';
import type { KubeObject, ObjectAddress, Resource } from '@/lib/kube/types';
import { HOUR_MS } from '@/lib/model/common/clock';
import type { CountedState, QueueAction } from '@/lib/model/vocabulary';
import type { Crd } from '@/sandbox/support/crds';
import { timestamp } from '@/sandbox/support/objects';

/** Kueue's own large-scale test: 50 workloads to a queue, a fifth of them admitted, ten queues to a namespace. */
export const PER_QUEUE = 50;
export const ADMITTED_PER_QUEUE = 10;
/** 36 hours ago, so that the running work is of an age that forecasts can go by. */
export const CREATED_AT = `${new Date(Date.now() - 36 * HOUR_MS).toISOString().slice(0, 19)}Z`;

export const namespaceOf = (queue: number): string => `team-${Math.floor(queue / 10)}`;
export const queueName = (queue: number): string => `queue-${queue}`;
export const workName = (queue: number, index: number): string => `train-${queue}-${index}`;

/** How many of a queue's workloads have moved, by its counts. */
export function movedIn({ movesTo }: Shape, counts: Record<CountedState, number>): number {
  return counts[movesTo] - (movesTo === 'admitted' ? ADMITTED_PER_QUEUE : 0);
}

export type Stored = [resource: Resource, object: KubeObject & Record<string, unknown>];

/** One scheduler's load. */
export interface Shape {
  name: string;
  crds: Crd[];
  /** All that a console has to list. */
  resources: Resource[];
  /** The resource that changes. */
  changing: Resource;
  shared: Stored[];
  queueObjects(queue: number): Stored[];
  workObjects(queue: number, index: number): Stored[];
  queueId(queue: number): string;
  /** The queue whose drain touches the most work. */
  widestQueueId: string;
  /** A write that moves one pending workload into `movesTo`, or back. */
  change(queue: number, index: number, back: boolean): { address: ObjectAddress; patch: object };
  movesTo: CountedState;
  /** The figure of a queue's quota that a change sets. */
  quotaField: 'nominal' | 'deserved';
  /** The mildest action that stops a queue, and the one write that it comes down to. */
  stopAction: QueueAction;
  bareStop(kube: KubeClient, queue: number): Promise<unknown>;
}

/** As scattered as a real one, but the same each time, so that an object can be made again. */
export function uidOf(kind: string, name: string): string {
  return hash('md5', `${kind}/${name}`).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Work arrives a second apart, going round the queues, and none of it in the future. */
export const arrivalOf = (queue: number, index: number): number => (index % 100) * 1000 + (queue % 1000);

/** `second` counts from `CREATED_AT`. */
export function metadata(
  kind: string,
  name: string,
  second: number,
  more: object = {},
): KubeObject['metadata'] {
  const creationTimestamp = timestamp(Date.parse(CREATED_AT) + second * 1000);
  return { name, uid: uidOf(kind, name), generation: 1, creationTimestamp, resourceVersion: '', ...more };
}

export const REQUESTS = { cpu: '8', memory: '64Gi', 'nvidia.com/gpu': '1' };

/** With the environment and mounts of a real training job. */
export function podTemplate(name: string): object {
  const env = Array.from({ length: 14 }, (_, index) => ({
    name: `TRAINING_SETTING_${index}`,
    value: `/data/${name}/setting-${index}`,
  }));
  const container = {
    name: 'main',
    image: 'trainer:1.4.2',
    args: ['--run', name],
    env,
    resources: { requests: REQUESTS, limits: REQUESTS },
  };
  return {
    metadata: { labels: { app: 'trainer' } },
    spec: { restartPolicy: 'Never', containers: [container] },
  };
}

/** About half of a real object's bytes are these. */
export function managedFields(manager: string, apiVersion: string): object[] {
  const fields = Object.fromEntries(
    Array.from({ length: 44 }, (_, index) => [`f:trainingSetting${index}`, {}]),
  );
  const entry = { manager, apiVersion, operation: 'Update', time: CREATED_AT, fieldsType: 'FieldsV1' };
  return [
    { ...entry, fieldsV1: { 'f:spec': fields } },
    { ...entry, subresource: 'status', fieldsV1: { 'f:status': fields } },
  ];
}
