import type { Notice, ObjectName } from '@/lib/model/common/schemas';
import { formatNumber, listed, plural } from '@/lib/model/common/words';
import type { Blocker, Progress } from '@/lib/model/queues/queue';
import { type PodRecord, type QueueRecord, shownAs, type WorkRecord } from '@/lib/model/records';
import type { PodReport } from '../scheduler';

const NAMED_OBJECTS = 10;

/** A healthy controller or kubelet answers in seconds. */
const TIMEOUT_MS = 60_000;

export function isOverdue(since: string | undefined, now: number): boolean {
  return since !== undefined && now - Date.parse(since) > TIMEOUT_MS;
}

type Explanation = Pick<Blocker, 'code' | 'nextStep' | 'stuck'> & { message: (count: number) => string };

function blockerOf<T>(
  items: readonly T[],
  name: (item: T) => ObjectName,
  { message, ...rest }: Explanation,
): Blocker[] {
  if (items.length === 0) return [];
  return [
    {
      ...rest,
      message: message(items.length),
      count: items.length,
      objects: items.slice(0, NAMED_OBJECTS).map(name),
    },
  ];
}

/** None when there is no such work. People know it by its owner's name. */
export function workBlocker(work: readonly WorkRecord[], explanation: Explanation): Blocker[] {
  return blockerOf(
    work,
    (one) => ({ kind: shownAs(one).kind, namespace: one.namespace, name: shownAs(one).name }),
    explanation,
  );
}

export function queueBlocker(queues: readonly QueueRecord[], explanation: Explanation): Blocker[] {
  return blockerOf(queues, ({ kind, namespace, name }) => ({ kind, namespace, name }), explanation);
}

export function podBlockers(report: PodReport, now: number): Blocker[] {
  if (report.status !== 'known') return [];
  const name = ({ namespace, name }: PodRecord): ObjectName => ({ kind: 'Pod', namespace, name });
  const overdue = report.pods.filter((pod) => isOverdue(pod.terminatesAt, now));
  const ending = report.pods.filter((pod) => pod.terminatesAt && !isOverdue(pod.terminatesAt, now));
  return [
    ...blockerOf(overdue, name, {
      code: 'podsOverdue',
      stuck: true,
      message: (count) => `Still terminating past the grace period: ${plural(count, 'pod')}.`,
      nextStep: `Check that the node is reachable (${listed([...new Set(overdue.map(({ node }) => node))])}), and the pods' finalizers.`,
    }),
    ...blockerOf(ending, name, {
      code: 'podsTerminating',
      stuck: false,
      message: (count) => `Still terminating, and so still on the hardware: ${plural(count, 'pod')}.`,
      nextStep: 'Wait for the grace period to end.',
    }),
  ];
}

export function finalizerBlocker(queue: QueueRecord, finalizers: string[], now: number): Blocker[] {
  return queueBlocker(finalizers.length > 0 ? [queue] : [], {
    code: 'finalizer',
    stuck: isOverdue(queue.deletingSince, now),
    message: () => `The finalizer ${listed(finalizers)} has not been removed.`,
    nextStep: 'Check that the controller which owns it is running. Removing it by hand skips its clean-up.',
  });
}

export function podWarnings(report: PodReport): Notice[] {
  if (report.status !== 'unreadable') return [];
  const message = `Cannot tell when the hardware is free, because pods cannot be read: ${report.message}`;
  return [{ code: 'podsUnreadable', message }];
}

interface Remains {
  /** Undefined while the work cannot be counted for certain. */
  remaining: number | undefined;
  total: number | undefined;
  /** Such as "still running". */
  doing: string;
  blockers: Blocker[];
  /** What to say when no work remains and yet it has not ended. */
  otherwise: string;
}

export function progressOf({ remaining, total, doing, blockers, otherwise }: Remains): Progress {
  const stalled = blockers.some(({ stuck }) => stuck);
  if (remaining === undefined) return { remaining: null, stalled, message: 'Cannot tell what remains' };
  const outOf = total === undefined ? undefined : Math.max(total, remaining);
  const figures = [remaining, outOf]
    .filter((count) => count !== undefined)
    .map(formatNumber)
    .join(' of ');
  return { remaining, total: outOf, stalled, message: remaining > 0 ? `${figures} ${doing}` : otherwise };
}

/** What a drain waits for once no work holds quota. Undefined when that is nothing. */
export function podsAwaited(report: PodReport): string | undefined {
  if (report.status === 'loading') return 'Checking for pods';
  if (report.status === 'unreadable') return 'Quota is free; pods cannot be read';
  const doing = report.pods.every(({ terminatesAt }) => terminatesAt) ? 'terminating' : 'running';
  return report.pods.length > 0 ? `${plural(report.pods.length, 'pod')} still ${doing}` : undefined;
}
