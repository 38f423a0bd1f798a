import type { WorkOwner } from '@/lib/model/records';
import type { WorkAction } from '@/lib/model/vocabulary';
import { kubectlOn, stopCommand } from '../../shared/owners/jobs';
import type { WorkIntent } from '../../work';
import { GROUP, QUEUE_NAME_LABEL } from '../resources';
import type { KueueWork } from '../types';

export const PRIORITY_LABEL = `${GROUP}/priority-class`;

/** What Kueue does to one family of kinds. docs/use/jobs.md has the same as a table, with how each is known. */
export interface OwnerRules {
  /** What becomes of running work that Kueue evicts or deactivates. */
  whenEvicted(work: KueueWork): 'evicted' | 'lost' | 'blocks';
  /** Why the action would not do to this kind what its name says, and what to do instead. */
  refusal?(work: KueueWork, job: WorkOwner, intent: WorkIntent): string | undefined;
  /** The actions, other than cancel, that are taken on all of a job's workloads together. */
  wholeJob?: WorkAction[];
  /** The objects from whose labels Kueue takes the queue and the priority class. */
  labelled(work: KueueWork, job: WorkOwner): WorkOwner[];
  /** The objects to delete. The Workload follows them, unless `deletesWorkload`. */
  deleted(work: KueueWork, job: WorkOwner): WorkOwner[];
  /** Whether to delete the Workload too. It would otherwise keep its quota, waiting for replacement pods. */
  deletesWorkload?(work: KueueWork): boolean;
  /** What has a Workload of its own, where that is not the whole job. A pod's replacement then needs an admission. */
  admitsEach?: 'pod' | 'replica';
}

/** The command that does to the job's own labels what the intent asks for. */
export function labelCommand({ namespace }: KueueWork, job: WorkOwner, intent: WorkIntent): string {
  const label =
    intent.action === 'move'
      ? `${QUEUE_NAME_LABEL}=${intent.queue?.split(/[:/]/).at(-1) ?? 'QUEUE'}`
      : `${PRIORITY_LABEL}=${intent.priorityClass ?? 'CLASS'}`;
  return kubectlOn('label', job, namespace, '--overwrite', label);
}

/** How to move a service whose labels are copied to its pod template. */
export function moveAtZero(work: KueueWork, job: WorkOwner, intent: WorkIntent): string {
  return `Run this, and then scale it up again: ${stopCommand(job, work.namespace)} && ${labelCommand(work, job, intent)}`;
}
