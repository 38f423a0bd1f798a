import type { KubeClient } from '@/lib/kube/client';
import type { KubeObject } from '@/lib/kube/types';
import { KINDS } from './kinds';
import { kubeflowJob, sparkApplication, trainJob } from './kubeflow';
import { batchJob, cronJob, deployment, pod, podGroup, statefulSet } from './kubernetes';
import type { OwnerManifest, OwnerOutline } from './outline';
import { rayCluster, rayJob, rayService } from './ray';
import { appWrapper, jobSet, leaderWorkerSet } from './sets';

export { KINDS } from './kinds';
export type { OwnerManifest, OwnerOutline } from './outline';

const BUILDERS = {
  Job: batchJob,
  CronJob: cronJob,
  JobSet: jobSet,
  PyTorchJob: (outline) => kubeflowJob('PyTorchJob', outline),
  TFJob: (outline) => kubeflowJob('TFJob', outline),
  XGBoostJob: (outline) => kubeflowJob('XGBoostJob', outline),
  PaddleJob: (outline) => kubeflowJob('PaddleJob', outline),
  JAXJob: (outline) => kubeflowJob('JAXJob', outline),
  MPIJob: (outline) => kubeflowJob('MPIJob', outline),
  TrainJob: trainJob,
  RayJob: rayJob,
  RayCluster: rayCluster,
  RayService: rayService,
  AppWrapper: appWrapper,
  SparkApplication: sparkApplication,
  LeaderWorkerSet: leaderWorkerSet,
  Deployment: deployment,
  StatefulSet: statefulSet,
  Pod: pod,
  'pod group': podGroup,
} satisfies Record<string, (outline: OwnerOutline) => OwnerManifest | OwnerManifest[]>;

export type JobKind = keyof typeof BUILDERS;

export const JOB_KINDS = Object.keys(BUILDERS) as JobKind[];

/** The objects of one small, valid job, in the order in which to create them. */
export function manifestsOf(kind: JobKind, outline: OwnerOutline): OwnerManifest[] {
  return [BUILDERS[kind](outline)].flat();
}

export async function submit(kube: KubeClient, manifests: OwnerManifest[]): Promise<KubeObject[]> {
  const created: KubeObject[] = [];
  for (const each of manifests) created.push(await kube.create(KINDS[each.kind].resource, each));
  return created;
}
