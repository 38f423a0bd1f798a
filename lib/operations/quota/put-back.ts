// An undo, and the end of a timed change. A value that someone has changed since is left as it is.

import { Problem } from '@/lib/model/common/problem';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Difference, TimedChange } from '@/lib/model/quota/terms';
import {
  keyOfPlace,
  placeInWords,
  recordedChanges,
  valueAt,
  valueInWords,
} from '@/lib/model/quota/vocabulary';
import type { Edit } from '@/lib/schedulers/editor';
import { timedChangesOf } from '@/lib/schedulers/shared/spec-index';
import { type Asker, type Draft, fetchObject, placeOf, sourceOfAll } from './draft';
import { withTimedChanges } from './timed';

type Made = Difference & { uid?: string | undefined };

/** `madeOn` picks what to put back, by the object as it is now. */
async function draftPutBack(asker: Asker, ids: string[], madeOn: (edit: Edit) => Made[]): Promise<Draft> {
  const source = sourceOfAll(asker.context, ids);
  const { editor } = source.driver;
  const [edits, left]: [Edit[], string[]] = [[], []];
  for (const id of ids) {
    const editable = editor.editable(id);
    const before = editable && (await fetchObject(asker, editable));
    const edit = before && { ...editable, before, after: before };
    const made = edit ? madeOn(edit) : [];
    if (!edit || made.some(({ uid }) => uid && uid !== before.metadata.uid)) {
      left.push(`${queueLabel(id)} has been deleted or replaced since.`);
      continue;
    }
    const terms = editor.termsOf(before);
    const standing = made.filter((one) => valueAt(terms, one) === one.to);
    for (const one of made) {
      const now = valueAt(terms, one);
      if (now !== one.to && now !== one.from)
        left.push(
          `The ${placeInWords(one)} of ${edit.name} was changed to ${valueInWords(one, now)} meanwhile, so it is left, and not put back to ${valueInWords(one, one.from)}.`,
        );
    }
    const after = editor.withTerms(
      before,
      standing.map((one) => ({ ...placeOf(one), value: one.from })),
    );
    // A value that was timed twice goes back to the first timed one, and on from there when its time comes.
    const timed = timedChangesOf(before.metadata).flatMap((one) => {
      const undone = made.find((other) => keyOfPlace(other) === keyOfPlace(one) && other.to === one.to);
      return !undone ? one : undone.from === one.from ? [] : { ...one, to: undone.from };
    });
    edits.push({ ...edit, after: withTimedChanges(after, timed) });
  }
  const warnings = left.map((message) => ({ code: 'leftAsItIs', message }));
  return { action: 'restoreQuota', source, edits, left, warnings, offers: [] };
}

export function draftUndo(asker: Asker, name: string): Promise<Draft> {
  const { cluster, access } = asker.context;
  const { quota, action } = cluster.actions.get(name) ?? {};
  const source = cluster.sources.find(({ driver }) => driver.editor.editable(quota?.queues[0] ?? ''));
  if (!quota || !source || !access.listsQueue(source, { namespace: undefined }))
    throw new Problem('notFound', `There is no change of quota ${name}.`);
  if (action === 'createQueue') throw new Problem('unavailable', 'To take back a new queue, delete it.');
  const made = recordedChanges(quota);
  return draftPutBack(asker, quota.queues, ({ id }) => made.filter(({ queue }) => queue === id));
}

/** The queue's timed changes that end at `until`, with all that the same person set to end then. */
export function draftExpiry(asker: Asker, queue: string, until: string): Promise<Draft> {
  const { timed } = sourceOfAll(asker.context, [queue]).driver.editor.specs;
  const first = timed.get(queue)?.find((one) => Date.parse(one.until) === Date.parse(until));
  if (!first) throw new Problem('notFound', `${queue} has no timed change that ends at ${until}.`);
  const ends = (one: TimedChange): boolean => one.until === first.until && one.by === first.by;
  const ids = [...timed].flatMap(([id, changes]) => (changes.some(ends) ? id : []));
  return draftPutBack(asker, ids, ({ id, after }) =>
    timedChangesOf(after.metadata).flatMap((one) => (ends(one) ? { ...one, queue: id } : [])),
  );
}
