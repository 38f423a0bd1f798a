import type { KubeClient } from '@/lib/kube/client';
import { isKubeError, messageOf } from '@/lib/kube/errors';
import { PODS } from '@/lib/kube/types';
import { KINDS } from '../owners/kinds';
import type { Caches } from '../support/cache';
import { findCondition, withConditions, wouldChange } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { byController, controlledBy, counter, recordEvent, isOwnedBy } from '../support/objects';
import { type Condition, hasEnded, type Pod, type ReplicaSet } from './types';

const RETRY_REFUSED_MS = 1_000;

function isRunning(pod: Pod): boolean {
  return pod.status?.phase === 'Running';
}

/** Those that do not run go first, then the youngest. */
function byDispensability(a: Pod, b: Pod): number {
  return (
    Number(isRunning(a)) - Number(isRunning(b)) ||
    b.metadata.creationTimestamp.localeCompare(a.metadata.creationTimestamp)
  );
}

/** Plays Kubernetes' ReplicaSet controller. */
export function replicaSetController(kube: KubeClient, caches: Caches): ControlLoop {
  const sets = caches.of<ReplicaSet>(KINDS.ReplicaSet.resource);
  const pods = caches.of<Pod>(PODS);

  /** Resolves to the failure, if admission refused one. */
  async function createPods(set: ReplicaSet, count: number): Promise<Condition | undefined> {
    const { name, namespace } = set.metadata;
    const { metadata, spec } = set.spec.template;
    const ownerReferences = controlledBy(KINDS.ReplicaSet, set);
    const pod = {
      kind: 'Pod',
      metadata: { ...metadata, generateName: `${name}-`, namespace, ownerReferences },
      spec,
    };
    try {
      for (let made = 0; made < count; made++) await pods.create(pod);
      return undefined;
    } catch (error) {
      if (isKubeError(error, 'unreachable', 'timeout', 'throttled')) throw error;
      const [reason, message] = ['FailedCreate', messageOf(error)];
      // Each message has another generated name in it, so only the first is kept.
      const known = findCondition(set.status?.conditions, 'ReplicaFailure');
      if (known) return known;
      const event = { component: 'replicaset-controller', reason, message: `Error creating: ${message}` };
      await recordEvent(kube, KINDS.ReplicaSet, set, { ...event, type: 'Warning' });
      return { type: 'ReplicaFailure', status: 'True', reason, message };
    }
  }

  async function reconcile(set: ReplicaSet, owned: Pod[], loop: ControlLoop): Promise<unknown> {
    const active = owned.filter((pod) => !hasEnded(pod) && !pod.metadata.deletionTimestamp);
    const missing = set.spec.replicas - active.length;
    // A write wakes the loop, and the next pass reports it.
    if (missing < 0) {
      const surplus = active.sort(byDispensability).slice(0, -missing);
      return Promise.all(surplus.map((pod) => pods.delete(pod)));
    }
    const failure = await createPods(set, missing);
    if (failure) loop.wake(RETRY_REFUSED_MS);
    else if (missing > 0) return undefined;
    const ready = active.filter(isRunning).length;
    const status = {
      observedGeneration: set.metadata.generation,
      replicas: active.length,
      readyReplicas: counter(ready),
      availableReplicas: counter(ready),
      conditions: failure ? withConditions(set.status?.conditions, failure) : null,
    };
    return wouldChange(set.status, status) && sets.patchStatus(set, status);
  }

  return new ControlLoop(
    'ReplicaSet controller',
    [sets, pods.where(isOwnedBy(KINDS.ReplicaSet))],
    async (loop) => {
      const live = sets.all().filter(({ metadata }) => !metadata.deletionTimestamp);
      if (live.length === 0) return;
      const podsBySet = byController(pods.all());
      await loop.each(live, (set) => reconcile(set, podsBySet.get(set.metadata.uid) ?? [], loop));
    },
  );
}
