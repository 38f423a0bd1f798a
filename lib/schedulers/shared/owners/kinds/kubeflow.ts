import { flag, shape } from '@/lib/kube/lenient';
import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import { outcomeOf } from '../outcome';

const specSchema = shape({ suspend: flag, runPolicy: shape({ suspend: flag }) });

function trainingJob(kind: string, versions: string[] = ['v1']): OwnerAdapter {
  return {
    kind,
    group: 'kubeflow.org',
    versions,
    plural: `${kind.toLowerCase()}s`,
    role: 'job',
    replacesPods: true,
    suspendPatch: { spec: { runPolicy: { suspend: true } } },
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
