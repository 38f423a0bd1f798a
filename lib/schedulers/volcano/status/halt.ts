// With hierarchy on, the `capacity` plugin gives up on the whole cycle over one flaw in the tree, and only logs it.
// https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/scheduler/plugins/capacity/capacity.go

import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Why } from '@/lib/model/workloads/workload';
import type { VolcanoState } from '../state';
import { hasAllQueues, limitsFollowTree, untilQueuesChange } from '../tree';
import type { VolcanoQueue } from '../types';

export const IF_HIERARCHY = "if the scheduler's capacity plugin has hierarchy on, which Sluice cannot read";

interface Flaw {
  /** A phrase that follows the queue's name in a message. */
  what: string;
  nextStep: string;
}

function flawOf(schedulerState: VolcanoState, queue: VolcanoQueue): Flaw | undefined {
  // The controller keeps a NamespaceQueue with such a flaw from the scheduler.
  if (queue.namespace) return undefined;
  const { records, ledger } = schedulerState;
  const groups = ledger.groupsIn(queue.id);
  if (groups > 0 && records.children(queue.id).some(({ namespace }) => !namespace)) {
    return {
      what: `has both queues below it and ${plural(groups, 'PodGroup')} of its own`,
      nextStep: 'Delete its own work, finished or not, or give the queues below it another parent.',
    };
  }
  if (!queue.parent || queue.name === 'root') return undefined;
  const nextStep = 'Give it another parent.';
  if (!records.queue(queue.parent)) {
    // The scheduler makes `root` itself when it starts.
    const missing = queueLabel(queue.parent) !== 'root' && hasAllQueues(schedulerState);
    return missing
      ? { what: `names the parent ${queueLabel(queue.parent)}, which does not exist`, nextStep }
      : undefined;
  }
  const top = records.ancestors(queue.id).at(-1) ?? queue;
  return top.parent === queue.id ? { what: 'is its own ancestor', nextStep } : undefined;
}

export function haltWarning(schedulerState: VolcanoState, queue: VolcanoQueue): Notice[] {
  const certainty = limitsFollowTree(schedulerState);
  const flaw = certainty !== 'no' && flawOf(schedulerState, queue);
  if (!flaw) return [];
  const hedge = certainty === 'yes' ? '' : `, ${IF_HIERARCHY}`;
  const message = `Volcano starts no work in any queue${hedge}: ${queue.name} ${flaw.what}. ${flaw.nextStep}`;
  return [{ code: 'schedulingHalted', message }];
}

/** The ids of the only queues that can have a flaw: parents, which includes any in a cycle, and orphans. */
const suspects = untilQueuesChange((records) => {
  const all = [...records.queues()];
  const parents = new Set(all.map(({ parent }) => parent));
  return all
    .filter(({ id, parent }) => parents.has(id) || (parent && !records.queue(parent)))
    .map(({ id }) => id);
});

export function haltingQueues(schedulerState: VolcanoState): VolcanoQueue[] {
  if (limitsFollowTree(schedulerState) === 'no') return [];
  return suspects(schedulerState)
    .map((id) => schedulerState.records.queue(id))
    .filter((one): one is VolcanoQueue => one !== undefined && flawOf(schedulerState, one) !== undefined);
}

/** What every waiting workload is told. */
export function whyHalted(
  schedulerState: VolcanoState,
  sees: (queue: VolcanoQueue) => boolean,
): Why | undefined {
  const halting = haltingQueues(schedulerState);
  if (halting.length === 0) return undefined;
  const subject = `Volcano starts no work in any queue${limitsFollowTree(schedulerState) === 'yes' ? '' : `, ${IF_HIERARCHY}`}`;
  const queue = halting.find(sees);
  const message = queue
    ? `${subject}: ${queue.name} ${flawOf(schedulerState, queue)?.what}.`
    : `${subject}: its tree of queues has a fault, which an administrator must mend.`;
  return { code: 'schedulingHalted', message, queue: queue?.id };
}
