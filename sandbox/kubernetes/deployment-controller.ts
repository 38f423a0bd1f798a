import { unless } from '@/lib/kube/errors';
import { KINDS } from '../owners/kinds';
import type { Caches } from '../support/cache';
import { findCondition, withConditions, wouldChange } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { byController, controlledBy, counter, hashOf } from '../support/objects';
import type { Deployment, ReplicaSet } from './types';

const HASH_LABEL = 'pod-template-hash';
const HASH_LENGTH = 10;
const RETRY_MS = 1_000;

/** Each ReplicaSet notes how large its Deployment was when it was last scaled. */
function sizeNote({ spec }: Deployment): Record<string, string> {
  return { 'deployment.kubernetes.io/desired-replicas': String(spec.replicas) };
}

function sum(sets: ReplicaSet[], count: (set: ReplicaSet) => number | undefined): number {
  return sets.reduce((total, set) => total + (count(set) ?? 0), 0);
}

/** Its status may still count pods that it has been told to delete. */
function availableIn({ spec, status }: ReplicaSet): number {
  return Math.min(spec.replicas, status?.availableReplicas ?? 0);
}

/** How many pods a rollout may have, and how many of them must be available. */
function boundsOf({ spec: { replicas, strategy } }: Deployment): { most: number; fewest: number } {
  const { maxSurge = 0, maxUnavailable = '100%' } = strategy.rollingUpdate ?? {};
  const share = (value: number | string): number =>
    typeof value === 'number' ? value : (Number.parseInt(value) * replicas) / 100;
  const surge = Math.ceil(share(maxSurge));
  const unavailable = Math.max(Math.floor(share(maxUnavailable)), surge === 0 ? 1 : 0);
  return { most: replicas + surge, fewest: Math.max(0, replicas - unavailable) };
}

/** The next step towards having all replicas in `current`: a ReplicaSet and its new size. */
function nextStep(
  deployment: Deployment,
  current: ReplicaSet,
  old: ReplicaSet[],
): [ReplicaSet, number] | undefined {
  const { most, fewest } = boundsOf(deployment);
  const oldPods = sum(old, ({ spec }) => spec.replicas);
  const size = Math.min(deployment.spec.replicas, Math.max(current.spec.replicas, most - oldPods));
  if (size !== current.spec.replicas) return [current, size];
  // Old pods that are not available go first, as far as new ones have become available.
  const spare = oldPods + availableIn(current) - fewest;
  if (spare <= 0) return undefined;
  const ailing = old.find((set) => availableIn(set) < set.spec.replicas);
  if (ailing) return [ailing, Math.max(availableIn(ailing), ailing.spec.replicas - spare)];
  const next = old.find(({ spec }) => spec.replicas > 0);
  return next && [next, Math.max(0, next.spec.replicas - spare)];
}

function statusOf(deployment: Deployment, current: ReplicaSet, sets: ReplicaSet[]): object {
  const available = sum(sets, ({ status }) => status?.availableReplicas);
  const availability =
    available >= boundsOf(deployment).fewest
      ? {
          status: 'True',
          reason: 'MinimumReplicasAvailable',
          message: 'Deployment has minimum availability.',
        }
      : {
          status: 'False',
          reason: 'MinimumReplicasUnavailable',
          message: 'Deployment does not have minimum availability.',
        };
  const failures = sets.flatMap(({ status }) => findCondition(status?.conditions, 'ReplicaFailure') ?? []);
  const kept = deployment.status?.conditions?.filter(({ type }) => type === 'Available');
  return {
    observedGeneration: deployment.metadata.generation,
    replicas: counter(sum(sets, ({ status }) => status?.replicas)),
    updatedReplicas: counter(current.status?.replicas ?? 0),
    readyReplicas: counter(available),
    availableReplicas: counter(available),
    unavailableReplicas: counter(Math.max(0, sum(sets, ({ spec }) => spec.replicas) - available)),
    conditions: [...withConditions(kept, { type: 'Available', ...availability }), ...failures.slice(0, 1)],
  };
}

/** Plays Kubernetes' Deployment controller: one ReplicaSet for each template, and a rolling update between them. */
export function deploymentController(caches: Caches): ControlLoop {
  const deployments = caches.of<Deployment>(KINDS.Deployment.resource);
  const sets = caches.of<ReplicaSet>(KINDS.ReplicaSet.resource);

  function createSet(deployment: Deployment, hash: string): Promise<ReplicaSet> {
    const { name, namespace } = deployment.metadata;
    const annotations = { ...deployment.metadata.annotations, ...sizeNote(deployment) };
    const { selector, template } = deployment.spec;
    const labels = { ...template.metadata?.labels, [HASH_LABEL]: hash };
    const ownerReferences = controlledBy(KINDS.Deployment, deployment);
    return sets.create({
      kind: 'ReplicaSet',
      metadata: { name: `${name}-${hash}`, namespace, labels, annotations, ownerReferences },
      spec: {
        replicas: 0,
        selector: { ...selector, matchLabels: { ...selector.matchLabels, [HASH_LABEL]: hash } },
        template: { ...template, metadata: { ...template.metadata, labels } },
      },
    });
  }

  async function reconcile(deployment: Deployment, owned: ReplicaSet[], loop: ControlLoop): Promise<unknown> {
    const hash = hashOf(JSON.stringify(deployment.spec.template), HASH_LENGTH);
    const current = owned.find(({ metadata }) => metadata.labels?.[HASH_LABEL] === hash);
    if (!current) return createSet(deployment, hash);
    const step = nextStep(
      deployment,
      current,
      owned.filter((set) => set !== current),
    );
    if (step) {
      const [set, replicas] = step;
      const change = { metadata: { annotations: sizeNote(deployment) }, spec: { replicas } };
      // An admission policy may refuse it for now.
      return (await unless(sets.patch(set, change), 'forbidden', 'rejected')) ?? loop.wake(RETRY_MS);
    }
    const status = statusOf(deployment, current, owned);
    return wouldChange(deployment.status, status) ? deployments.patchStatus(deployment, status) : undefined;
  }

  return new ControlLoop('Deployment controller', [deployments, sets], (loop) => {
    const setsByDeployment = byController(sets.all());
    const live = deployments.all().filter(({ metadata }) => !metadata.deletionTimestamp);
    return loop.each(live, (each) => reconcile(each, setsByDeployment.get(each.metadata.uid) ?? [], loop));
  });
}
