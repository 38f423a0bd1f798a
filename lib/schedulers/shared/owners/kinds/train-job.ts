// A TrainJob's pods are those of its runtime's JobSet, with the trainer's own count and resources.

import type { Field } from '../field';
import { checkResources, type JobPods, type Surroundings } from '../pod-sets';
import { replicatedSets } from './job-set';

const STEP_LABEL = 'trainer.kubeflow.org/trainjob-ancestor-step';
const TRAINER_CONTAINER = 'node';

export async function trainJobPods(job: Field, { find }: Surroundings): Promise<JobPods> {
  const reference = job.at('spec', 'runtimeRef');
  const kind = reference.at('kind').text() ?? 'ClusterTrainingRuntime';
  const name = reference.at('name').text();
  if (!name) throw reference.at('name').fault('is missing');
  if (!['TrainingRuntime', 'ClusterTrainingRuntime'].includes(kind))
    throw reference.at('kind').fault('must be TrainingRuntime or ClusterTrainingRuntime');
  const family = { group: 'trainer.kubeflow.org', versions: ['v1alpha1'], plural: `${kind.toLowerCase()}s` };
  const runtime = await find({ ...family, kind, name, namespaced: kind === 'TrainingRuntime' });
  if (typeof runtime === 'string') {
    const cause = runtime === 'missing' ? 'does not exist' : 'you cannot read';
    throw reference.fault(`names the ${kind} ${name}, which ${cause}. Add it to the manifest`);
  }

  const trainer = job.at('spec', 'trainer');
  const resources = trainer.at('resourcesPerNode');
  checkResources(resources);
  const nodes = trainer.at('numNodes').count() ?? runtime.at('spec', 'mlPolicy', 'numNodes').count();
  const spec = runtime.at('spec', 'template', 'spec');
  const jobs = spec.at('replicatedJobs').items();
  const isMpi = runtime.at('spec', 'mlPolicy', 'mpi').isSet;
  const launcherIsNode = runtime.at('spec', 'mlPolicy', 'mpi', 'runLauncherAsNode').value === true;
  const sets = replicatedSets(spec).map((set, index) => {
    const isStep = jobs[index]?.at('template', 'metadata', 'labels', STEP_LABEL).text() === 'trainer';
    // Under MPI the trainer's step is the launcher, and the nodes are a job of their own.
    const isNodes = isMpi ? set.name === TRAINER_CONTAINER : isStep;
    if (!isNodes && !(isStep && launcherIsNode)) return set;
    const containers = set.template.spec.containers.map((container) =>
      resources.isSet && 'name' in container && container.name === TRAINER_CONTAINER
        ? { ...container, resources: resources.value }
        : container,
    );
    const count = isNodes && nodes !== undefined ? Math.max(1, nodes - Number(launcherIsNode)) : set.count;
    return { ...set, count, template: { ...set.template, spec: { ...set.template.spec, containers } } };
  });
  return { sets, gang: 'all' };
}
