import { LIMITS } from '@/lib/model/common/limits';
import type { Log, LogQuery, Pod } from '@/lib/model/workloads/workload-detail';
import type { KubeClient } from './client';
import { conditions, flag, list, number, shape, text } from './lenient';
import { type KubeObject, type ObjectAddress, PODS, resourcePath } from './types';

const named = list(shape({ name: text }));
const cause = shape({ reason: text, message: text });
const statuses = list(
  shape({ ready: flag, restartCount: number, state: shape({ waiting: cause, terminated: cause }) }),
);
const podSchema = shape({
  spec: shape({ nodeName: text, containers: named, initContainers: named }),
  status: shape({
    phase: text,
    reason: text,
    message: text,
    conditions,
    containerStatuses: statuses,
    initContainerStatuses: statuses,
  }),
});

// These only say that another container is at fault, or that nothing is.
const SAYS_NOTHING = [undefined, 'PodInitializing', 'Completed'];

export function readPod(object: KubeObject): Pod {
  const { name, annotations, creationTimestamp, deletionTimestamp } = object.metadata;
  const { spec, status } = podSchema.parse(object);
  const containers = [...spec.containers, ...spec.initContainers].flatMap((one) => one.name ?? []);
  const preferred = containers.filter(
    (one) => one === annotations?.['kubectl.kubernetes.io/default-container'],
  );
  const all = [...status.initContainerStatuses, ...status.containerStatuses];
  const trouble = [
    status,
    ...status.conditions.filter((one) => one.type === 'PodScheduled' && one.status === 'False'),
    ...all.flatMap(({ state }) => [state.waiting, state.terminated]),
  ].find(({ reason }) => !SAYS_NOTHING.includes(reason));
  return {
    name,
    phase: deletionTimestamp ? 'Terminating' : (status.phase ?? 'Pending'),
    node: spec.nodeName,
    ready: status.conditions.some((one) => one.type === 'Ready' && one.status === 'True'),
    restarts: all.reduce((sum, { restartCount = 0 }) => sum + restartCount, 0),
    containers: [...new Set([...preferred, ...containers])],
    createdAt: creationTimestamp,
    reason: trouble?.reason,
    message: trouble?.message,
  };
}

export async function readLog(
  client: KubeClient,
  pod: ObjectAddress,
  { container, lines, previous }: Pick<LogQuery, 'lines' | 'previous'> & { container: string },
  signal: AbortSignal,
): Promise<Log> {
  const log = await client.text({
    path: resourcePath(PODS, { namespace: pod.namespace, name: pod.name, subresource: 'log' }),
    query: { container, previous, tailLines: lines, limitBytes: LIMITS.logBytes },
    signal,
  });
  return { container, log, cut: Buffer.byteLength(log) >= LIMITS.logBytes };
}
