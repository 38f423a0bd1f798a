import { flag, shape } from '@/lib/kube/lenient';
import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import type { Field } from '../field';
import { outcomeOf } from '../outcome';
import { type JobPods, podSet } from '../pod-sets';
import { trainJobPods } from './train-job';

const specSchema = shape({ suspend: flag, runPolicy: shape({ suspend: flag }) });

const ROLE_FIELDS: Record<string, string> = {
  PyTorchJob: 'pytorchReplicaSpecs',
  TFJob: 'tfReplicaSpecs',
  XGBoostJob: 'xgbReplicaSpecs',
  PaddleJob: 'paddleReplicaSpecs',
  JAXJob: 'jaxReplicaSpecs',
  MPIJob: 'mpiReplicaSpecs',
};
/** Kueue assigns flavors in this order. */
const ROLES = ['launcher', 'chief', 'master', 'ps', 'worker', 'evaluator'];

function rolePods(job: Field, field: string): JobPods {
  const roles = job.at('spec', field);
  const policy = job.at('spec', 'runPolicy', 'schedulingPolicy');
  const sets = Object.keys(roles.object()).map((role) => {
    if (!ROLES.includes(role.toLowerCase())) throw roles.at(role).fault('is no role of a Kubeflow job');
    return podSet(role.toLowerCase(), roles.at(role, 'replicas').count() ?? 1, roles.at(role, 'template'));
  });
  if (sets.length === 0) throw roles.fault('is missing');
  return {
    sets: sets.sort((a, b) => ROLES.indexOf(a.name) - ROLES.indexOf(b.name)),
    priorityClass: policy.at('priorityClass').text(),
    gang: policy.at('minAvailable').count() ?? 'all',
  };
}

function trainingJob(kind: string, versions: string[] = ['v1']): OwnerAdapter {
  const field = ROLE_FIELDS[kind];
  return {
    kind,
    group: 'kubeflow.org',
    versions,
    plural: `${kind.toLowerCase()}s`,
    role: 'job',
    replacesPods: true,
    suspendPatch: { spec: { runPolicy: { suspend: true } } },
    pods: field ? (job) => rolePods(job, field) : trainJobPods,
    read(object) {
      const { suspend, runPolicy } = specSchema.parse(object.spec);
      return {
        suspended: suspend ?? runPolicy.suspend,
        ...outcomeOf(object, kind === 'TrainJob' ? 'Complete' : 'Succeeded'),
      };
    },
  };
}

export const kubeflowJobs: OwnerAdapter[] = [
  ...['PyTorchJob', 'TFJob', 'XGBoostJob', 'PaddleJob', 'JAXJob'].map((kind) => trainingJob(kind)),
  trainingJob('MPIJob', ['v2beta1', 'v1']),
  { ...trainingJob('TrainJob', ['v1alpha1']), group: 'trainer.kubeflow.org', suspendPatch: SPEC_SUSPEND },
];
