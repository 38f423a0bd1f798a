import { createHash } from 'node:crypto';
import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { EVENTS, type KubeObject, NAMESPACES, type OwnerReference } from '@/lib/kube/types';
import { STAND_IN_WRITE } from './cache';

/** Items of a list of built-in objects carry neither field, so callers name them. */
export interface Kind {
  apiVersion: string;
  kind: string;
}

/** As Kubernetes writes times: to the second. */
export function timestamp(ms: number = Date.now()): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z');
}

export function hashOf(text: string, length: number): string {
  return createHash('sha1').update(text).digest('hex').slice(0, length);
}

/** For a merge patch of a counter that the API server leaves out at zero. */
export function counter(value: number): number | null {
  return value || null;
}

export function controlledBy({ apiVersion, kind }: Kind, { metadata }: KubeObject): OwnerReference[] {
  return [
    { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true, blockOwnerDeletion: true },
  ];
}

export function isOwnedBy({ apiVersion, kind }: Kind): (object: KubeObject) => boolean {
  return ({ metadata }) =>
    !!metadata.ownerReferences?.some((owner) => owner.kind === kind && owner.apiVersion === apiVersion);
}

/** Groups objects under the UID of their controlling owner. */
export function byController<T extends KubeObject>(objects: T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const object of objects) {
    const uid = object.metadata.ownerReferences?.find(({ controller }) => controller)?.uid;
    if (uid && !groups.get(uid)?.push(object)) groups.set(uid, [object]);
  }
  return groups;
}

export async function ensureNamespace(kube: KubeClient, name: string): Promise<void> {
  await unless(kube.create(NAMESPACES, { metadata: { name } }, STAND_IN_WRITE), 'conflict');
}

export interface EventOutline {
  component: string;
  reason: string;
  message: string;
  type?: 'Normal' | 'Warning';
}

/** Best effort, as events are. The API server drops them after an hour. */
export async function recordEvent(
  kube: KubeClient,
  { apiVersion, kind }: Kind,
  { metadata: { name, namespace, uid } }: KubeObject,
  { component, reason, message, type = 'Normal' }: EventOutline,
): Promise<void> {
  const now = timestamp();
  const event = {
    metadata: { generateName: `${name}.`, namespace: namespace ?? 'default' },
    involvedObject: { apiVersion, kind, name, namespace, uid },
    source: { component },
    firstTimestamp: now,
    lastTimestamp: now,
    count: 1,
    reason,
    message,
    type,
  };
  await unless(kube.create(EVENTS, event, STAND_IN_WRITE));
}
