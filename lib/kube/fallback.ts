import { reflect, type ReflectorOptions, type ReflectorStatus, type Sink } from './reflector';
import type { KubeObject } from './types';

export interface FallbackStatus extends ReflectorStatus {
  /** Set while the whole cluster is forbidden, and these are watched instead. */
  namespaces?: string[];
}

interface Options extends ReflectorOptions<KubeObject> {
  sink: Omit<Sink<KubeObject>, 'status'> & { status(status: FallbackStatus): void };
}

/** The worst status among the allowed namespaces, or the cluster-wide refusal if none is allowed. */
function merged(refusal: ReflectorStatus, states: Map<string, ReflectorStatus>): FallbackStatus {
  const allowed = [...states].filter(([, { status }]) => status !== 'forbidden' && status !== 'absent');
  const having = (wanted: string): ReflectorStatus | undefined =>
    allowed.find(([, { status }]) => status === wanted)?.[1];
  const worst = having('connecting') ?? having('stale') ?? having('live');
  return worst ? { ...worst, namespaces: allowed.map(([namespace]) => namespace) } : refusal;
}

/** Watches the whole cluster, or just `namespaces` for as long as that is forbidden. */
export function reflectOrFallBack(options: Options, namespaces: readonly string[]): Promise<void> {
  const { sink, signal } = options;
  let fallback: AbortController | undefined;
  /** Keys from the per-namespace watches. Those missing from a later cluster-wide list are removed. */
  const fallbackKeys = new Set<string>();

  function fallBack(refusal: ReflectorStatus): void {
    const stop = (fallback = new AbortController()).signal;
    const states = new Map<string, ReflectorStatus>(
      namespaces.map((namespace) => [namespace, { status: 'connecting', since: refusal.since }]),
    );
    sink.status(merged(refusal, states));
    for (const namespace of namespaces) {
      const own: Sink<KubeObject> = {
        upsert(object, key) {
          if (stop.aborted) return;
          fallbackKeys.add(key);
          sink.upsert(object, key);
        },
        remove(key) {
          if (stop.aborted) return;
          fallbackKeys.delete(key);
          sink.remove(key);
        },
        status: (state) => void (stop.aborted || sink.status(merged(refusal, states.set(namespace, state)))),
      };
      void reflect({ ...options, namespace, sink: own, signal: AbortSignal.any([signal, stop]) });
    }
  }

  const listed = new Set<string>();
  function onStatus(state: ReflectorStatus): void {
    if (!fallback)
      return state.status === 'forbidden' && namespaces.length > 0 ? fallBack(state) : sink.status(state);
    if (state.status !== 'live' && state.status !== 'absent') return;
    fallback.abort();
    fallback = undefined;
    for (const key of fallbackKeys) if (!listed.has(key)) sink.remove(key);
    fallbackKeys.clear();
    listed.clear();
    sink.status(state);
  }

  function upsert(object: KubeObject, key: string): void {
    if (fallback) listed.add(key);
    sink.upsert(object, key);
  }

  return reflect({ ...options, sink: { upsert, remove: sink.remove, status: onStatus } });
}
