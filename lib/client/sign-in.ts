// These load a whole page, so that nothing of the earlier viewer stays in memory.

import { ownLink } from '@/lib/model/common/own-link';
import { paths, withPrefix } from '@/lib/paths';

let leaving = false;

/** The first reason to leave wins: signing out makes the requests under way fail, too. */
export function leaveFor(address: string): void {
  if (!leaving) window.location.replace(address);
  leaving = true;
}

/** Comes back to this page afterwards. */
export function goToSignIn(): void {
  const { pathname, search, hash } = window.location;
  if (pathname === withPrefix(paths.signIn())) return;
  const next = ownLink(pathname.slice(withPrefix('').length) + search + hash);
  leaveFor(withPrefix(paths.signIn({ next: next === '/' ? undefined : next })));
}
