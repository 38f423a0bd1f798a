// With hierarchy on, the `capacity` plugin gives up on the whole cycle over one flaw in the tree, and only logs it.
// https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/scheduler/plugins/capacity/capacity.go

import type { Notice } from '@/lib/model/common';
import { queueLabel } from '@/lib/model/queue-id';
import { plural } from '@/lib/model/words';
import type { Why } from '@/lib/model/workload';
import { hasAllQueues, limitsFollowTree } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

export const IF_HIERARCHY = "if the scheduler's capacity plugin has hierarchy on, which Sluice cannot read";

interface Flaw {
  /** Follows the queue's name. */
  what: string;
  nextStep: string;
}

function flawOf(world: VolcanoWorld, queue: VolcanoQueue): Flaw | undefined {
  // The controller keeps a NamespaceQueue with such a flaw from the scheduler.
  if (queue.namespace) return undefined;
  const { records, ledger } = world;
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
    const missing = queueLabel(queue.parent) !== 'root' && hasAllQueues(world);
    return missing
      ? { what: `names the parent ${queueLabel(queue.parent)}, which does not exist`, nextStep }
      : undefined;
  }
  const top = records.ancestors(queue.id).at(-1) ?? queue;
  return top.parent === queue.id ? { what: 'is its own ancestor', nextStep } : undefined;
}

export function haltWarning(world: VolcanoWorld, queue: VolcanoQueue): Notice[] {
  const certainty = limitsFollowTree(world);
  const flaw = certainty !== 'no' && flawOf(world, queue);
  if (!flaw) return [];
  const hedge = certainty === 'yes' ? '' : `, ${IF_HIERARCHY}`;
  const message = `Volcano starts no work in any queue${hedge}: ${queue.name} ${flaw.what}. ${flaw.nextStep}`;
  return [{ code: 'schedulingHalted', message }];
}

export function haltingQueues(world: VolcanoWorld): VolcanoQueue[] {
  return limitsFollowTree(world) === 'no'
    ? []
    : [...world.records.queues()].filter((one) => flawOf(world, one));
}

/** What every waiting workload is told. */
export function whyHalted(world: VolcanoWorld, sees: (queue: VolcanoQueue) => boolean): Why | undefined {
  const halting = haltingQueues(world);
  if (halting.length === 0) return undefined;
  const subject = `Volcano starts no work in any queue${limitsFollowTree(world) === 'yes' ? '' : `, ${IF_HIERARCHY}`}`;
  const queue = halting.find(sees);
  const message = queue
    ? `${subject}: ${queue.name} ${flawOf(world, queue)?.what}.`
    : `${subject}: its tree of queues has a fault, which an administrator must mend.`;
  return { code: 'schedulingHalted', message, queue: queue?.id };
}
