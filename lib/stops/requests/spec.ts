// From what a person asks for to the spec of a QueueStop.

import type { ActionOptions } from '@/lib/model/actions/action';
import { isoTime } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import type { StopMove } from '@/lib/model/stops/move';
import type { StopTimes } from '@/lib/model/stops/stop';
import type { StopAction } from '@/lib/model/stops/vocabulary';
import type { RequestableAction } from '@/lib/model/vocabulary';
import type { StopSpec } from '@/lib/stops/resource/definition';
import { SPEC_ACTIONS } from '@/lib/stops/resource/record';

export type StopRequest = ActionOptions & { action: RequestableAction };

// Allows for reading a dialog, and for clock skew. An earlier start is a mistake, and would stop the queue at once.
const START_GRACE_MS = 10 * 60_000;

export const NO_REASON = 'No reason given';

export function refuse(field: string, why: string): never {
  throw new Problem('badRequest', `${field}: ${why}.`);
}

function actionOf({ action, ifBusy, until, drainAt }: StopRequest): StopAction {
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
    if (previous && at <= previous.at)
      refuse(field, `must be after ${previous.field}, which is ${isoTime(previous.at)}`);
    previous = { field, at };
  }
}

function inUtc(time: string | null | undefined): string | undefined {
  return time ? isoTime(Date.parse(time)).replace('.000Z', 'Z') : undefined;
}

/** The spec with its new times. It checks what the CRD would, to answer in the request's own words. */
export function movedSpec(spec: StopSpec, { start, until, drainAt, clear }: StopMove, now: number): StopSpec {
  if (!start && !until && !drainAt && !clear?.length) refuse('until', 'give it, or drainAt, or clear');
  if (spec.then === 'Delete') refuse('until', 'a delete that waits has no end and no drain');
  if (drainAt && spec.action !== 'Hold') refuse('drainAt', 'only a hold can turn into a drain');
  const next = (field: keyof StopTimes, asked: StopMove['until'], held?: string): string | undefined => {
    if (clear?.some((one) => one === field))
      return asked ? refuse(field, 'give it or clear it, not both') : undefined;
    if (!asked || Date.parse(asked) === Date.parse(held ?? '')) return held;
    checkTimes({ [field]: asked }, now);
    return inUtc(asked);
  };
  const moved = {
    ...spec,
    start: next('start', start, spec.start),
    drainAt: next('drainAt', drainAt, spec.drainAt),
    end: next('until', until, spec.end),
  };
  if (moved.start !== spec.start && !(Date.parse(spec.start ?? '') > now))
    throw new Problem('unavailable', 'It has begun, so its start can no longer be moved. Its end still can.');
  if (moved.drainAt !== spec.drainAt && Date.parse(spec.drainAt ?? '') <= now)
    throw new Problem('unavailable', 'Its drain has begun, and can no longer be moved. Its end still can.');
  checkTimes({ start: moved.start, drainAt: moved.drainAt, until: moved.end }, -Infinity);
  return moved;
}

/** The spec, without its queues. */
export function specOf(stopRequest: StopRequest, now: number): StopSpec {
  const action = actionOf(stopRequest);
  checkTimes(stopRequest, now);
  const deletes = stopRequest.action === 'delete';
  return {
    action: SPEC_ACTIONS[action],
    reason: stopRequest.reason || (deletes ? 'The queue is being deleted' : NO_REASON),
    start: inUtc(stopRequest.start),
    drainAt: inUtc(stopRequest.drainAt),
    end: inUtc(stopRequest.until),
    then: deletes ? 'Delete' : 'Restore',
    consent: stopRequest.consent?.length ? stopRequest.consent : undefined,
  };
}
