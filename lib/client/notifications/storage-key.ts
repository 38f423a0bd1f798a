// The little that every page needs, to know whether to load the rest.

import { withPrefix } from '@/lib/paths';

/** The browser's own `storage` event goes only to the other tabs. */
export const SUBSCRIPTIONS_CHANGED = 'sluice-subscriptions';

export function subscriptionsKey(): string {
  return `sluice-notify${withPrefix('')}`;
}

export function storedText(): string | null {
  try {
    return localStorage.getItem(subscriptionsKey());
  } catch {
    // The browser's settings forbid storage.
    return null;
  }
}

/** For a change in any tab, until the returned function is called. */
export function onSubscriptionsChanged(listener: () => void): () => void {
  const events = ['storage', SUBSCRIPTIONS_CHANGED];
  for (const event of events) window.addEventListener(event, listener);
  return () => events.forEach((event) => window.removeEventListener(event, listener));
}
