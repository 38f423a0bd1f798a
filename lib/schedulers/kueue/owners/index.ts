import { jobOf, type WorkOwner } from '@/lib/model/records';
import { adapterFor } from '../../shared/owners';
import { leaderWorkerSet as leaderWorkerSetKind } from '../../shared/owners/kinds/leader-worker-set';
import { podGroup } from '../../shared/owners/kinds/pod';
import { statefulSet as statefulSetKind } from '../../shared/owners/kinds/stateful-set';
import { GROUP } from '../resources';
import type { KueueWork } from '../types';
import { deployment } from './deployment';
import { leaderWorkerSet } from './leader-worker-set';
import { ownerless } from './ownerless';
import { plainPods } from './plain-pods';
import { rayService } from './ray-service';
import { hasOnlyPods } from './read';
import type { OwnerRules } from './rules';
import { statefulSet } from './stateful-set';
import { suspendable } from './suspendable';

const GROUPS_OF_PODS = new Map([
  [statefulSetKind, statefulSet],
  [leaderWorkerSetKind, leaderWorkerSet],
  [podGroup, plainPods],
]);

/** By how Kueue manages the work, which the kind alone does not tell: a Job's pods can be queued one by one too. */
export function rulesFor(work: KueueWork): OwnerRules {
  const job = jobOf(work);
  if (!job) return ownerless;
  const onlyPods = hasOnlyPods(work);
  const ofGroup = work.podGroup || !onlyPods ? GROUPS_OF_PODS.get(adapterFor(job)) : undefined;
  if (ofGroup) return ofGroup;
  if (!onlyPods) return job.kind === 'RayService' ? rayService : suspendable;
  return job.uid === work.owner?.uid ? plainPods : deployment;
}

/** A Workload without an owner is its own job. */
export function jobFor(work: KueueWork): WorkOwner {
  return jobOf(work) ?? { apiVersion: `${GROUP}/v1beta2`, kind: work.kind, name: work.name, uid: work.uid };
}
