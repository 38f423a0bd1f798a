// The order of a change's writes. Quota is taken before it is given, so that no moment promises more than either end.

import type { KubeObject } from '@/lib/kube/types';
import { Problem } from '@/lib/model/common/problem';
import type { Difference } from '@/lib/model/quota/terms';
import { FIGURES, isFigure } from '@/lib/model/quota/vocabulary';
import type { Edit, QuotaEditor } from '@/lib/schedulers/editor';
import { differencesOf, placeOf } from './draft';

/** One write: its `before` is the object as the earlier steps have left it. */
export interface Step extends Edit {
  /** It is valid only after an earlier step, so a dry run cannot judge it. */
  dependent: boolean;
}

function lowers({ field, from, to }: Difference): boolean {
  if (!isFigure(field)) return false;
  const absent = FIGURES[field].absent === 'no limit' ? Infinity : -1;
  return Number(to ?? absent) < Number(from ?? absent);
}

/** The object with only the figures that go down. Undefined if none does. */
function lowered(editor: QuotaEditor, edit: Edit, isTimed: boolean): KubeObject | undefined {
  const all = differencesOf(editor, edit);
  const down = all.filter(lowers);
  if (!edit.before || down.length === 0) return undefined;
  if (down.length === all.length) return edit.after;
  const object = editor.withTerms(
    edit.before,
    down.map((one) => ({ ...placeOf(one), value: one.to })),
  );
  // A crash between two writes must not leave a timed value without its end.
  return isTimed ? { ...object, metadata: edit.after.metadata } : object;
}

export function inOrder(editor: QuotaEditor, edits: Edit[], isTimed: boolean): Step[] {
  if (edits.length === 1 || edits.every(({ before }) => !before))
    return edits.map((edit) => ({ ...edit, dependent: false }));
  const [was, is] = [editor.project([]), editor.project(edits.map(({ after }) => after))];
  const candidates = [
    ...edits
      .toSorted((a, b) => was.above(b.id).length - was.above(a.id).length)
      .flatMap((edit) => [lowered(editor, edit, isTimed) ?? []].flat().map((after) => ({ edit, after }))),
    ...edits
      .toSorted((a, b) => is.above(a.id).length - is.above(b.id).length)
      .map((edit) => ({ edit, after: edit.after })),
  ];
  const written = new Map<Edit, KubeObject>();
  const isValid = (objects: Iterable<KubeObject>): boolean =>
    editor.project([...objects]).faults().length === 0;
  const steps: Step[] = [];
  while (edits.some((edit) => written.get(edit) !== edit.after)) {
    const next = candidates.find(
      ({ edit, after }) =>
        ![edit.after, after].includes(written.get(edit) as KubeObject) &&
        isValid(new Map(written).set(edit, after).values()),
    );
    if (!next)
      throw new Problem(
        'unavailable',
        'These changes are valid together, but not in any order of writes. Make them in two changes.',
      );
    const { edit, after } = next;
    steps.push({
      ...edit,
      before: written.get(edit) ?? edit.before,
      after,
      dependent: written.has(edit) || !isValid([after]),
    });
    written.set(edit, after);
  }
  return steps;
}
