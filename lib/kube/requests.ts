// A request object, such as a Volcano Command, asks a controller for something and never expires by itself.
// Ours carry a deadline, so that any Sluice can withdraw one that was forgotten.

import { isoTime } from '@/lib/model/common/clock';
import type { ObjectMeta } from './types';

export const REQUEST_LABEL = 'sluice.dev/request';
const DEADLINE_ANNOTATION = 'sluice.dev/deadline';

export function withDeadline<T extends { metadata: object }>(object: T, deadline: number): T {
  const marks = {
    labels: { [REQUEST_LABEL]: 'true' },
    annotations: { [DEADLINE_ANNOTATION]: isoTime(deadline) },
  };
  return { ...object, metadata: { ...object.metadata, ...marks } };
}

/** Infinity for an object that is not ours. */
export function deadlineOf({ annotations }: ObjectMeta): number {
  return Date.parse(annotations?.[DEADLINE_ANNOTATION] ?? '') || Infinity;
}
