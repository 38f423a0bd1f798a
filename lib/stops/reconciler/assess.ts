// For one existing queue, works out its entry in each stop's status, and the next step to take.

import type { SourceRules } from '@/lib/cluster/source-parts';
import { isoTime } from '@/lib/model/common/clock';
import { plural } from '@/lib/model/common/words';
import type { QueueRecord } from '@/lib/model/records';
import type { StopAction } from '@/lib/model/stops/vocabulary';
import { countAll, OPEN, sameSwitches, type Switches } from '@/lib/model/vocabulary';
import { gitOpsWarning } from '@/lib/schedulers/shared/planning';
import { staysOpenForBacklog, stuckBacklog } from '@/lib/stops/backlog';
import type { StopEntry, StopMemory } from '@/lib/stops/resource/definition';
import {
  actionAt,
  covers,
  firstAction,
  isOver,
  type StopRecord,
  switchesFor,
} from '@/lib/stops/resource/record';
import { nextStep, switchesMeant } from './next-step';
import { revertBackoffOf } from './revert-backoff';
import { type Claim, rule, type Ruling, satisfies } from './rule';
import type { Move, Steps } from './steps';

export interface Subject {
  source: SourceRules;
  queue: QueueRecord;
  steps: Steps;
  now: number;
}

/** With no entry, the stop has nothing more to do with the queue. */
export type Entries = Map<StopRecord, StopEntry | undefined>;

type Verdict = Pick<StopEntry, 'result' | 'message'>;

interface Part extends Claim {
  stop: StopRecord;
  earlier: StopEntry | undefined;
  /** What the stop asks of this queue right now. */
  action: StopAction | undefined;
  refusal: string | undefined;
}

function refusalOf({ source, queue }: Subject, { spec }: StopRecord, action: StopAction): string | undefined {
  const deletes = spec.then === 'Delete';
  if (deletes && queue.deletingSince) return undefined;
  const refusals = [...(deletes ? (['delete'] as const) : []), action].map((step) =>
    source.driver.actions.refusal(queue, step),
  );
  return refusals.find((refusal) => refusal && !refusal.redundant && !refusal.liftedBy)?.reason;
}

function partOf(subject: Subject, stop: StopRecord): Part {
  const { source, queue, now } = subject;
  const entry = stop.entries.get(queue.id);
  const earlier = entry?.uid === queue.uid ? entry : undefined;
  const meant = covers(stop, queue) && !isOver(stop, now);
  const due = meant ? actionAt(stop, now) : undefined;
  const refusal = meant ? refusalOf(subject, stop, due ?? firstAction(stop.spec)) : undefined;
  // A later refusal, as when the close policy is removed, must not release a queue that is already stopped.
  const action = refusal && !earlier?.memory ? undefined : due;
  const deferred = action && stop.spec.then === 'Delete' && staysOpenForBacklog(subject);
  return {
    stop,
    earlier,
    action,
    refusal,
    wants: deferred ? OPEN : switchesFor(action, source.scheduler),
    memory: earlier?.memory,
  };
}

function idleVerdict({ queue, now }: Subject, { stop, earlier, refusal }: Part): Verdict | undefined {
  if (isOver(stop, now)) {
    const stands = earlier?.result === 'Restored' || earlier?.result === 'Unsupported';
    return stands ? earlier : { result: 'Untouched' };
  }
  if (refusal) return { result: 'Unsupported', message: refusal };
  return covers(stop, queue) ? { result: 'Scheduled' } : undefined;
}

/** Why a queue that a stop is to delete is not deleted yet. */
function deleteWaitsFor(subject: Subject): string | undefined {
  const { source, queue } = subject;
  if (queue.deletingSince) return 'It is being deleted.';
  if (!source.schedulerState.workIsCertain())
    return 'Sluice cannot see all of its work, so it does not delete it.';
  const stuck = stuckBacklog(subject);
  if (stuck > 0)
    return `It starts nothing, so ${plural(stuck, 'workload')} cannot finish. Cancel that work, or end this stop and open the queue.`;
  if (staysOpenForBacklog(subject))
    return 'It stays open until its backlog has started. Then it is closed, and deleted once it is empty.';
  const left = countAll(source.store.tally(queue.id).counts);
  if (left > 0) return `It is deleted once it is empty: ${plural(left, 'unfinished workload')} left.`;
  return source.driver.actions.refusal(queue, 'delete')?.reason;
}

function moveFor(subject: Subject, claims: Part[], { target, memory }: Ruling): Move | undefined {
  const { source, queue, steps } = subject;
  const step = nextStep(source, queue, target);
  const asking = claims.find(({ action }) => action === step?.action);
  const lettingGo = claims.find(({ wants }) => !satisfies(wants, memory.imposed));
  const { stop } = asking ?? claims.find(({ action }) => !action) ?? lettingGo ?? claims[0] ?? {};
  const move = step && stop && { ...step, source, queue, stop };
  if (move && !steps.isNeedless(move) && !(queue.deletingSince && move.action !== 'drain')) return move;
  const deleter = claims.find((claim) => claim.action && claim.stop.spec.then === 'Delete');
  return deleter && !deleteWaitsFor(subject)
    ? { action: 'delete', source, queue, stop: deleter.stop }
    : undefined;
}

function obstacleTo(move: Move, { steps, now }: Subject, claims: Part[]): Verdict | undefined {
  const { source, queue, action } = move;
  const stops = claims.map(({ stop }) => stop);
  const revertBackoff = revertBackoffOf(action, source.schedulerState.actions(queue), stops, now);
  if (revertBackoff) {
    const message = [
      `The ${action} was undone ${revertBackoff.times} times${revertBackoff.by ? `, by ${revertBackoff.by}` : ''}.`,
      `Sluice tries again at ${isoTime(revertBackoff.retryAt)}.`,
      ...gitOpsWarning(queue, 'edit').map((warning) => warning.message),
    ].join(' ');
    return { result: 'Contested', message };
  }
  const failure = steps.failureOf(move);
  return failure && !failure.passing ? { result: 'Failed', message: failure.message } : undefined;
}

function activeVerdict(subject: Subject, part: Part, action: StopAction, move: Move | undefined): Verdict {
  const { source, queue } = subject;
  const { own, progress } = source.queueStatus(queue);
  if (part.refusal) return { result: 'Failed', message: part.refusal };
  if (move?.action === action || (move && !satisfies(own, part.wants) && move.action !== 'delete'))
    return { result: 'Stopping' };
  if (!queue.deletingSince && !source.driver.actions.hasActed(queue, action, own))
    return { result: 'Stopping', message: progress?.message ?? `Waiting for ${source.scheduler.title}.` };
  return {
    result: 'InEffect',
    message: part.stop.spec.then === 'Delete' ? deleteWaitsFor(subject) : undefined,
  };
}

/** Whether an obstacle to `move` should be reported in this stop's status. */
function concerns(move: Move, { stop, action, wants }: Part, own: Switches): boolean {
  if (move.action === 'restore') return !action || move.stop === stop;
  return move.stop === stop || (action !== undefined && !satisfies(own, wants));
}

export function assess(subject: Subject, stops: StopRecord[]): { entries: Entries; move?: Move } {
  const { source, queue, steps, now } = subject;
  const entryOf = (verdict: Verdict | undefined, memory?: StopMemory): StopEntry | undefined =>
    verdict && { id: queue.id, uid: queue.uid, result: verdict.result, message: verdict.message, memory };
  const parts = stops.map((stop) => partOf(subject, stop));
  const claims = parts.filter(({ action, memory }) => action ?? memory);
  const idle = parts.filter((part) => !claims.includes(part));
  const entries: Entries = new Map(idle.map((part) => [part.stop, entryOf(idleVerdict(subject, part))]));
  if (claims.length === 0) return { entries };

  // While a step runs, the queue's state is temporary, so nothing is concluded from it.
  if (steps.isRunning(queue)) {
    for (const { stop, earlier } of claims)
      entries.set(stop, earlier?.memory ? earlier : entryOf({ result: 'Stopping' }));
    return { entries };
  }

  const ruling = rule(switchesMeant(source, queue), claims, source.scheduler.stopTraits.drainCloses);
  const move = moveFor(subject, claims, ruling);
  const obstacle = move && obstacleTo(move, subject, claims);
  const { own } = source.queueStatus(queue);
  const putBack = ruling.recorded && (!move || (move.action !== 'restore' && satisfies(ruling.target, own)));
  for (const part of claims) {
    const { stop, action } = part;
    if (!action && putBack) {
      const message = sameSwitches(own, ruling.memory.before) ? undefined : 'Another stop is still on it.';
      entries.set(stop, isOver(stop, now) ? entryOf({ result: 'Restored', message }) : undefined);
      continue;
    }
    const verdict: Verdict = action ? activeVerdict(subject, part, action, move) : { result: 'Restoring' };
    entries.set(
      stop,
      entryOf(move && obstacle && concerns(move, part, own) ? obstacle : verdict, ruling.memory),
    );
  }
  return { entries, move: ruling.recorded && obstacle?.result !== 'Contested' ? move : undefined };
}
