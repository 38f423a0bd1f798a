// A timed change is an annotation on its queue, written with the values themselves, so that neither is ever alone.

import type { KubeObject } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common/schemas';
import type { Place, TimedChange } from '@/lib/model/quota/terms';
import { keyOfPlace, placeInWords, valueAt } from '@/lib/model/quota/vocabulary';
import type { Edit, QuotaEditor } from '@/lib/schedulers/editor';
import { TIMED_QUOTA, timedChangesOf } from '@/lib/schedulers/shared/spec-index';
import { differencesOf, placeOf } from './draft';

export type Timing = Pick<TimedChange, 'until' | 'by' | 'reason'>;

export function withTimedChanges(object: KubeObject, changes: TimedChange[]): KubeObject {
  if (JSON.stringify(timedChangesOf(object.metadata)) === JSON.stringify(changes)) return object;
  const annotations: Record<string, string> = {
    ...object.metadata.annotations,
    [TIMED_QUOTA]: JSON.stringify(changes),
  };
  if (changes.length === 0) delete annotations[TIMED_QUOTA];
  return { ...object, metadata: { ...object.metadata, annotations } };
}

/**
 * Replaces the timed changes of the values that the edit names or changes. One that is timed again still goes back to
 * what it was at first. Without `timing` it is kept for good, which the notices say.
 */
export function retime(
  editor: QuotaEditor,
  edit: Edit,
  named: Place[],
  timing: Timing | undefined,
): Notice[] {
  const [was, is] = [editor.termsOf(edit.before ?? { ...edit.after, spec: {} }), editor.termsOf(edit.after)];
  const places = new Map(
    [...named, ...differencesOf(editor, edit)].map((place) => [keyOfPlace(place), placeOf(place)]),
  );
  const earlier = timedChangesOf(edit.after.metadata);
  const changes = earlier.filter((one) => !places.has(keyOfPlace(one)));
  const notices: Notice[] = [];
  for (const [key, place] of places) {
    const standing = earlier.find((one) => keyOfPlace(one) === key && one.to === valueAt(was, place));
    const [from, to] = [standing ? standing.from : valueAt(was, place), valueAt(is, place)];
    if (from === to) continue;
    if (timing) changes.push({ ...place, from, to, ...timing });
    else if (standing) {
      const message = `The ${placeInWords(place)} of ${edit.name} was to be put back at ${standing.until}. After this change it no longer is.`;
      notices.push({ code: 'timedChangeEnds', message });
    }
  }
  edit.after = withTimedChanges(edit.after, changes);
  return notices;
}
