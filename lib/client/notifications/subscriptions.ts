// What this browser has asked to be told of. All its tabs share the list, through local storage.

import type { QueueRef, WorkloadRef } from '@/lib/paths';
import { storedText, SUBSCRIPTIONS_CHANGED, subscriptionsKey } from './storage-key';

export interface JobSubscription {
  kind: 'job';
  /** The job's UID, which outlasts a workload that is made anew. */
  id: string;
  label: string;
  workload: WorkloadRef;
  /** Its start needs no more telling. */
  admitted: boolean;
}

export interface DrainSubscription {
  kind: 'drain';
  id: string;
  label: string;
  queues: Required<QueueRef>[];
  /** For a drain that nobody asked about: until then it is not long, and its toast is enough. */
  quietUntil?: number;
}

export type Subscription = JobSubscription | DrainSubscription;

export function parseSubscriptions(text: string | null): Subscription[] {
  try {
    return (JSON.parse(text ?? '[]') as Subscription[]).filter(
      ({ kind }) => kind === 'job' || kind === 'drain',
    );
  } catch {
    return [];
  }
}

export function subscriptions(): Subscription[] {
  return parseSubscriptions(storedText());
}

/** Without `next`, it ends the subscription. */
export function setSubscription(id: string, next?: Subscription): void {
  const all = [...subscriptions().filter((one) => one.id !== id), ...(next ? [next] : [])];
  if (all.length > 0) localStorage.setItem(subscriptionsKey(), JSON.stringify(all));
  else localStorage.removeItem(subscriptionsKey());
  window.dispatchEvent(new Event(SUBSCRIPTIONS_CHANGED));
}
