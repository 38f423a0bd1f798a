import { useSyncExternalStore } from 'react';
import { MINUTE_MS } from '@/lib/model/common/clock';
import type { Queue } from '@/lib/model/queues/queue';
import type { StopMove, StopMoveAnswer } from '@/lib/model/stops/move';
import type { QueueStop, StopAnswer } from '@/lib/model/stops/stop';
import { isTrouble } from '@/lib/model/stops/vocabulary';
import { apiPaths } from '@/lib/paths';
import { requestJson } from './request';

export interface StopRef {
  name: string;
  cluster: string;
}

const WAIT_SECONDS = 4;

export function isSameStop(a: StopRef, b: StopRef): boolean {
  return a.name === b.name && a.cluster === b.cluster;
}

export function endStop(stop: StopRef): Promise<StopAnswer> {
  return requestJson(apiPaths.endStop(stop), { body: { waitSeconds: WAIT_SECONDS } });
}

export function moveStop(stop: StopRef, move: StopMove): Promise<StopMoveAnswer> {
  return requestJson(apiPaths.moveStop(stop), { body: { ...move, waitSeconds: WAIT_SECONDS } });
}

/** The stops that an Open of these queues would have to end first. */
export function stopsInTheWay(queues: readonly Queue[]): StopRef[] {
  const refs = queues.flatMap(({ stops = [], cluster }) =>
    stops
      .filter(({ phase, inheritedFrom }) => phase === 'Active' && !inheritedFrom)
      .map(({ name }) => ({ name, cluster })),
  );
  return [...new Map(refs.map((ref) => [`${ref.name} ${ref.cluster}`, ref])).values()];
}

export function troubledQueues({ queues }: QueueStop): QueueStop['queues'] {
  return queues.filter(({ result }) => isTrouble(result));
}

function everyFewSeconds(listener: () => void): () => void {
  const timer = setInterval(listener, 5_000);
  return () => clearInterval(timer);
}

/** The time, to the minute. */
export function useMinute(): number {
  return useSyncExternalStore(
    everyFewSeconds,
    () => Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS,
    () => 0,
  );
}
