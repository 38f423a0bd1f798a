// ClusterQueues of GPUs and Workloads that ask for them, for the tests of Kueue's reasons and figures.

import type { KubeObject } from '@/lib/kube/types';
import type { KueueQueue } from '@/lib/schedulers/kueue/types';
import { ADMITTED, clusterQueue, kueueRules, workload } from './kueue-rules';

export const GPU = 'nvidia.com/gpu';

export function resourceGroups(gpus: Record<string, number | object>) {
  const flavors = Object.entries(gpus).map(([flavor, quota]) => ({
    name: flavor,
    resources: [{ name: GPU, ...(typeof quota === 'number' ? { nominalQuota: quota } : quota) }],
  }));
  return [{ flavors }];
}

/** A ClusterQueue with this many GPUs in each flavor. */
export function pool(gpus: Record<string, number | object>, spec = {}, name = 'pool', metadata = {}) {
  return clusterQueue(
    name,
    { namespaceSelector: {}, resourceGroups: resourceGroups(gpus), ...spec },
    metadata,
  );
}

export function podSet(gpus: number, pod = {}, more = {}) {
  const template = { spec: { containers: [{ resources: { requests: { [GPU]: gpus } } }], ...pod } };
  return { name: 'main', count: 1, template, ...more };
}

export function asks(name: string, gpus: number, spec = {}, metadata = {}) {
  return workload(name, [], { podSets: [podSet(gpus)], ...spec }, metadata);
}

export function holds(name: string, gpus: number, clusterQueue = 'pool') {
  const assignment = { name: 'main', count: 1, flavors: { [GPU]: 'a100' }, resourceUsage: { [GPU]: gpus } };
  return withStatus(workload(name, ADMITTED), {
    admission: { clusterQueue, podSetAssignments: [assignment] },
  });
}

export function withStatus(object: KubeObject, status: object): KubeObject {
  return { ...object, status: { ...(object.status as object), ...status } };
}

export function told(object: KubeObject, reason: string, message: string) {
  return withStatus(object, { conditions: [{ type: 'QuotaReserved', status: 'False', reason, message }] });
}

export function explained(queues: KubeObject[], work: KubeObject[], sees = (_queue: KueueQueue) => true) {
  const rules = kueueRules(queues, work);
  const explainer = () => rules.driver.work.explainer(sees);
  const record = (name: string) => rules.store.work(`uid-${name}`)!;
  return {
    ...rules,
    why: (name = 'job') => explainer().why(record(name)),
    place: (name = 'job') => explainer().place(record(name)),
  };
}
