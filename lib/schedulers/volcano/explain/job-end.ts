// Why a Volcano job has failed or was terminated. Volcano leaves `state.reason` and `state.message` empty, so this
// follows the rules of https://github.com/volcano-sh/volcano/tree/v1.16.0-alpha.1/pkg/controllers/job/state

import { number, shape, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import type { ClusterEvent } from '@/lib/model/common/schemas';
import { plural, sentence } from '@/lib/model/common/words';
import type { Pod } from '@/lib/model/workloads/workload-detail';
import { controllerErrorIn, controllerGaveUp } from '../messages';
import { DEFAULT_MAX_RETRY } from '../read/job';

const jobSchema = shape({
  spec: shape({ maxRetry: number }),
  status: shape({ retryCount: number, succeeded: number, failed: number, state: shape({ phase: text }) }),
});

function podTrouble(pods: Pod[]): string {
  const pod = pods.find(({ phase, reason }) => phase === 'Failed' && reason);
  return pod
    ? ` Pod ${pod.name}: ${sentence([pod.reason, pod.message?.trim()].filter(Boolean).join(', '))}`
    : '';
}

export function causeOfEnd(job: KubeObject, events: ClusterEvent[], pods: Pod[]): string | undefined {
  const { spec, status } = jobSchema.parse(job);
  const { retryCount = 0, state } = status;
  if (state.phase === 'Terminated') {
    if (!controllerGaveUp(events))
      return `A Command or one of its policies ended it, or its controller gave up on it.${podTrouble(pods)}`;
    const error = controllerErrorIn(events);
    return `Its controller gave up on it after repeated errors${error ? `: ${error}` : '.'}`;
  }
  if (state.phase !== 'Failed') return undefined;
  const maxRetry = spec.maxRetry || DEFAULT_MAX_RETRY;
  if (retryCount >= maxRetry)
    return `It reached its maxRetry of ${maxRetry}. Each restart and each resume counts.${podTrouble(pods)}`;
  // 1.16 can leave a failed job's status without its counts.
  const count = (phase: string): number => pods.filter((pod) => pod.phase === phase).length;
  const { failed = count('Failed'), succeeded = count('Succeeded') } = status;
  const ended =
    failed > 0
      ? `${failed} of ${plural(succeeded + failed, 'pod')} failed, so too few`
      : 'Too few of its pods';
  return `${ended} succeeded.${podTrouble(pods)}`;
}
