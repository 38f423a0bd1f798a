import type { z } from 'zod';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { amounts, list, shape, text } from './lenient';

const resources = shape({ requests: amounts, limits: amounts });
const containers = list(shape({ restartPolicy: text, resources }));

export const podTemplate = shape({
  spec: shape({ containers, initContainers: containers, resources, overhead: amounts }),
});

function requestsOf({ requests, limits }: z.output<typeof resources>): Amounts {
  return { ...limits, ...requests };
}

function raise(peak: Amounts, candidate: Amounts): Amounts {
  for (const [resource, amount] of Object.entries(candidate))
    peak[resource] = Math.max(peak[resource] ?? 0, amount);
  return peak;
}

/** What one pod asks of a node, by Kubernetes' rule for init containers, sidecars and overhead. */
export function podRequests({ spec }: z.output<typeof podTemplate>): Amounts {
  const running: Amounts = {};
  const whileStarting: Amounts = {};
  for (const container of spec.initContainers) {
    const own = requestsOf(container.resources);
    if (container.restartPolicy === 'Always') addAmounts(running, own);
    else raise(whileStarting, addAmounts(own, running));
  }
  for (const container of spec.containers) addAmounts(running, requestsOf(container.resources));
  const total = { ...spec.resources.limits, ...raise(running, whileStarting), ...spec.resources.requests };
  return addAmounts(total, spec.overhead);
}
