// The words for an answer to "would it fit?", which the console and the command share.

import { capitalize, listed, plural } from '@/lib/model/common/words';
import type { JobFit, QueueFit } from '@/lib/model/forecast/fit';
import { forecastInWords } from './forecast';
import { formatAmounts } from './format';

/** "Job team-a/train". */
export function jobTitle({ kind, name, namespace }: JobFit): string {
  if (!kind) return `A job in ${namespace}`;
  return name ? `${kind} ${namespace}/${name}` : `${kind} in ${namespace}`;
}

/** "3 replicas, each of 2 pods: 16 GPU · 64 CPU together". */
export function asksInWords({ podSets, requests, replicas, priority }: JobFit): string {
  const count = podSets.reduce((sum, set) => sum + set.count, 0);
  const pods = plural(count, 'pod');
  const size = replicas === undefined ? pods : `${plural(replicas, 'replica')}, each of ${pods}`;
  const amounts = formatAmounts(requests);
  const total = amounts ? `${amounts}${count > 1 ? ' together' : ''}` : 'no requests';
  return `${size}: ${total}${priority ? `, at priority ${priority}` : ''}`;
}

/** Amounts are given only where they tell several flavors apart. */
export function flavorsInWords({ flavors = [] }: QueueFit): string {
  return flavors
    .map(({ flavor, amounts }) => (flavors.length > 1 ? `${flavor} (${formatAmounts(amounts)})` : flavor))
    .join(', ');
}

/** "3 workloads: team-a/a and 2 more". A tenant is given only their own names. */
export function victimsInWords({ preempts }: QueueFit): string {
  if (!preempts?.count) return '';
  const names = preempts.workloads.map(({ namespace, name }) => `${namespace}/${name}`);
  const count = plural(preempts.count, 'workload');
  return names.length > 0 ? `${count}: ${listed(names, 10, preempts.count)}` : `${count} of other tenants`;
}

export function admissionInWords({ forecast }: QueueFit): string {
  return forecast ? capitalize(forecastInWords(forecast)) : '';
}

/** Those that no queue's own answer repeats. */
export function generalRefusals({ refusals, queues }: JobFit): JobFit['refusals'] {
  return refusals.filter(({ message }) => queues[0]?.message !== message);
}
