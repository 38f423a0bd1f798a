// What Sluice notes on a QueueStop of the people behind it. Annotations fit the CRD of every release.

import { z } from 'zod';
import type { Subject } from '@/lib/kube/access';

/** Whose rights the stop rests on: its author's, or those of whoever last moved it. */
export const AUTHORIZED_AS = 'sluice.dev/authorized-as';
export const LAST_MOVE = 'sluice.dev/last-move';
export const ENDED_VIA = 'sluice.dev/ended-via';
/** On a schedule, in the form of a move's note. */
export const LAST_CHANGE = 'sluice.dev/last-change';
/** On a stop that a schedule made: which window it is. */
export const WINDOW = 'sluice.dev/window';
/** Its schedule took it back, so the window does not count as skipped. */
export const WITHDRAWN = 'sluice.dev/withdrawn';

const windowNoteSchema = z.object({
  start: z.iso.datetime(),
  /** Of the schedule. */
  generation: z.int(),
});
export type WindowNote = z.infer<typeof windowNoteSchema>;

const sponsorSchema = z.object({
  user: z.string(),
  groups: z.array(z.string()),
  /** An authorizer may go by more than is kept here, so a denial alone proves nothing. */
  partial: z.boolean().optional(),
});
export type Sponsor = z.infer<typeof sponsorSchema>;

const moveNoteSchema = z.object({
  /** The generation that the move made. A later one without a note was made outside Sluice. */
  generation: z.int(),
  user: z.string(),
  via: z.string(),
  reason: z.string().optional(),
  /** Who last moved the drain, in this move or an earlier one. */
  drainBy: z.string().optional(),
});
export type MoveNote = z.infer<typeof moveNoteSchema>;

/** A subject's extras are not kept, since some providers put tokens there. */
export function sponsorOf(user: string, subject: Subject | undefined): Sponsor {
  const complete =
    subject &&
    Object.keys(subject.extra ?? {}).every((key) => key.startsWith('authentication.kubernetes.io/'));
  return { user, groups: subject?.groups ?? ['system:authenticated'], partial: !complete || undefined };
}

function read<Note>(schema: z.ZodType<Note>, text: string | undefined): Note | undefined {
  try {
    return text === undefined ? undefined : schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function readSponsor(annotations: Record<string, string>): Sponsor | undefined {
  return read(sponsorSchema, annotations[AUTHORIZED_AS]);
}

export function readMoveNote(
  annotations: Record<string, string>,
  key: string = LAST_MOVE,
): MoveNote | undefined {
  return read(moveNoteSchema, annotations[key]);
}

export function readWindowNote(annotations: Record<string, string>): WindowNote | undefined {
  return read(windowNoteSchema, annotations[WINDOW]);
}
