import type { KubeObject, ObjectAddress, Resource } from '@/lib/kube/types';
import { HOUR_MS } from '@/lib/model/common/clock';
import type { CountedState } from '@/lib/model/vocabulary';
import type { Crd } from '@/sandbox/support/crds';

/** Kueue's own large-scale test: 50 workloads to a queue, a fifth of them admitted, ten queues to a namespace. */
export const PER_QUEUE = 50;
export const ADMITTED_PER_QUEUE = 10;
/** 36 hours ago, so that the running work is of an age that forecasts can go by. */
export const CREATED_AT = `${new Date(Date.now() - 36 * HOUR_MS).toISOString().slice(0, 19)}Z`;

export const namespaceOf = (queue: number): string => `team-${Math.floor(queue / 10)}`;
export const queueName = (queue: number): string => `queue-${queue}`;
export const workName = (queue: number, index: number): string => `train-${queue}-${index}`;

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
}

let made = 0;

/** Each object is a second younger than the one before. */
export function metadata(name: string, namespace?: string, more: object = {}): KubeObject['metadata'] {
  const creationTimestamp = new Date(Date.parse(CREATED_AT) + made++ * 1000)
    .toISOString()
    .replace('.000', '');
  const identity = {
    name,
    namespace,
    uid: crypto.randomUUID(),
    generation: 1,
    creationTimestamp,
  };
  return { ...identity, resourceVersion: '', ...more };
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
export function managedFields(manager: string): object[] {
  const fields = Object.fromEntries(
    Array.from({ length: 44 }, (_, index) => [`f:trainingSetting${index}`, {}]),
  );
  const entry = { manager, operation: 'Update', time: CREATED_AT, fieldsType: 'FieldsV1' };
  return [
    { ...entry, fieldsV1: { 'f:spec': fields } },
    { ...entry, subresource: 'status', fieldsV1: { 'f:status': fields } },
  ];
}
