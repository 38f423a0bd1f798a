import type { Cells, Row } from './table';
import type { Subject } from './volcano-scene';
import * as submissions from './volcano-submissions';

export type VolcanoRow = Row & Subject;

const NO_STAND_IN = 'no stand-in plays this kind';
const SCALE_DOWN = { refused: /kubectl scale \S+\/subject -n \S+ --replicas=0$/ };
const SET_SUSPEND = { refused: /kubectl patch \S+\/subject\S* -n .*"suspend":true/ };
const ONLY_CANCEL = { refused: /no way to stop .* but to cancel it/ };

const OWN_JOB: Cells = {
  hold: { refused: /cannot hold/ },
  close: { keepsRunning: 1 },
  drain: { evicted: 1 },
  priorityClass: { keepsRunning: 1 },
  priorityNumber: { refused: /not a number/ },
  move: { refused: /Submit it again/ },
  suspend: { evicted: 1 },
  cancel: { cancelled: 1 },
  delete: { cancelled: 1 },
};

const SUBMIT_AGAIN = { refused: /submit the \w+ again/ };

/** A job of another controller, with so many PodGroups. */
function otherJob(groups = 1, warns: string[] = []): Cells {
  return {
    ...OWN_JOB,
    close: { keepsRunning: groups, warns },
    drain: { blocks: groups, warns: ['noCommand'] },
    priorityClass: SUBMIT_AGAIN,
    priorityNumber: SUBMIT_AGAIN,
    suspend: SET_SUSPEND,
    cancel: { cancelled: groups, warns },
    delete: { cancelled: groups, warns },
  };
}

/** So many of its PodGroups run, and the others wait for quota. */
function service(running = 1, waiting: Partial<Record<'admitted' | 'pending', number>> = {}): Cells {
  const { admitted = 0, pending = 0 } = waiting;
  const frozen = (count: number) => (count > 0 ? { frozen: count } : {});
  const deleted = { cancelled: running + admitted + pending, warns: ['serviceDeleted'] };
  return {
    ...otherJob(),
    close: {
      keepsRunning: running,
      ...frozen(admitted + pending),
      warns: ['serviceNeverEnds', 'serviceFrozen'],
    },
    drain: { blocks: running + admitted, ...frozen(pending), warns: ['serviceNotDrained'] },
    suspend: SCALE_DOWN,
    cancel: deleted,
    delete: deleted,
  };
}

const NEW_CLASS = { refused: /kubectl patch deployment.apps\/subject .*"priorityClassName"/ };
const BY_ROLLOUT = {
  priorityClass: NEW_CLASS,
  priorityNumber: NEW_CLASS,
  move: { refused: /kubectl patch deployment.apps\/subject .*queue-name":"\S+-other/ },
};
const ONE = { admitted: 1 };
const LAUNCHED = ['launcherGoesOn'];
const FLOW_RECREATES = { refused: /kubectl delete jobflow\S+\/subject -n/ };
const PATCH_GROUP = { refused: /kubectl patch podgroup\S+\/subject .*"priorityClassName"/ };

export const VOLCANO_ROWS: VolcanoRow[] = [
  {
    id: 'volcano-cronjob',
    submission: submissions.ownCronJob,
    pods: 2,
    shown: { kind: 'Job', createdBy: 'CronJob' },
    counts: ONE,
    cells: {
      ...OWN_JOB,
      close: { keepsRunning: 1, warns: LAUNCHED },
      cancel: { cancelled: 1, warns: LAUNCHED },
      delete: { cancelled: 1, warns: LAUNCHED },
    },
    realOnly: NO_STAND_IN,
  },
  {
    id: 'cronjob',
    submission: submissions.batchCronJob,
    pods: 2,
    shown: { kind: 'Job', createdBy: 'CronJob' },
    counts: ONE,
    cells: otherJob(1, LAUNCHED),
    realOnly: NO_STAND_IN,
  },
  {
    id: 'unknown',
    submission: submissions.unknownKind,
    pods: 2,
    shown: { kind: 'Widget' },
    counts: ONE,
    cells: { ...otherJob(1, ['unknownKind']), suspend: ONLY_CANCEL },
    realOnly: "the stand-in's garbage collector does not find new kinds",
  },
  {
    id: 'volcano-job',
    submission: submissions.ownJob,
    pods: 2,
    shown: { kind: 'Job' },
    counts: ONE,
    cells: OWN_JOB,
  },
  {
    id: 'jobflow',
    submission: submissions.jobFlow(),
    pods: 2,
    shown: { kind: 'Job', createdBy: 'JobFlow' },
    counts: ONE,
    cells: {
      ...OWN_JOB,
      close: { keepsRunning: 1, warns: LAUNCHED },
      cancel: FLOW_RECREATES,
      delete: FLOW_RECREATES,
    },
    realOnly: NO_STAND_IN,
  },
  {
    id: 'job',
    submission: submissions.ofKind('Job'),
    pods: 2,
    shown: { kind: 'Job' },
    counts: ONE,
    cells: otherJob(),
  },
  {
    id: 'jobset',
    submission: submissions.ofKind('JobSet', ['Job']),
    operator: 'jobset',
    pods: 3,
    workloads: 2,
    shown: { kind: 'JobSet' },
    counts: { admitted: 2 },
    cells: { ...otherJob(2), cancelOne: { refused: /Act on the whole JobSet/ } },
  },
  {
    id: 'deployment',
    submission: submissions.ofKind('Deployment', ['ReplicaSet'], { replicas: 4 }),
    pods: 3,
    shown: { kind: 'Deployment', service: true },
    counts: ONE,
    cells: { ...service(), ...BY_ROLLOUT },
  },
  {
    id: 'rollout',
    submission: submissions.rollout,
    reserved: 1,
    pods: 2,
    workloads: 2,
    shown: { kind: 'Deployment', service: true },
    counts: { admitted: 2 },
    cells: {
      ...service(1, { admitted: 1 }),
      ...BY_ROLLOUT,
      cancelOne: { refused: /Act on the whole Deployment/ },
    },
  },
  {
    id: 'statefulset',
    submission: submissions.ofKind('StatefulSet'),
    pods: 2,
    shown: { kind: 'StatefulSet', service: true },
    counts: ONE,
    cells: service(),
    realOnly: NO_STAND_IN,
  },
  {
    id: 'leaderworkerset',
    submission: submissions.ofKind('LeaderWorkerSet', ['StatefulSet', 'Pod'], { replicas: 3 }),
    operator: 'lws',
    pods: 4,
    workloads: 3,
    shown: { kind: 'LeaderWorkerSet', service: true },
    counts: { admitted: 2, pending: 1 },
    cells: {
      ...service(2, { pending: 1 }),
      cancelOne: { refused: /kubectl scale \S+ -n \S+ --replicas=2$/ },
    },
    realOnly: NO_STAND_IN,
  },
  {
    id: 'rayjob',
    submission: submissions.ofKind('RayJob', ['RayCluster']),
    operator: 'kuberay',
    pods: 4,
    shown: { kind: 'RayJob' },
    counts: ONE,
    cells: otherJob(),
    realOnly: NO_STAND_IN,
  },
  ...(['RayCluster', 'RayService'] as const).map((kind) => ({
    id: kind.toLowerCase(),
    submission: submissions.ofKind(kind, ['RayCluster']),
    operator: 'kuberay' as const,
    pods: 3,
    shown: { kind, service: true as const },
    counts: ONE,
    cells: { ...service(), suspend: SET_SUSPEND },
    realOnly: NO_STAND_IN,
  })),
  ...(
    [
      ['PyTorchJob', 'training-operator'],
      ['SparkApplication', 'spark-operator'],
    ] as const
  ).map(([kind, operator]) => ({
    id: kind.toLowerCase(),
    submission: submissions.withoutOperator(kind),
    operator,
    pods: 2,
    shown: { kind },
    counts: ONE,
    cells: otherJob(),
    realOnly: NO_STAND_IN,
  })),
  {
    id: 'pod',
    submission: submissions.ofKind('Pod'),
    pods: 1,
    shown: { kind: 'Pod' },
    counts: ONE,
    cells: { ...otherJob(), suspend: ONLY_CANCEL },
  },
  {
    id: 'podgroup',
    submission: submissions.handMadeGroup,
    pods: 2,
    shown: { kind: 'PodGroup' },
    counts: ONE,
    cells: {
      ...otherJob(),
      priorityClass: PATCH_GROUP,
      priorityNumber: PATCH_GROUP,
      suspend: ONLY_CANCEL,
      cancel: { cancelled: 1, warns: ['podsOutliveGroup'] },
      delete: { cancelled: 1, warns: ['podsRemain'] },
    },
  },
];
