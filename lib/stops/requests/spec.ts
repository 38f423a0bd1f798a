// From what a person asks for to the spec of a QueueStop.

import { SPEC_ACTIONS } from '@/lib/cluster/queue-stop';
import type { StopSpec } from '@/lib/cluster/queue-stop-definition';
import type { ActionOptions } from '@/lib/model/action';
import { isoTime } from '@/lib/model/clock';
import { Problem } from '@/lib/model/problem';
import type { StopTimes } from '@/lib/model/stop';
import type { StopAction } from '@/lib/model/stop-vocabulary';
import type { RequestableAction } from '@/lib/model/vocabulary';

export type StopWish = ActionOptions & { action: RequestableAction };

// Time to read a dialog, and for clocks that differ. An earlier start is a slip, and would stop the queue at once.
const START_GRACE_MS = 10 * 60_000;

function refuse(field: string, why: string): never {
  throw new Problem('badRequest', `${field}: ${why}.`);
}

function actionOf({ action, ifBusy, until, drainAt }: StopWish): StopAction {
  if (drainAt && action !== 'hold') refuse('drainAt', 'only a hold can turn into a drain');
  if (action === 'open' || action === 'repair')
    refuse('action', `${action} takes no time. To open a queue later, give its stop an "until"`);
  if (action !== 'delete') return action;
  if (ifBusy !== 'wait') refuse('ifBusy', 'a delete at a later time needs "wait"');
  if (until) refuse('until', 'a delete does not end');
  return 'close';
}

function checkTimes(times: StopTimes, now: number): void {
  let previous: { field: string; at: number } | undefined;
  for (const field of ['start', 'drainAt', 'until'] as const) {
    const text = times[field];
    if (!text) continue;
    const at = Date.parse(text);
    if (at <= now - (field === 'start' ? START_GRACE_MS : 0))
      refuse(field, `${text} has passed; it is now ${isoTime(now)}`);
    if (previous && at <= previous.at) refuse(field, `must be after ${previous.field}`);
    previous = { field, at };
  }
}

/** All but its queues. */
export function specOf(wish: StopWish, now: number): StopSpec {
  const action = actionOf(wish);
  checkTimes(wish, now);
  const inUtc = (time: string | null | undefined): string | undefined =>
    time ? isoTime(Date.parse(time)).replace('.000Z', 'Z') : undefined;
  const deletes = wish.action === 'delete';
  return {
    action: SPEC_ACTIONS[action],
    reason: wish.reason || (deletes ? 'The queue is being deleted' : 'No reason given'),
    start: inUtc(wish.start),
    drainAt: inUtc(wish.drainAt),
    end: inUtc(wish.until),
    then: deletes ? 'Delete' : 'Restore',
    consent: wish.consent?.length ? wish.consent : undefined,
  };
}
