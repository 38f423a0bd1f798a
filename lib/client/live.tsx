import {
  keepPreviousData,
  QueryClient,
  QueryClientProvider,
  skipToken,
  useQuery,
} from '@tanstack/react-query';
import { createContext, type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import type { z } from 'zod';
import { type Query, viewName } from '@/lib/model/stream';
import type { Views } from '@/lib/views/catalog';
import { CONNECTING, type Connection, LiveStream } from './live-stream';
import { useProvided } from './use-provided';
import { ViewCache, viewKey, type ViewState } from './view-cache';

const StreamContext = createContext<LiveStream | undefined>(undefined);

/** A view that has left the screen gets no updates, so its data is reused only for this long. */
const UNWATCHED_VIEW_MS = 5000;

function createLive(): { client: QueryClient; stream: LiveStream } {
  // With the default network mode, a request made offline would wait in silence and go out later.
  const options = { retry: false, networkMode: 'always' } as const;
  const client = new QueryClient({
    defaultOptions: { queries: { ...options, refetchOnWindowFocus: false }, mutations: options },
  });
  // Deltas already leave untouched rows identical, without a deep comparison of all the others.
  client.setQueryDefaults(['view'], { structuralSharing: false, gcTime: UNWATCHED_VIEW_MS });
  const cache = new ViewCache(client);
  return { client, stream: new LiveStream((event) => cache.receive(event)) };
}

export function LiveProvider({ children }: { children: ReactNode }): ReactNode {
  const [{ client, stream }] = useState(createLive);
  useEffect(() => {
    const unmounted = new AbortController();
    const followVisibility = (): void => stream.setVisible(!document.hidden);
    followVisibility();
    document.addEventListener('visibilitychange', followVisibility, { signal: unmounted.signal });
    window.addEventListener('online', () => stream.reconnect(), { signal: unmounted.signal });
    return () => unmounted.abort();
  }, [stream]);
  return (
    <QueryClientProvider client={client}>
      <StreamContext value={stream}>{children}</StreamContext>
    </QueryClientProvider>
  );
}

export function useConnection(): { connection: Connection; reconnect: () => void } {
  const stream = useProvided(StreamContext);
  const connection = useSyncExternalStore(
    stream.subscribe,
    () => stream.connection,
    () => CONNECTING,
  );
  return { connection, reconnect: () => stream.reconnect() };
}

export type ViewAnswer<Name extends keyof Views> = Awaited<ReturnType<Views[Name]['read']>>;
/** A view's parameters as they go into a URL. Those that are undefined or empty are left out. */
export type ViewQuery<Name extends keyof Views> = InUrl<z.input<Views[Name]['query']>>;
type InUrl<Fields> = { [Field in keyof Fields]: Query[string] };

/**
 * The live answer of a view of lib/views/catalog.ts. With `keepPrevious`, a change of parameters shows the old
 * answer until the new one has come.
 */
export function useView<Name extends keyof Views>(
  name: Name,
  query?: ViewQuery<Name>,
  { keepPrevious = false } = {},
): ViewState<ViewAnswer<Name>> {
  const view = viewName(name, query as Query | undefined);
  const stream = useProvided(StreamContext);
  useEffect(() => stream.watch(view), [stream, view]);
  const { data } = useQuery<ViewState<ViewAnswer<Name>>>({
    queryKey: viewKey(view),
    queryFn: skipToken,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
  return data ?? {};
}
