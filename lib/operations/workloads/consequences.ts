// What a preview says that an action will do to workloads, and what will not happen yet.

import type { SourceRules } from '@/lib/cluster/source-parts';
import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import type { WorkRecord } from '@/lib/model/records';
import type { WorkAction } from '@/lib/model/vocabulary';
import { warnIf } from '@/lib/schedulers/shared/planning';

type Delay = 'workerLost' | 'suspended' | 'queueStopped';

const CONSEQUENCES: Record<WorkAction, string> = {
  suspend: 'Running pods are stopped, and nothing starts again until it is resumed.',
  resume: 'Work goes back in line, and starts as quota allows.',
  cancel: 'Each job is deleted with its pods. This cannot be undone.',
  move: 'Each job is relabelled, and keeps its age in the new line.',
  prioritize: 'Waiting work takes its new place in line. A higher priority may preempt other work.',
};

/** For when the usual consequence follows for none of the work yet. */
const DELAYED: Record<WorkAction, string> = {
  suspend: 'It is marked as suspended, but no pod is stopped yet.',
  resume: 'Work goes back in line, but does not start yet.',
  cancel: 'Each job is deleted, but its pods are not stopped yet. This cannot be undone.',
  move: 'Each job is relabelled, but does not start yet.',
  prioritize: 'The priority is set, but the work does not start or preempt anything yet.',
};

/** Why the action's usual consequence does not follow at once for this workload. */
export function delayOf(
  { driver, store }: Pick<SourceRules, 'driver' | 'store'>,
  work: WorkRecord,
  action: WorkAction,
): Delay | undefined {
  if (action === 'suspend' || action === 'cancel')
    return driver.dispatcher?.placementOf(work)?.workerLost ? 'workerLost' : undefined;
  if (work.state === 'suspended' && action !== 'resume') return 'suspended';
  // The scheduler judges the queue that work is moved to.
  const queue = action === 'move' || work.state === 'admitted' ? undefined : store.queue(work.queue);
  return queue && driver.flow(queue).starts === false ? 'queueStopped' : undefined;
}

/** `delays` has an entry for each workload. A lost worker is named by the scheduler's own warning. */
export function consequenceOf(
  action: WorkAction,
  delays: (Delay | undefined)[],
): { sentence: string; warnings: Notice[] } {
  const count = (delay: Delay): number => delays.filter((one) => one === delay).length;
  const [suspended, stopped] = [count('suspended'), count('queueStopped')];
  return {
    sentence: (delays.every(Boolean) ? DELAYED : CONSEQUENCES)[action],
    warnings: [
      ...warnIf(
        suspended,
        'staysSuspended',
        `Stays suspended, and does not start until it is resumed: ${plural(suspended, 'workload')}.`,
      ),
      ...warnIf(
        stopped,
        'queueStopped',
        `In a queue that starts nothing for now: ${plural(stopped, 'workload')}.`,
      ),
    ],
  };
}
