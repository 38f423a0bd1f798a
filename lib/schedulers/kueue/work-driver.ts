import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { servedResource } from '../shared/read';
import type { WorkDriver } from '../work';
import { deadEndOf } from './explain/dead-ends';
import { readTimeline } from './explain/timeline';
import { Visibility } from './explain/visibility';
import { KueueExplainer } from './explain/why';
import {
  hasActedOnWork,
  needsWholeJob,
  workEffect,
  workRefusal,
  workRights,
  workWrites,
} from './plan/work-actions';
import { workWarnings } from './plan/work-warnings';
import { readWorkload } from './read/workload';
import { WORKLOADS } from './resources';
import type { KueueState } from './state';
import type { KueueQueue, KueueWork } from './types';

export function workDriver(
  schedulerState: KueueState,
  ownClient: KubeClient,
  signal: AbortSignal,
): WorkDriver<KueueQueue, KueueWork> {
  const visibility = new Visibility(schedulerState, ownClient, signal);
  return {
    explainer: (sees) => new KueueExplainer(schedulerState, visibility, sees),
    deadEnd: (work) => deadEndOf(schedulerState, work),
    learnPlaces: (work) => visibility.learn(work),

    async read(client, work) {
      const object = await unless(client.get(servedResource(schedulerState, WORKLOADS), work), 'notFound');
      if (object?.metadata.uid !== work.uid) return undefined;
      return {
        work: readWorkload(object),
        objects: [object],
        history: (events) => readTimeline(object, events),
      };
    },
    // The label without a prefix is on a Job's pods in every release of Kubernetes.
    podSelector: ({ owner }) =>
      owner?.apiVersion === 'batch/v1' && owner.kind === 'Job' ? `job-name=${owner.name}` : undefined,

    priorityClasses: () =>
      [...schedulerState.admissionResources.priorityClasses].map(([name, value]) => ({ name, value })),
    refusal: (work, intent) => workRefusal(schedulerState, work, intent),
    needsWholeJob,
    rights: (work, action) => workRights(schedulerState, work, action),
    effect: workEffect,
    writes: (work, intent) => workWrites(schedulerState, work, intent),
    hasActed: hasActedOnWork,
    warnings: (work, intent) => workWarnings(schedulerState, work, intent),
  };
}
