import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { servedResource } from '../shared/read';
import type { WorkDriver } from '../work';
import { deadEndOf } from './dead-ends';
import { readWorkload } from './read-workload';
import { WORKLOADS } from './resources';
import { storyOf } from './story';
import type { KueueQueue, KueueWork, KueueWorld } from './types';
import { Visibility } from './visibility';
import { KueueExplainer } from './why';
import {
  hasActedOnWork,
  needsWholeJob,
  workEffect,
  workRefusal,
  workRights,
  workWrites,
} from './work-actions';
import { workWarnings } from './work-warnings';

export function workDriver(
  world: KueueWorld,
  ownClient: KubeClient,
  signal: AbortSignal,
): WorkDriver<KueueQueue, KueueWork> {
  const visibility = new Visibility(world, ownClient, signal);
  return {
    explainer: (sees) => new KueueExplainer(world, visibility, sees),
    deadEnd: (work) => deadEndOf(world, work),
    learnPlaces: (work) => visibility.learn(work),

    async read(client, work) {
      const object = await unless(client.get(servedResource(world, WORKLOADS), work), 'notFound');
      if (object?.metadata.uid !== work.uid) return undefined;
      return { work: readWorkload(object), objects: [object], story: (events) => storyOf(object, events) };
    },
    // The label without a prefix is on a Job's pods in every release of Kubernetes.
    podSelector: ({ owner }) =>
      owner?.apiVersion === 'batch/v1' && owner.kind === 'Job' ? `job-name=${owner.name}` : undefined,

    priorityClasses: () => [...world.surroundings.priorityClasses].map(([name, value]) => ({ name, value })),
    refusal: (work, intent) => workRefusal(world, work, intent),
    needsWholeJob,
    rights: (work, action) => workRights(world, work, action),
    effect: workEffect,
    writes: (work, intent) => workWrites(world, work, intent),
    hasActed: hasActedOnWork,
    warnings: (work, intent) => workWarnings(world, work, intent),
  };
}
