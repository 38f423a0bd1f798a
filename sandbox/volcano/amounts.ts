import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { podRequests, type PodSpec } from '../kubernetes/types';
import { memoize } from '../support/memoize';
import type { ResourceList } from './kinds';

const requestsIn = memoize(podRequests);

/** Volcano counts the pod itself as a resource. */
export function requestsOf(pod: PodSpec | undefined): Amounts {
  return { ...(pod?.containers && requestsIn(pod)), pods: 1 };
}

export function sum(parts: Amounts[]): Amounts {
  return parts.reduce((total, part) => addAmounts(total, part), {});
}

function formatQuantity(resource: string, amount: number): string {
  if (!Number.isInteger(amount)) return `${Math.round(amount * 1000)}m`;
  if (resource !== 'memory' || amount === 0) return String(amount);
  const power = [4, 3, 2, 1].find((exponent) => amount % 1024 ** exponent === 0) ?? 0;
  return `${amount / 1024 ** power}${['', 'Ki', 'Mi', 'Gi', 'Ti'][power]}`;
}

export function toResourceList(amounts: Amounts): ResourceList {
  return Object.fromEntries(
    Object.entries(amounts).map(([resource, amount]) => [resource, formatQuantity(resource, amount)]),
  );
}
