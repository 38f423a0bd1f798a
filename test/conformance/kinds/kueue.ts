import type { OperatorName } from '@/sandbox/operators/real';
import type { Submission } from './kueue-scene';
import type { Cells, Row } from './table';

export type KueueRow = Row & Submission;

const NO_STAND_IN = 'no stand-in plays this kind';
const HOLDS_QUOTA = { refused: /Suspend it first/ };

const JOB: Cells = {
  hold: { keepsRunning: 1 },
  close: { keepsRunning: 1 },
  drain: { evicted: 1 },
  priorityClass: { keepsRunning: 1 },
  priorityNumber: { keepsRunning: 1 },
  move: HOLDS_QUOTA,
  suspend: { evicted: 1 },
  cancel: { cancelled: 1 },
  delete: { cancelled: 1 },
};

const SERVICE: Cells = {
  ...JOB,
  close: { keepsRunning: 1, warns: ['serviceNeverEnds'] },
  drain: { evicted: 1, warns: ['servicesGoDown'] },
  cancel: { cancelled: 1, warns: ['serviceDeleted'] },
  delete: { cancelled: 1, warns: ['serviceDeleted'] },
};

const PLAIN_PODS: Cells = {
  ...JOB,
  drain: { lost: 1, warns: ['plainPodsDeleted'] },
  suspend: { lost: 1, warns: ['plainPodsDeleted'] },
};

/** Two replicas run, and a third waits for quota. */
const REPLICAS = { keepsRunning: 2, waits: 1 };
const REPLICATED = {
  close: { ...REPLICAS, warns: ['serviceNeverEnds', 'scaleUpRefused'] },
  drain: { evicted: 2, waits: 1, warns: ['servicesGoDown'] },
  priorityNumber: { ...REPLICAS, warns: ['newReplicasKeepPriority'] },
  cancelOne: { refused: /all 3 replicas .* kubectl scale \S+ -n \S+ --replicas=2$/ },
  cancel: { cancelled: 3, warns: ['serviceDeleted'] },
  delete: { cancelled: 3, warns: ['serviceDeleted'] },
};

/** One Workload, whose job Kueue suspends. */
function suspendable(
  kind: Submission['kind'],
  cores: number,
  pods: number,
  more: Partial<KueueRow> = {},
): KueueRow {
  return {
    id: kind.toLowerCase(),
    kind,
    outline: { replicas: 2 },
    cores,
    pods,
    shown: { kind },
    counts: { admitted: 1 },
    cells: JOB,
    moveWhenSuspended: { frozen: 1 },
    realOnly: NO_STAND_IN,
    ...more,
  };
}

/** Its operator does not run, so it has no pods. Kueue's side of it is real. */
function withoutOperator(kind: Submission['kind'], operator: OperatorName, cores: number): KueueRow {
  return suspendable(kind, cores, 0, { operator });
}

export const KUEUE_ROWS: KueueRow[] = [
  suspendable('CronJob', 2, 2, {
    shown: { kind: 'Job', createdBy: 'CronJob' },
    cells: {
      ...JOB,
      close: { keepsRunning: 1, warns: ['launcherGoesOn'] },
      cancel: { cancelled: 1, warns: ['launcherGoesOn'] },
      delete: { cancelled: 1, warns: ['launcherGoesOn'] },
    },
  }),
  suspendable('Job', 2, 2, { realOnly: undefined }),
  suspendable('Job', 2, 2, {
    id: 'elastic-job',
    outline: { replicas: 2, elastic: true },
    cells: { ...JOB, close: { keepsRunning: 1, warns: ['elasticMayGrow'] } },
  }),
  suspendable('JobSet', 3, 3, { operator: 'jobset', realOnly: undefined }),
  suspendable('RayJob', 4, 4, { operator: 'kuberay' }),
  suspendable('RayCluster', 3, 3, {
    operator: 'kuberay',
    shown: { kind: 'RayCluster', service: true },
    cells: SERVICE,
  }),
  suspendable('RayService', 3, 3, {
    operator: 'kuberay',
    shown: { kind: 'RayService', service: true },
    cells: { ...SERVICE, move: { refused: /create it again/ } },
    moveWhenSuspended: { refused: /create it again/ },
  }),
  ...(['PyTorchJob', 'TFJob', 'XGBoostJob', 'PaddleJob'] as const).map((kind) =>
    withoutOperator(kind, 'training-operator', 3),
  ),
  withoutOperator('JAXJob', 'training-operator', 2),
  withoutOperator('MPIJob', 'mpi-operator', 3),
  withoutOperator('TrainJob', 'trainer', 2),
  withoutOperator('AppWrapper', 'appwrapper', 2),
  withoutOperator('SparkApplication', 'spark-operator', 3),
  {
    id: 'pod',
    kind: 'Pod',
    cores: 1,
    pods: 1,
    shown: { kind: 'Pod' },
    counts: { admitted: 1 },
    cells: PLAIN_PODS,
  },
  {
    id: 'pod-group',
    kind: 'pod group',
    outline: { replicas: 2 },
    cores: 2,
    pods: 2,
    shown: { kind: 'PodGroup' },
    counts: { admitted: 1 },
    cells: PLAIN_PODS,
  },
  {
    id: 'deployment',
    kind: 'Deployment',
    outline: { replicas: 3 },
    cores: 2,
    pods: 2,
    workloads: 3,
    shown: { kind: 'Deployment', service: true },
    counts: { admitted: 2, pending: 1 },
    cells: {
      ...REPLICATED,
      hold: { ...REPLICAS, warns: ['replicasNotReplaced'] },
      priorityClass: { refused: /kubectl label deployment.apps\/subject .*priority-class=/ },
      move: { refused: /kubectl scale .* && kubectl label .*queue-name=other/ },
      suspend: { refused: /kubectl scale deployment.apps\/subject -n \S+ --replicas=0$/ },
    },
  },
  suspendable('StatefulSet', 2, 2, {
    shown: { kind: 'StatefulSet', service: true },
    cells: { ...SERVICE, priorityClass: { refused: /Set a number instead/ } },
  }),
  {
    id: 'leaderworkerset',
    kind: 'LeaderWorkerSet',
    operator: 'lws',
    outline: { replicas: 3 },
    cores: 4,
    pods: 4,
    workloads: 3,
    shown: { kind: 'LeaderWorkerSet', service: true },
    counts: { admitted: 2, pending: 1 },
    cells: {
      ...REPLICATED,
      hold: { ...REPLICAS, warns: ['scaleUpWaits'] },
      priorityClass: { refused: /restarts every replica.*kubectl label/ },
      move: { refused: /kubectl scale .* && kubectl label .*queue-name=other/ },
      suspend: { evicted: 2, frozen: 1 },
    },
    realOnly: NO_STAND_IN,
  },
];
