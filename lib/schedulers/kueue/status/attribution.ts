import { FIELD_MANAGER } from '@/lib/kube/client';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { oneLine } from '@/lib/model/common/words';
import type { StoppedBy } from '@/lib/model/queues/queue';
import type { Author } from '@/lib/model/records';
import type { Switches } from '@/lib/model/vocabulary';
import { isOverdue } from '@/lib/schedulers/shared/blockers';
import { awaitsRestoring, setsClosed, setsStop, stoppedBy } from '@/lib/schedulers/shared/stops';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';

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

/** A LocalQueue's hold still counts while its ClusterQueue's drain overrides it, because Open restores the hold. */
function holdIsCovered(schedulerState: KueueState, queue: KueueQueue, record: ActionRecord): boolean {
  if (!setsStop(record) || record.after.stop !== 'hold') return false;
  const drain = stopRecord(schedulerState, queue);
  return drain !== undefined && drain.queueUid !== queue.uid;
}

export function stands(schedulerState: KueueState, queue: KueueQueue, record: ActionRecord): boolean {
  return (
    stopStands(queue, record) || closeStands(queue, record) || holdIsCovered(schedulerState, queue, record)
  );
}

/** Removing a field leaves no author, so only an edit made just now can be blamed for it. */
function recentEditor(
  schedulerState: KueueState,
  { lastEdit }: KueueQueue,
  after: string,
): string | undefined {
  const isSuspect =
    Date.parse(lastEdit?.at ?? '') > Date.parse(after) && !isOverdue(lastEdit?.at, schedulerState.now());
  return isSuspect ? lastEdit?.manager : undefined;
}

export function endedBy(
  schedulerState: KueueState,
  queue: KueueQueue,
  record: ActionRecord,
): string | undefined {
  const [author] = setsStop(record) ? queue.stopAuthors : [];
  if (author) return author.manager === FIELD_MANAGER ? undefined : author.manager;
  const editor = recentEditor(schedulerState, queue, record.requestedAt);
  return editor && editor !== FIELD_MANAGER ? editor : 'a client that left no name';
}

export function changedBy(
  schedulerState: KueueState,
  queue: KueueQueue,
  before: Switches,
): { manager: string | undefined } {
  const [author] = queue.own.stop === before.stop ? queue.closedAuthors : queue.stopAuthors;
  return { manager: author?.manager ?? recentEditor(schedulerState, queue, queue.createdAt) };
}

export function stopRecord(schedulerState: KueueState, queue: KueueQueue): ActionRecord | undefined {
  const own = schedulerState.actions(queue).find((record) => !record.endedAt && stopStands(queue, record));
  const parent = schedulerState.records.queue(queue.parent ?? '');
  if (own || !parent || queue.own.stop !== 'drain' || !isOurs(queue.stopAuthors)) return own;
  return schedulerState
    .actions(parent)
    .find((record) => awaitsRestoring(record) && record.takenAlong?.some(({ uid }) => uid === queue.uid));
}

export function closeRecord(schedulerState: KueueState, queue: KueueQueue): ActionRecord | undefined {
  return schedulerState.actions(queue).find((record) => !record.endedAt && closeStands(queue, record));
}

/** The LocalQueues and work that this queue's drains also stopped, and that nobody has changed since. */
export function leftByDrains(
  schedulerState: KueueState,
  queue: KueueQueue,
): { records: ActionRecord[]; queues: KueueQueue[]; work: KueueWork[] } {
  const records = schedulerState.actions(queue).filter(awaitsRestoring);
  if (records.length === 0) return { records, queues: [], work: [] };
  const stopped = new Set(records.flatMap(({ stoppedWork = [] }) => stoppedWork));
  return {
    records,
    queues: schedulerState.records
      .children(queue.id)
      .filter((child) => stopRecord(schedulerState, child)?.queueUid === queue.uid),
    work: [...stopped]
      .flatMap((uid) => schedulerState.records.work(uid) ?? [])
      .filter(({ state }) => state === 'suspended'),
  };
}

export function whoStopped(schedulerState: KueueState, queue: KueueQueue): StoppedBy {
  return stoppedBy(stopRecord(schedulerState, queue), queue.stopAuthors[0]);
}

export function whoClosed(schedulerState: KueueState, queue: KueueQueue): StoppedBy {
  const record = closeRecord(schedulerState, queue);
  const stopped = stoppedBy(record, queue.closedAuthors[0]);
  // A queue closed by hand can carry a reason too, unless the annotation is left over from an earlier close.
  const isOld = schedulerState
    .actions(queue)
    .some(({ reason }) => reason && oneLine(reason) === queue.closedReason);
  return record || isOld ? stopped : { ...stopped, reason: queue.closedReason };
}
