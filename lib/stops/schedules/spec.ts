// From what a person asks for to the spec of a QueueStopSchedule.

import { isDeepStrictEqual } from 'node:util';
import { Problem } from '@/lib/model/common/problem';
import { knownZone } from '@/lib/model/common/time-zone';
import { formatSpan, parseDuration } from '@/lib/model/common/typed-time';
import { faultOfRepeat } from '@/lib/model/stops/repeat';
import type { ScheduleEdit } from '@/lib/model/stops/schedule';
import { SPEC_ACTIONS } from '@/lib/stops/resource/record';
import type { ScheduleSpec } from '@/lib/stops/resource/schedule-definition';
import { NO_REASON, refuse } from '../requests/spec';

export const BLANK: ScheduleSpec = {
  schedule: '',
  timeZone: '',
  duration: '',
  template: { action: 'Hold', reason: NO_REASON },
};

/** As the CRD takes it. One that is as long as the `held` one keeps that spelling. */
function durationOf(field: string, typed: string, held: string | undefined): string {
  const { ms, error } = parseDuration(typed);
  if (ms === undefined) throw new Problem('badRequest', `${field}: ${error}`);
  return held && parseDuration(held).ms === ms ? held : formatSpan(ms);
}

/** `held` with the fields that the request gives. */
export function editedSpec(held: ScheduleSpec, edit: ScheduleEdit, now: number): ScheduleSpec {
  const { schedule, timeZone, duration, drainAfter, weeks, action, queues, selector, reason, consent } = edit;
  const kept = <Field extends 'drainAfter' | 'weeks'>(field: Field): ScheduleSpec[Field] | undefined =>
    edit.clear?.includes(field) ? undefined : held[field];
  for (const field of edit.clear ?? []) if (edit[field]) refuse(field, 'give it or clear it, not both');
  const targets = queues ? { queues: [...new Set(queues)].sort() } : selector ? { selector } : held.template;
  const given = consent ?? held.template.consent;
  const suspend = edit.suspend ?? held.suspend;
  const spec: ScheduleSpec = {
    schedule:
      schedule?.replace(/\s+/g, ' ').replace(/^@\w+$/, (macro) => macro.toLowerCase()) ?? held.schedule,
    timeZone: timeZone === undefined ? held.timeZone : (knownZone(timeZone) ?? timeZone),
    duration: duration === undefined ? held.duration : durationOf('duration', duration, held.duration),
    drainAfter: drainAfter ? durationOf('drainAfter', drainAfter, held.drainAfter) : kept('drainAfter'),
    weeks: weeks ?? kept('weeks'),
    suspend: suspend || (held.suspend === false ? false : undefined),
    template: {
      queues: 'queues' in targets ? targets.queues : undefined,
      selector: 'selector' in targets ? targets.selector : undefined,
      action: action ? SPEC_ACTIONS[action] : held.template.action,
      reason: reason || held.template.reason,
      consent: given?.length ? given : undefined,
    },
  };
  if (spec.drainAfter && spec.template.action !== 'Hold')
    refuse('drainAfter', 'only a hold can turn into a drain');
  // A schedule that was applied with a fault can still be suspended.
  const fault = onlySuspends(held, spec) ? undefined : faultOfRepeat(spec, now);
  if (fault) throw new Problem('badRequest', fault);
  return spec;
}

export function sameSpec(a: ScheduleSpec, b: ScheduleSpec): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
}

export function onlySuspends(before: ScheduleSpec, after: ScheduleSpec): boolean {
  return after.suspend === true && sameSpec({ ...before, suspend: true }, after);
}
