import { shareAmounts } from '@/lib/model/common/quantity';
import type { WorkState } from '@/lib/model/vocabulary';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import { hasPodsToCome, idlenessOf } from '../status/leftovers';
import type { VolcanoWork } from '../types';
import { type GroupPart, isGenerated } from './group';
import { beyond, gangAsPods, type Holding, holdingOf, type PodSet, totalOf } from './holding';
import { isVolcanoJob, type JobPart } from './job';
import { book, lastRunOfGroup, lastRunOfJob } from './last-run';
import type { Lineage } from './lineage';

/** The `detail` of work whose PodGroup reads Completed, because all its placed pods have ended, while more are due. */
export const BETWEEN_PODS = 'Waiting';

export function hasNoPodPlaced({ state, detail, vcjob }: VolcanoWork): boolean {
  // The job and its PodGroup come by two watches, and either may be ahead.
  if (detail === 'Inqueue' && vcjob?.phase === 'Running') return false;
  return state === 'pending' || (state === 'admitted' && (detail === 'Inqueue' || detail === BETWEEN_PODS));
}

/** Job phases that settle the state, whatever its PodGroup says. */
const SETTLED: Record<string, WorkState> = {
  Completing: 'succeeded',
  Completed: 'succeeded',
  Terminating: 'failed',
  Terminated: 'failed',
  Failed: 'failed',
  Aborted: 'suspended',
};

function stateOf(
  job: JobPart | undefined,
  group: GroupPart | undefined,
  lineage: Lineage | undefined,
): { state: WorkState; detail: string | undefined } {
  const phase = job?.facts.phase ?? '';
  const settled = Object.hasOwn(SETTLED, phase) ? SETTLED[phase] : undefined;
  if (settled) return { state: settled, detail: phase };
  const passing = phase === 'Aborting' || phase === 'Restarting' ? phase : undefined;
  if (!group)
    return {
      state: phase === 'Aborting' ? 'suspended' : phase === 'Running' ? 'admitted' : 'pending',
      detail: passing,
    };
  const { counts } = group;
  if (counts.phase === 'Pending') return { state: 'pending', detail: passing };
  if (counts.phase !== 'Completed') return { state: 'admitted', detail: passing ?? counts.phase };
  if (job || hasPodsToCome(lineage, group)) return { state: 'admitted', detail: passing ?? BETWEEN_PODS };
  const { facts } = lineage ?? {};
  if (facts?.suspended && !facts.ended) return { state: 'suspended', detail: undefined };
  // A Job that succeeds on a retry has failed pods too.
  const failed = facts?.ended ? facts.failed : counts.failed > 0;
  return { state: failed ? 'failed' : 'succeeded', detail: counts.phase };
}

/** The pods of a PodGroup that is no Volcano job's, where they are known to be all alike. */
function replicasOf(group: GroupPart, lineage: Lineage | undefined): PodSet | undefined {
  const { replicas, podRequests, ended } = lineage?.facts ?? {};
  const { counts, owners } = group;
  // The PodGroup was made from a real pod, which has the sidecars and defaults that the template lacks.
  const fromPod = isGenerated(group) ? beyond(gangAsPods(counts).each, {}) : undefined;
  if (replicas !== undefined && podRequests)
    return { count: Math.max(ended ? 0 : replicas, counts.running), each: { ...podRequests, ...fromPod } };
  const [owner] = owners;
  const isUniform = owner && fromPod && adapterFor(owner).group === 'apps';
  return isUniform ? { count: Math.max(1, counts.minMember, counts.running), each: fromPod } : undefined;
}

function accountOf(
  job: JobPart | undefined,
  group: GroupPart | undefined,
  lineage: Lineage | undefined,
): Pick<VolcanoWork, 'requests'> & { holding: Holding | undefined } {
  if (job) {
    const { requests, pods, minAvailable, running, facts } = job;
    const alone = { phase: facts.phase, minMember: 0, minResources: {}, running, succeeded: 0, failed: 0 };
    const counts = group?.counts ?? alone;
    return {
      requests,
      holding: holdingOf({ ...counts, minMember: counts.minMember || minAvailable }, pods, true),
    };
  }
  if (!group) return { requests: {}, holding: undefined };
  const { counts, owners } = group;
  const replicas = replicasOf(group, lineage);
  if (replicas) {
    const requests = shareAmounts(totalOf([{ ...replicas, count: replicas.count || counts.minMember }]));
    return { requests, holding: holdingOf(counts, [replicas], true) };
  }
  // Spark names its driver as the gang, and the executors too in `minResources`.
  const sized = isGenerated(group) || !['SparkApplication', 'Pod'].includes(owners[0]?.kind ?? '');
  const gang = gangAsPods(counts);
  const count = Math.max(counts.running, gang.count - counts.succeeded - counts.failed);
  const pods = { ...gang, count: Math.min(gang.count, count) };
  return { requests: counts.minResources, holding: holdingOf(counts, [pods], sized) };
}

/** A job and its PodGroup are one workload, under the job's UID. Either may be missing. */
export function joinWork(
  job: JobPart | undefined,
  group: GroupPart | undefined,
  priorityOf: (name: string | undefined) => number,
  lineage?: Lineage,
): VolcanoWork | undefined {
  const main = job ?? group;
  if (!main) return undefined;
  const [owner] = main.owners;
  const identity = isVolcanoJob(owner) ? owner : { ...main, kind: 'PodGroup' };
  const { state, detail } = stateOf(job, group, lineage);
  const { requests, holding } = accountOf(job, group, lineage);
  return {
    uid: identity.uid,
    kind: identity.kind,
    name: identity.name,
    namespace: main.namespace,
    queue: (group ?? main).queue,
    heldIn: undefined,
    state,
    detail,
    owner,
    topOwner: lineage?.topOwner,
    otherOwners: lineage?.otherOwners,
    createdBy: lineage?.createdBy,
    ownerUnread: lineage?.ownerUnread,
    priority: priorityOf(main.priorityClass),
    requests,
    booked: state === 'admitted' && holding ? book(holding.booked) : undefined,
    createdAt: main.createdAt,
    admittedAt: state === 'admitted' && job?.facts.phase === 'Running' ? job.since : undefined,
    waitingSince: (group ?? main).createdAt,
    vcjob: job?.facts,
    group: group?.name,
    groupPriorityClass: (group ?? main).priorityClass,
    holding,
    verdict: group?.verdict,
    idleness: group && identity.kind === 'PodGroup' ? idlenessOf(group, lineage) : undefined,
    lineage,
    rankedAt: state === 'pending' ? (group ?? main).createdAt : undefined,
    priorityClass: main.priorityClass,
    labels: main.labels,
    suspension: state === 'suspended' ? job?.suspension : undefined,
    user: main.user,
    lastRun: job ? lastRunOfJob(job, state) : group && holding && lastRunOfGroup(group, state, holding),
  };
}
