import { ACTIONS } from '@/components/actions/wording';
import type { Tone } from '@/components/ui/tone';
import { troubledQueues } from '@/lib/client/stops';
import { listed } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QueueStop, StopBrief, StopSelector } from '@/lib/model/stops/stop';
import type { StopResult } from '@/lib/model/stops/vocabulary';
import type { Switches } from '@/lib/model/vocabulary';

export const RESULTS: Record<StopResult, { label: string; tone: Tone }> = {
  Scheduled: { label: 'Scheduled', tone: 'grey' },
  Stopping: { label: 'Stopping', tone: 'blue' },
  InEffect: { label: 'In effect', tone: 'amber' },
  Restoring: { label: 'Restoring', tone: 'blue' },
  Restored: { label: 'Restored', tone: 'green' },
  Deleted: { label: 'Deleted', tone: 'grey' },
  Untouched: { label: 'Untouched', tone: 'grey' },
  Contested: { label: 'Contested', tone: 'red' },
  Failed: { label: 'Failed', tone: 'red' },
  Unsupported: { label: 'Unsupported', tone: 'red' },
  NotFound: { label: 'Not found', tone: 'red' },
  Replaced: { label: 'Replaced', tone: 'red' },
};

// Longer than a new leader needs to take over.
const OVERDUE_MS = 60_000;

export function isOverdue({ phase, start, until, ending }: QueueStop, now: number): boolean {
  const due = phase === 'Scheduled' && !ending ? start : phase === 'Active' ? until : undefined;
  return due !== undefined && now - Date.parse(due) > OVERDUE_MS;
}

/** How a stop is doing, in a word or two. */
export function stopBadgeOf(stop: QueueStop, now: number): { label: string; tone: Tone } {
  const { phase, ready, ending, queues } = stop;
  if (phase === 'Ended')
    return { label: stop.calledOff ? (stop.schedule ? 'Skipped' : 'Called off') : 'Ended', tone: 'grey' };
  if (phase === 'Missed') return { label: 'Missed', tone: 'red' };
  const [trouble] = troubledQueues(stop);
  if (trouble) return RESULTS[trouble.result];
  if (isOverdue(stop, now)) return { label: 'Overdue', tone: 'red' };
  if (ending) return stop.calledOff ? { label: 'Called off', tone: 'grey' } : RESULTS.Restoring;
  if (phase === 'Scheduled') return RESULTS.Scheduled;
  if (queues.length === 0) return { label: 'No queues', tone: 'grey' };
  return ready ? RESULTS.InEffect : RESULTS.Stopping;
}

/** "Hold", "Hold, then drain". */
export function verbOf({
  action,
  drainAt,
  thenDelete,
}: Pick<StopBrief, 'action' | 'drainAt' | 'thenDelete'>): string {
  return `${ACTIONS[action].verb}${drainAt ? ', then drain' : thenDelete ? ', then delete' : ''}`;
}

export function moveLabelOf({ until }: StopBrief): string {
  return until ? 'Extend or move' : 'Set times';
}

export function namesOf(ids: string[], total: number = ids.length): string {
  return listed(ids.slice(0, 2).map(queueLabel), 2, total) || 'no queue';
}

export function subjectOf({ queues }: QueueStop): string {
  return namesOf(queues.map(({ id }) => id));
}

export function describeSelector({ kinds, namespaces, labels = {} }: StopSelector): string {
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  return `Every ${listed(kinds)}${namespaces ? ` in ${listed(namespaces)}` : ''}${pairs.length > 0 ? ` with ${pairs.join(', ')}` : ''}`;
}

export function describeSwitches({ closed, stop }: Switches): string {
  const words = [{ none: '', hold: 'held', drain: 'drained' }[stop], closed && 'closed'];
  return words.filter(Boolean).join(' and ') || 'open';
}
