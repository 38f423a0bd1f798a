import { jobSpec } from './kubernetes';
import { manifest, type OwnerManifest, type OwnerOutline, templateOf } from './outline';

/** Each kind's field of roles, its leading role, and the name that its container must have. */
const SHAPES = {
  PyTorchJob: { field: 'pytorchReplicaSpecs', leader: 'Master', container: 'pytorch' },
  TFJob: { field: 'tfReplicaSpecs', leader: 'Chief', container: 'tensorflow' },
  XGBoostJob: { field: 'xgbReplicaSpecs', leader: 'Master', container: 'xgboost' },
  PaddleJob: { field: 'paddleReplicaSpecs', leader: 'Master', container: 'paddle' },
  JAXJob: { field: 'jaxReplicaSpecs', leader: undefined, container: 'jax' },
  MPIJob: { field: 'mpiReplicaSpecs', leader: 'Launcher', container: 'mpi' },
};

/** A JAXJob has workers alone. */
export function kubeflowJob(kind: keyof typeof SHAPES, outline: OwnerOutline): OwnerManifest {
  const { field, leader, container } = SHAPES[kind];
  const { scheduler, queue, priorityClass, replicas = 1 } = outline;
  const role = (count: number): object => ({
    replicas: count,
    restartPolicy: 'Never',
    template: templateOf(outline, container),
  });
  return manifest(kind, outline, {
    runPolicy: scheduler === 'volcano' ? { schedulingPolicy: { queue, priorityClass } } : {},
    [field]: { ...(leader && { [leader]: role(1) }), Worker: role(replicas) },
  });
}

/** A TrainingRuntime, and a TrainJob of `replicas` pods that uses it. Both have the outline's name. */
export function trainJob(outline: OwnerOutline): OwnerManifest[] {
  const { namespace, name, replicas = 1 } = outline;
  const template = {
    metadata: { labels: { 'trainer.kubeflow.org/trainjob-ancestor-step': 'trainer' } },
    spec: { ...jobSpec(outline), template: templateOf(outline, 'node') },
  };
  const runtime = {
    mlPolicy: { numNodes: 1 },
    template: { spec: { replicatedJobs: [{ name: 'node', template }] } },
  };
  return [
    manifest('TrainingRuntime', { namespace, name }, runtime),
    manifest('TrainJob', outline, {
      runtimeRef: { name, kind: 'TrainingRuntime' },
      trainer: { numNodes: replicas },
    }),
  ];
}

/** A driver and `replicas` executors. Spark has fields of its own for CPU, memory and one kind of device. */
export function sparkApplication(outline: OwnerOutline): OwnerManifest {
  const { scheduler, queue, priorityClass, replicas = 1, requests = { cpu: 1 } } = outline;
  const { cpu, memory, ...devices } = requests;
  const [gpu] = Object.entries(devices).map(([name, amount]) => ({ name, quantity: Number(amount) }));
  const role = { coreRequest: cpu?.toString(), memory: memory?.toString(), gpu };
  return manifest('SparkApplication', outline, {
    type: 'Python',
    mode: 'cluster',
    sparkVersion: '4.0.0',
    image: templateOf(outline).spec.containers[0]?.image,
    mainApplicationFile: 'local:///app/main.py',
    driver: role,
    executor: { ...role, instances: replicas },
    ...(scheduler === 'volcano' && {
      batchScheduler: 'volcano',
      batchSchedulerOptions: { queue, priorityClassName: priorityClass },
    }),
  });
}
