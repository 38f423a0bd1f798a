// A stop's phase and conditions, summed up from its result per queue.

import { isoTime } from '@/lib/model/common/clock';
import { LIMITS } from '@/lib/model/common/limits';
import { plural } from '@/lib/model/common/words';
import { STOP_TROUBLES, type StopPhase, type StopResult } from '@/lib/model/stops/vocabulary';
import {
  AUTHORIZED,
  type StopCondition,
  type StopEntry,
  type StopStatus,
} from '@/lib/stops/resource/definition';
import { actionAt, isOver, type StopRecord, wasCalledOff, wasCutShort } from '@/lib/stops/resource/record';
import type { Authorization } from './sponsors';

type Finding = [holds: boolean, reason: string, message: string];

// With thousands of queues, messages would take the object past etcd's limit.
const MESSAGES_KEPT = 200;
const MESSAGE_LENGTH = 600;
const QUEUES_NAMED = 3;

function having(entries: StopEntry[], ...results: readonly StopResult[]): StopEntry[] {
  return entries.filter(({ result }) => results.includes(result));
}

function describe(entries: StopEntry[]): string {
  const named = entries
    .slice(0, QUEUES_NAMED)
    .map(({ id, result, message }) => `${id}: ${message ?? `${result}.`}`);
  const more = entries.length - named.length;
  return [...named, ...(more > 0 ? [`And ${more} more, in status.queues.`] : [])].join(' ');
}

function phaseOf(stop: StopRecord, entries: StopEntry[], now: number): StopPhase {
  if (entries.some(({ memory }) => memory)) return 'Active';
  if (stop.spec.then === 'Delete' && having(entries, 'Deleted', 'Replaced').length === entries.length)
    return 'Ended';
  if (isOver(stop, now)) return stop.status.phase === 'Active' || wasCutShort(stop) ? 'Ended' : 'Missed';
  return actionAt(stop, now) ? 'Active' : 'Scheduled';
}

function degraded(entries: StopEntry[], leftOut: number): Finding {
  const troubled = having(entries, ...STOP_TROUBLES);
  if (troubled[0]) return [true, troubled[0].result, describe(troubled)];
  if (leftOut > 0)
    return [
      true,
      'TooManyQueues',
      `A stop covers at most ${plural(LIMITS.queuesPerSelector, 'queue')}, which leaves out ${leftOut}.`,
    ];
  return entries.length === 0
    ? [true, 'NoQueues', 'The selector matches no queue.']
    : [false, 'AsExpected', ''];
}

function ended(stop: StopRecord, phase: StopPhase, entries: StopEntry[]): Finding {
  if (phase === 'Missed')
    return [true, 'Missed', 'The window passed while no Sluice was acting. Nothing was changed.'];
  if (phase !== 'Ended') return [false, phase, ''];
  const deleted = having(entries, 'Deleted').length;
  if (deleted === entries.length && deleted > 0)
    return [true, 'Deleted', `Deleted ${plural(deleted, 'queue')}.`];
  if (wasCalledOff(stop))
    return [
      true,
      'Ended',
      `It was called off${stop.endedBy ? ` by ${stop.endedBy}` : ''}. Nothing was changed.`,
    ];
  return [
    true,
    'Ended',
    `It ${stop.endedBy ? `was ended by ${stop.endedBy}` : 'is over'}, and has let go of its queues. To stop them again, make a new stop.`,
  ];
}

function ready(
  stop: StopRecord,
  phase: StopPhase,
  entries: StopEntry[],
  fault: Finding,
  now: number,
): Finding {
  const [, ending, why] = ended(stop, phase, entries);
  // A delete can be over before `kubectl wait` has begun.
  if (ending === 'Deleted') return [true, ending, why];
  if (phase === 'Ended' || phase === 'Missed') return [false, ending, why];
  if (isOver(stop, now)) return [false, 'Restoring', describe(entries.filter(({ memory }) => memory))];
  if (phase === 'Scheduled') return [false, phase, `It starts at ${stop.spec.start}. ${fault[2]}`.trim()];
  if (fault[0]) return [false, fault[1], fault[2]];
  const awaited = having(entries, 'Stopping', 'Scheduled');
  if (awaited.length > 0) return [false, 'Stopping', describe(awaited)];
  const notes = describe(entries.filter(({ message }) => message));
  return [
    true,
    'InEffect',
    `In effect on ${plural(having(entries, 'InEffect', 'Deleted').length, 'queue')}. ${notes}`.trim(),
  ];
}

function trimmed(entries: StopEntry[]): StopEntry[] {
  const troubled = having(entries, ...STOP_TROUBLES);
  const kept = new Set([...troubled, ...entries.filter(({ message }) => message)].slice(0, MESSAGES_KEPT));
  return entries.map((entry) => ({
    ...entry,
    message: kept.has(entry) ? entry.message?.slice(0, MESSAGE_LENGTH) : undefined,
  }));
}

export function statusOf(
  stop: StopRecord,
  entries: StopEntry[],
  leftOut: number,
  now: number,
  authorization?: Authorization,
): StopStatus {
  const phase = phaseOf(stop, entries, now);
  const fault = degraded(entries, leftOut);
  const contested = having(entries, 'Contested');
  const findings: Record<string, Finding> = {
    Ready: ready(stop, phase, entries, fault, now),
    Degraded: fault,
    Contested: contested.length > 0 ? [true, 'Reverted', describe(contested)] : [false, 'AsExpected', ''],
    Ended: ended(stop, phase, entries),
  };
  const found = [
    ...Object.entries(findings).map(([type, [holds, reason, message]]) => ({
      type,
      status: holds ? ('True' as const) : ('False' as const),
      reason,
      message,
    })),
    ...(authorization && !isOver(stop, now) ? [{ ...authorization, type: AUTHORIZED }] : []),
  ];
  const conditions = found.map(({ type, status, reason, message }): StopCondition => {
    const earlier = stop.status.conditions?.find((one) => one.type === type && one.status === status);
    const lastTransitionTime = earlier?.lastTransitionTime ?? isoTime(now);
    return { type, status, reason, message, lastTransitionTime, observedGeneration: stop.generation };
  });
  return {
    phase,
    observedGeneration: stop.generation,
    stopped: `${having(entries, 'InEffect', 'Deleted').length}/${entries.length + leftOut}`,
    endedAt: phase === 'Ended' || phase === 'Missed' ? isoTime(now) : undefined,
    conditions,
    queues: trimmed(entries),
  };
}
