// All that Sluice takes from the wording of Volcano's messages. Its conditions have one reason for every refusal.
// Each pattern names the release that first wrote it, of those from 1.3 to 1.16.

import type { ClusterEvent } from '@/lib/model/common/schemas';

/** A PodGroup's pods, as the scheduler last counted them. */
export interface PodCensus {
  /** Waiting, placed or running. */
  live: number;
  /** Ended or terminating. */
  gone: number;
}

/** What an `Unschedulable` condition says. */
export interface Verdict {
  /**
   * `nodes`: the nodes refused a pod. `untried`: it has enough pods, and no node's refusal is quoted.
   * `evicting`: it has nodes, once other pods have left them. `unplaced`: the message tells no more than that.
   */
  kind: 'nodes' | 'untried' | 'evicting' | 'tooFewPods' | 'unplaced' | 'unrecognized';
  message: string;
  /** The part of the message that is worth a sentence. */
  cause?: string | undefined;
  pods?: PodCensus | undefined;
}

// 1.3: "2/2 tasks in gang unschedulable: pod group is not ready, 2 Pending, 2 minAvailable; Pending: ..."
const GANG = /^-?\d+\/\d+ tasks in gang unschedulable/;
const HISTOGRAM = /pod group is (?:not )?ready((?:, \d+ \w+)+)/;
// 1.10: ". Origin reason is job-worker-0: 0/2 nodes are unavailable: 2 Insufficient cpu."
const ORIGIN = /\. Origin reason is(?: \S+)?: (.*)$/s;
// 1.3 "all nodes are unavailable", 1.8 "0/2 nodes are unavailable".
const NODES_REFUSED = /(?:all|0\/\d+) nodes are (?:un)?available:? ?(.*)$/s;
// 1.10: the pod was skipped because the nodes had refused another of its task.
const LIKE_ANOTHER_POD = /has already predicated failed/;
// 1.3 to 1.11 write these reasons. Later releases only log them.
const TOO_FEW_PODS = ['NotEnoughTasks', 'NotEnoughPodsOfTask'];

const LIVE = ['Pending', 'Allocated', 'Pipelined', 'Binding', 'Bound', 'Running'];
const GONE = ['Releasing', 'Succeeded', 'Failed'];

function histogramOf(message: string): ((...states: string[]) => number) | undefined {
  const entries = HISTOGRAM.exec(message)?.[1]?.matchAll(/(\d+) (\w+)/g);
  if (!entries) return undefined;
  const counts = new Map([...entries].map(([, count, state]) => [state, Number(count)]));
  return (...states) => states.reduce((sum, state) => sum + (counts.get(state) ?? 0), 0);
}

export function readVerdict(reason: string | undefined, said: string | undefined): Verdict {
  const message = said || reason || 'Unschedulable';
  if (TOO_FEW_PODS.includes(reason ?? '')) return { kind: 'tooFewPods', message };
  if (!GANG.test(message) || (reason && reason !== 'NotEnoughResources'))
    return { kind: 'unrecognized', message, cause: message };
  const count = histogramOf(message);
  const pods = count && { live: count(...LIVE), gone: count(...GONE) };
  const origin = ORIGIN.exec(message)?.[1];
  const refused = NODES_REFUSED.exec(origin ?? message);
  if (refused || LIKE_ANOTHER_POD.test(origin ?? ''))
    return { kind: 'nodes', message, pods, cause: refused?.[1]?.replace(/\.$/, '') || undefined };
  if (origin) return { kind: 'unrecognized', message, pods, cause: origin };
  if (!count) return { kind: 'unplaced', message };
  if (count(...LIVE, 'Succeeded') < count('minAvailable')) return { kind: 'tooFewPods', message, pods };
  return { kind: count('Pipelined') > 0 ? 'evicting' : 'untried', message, pods };
}

/** A pod's condition repeats its PodGroup's count of pods when no node was tried for it. 1.3. */
export function triedNoNode(podMessage: string | undefined): boolean {
  return HISTOGRAM.test(podMessage ?? '') && !ORIGIN.test(podMessage ?? '');
}

// 1.6. They come as Normal events, and appear in no status.
const AT_THE_GATE = [
  ['queue', /^queue resource quota insufficient/],
  ['cluster', /^resource in cluster is overused/],
  ['namespace', /^resource quota insufficient/],
] as const;

export interface GateRefusal {
  /** Whose limit kept the PodGroup out. Undefined for a plugin that Sluice does not know. */
  limit: (typeof AT_THE_GATE)[number][0] | undefined;
  message: string;
}

/** `events` is newest first. Skips the gang Warning, which only says "not ready". */
export function gateRefusalIn(events: ClusterEvent[]): GateRefusal | undefined {
  const message = events.find(
    ({ reason, message }) => reason === 'Unschedulable' && !GANG.test(message),
  )?.message;
  if (!message) return undefined;
  return { limit: AT_THE_GATE.find(([, pattern]) => pattern.test(message))?.[0], message };
}

// 1.3: the reasons of the job controller's events, when it cannot make what a job needs.
const CANNOT_CREATE = ['FailedCreate', 'PodGroupError', 'PluginError', 'PVCError', 'JobStatusError'];

export function controllerErrorIn(events: ClusterEvent[]): string | undefined {
  return events.find(({ reason }) => CANNOT_CREATE.includes(reason))?.message;
}

/** 1.7: "Job failed on action SyncJob for retry limit reached", after which the controller terminates the job. */
export function controllerGaveUp(events: ClusterEvent[]): boolean {
  return events.some(
    ({ reason, message }) => reason === 'ExecuteAction' && /retry limit reached/.test(message),
  );
}

/** To 1.5.0: the webhook deletes only a Closed queue, and its refusal has no code of its own. */
export function asksForClosedQueue(refusal: string): boolean {
  return /\bClosed\b/.test(refusal);
}
