import type { KindName } from './kinds';
import { manifest, type OwnerManifest, type OwnerOutline, servingTemplateOf, templateOf } from './outline';

const MAX_WORKERS = 100;

function clusterSpec(outline: OwnerOutline): object {
  const template = servingTemplateOf(outline, 'ray');
  const workers = { replicas: outline.replicas ?? 1, minReplicas: 0, maxReplicas: MAX_WORKERS };
  return {
    headGroupSpec: { rayStartParams: {}, template },
    workerGroupSpecs: [{ groupName: 'workers', ...workers, rayStartParams: {}, template }],
  };
}

/** KubeRay makes Volcano's PodGroup itself, from labels of its own. */
function rayManifest(kind: KindName, outline: OwnerOutline, spec: object): OwnerManifest {
  const { scheduler, queue, priorityClass } = outline;
  const labels = { ...outline.labels };
  if (scheduler === 'volcano' && queue) labels['volcano.sh/queue-name'] = queue;
  if (scheduler === 'volcano' && priorityClass) labels['ray.io/priority-class-name'] = priorityClass;
  return manifest(kind, { ...outline, labels }, spec);
}

export function rayCluster(outline: OwnerOutline): OwnerManifest {
  return rayManifest('RayCluster', outline, clusterSpec(outline));
}

/** Beside the head and the workers it has a pod that submits the job, and that asks for as much as they do. */
export function rayJob(outline: OwnerOutline): OwnerManifest {
  return rayManifest('RayJob', outline, {
    entrypoint: 'python train.py',
    // Kueue takes no other.
    shutdownAfterJobFinishes: true,
    rayClusterSpec: clusterSpec(outline),
    submitterPodTemplate: templateOf(outline, 'submitter'),
  });
}

export function rayService(outline: OwnerOutline): OwnerManifest {
  return rayManifest('RayService', outline, {
    serveConfigV2: 'applications: [{ name: model, import_path: "model:app" }]',
    rayClusterConfig: clusterSpec(outline),
  });
}
