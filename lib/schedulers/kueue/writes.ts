import type { ResourceFamily } from '@/lib/kube/types';
import { sameSwitches, type Switches } from '@/lib/model/vocabulary';
import { oneLine } from '@/lib/model/words';
import type { Write } from '../plan';
import { servedResource } from '../shared/read';
import { readQueue, STOP_POLICIES } from './read-queue';
import {
  CLUSTER_QUEUES,
  type ClosedMark,
  INHERITED_MARK,
  LOCAL_QUEUES,
  OWN_MARK,
  WORKLOADS,
} from './resources';
import type { KueueQueue, KueueWork, KueueWorld } from './types';

export function familyOf({ kind }: KueueQueue): ResourceFamily {
  return kind === 'ClusterQueue' ? CLUSTER_QUEUES : LOCAL_QUEUES;
}

function markPatch(mark: ClosedMark, closed: boolean, reason: string | undefined): object {
  // The API server drops a policy's whole message if it has a line break.
  const flat = closed && reason ? oneLine(reason) : null;
  return { labels: { [mark.label]: closed ? 'true' : null }, annotations: { [mark.reason]: flat } };
}

export function switchWrite(world: KueueWorld, queue: KueueQueue, target: Switches, reason?: string): Write {
  const { own, uid, resourceVersion } = queue;
  return {
    verb: 'patch',
    resource: servedResource(world, familyOf(queue)),
    address: queue,
    uid,
    patch: {
      ...(own.closed !== target.closed && { metadata: markPatch(OWN_MARK, target.closed, reason) }),
      ...(own.stop !== target.stop && { spec: { stopPolicy: STOP_POLICIES[target.stop] } }),
    },
    guard: {
      resourceVersion,
      check(object) {
        const current = readQueue(object).own;
        if (sameSwitches(current, own)) return 'apply';
        return sameSwitches(current, target) ? 'skip' : 'changed';
      },
    },
  };
}

export function inheritedMarkWrite(
  world: KueueWorld,
  queue: KueueQueue,
  closed: boolean,
  reason?: string,
): Write {
  const patch = { metadata: markPatch(INHERITED_MARK, closed, reason) };
  return {
    verb: 'patch',
    resource: servedResource(world, LOCAL_QUEUES),
    address: queue,
    uid: queue.uid,
    patch,
  };
}

export function activeWrite(world: KueueWorld, work: KueueWork, active: boolean): Write {
  const resource = servedResource(world, WORKLOADS);
  return {
    verb: 'patch',
    resource,
    address: work,
    uid: work.uid,
    patch: { spec: { active } },
    ...(!active && { stops: work.uid }),
  };
}

/** Kueue would make a deleted Workload again, so cancelling deletes its owners. */
export function cancelWrites(world: KueueWorld, work: KueueWork): Write[] {
  const { owner, coOwners = [], namespace, uid } = work;
  if (!owner) return [{ verb: 'delete', resource: servedResource(world, WORKLOADS), address: work, uid }];
  return [owner, ...coOwners].map((one) => ({
    verb: 'delete',
    resource: one,
    address: { namespace, name: one.name },
    uid: one.uid,
  }));
}

/** Brings each LocalQueue's inherited mark in line with its ClusterQueue, for those made or left behind since. */
export function markUpkeep(world: KueueWorld): Write[] {
  if ([CLUSTER_QUEUES, LOCAL_QUEUES].some((family) => world.feed(family).status !== 'live')) return [];
  return [...world.records.queues()].flatMap((queue) => {
    if (queue.kind !== 'LocalQueue') return [];
    const parent = world.records.queue(queue.parent ?? '');
    const closed = parent?.own.closed ?? false;
    const right =
      closed === Boolean(queue.inheritedMark) &&
      (!closed || queue.inheritedMark?.reason === (oneLine(parent?.closedReason ?? '') || undefined));
    return right ? [] : [inheritedMarkWrite(world, queue, closed, parent?.closedReason)];
  });
}
