// Short digests of UIDs, by which the `plan` of a preview names what was shown.

import { hash } from 'node:crypto';

export const MARK_LENGTH = 8;

/** 48 bits of a UID's digest. */
export function markOf(uid: string): string {
  return hash('sha1', uid, 'base64url').slice(0, MARK_LENGTH);
}

export function readMarks(joined: string): Set<string> {
  return new Set(joined.match(new RegExp(`.{${MARK_LENGTH}}`, 'g')));
}
