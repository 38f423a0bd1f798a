export type VolcanoRelease = 'v1.3.0' | 'v1.7.0' | 'v1.16.0-alpha.1';

/** How the releases differ, in what the stand-in plays. */
export interface Behaviour {
  /** A `root` queue, parents, and closing that takes children along. */
  hierarchy: boolean;
  /** The state is written by server-side apply and the counters not at all; before, both by update. */
  appliesState: boolean;
  /** Which pods `status.allocated` sums, if it exists. */
  allocated?: 'running' | 'placed';
  /** What a queue that is not Open refuses besides jobs. */
  alsoRefuses?: 'pods' | 'podgroups';
  /** The scheduler skips a queue that is not Open. */
  freezesBacklog: boolean;
  deletesOnlyClosed: boolean;
  webhooksAllowDryRun: boolean;
  /** A job's sync fails once its queue is gone. */
  syncNeedsQueue: boolean;
  /** A job stays Aborting or Terminating while its deleted pods are still ending. */
  seesEndingPods: boolean;
  uidInGroupName: boolean;
  hasCompletedGroups: boolean;
  /** A PodGroup's condition tells why the nodes refused one of its pods. */
  quotesNodeErrors?: boolean;
  /** A ReplicaSet or StatefulSet that is scaled to zero loses its PodGroup. */
  dropsEmptyGroups?: boolean;
  /** Which of the phases that a job has been in its conditions list. */
  listsPhases?: 'all' | 'latest of each';
  /** The Event about a full queue. */
  explainsQuota?: 'briefly' | 'by resource';
}

export const CURRENT_RELEASE: VolcanoRelease = 'v1.16.0-alpha.1';

export const BEHAVIOURS: Record<VolcanoRelease, Behaviour> = {
  'v1.3.0': {
    hierarchy: false,
    appliesState: false,
    freezesBacklog: false,
    deletesOnlyClosed: true,
    webhooksAllowDryRun: false,
    syncNeedsQueue: false,
    seesEndingPods: false,
    uidInGroupName: false,
    hasCompletedGroups: false,
  },
  'v1.7.0': {
    hierarchy: false,
    appliesState: false,
    allocated: 'running',
    alsoRefuses: 'pods',
    freezesBacklog: false,
    deletesOnlyClosed: false,
    webhooksAllowDryRun: true,
    syncNeedsQueue: true,
    seesEndingPods: false,
    uidInGroupName: true,
    hasCompletedGroups: false,
    listsPhases: 'all',
    explainsQuota: 'briefly',
  },
  'v1.16.0-alpha.1': {
    hierarchy: true,
    appliesState: true,
    allocated: 'placed',
    alsoRefuses: 'podgroups',
    freezesBacklog: true,
    deletesOnlyClosed: false,
    webhooksAllowDryRun: true,
    syncNeedsQueue: true,
    seesEndingPods: true,
    uidInGroupName: true,
    hasCompletedGroups: true,
    quotesNodeErrors: true,
    dropsEmptyGroups: true,
    listsPhases: 'latest of each',
    explainsQuota: 'by resource',
  },
};

/** Volcano's `--max-requeue-num`. Its default of 15 gives up after 164 s; this gives up after 5 s. */
export const MAX_RETRIES = 10;
