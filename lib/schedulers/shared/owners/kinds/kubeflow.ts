import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';

function trainingJob(kind: string, versions: string[] = ['v1']): OwnerAdapter {
  return {
    kind,
    group: 'kubeflow.org',
    versions,
    plural: `${kind.toLowerCase()}s`,
    role: 'job',
    replacesPods: true,
    suspendPatch: { spec: { runPolicy: { suspend: true } } },
  };
}

export const kubeflowJobs: OwnerAdapter[] = [
  ...['PyTorchJob', 'TFJob', 'XGBoostJob', 'PaddleJob', 'JAXJob'].map((kind) => trainingJob(kind)),
  trainingJob('MPIJob', ['v2beta1', 'v1']),
  { ...trainingJob('TrainJob', ['v1alpha1']), group: 'trainer.kubeflow.org', suspendPatch: SPEC_SUSPEND },
];
