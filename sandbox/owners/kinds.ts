import { apiVersionOf, type Resource } from '@/lib/kube/types';
import type { Kind } from '../support/objects';

export interface OwnerKind extends Kind {
  resource: Resource;
}

function ownerKind(group: string, version: string, kind: string): OwnerKind {
  const resource = { group, version, plural: `${kind.toLowerCase()}s` };
  return { apiVersion: apiVersionOf(resource), kind, resource };
}

/** The kinds that own pods, Volcano's aside, and the runtime that a TrainJob needs. */
export const KINDS = {
  Pod: ownerKind('', 'v1', 'Pod'),
  Job: ownerKind('batch', 'v1', 'Job'),
  CronJob: ownerKind('batch', 'v1', 'CronJob'),
  Deployment: ownerKind('apps', 'v1', 'Deployment'),
  ReplicaSet: ownerKind('apps', 'v1', 'ReplicaSet'),
  StatefulSet: ownerKind('apps', 'v1', 'StatefulSet'),
  JobSet: ownerKind('jobset.x-k8s.io', 'v1alpha2', 'JobSet'),
  LeaderWorkerSet: ownerKind('leaderworkerset.x-k8s.io', 'v1', 'LeaderWorkerSet'),
  RayCluster: ownerKind('ray.io', 'v1', 'RayCluster'),
  RayJob: ownerKind('ray.io', 'v1', 'RayJob'),
  RayService: ownerKind('ray.io', 'v1', 'RayService'),
  PyTorchJob: ownerKind('kubeflow.org', 'v1', 'PyTorchJob'),
  TFJob: ownerKind('kubeflow.org', 'v1', 'TFJob'),
  XGBoostJob: ownerKind('kubeflow.org', 'v1', 'XGBoostJob'),
  PaddleJob: ownerKind('kubeflow.org', 'v1', 'PaddleJob'),
  JAXJob: ownerKind('kubeflow.org', 'v1', 'JAXJob'),
  MPIJob: ownerKind('kubeflow.org', 'v2beta1', 'MPIJob'),
  TrainJob: ownerKind('trainer.kubeflow.org', 'v1alpha1', 'TrainJob'),
  TrainingRuntime: ownerKind('trainer.kubeflow.org', 'v1alpha1', 'TrainingRuntime'),
  AppWrapper: ownerKind('workload.codeflare.dev', 'v1beta2', 'AppWrapper'),
  SparkApplication: ownerKind('sparkoperator.k8s.io', 'v1beta2', 'SparkApplication'),
};

export type KindName = keyof typeof KINDS;
