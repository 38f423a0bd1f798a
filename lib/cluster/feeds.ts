import type { FallbackStatus } from '@/lib/kube/fallback';
import { qualifiedName } from '@/lib/kube/types';
import { isoTime } from '@/lib/model/common/clock';
import type { Source } from '@/lib/model/common/schemas';
import { listed, sentence } from '@/lib/model/common/words';
import type { SourceStatus } from '@/lib/model/vocabulary';
import type { Feed } from '@/lib/schedulers/scheduler';

export interface FeedState {
  feed: Feed;
  state: FallbackStatus;
}

export function hasData({ state }: FeedState): boolean {
  return state.status === 'live' || state.status === 'stale';
}

/** The feeds that counts and quota figures depend on. */
export function essential(feeds: FeedState[]): FeedState[] {
  return feeds.filter(
    ({ feed, state }) => feed.role !== 'extra' && !(feed.role === 'moreWork' && state.status === 'absent'),
  );
}

function fallbackOf(feeds: FeedState[]): string[] | undefined {
  const namespaces = new Set(feeds.flatMap(({ state }) => state.namespaces ?? []));
  return namespaces.size > 0 ? [...namespaces].sort() : undefined;
}

/** How much of the work the feeds hold. `Watches` says what each field means. */
export interface Reach {
  coverage: 'none' | 'partial' | 'all';
  fallback: string[] | undefined;
  workIsCertain: boolean;
  countsAreCurrent: boolean;
}

export function reachOf(feeds: FeedState[]): Reach {
  const [needed, fallback] = [essential(feeds), fallbackOf(feeds)];
  const missing = needed.filter((one) => !hasData(one));
  const uncounted = missing.some(({ feed, state }) => feed.role === 'work' || state.status === 'connecting');
  return {
    coverage: uncounted ? 'none' : missing.length > 0 || fallback ? 'partial' : 'all',
    fallback,
    workIsCertain: needed.every(({ state }) => state.status === 'live' && !state.namespaces),
    countsAreCurrent: !uncounted && needed.every(({ state }) => state.status !== 'stale'),
  };
}

type Verdict = Pick<Source, 'status' | 'since' | 'message'>;

/** The status of a scheduler's worst feed, with the cause and the next step. */
export function verdictOf(title: string, feeds: FeedState[]): Verdict {
  const needed = essential(feeds);
  const having = (status: SourceStatus): FeedState[] => needed.filter(({ state }) => state.status === status);
  const names = (some: FeedState[]): string => listed(some.map(({ feed }) => qualifiedName(feed.family)));
  const times = (some: FeedState[]): number[] => some.map(({ state }) => state.since);
  const verdict = (status: SourceStatus, some: FeedState[], message?: string): Verdict => ({
    status,
    since: isoTime(Math.min(...times(some))),
    message,
  });

  for (const status of ['stale', 'connecting'] as const) {
    const some = having(status);
    if (some.length === 0) continue;
    const cause = some.find(({ state }) => state.message)?.state.message;
    const scope =
      some.length < needed.length - having('absent').length ? ` This concerns ${names(some)}.` : '';
    const advice =
      status === 'stale'
        ? 'Sluice keeps trying.'
        : 'Sluice keeps trying; check the cluster, the network and the kubeconfig.';
    return verdict(status, some, cause ? `${sentence(cause)}${scope} ${advice}` : `Listing ${names(some)}.`);
  }
  const fallback = fallbackOf(needed);
  const absent = having('absent');
  // An account that is limited to some namespaces is not expected to read cluster-scoped queues.
  const forbidden = having('forbidden').filter(
    ({ feed }) => !fallback || feed.role !== 'queues' || feed.namespaced,
  );
  if (needed.every((one) => one.feed.role !== 'queues' || absent.includes(one))) {
    return verdict('absent', absent, `${title} is not installed. Its queues appear here once it is.`);
  }
  if (forbidden.length > 0) {
    const refusal = sentence(forbidden[0]?.state.message ?? 'forbidden');
    return verdict(
      'forbidden',
      forbidden,
      `${refusal} Grant get, list and watch on ${names(forbidden)}, or name your namespaces with --namespace.`,
    );
  }
  if (absent.length > 0)
    return verdict(
      'connecting',
      absent,
      `${title} is only partly installed: there is no CRD for ${names(absent)}.`,
    );
  return {
    status: 'live',
    since: isoTime(Math.max(...times(needed))),
    message: fallback && `Sluice may not watch the whole cluster, so it shows only ${listed(fallback, 10)}.`,
  };
}
