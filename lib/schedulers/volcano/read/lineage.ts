import { parseApiVersion } from '@/lib/kube/types';
import type { Ownership, WorkOwner } from '@/lib/model/records';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import type { OwnerFacts } from '@/lib/schedulers/shared/owners/adapter';
import type { OwnerLookup } from '@/lib/schedulers/shared/owners/cache';
import { followOwners } from '@/lib/schedulers/shared/owners/chain';
import type { FindOwner } from '@/lib/schedulers/shared/owners/tracker';
import type { GroupPart } from './group';
import { isVolcanoJob, type JobPart } from './job';

/** Facts read from a PodGroup's owners, which the PodGroup itself does not have. */
export interface Lineage extends Ownership {
  /** Of its direct owner, which makes its pods. */
  facts?: OwnerFacts | undefined;
  /** Of the job at the top. */
  jobFacts?: OwnerFacts | undefined;
  /** The job's own object does not exist. */
  jobMissing?: boolean;
  /** Why its direct owner cannot be read, as a clause. */
  factsUnread?: string | undefined;
  /** Set where it has several owners, and none is its controller. */
  coOwners?: WorkOwner[] | undefined;
}

const LEADER_WORKER_SET_LABEL = 'leaderworkerset.sigs.k8s.io/name';
const SPARK_APPLICATION_LABEL = 'sparkoperator.k8s.io/app-name';

/** Of the pods that own a PodGroup or a StatefulSet, only these have owners in turn. No others are watched. */
function podSelector(group: GroupPart, pod: Pick<WorkOwner, 'name'>): string | undefined {
  if (group.labels[LEADER_WORKER_SET_LABEL] || group.owners[0]?.kind === 'StatefulSet')
    return LEADER_WORKER_SET_LABEL;
  return pod.name.endsWith('-driver') ? SPARK_APPLICATION_LABEL : undefined;
}

function ofVolcanoJob({ controller }: JobPart, find: FindOwner): Lineage | undefined {
  if (!controller) return undefined;
  const { role } = adapterFor(controller);
  return role === 'launcher' || role === 'unknown'
    ? { createdBy: controller }
    : followOwners(controller, find);
}

export function lineageOf(
  job: JobPart | undefined,
  group: GroupPart | undefined,
  findAny: FindOwner,
): Lineage | undefined {
  if (job) return ofVolcanoJob(job, findAny);
  const [owner] = group?.owners ?? [];
  if (!group || !owner || isVolcanoJob(owner)) return undefined;
  const find: FindOwner = (one) => {
    if (one.kind !== 'Pod') return findAny(one);
    const selector = podSelector(group, one);
    return selector ? findAny(one, selector) : { status: 'missing' };
  };
  // Only some pods are watched, and an owner may be of a version that its adapter does not ask for.
  const read = (one: WorkOwner): OwnerLookup | undefined => {
    const { role, versions } = adapterFor(one);
    const isWatched = one.kind !== 'Pod' && versions.includes(parseApiVersion(one.apiVersion).version);
    return isWatched && role !== 'unknown' ? find(one) : undefined;
  };
  const chain = followOwners(owner, find);
  const direct = read(owner);
  const top = chain.topOwner === owner ? direct : read(chain.topOwner);
  return {
    ...chain,
    facts: direct?.status === 'found' ? direct.object : undefined,
    jobFacts: top?.status === 'found' ? top.object : undefined,
    jobMissing: top?.status === 'missing',
    factsUnread: direct?.status === 'unknown' ? direct.reason : undefined,
    coOwners: group.owners.length > 1 ? group.owners : undefined,
  };
}
