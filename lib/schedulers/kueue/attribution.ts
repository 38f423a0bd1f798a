import { FIELD_MANAGER } from '@/lib/kube/client';
import type { ActionRecord } from '@/lib/model/action-record';
import type { StoppedBy } from '@/lib/model/queue';
import type { Author } from '@/lib/model/records';
import type { Switches } from '@/lib/model/vocabulary';
import { awaitsRestoring, setsClosed, setsStop, stoppedBy } from '../shared/stops';
import type { KueueQueue, KueueWorld } from './types';

/** Whoever changes a field takes it over, so a switch that is still ours has not been touched since. */
function isOurs(authors: Author[]): boolean {
  return authors.some(({ manager }) => manager === FIELD_MANAGER);
}

function stopStands(queue: KueueQueue, record: ActionRecord): boolean {
  return setsStop(record) && queue.own.stop === record.after.stop && isOurs(queue.stopAuthors);
}

function closeStands(queue: KueueQueue, record: ActionRecord): boolean {
  return setsClosed(record) && queue.own.closed && isOurs(queue.closedAuthors);
}

export function stands(queue: KueueQueue, record: ActionRecord): boolean {
  return stopStands(queue, record) || closeStands(queue, record);
}

export function endedBy(queue: KueueQueue, record: ActionRecord): string | undefined {
  const manager = (setsStop(record) ? queue.stopAuthors[0]?.manager : undefined) ?? queue.lastEditor;
  return manager === FIELD_MANAGER ? undefined : manager;
}

export function changedBy(queue: KueueQueue, before: Switches): { manager: string | undefined } {
  const [author] = queue.own.stop === before.stop ? queue.closedAuthors : queue.stopAuthors;
  return { manager: author?.manager ?? queue.lastEditor };
}

export function stopRecord(world: KueueWorld, queue: KueueQueue): ActionRecord | undefined {
  const own = world.actions(queue).find((record) => !record.endedAt && stopStands(queue, record));
  const parent = world.records.queue(queue.parent ?? '');
  if (own || !parent || queue.own.stop !== 'drain' || !isOurs(queue.stopAuthors)) return own;
  return world
    .actions(parent)
    .find((record) => awaitsRestoring(record) && record.takenAlong?.some(({ uid }) => uid === queue.uid));
}

export function closeRecord(world: KueueWorld, queue: KueueQueue): ActionRecord | undefined {
  return world.actions(queue).find((record) => !record.endedAt && closeStands(queue, record));
}

export function whoStopped(world: KueueWorld, queue: KueueQueue): StoppedBy {
  return stoppedBy(stopRecord(world, queue), queue.stopAuthors[0]);
}

export function whoClosed(world: KueueWorld, queue: KueueQueue): StoppedBy {
  // The mark's reason is the one that submitters are given, whoever wrote it.
  return { reason: queue.closedReason, ...stoppedBy(closeRecord(world, queue), queue.closedAuthors[0]) };
}
