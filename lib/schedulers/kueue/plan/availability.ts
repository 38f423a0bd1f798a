import type { Right } from '@/lib/kube/access';
import {
  OPEN,
  type RecordedAction,
  type RequestableAction,
  sameSwitches,
  type Switches,
} from '@/lib/model/vocabulary';
import type { Refusal } from '@/lib/schedulers/plan';
import { already, awaitsRestoring } from '@/lib/schedulers/shared/stops';
import { GROUP, LOCAL_QUEUES } from '../resources';
import type { KueueState } from '../state';
import { draining } from '../status';
import { unmarkedChildren } from '../status/backlog-blockers';
import { quotaHolders } from '../status/blockers';
import type { KueueQueue } from '../types';
import { familyOf } from './writes';

function openRefusal(schedulerState: KueueState, queue: KueueQueue): Refusal | undefined {
  const { inheritedFrom, cause } = schedulerState.queueStatus(queue);
  const marked = [queue, ...schedulerState.records.children(queue.id)].some(
    ({ inheritedMark }) => inheritedMark,
  );
  if (!sameSwitches(queue.own, OPEN) || schedulerState.actions(queue).some(awaitsRestoring)) return undefined;
  if (inheritedFrom) return already(`Nothing is set on this queue itself. ${cause}`);
  return marked ? undefined : already('It is neither stopped nor closed.');
}

export function refusalOf(
  schedulerState: KueueState,
  queue: KueueQueue,
  action: RequestableAction,
): Refusal | undefined {
  if (action === 'repair') return { reason: 'There is nothing to repair.' };
  if (action === 'delete') return undefined;
  // Draining is the one way to hurry a delete.
  if (queue.deletingSince && action !== 'drain') return { reason: 'It is being deleted.' };
  if (action === 'open') return openRefusal(schedulerState, queue);
  if (action === 'close') {
    const fault = schedulerState.policyFault();
    if (fault) return { reason: fault };
    return queue.own.closed && unmarkedChildren(schedulerState, queue).length === 0
      ? already('It is already closed.')
      : undefined;
  }
  if (!queue.canStop)
    return { reason: `This release of Kueue cannot stop a ${queue.kind}: its CRD has no stopPolicy.` };
  if (queue.own.stop !== action) return undefined;
  if (action === 'hold') return already('It is already held.');
  return schedulerState.queueStatus(queue).progress?.stalled
    ? undefined
    : already('It is already draining or drained.');
}

export function rightsFor(queue: KueueQueue, action: RequestableAction): Right[] {
  const { namespace, name } = queue;
  const own = {
    verb: action === 'delete' ? 'delete' : 'patch',
    group: GROUP,
    resource: familyOf(queue).plural,
    namespace,
    name,
  };
  const marksChildren =
    queue.kind === 'ClusterQueue' && (action === 'close' || (action === 'open' && queue.own.closed));
  return marksChildren ? [own, { verb: 'patch', group: GROUP, resource: LOCAL_QUEUES.plural }] : [own];
}

export function hasActed(
  schedulerState: KueueState,
  queue: KueueQueue,
  action: RecordedAction,
  target: Switches,
): boolean {
  // The API server enforces a close through the admission policy, so there is no need to wait for Kueue.
  if (action === 'close') return unmarkedChildren(schedulerState, queue).length === 0;
  // Its drain ends with the queue itself, or once only another finalizer keeps it.
  if (queue.deletingSince)
    return schedulerState.workIsCertain() && quotaHolders(schedulerState, queue).length === 0;
  const { active } = queue;
  if (!active?.current) return false;
  if (target.stop === 'none') return active.reason !== 'Stopped';
  return !active.is && (action !== 'drain' || draining(schedulerState, queue).state === 'drained');
}
