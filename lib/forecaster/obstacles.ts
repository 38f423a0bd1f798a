import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import { decline } from '@/lib/forecast/forecast';
import type { Declined } from '@/lib/model/forecast/forecast';
import type { WhyCode } from '@/lib/model/workloads/why';
import { reopensAt } from './planned-stops';

const BLOCKED = decline('blocked', 'It does not wait for quota alone, so its start cannot be forecast.');
const FOR_CHECK = decline('waitsForCheck', 'It waits for an admission check, whose time Sluice cannot tell.');

/** Undefined where time alone ends the wait. The messages name nothing, so any viewer may read them. */
const BY_REASON: Record<WhyCode, Declined | undefined> = {
  neverFits: decline('neverFits', 'It can never fit, so it will not start.'),
  waitingForCheck: FOR_CHECK,
  workerLost: FOR_CHECK,
  waitingForNodes: decline('waitsForNodes', 'It waits for nodes, whose time Sluice cannot tell.'),
  queueMissing: BLOCKED,
  queueInactive: BLOCKED,
  schedulingHalted: BLOCKED,
  namespaceNotSelected: BLOCKED,
  gated: BLOCKED,
  waitingForOthers: BLOCKED,
  schedulerRefused: BLOCKED,
  podsNotRunning: BLOCKED,
  evicting: BLOCKED,
  evictionStuck: BLOCKED,
  leftover: BLOCKED,
  suspended: BLOCKED,
  queueHeld: undefined,
  queueClosed: undefined,
  backingOff: undefined,
  behindHead: undefined,
  waitingForPreemption: undefined,
  heldBorrower: undefined,
  quotaShort: undefined,
  inLine: undefined,
};

export const NOT_COMPETING = BLOCKED;
export const STOPPED = decline('stopped', 'Its queue is stopped, with no end planned.');

/** Why work in this queue, with this reason to wait, gets no forecast. */
export function obstacleTo(
  cluster: Cluster,
  source: SchedulerSource,
  queue: string,
  why: WhyCode | undefined,
): Declined | undefined {
  if (!source.store.queue(queue)) return BLOCKED;
  const obstacle = why && BY_REASON[why];
  if (obstacle) return obstacle;
  if (reopensAt(cluster, source, queue, why === 'queueClosed') === Infinity) return STOPPED;
  if (source.watches.coverage !== 'all')
    return decline('unavailable', 'Sluice cannot see all the work that it competes with.');
  if (!source.watches.countsAreCurrent) return decline('unavailable', 'The data is stale.');
  return undefined;
}
