import { randomLcg } from 'd3-random';
import type { TraceJob } from '@/lib/forecast/simulation';
import { modelOfManifests } from '@/lib/schedulers/admission';
import { type ClusterQueueOutline, KUEUE } from '@/sandbox/kueue/objects';

/** Kueue's rules for ClusterQueues of one resource, each with a LocalQueue `main` in the namespace of its name. */
export function modelWith(
  quotas: Record<string, number>,
  outline: Partial<ClusterQueueOutline> = {},
  resource = 'cpu',
) {
  return modelOfManifests([
    KUEUE.flavor('plain'),
    ...Object.entries(quotas).flatMap(([name, amount]) => [
      KUEUE.clusterQueue(name, { quota: { plain: { [resource]: amount } }, ...outline }),
      KUEUE.localQueue(name, 'main', name),
    ]),
  ]).model;
}

/** A busy queue of 16 cores, whose users each have a typical size and run time. */
export function madeUpTrace(seed: number, length: number, queues = ['a']): TraceJob[] {
  const random = randomLcg(seed);
  let submitted = 1_800_000_000;
  return Array.from({ length }, (_, index) => {
    const user = Math.floor(random() * 4);
    submitted += Math.round((-Math.log(random()) * 900) / queues.length);
    return {
      name: `job-${index}`,
      queue: `localqueue:${queues[index % queues.length]}:main`,
      priority: 0,
      user: `user-${user}`,
      requests: { cpu: 2 ** user },
      submitted,
      runSeconds: Math.round((1 + user) * 1000 * 4 ** (random() - 0.5)),
    };
  });
}
