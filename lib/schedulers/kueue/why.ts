// Kueue leaves many waiting Workloads without a condition, and old messages on others. So the reason is worked
// out from the queues and the other work as they are now, and Kueue's message is only quoted.

import { meets } from '@/lib/kube/label-selector';
import { remembered } from '@/lib/model/intern';
import { countAhead, type Line } from '@/lib/model/line';
import { listed } from '@/lib/model/words';
import type { Why } from '@/lib/model/workload';
import { queueMissing, suspendedWhy } from '../shared/why';
import type { Explainer, Place } from '../work';
import { backsOffUntil, grantorOf, headOf, linesOf } from './line';
import { GATES, type Situation } from './read-situation';
import { CLUSTER_QUEUES, LOCAL_QUEUES } from './resources';
import type { KueueQueue, KueueWork } from './types';
import type { Visibility } from './visibility';
import { whyOnWorker } from './why-on-worker';
import { lastingMisfit, neverFitsWhy, shortageWhy, type WorkWorld } from './why-quota';

/** Kueue's reasons for a message about a queue, which it leaves standing once the queue is well again. */
const ABOUT_A_QUEUE =
  /^(Local|Cluster)Queue \S+ (is inactive|is stopped|is terminating|doesn't exist|not found)|^The \w+Queue is stopped/;

const EVICTIONS: Record<string, string> = {
  Preempted: 'it was preempted',
  PodsReadyTimeout: 'its pods were not ready in time',
  AdmissionCheck: 'an admission check asked for a retry',
  ClusterQueueStopped: 'its ClusterQueue was drained',
  LocalQueueStopped: 'its LocalQueue was drained',
  NodeFailures: 'its nodes failed',
  DeactivatedDueToAdmissionCheck: 'an admission check rejected it',
  DeactivatedDueToRequeuingLimitExceeded: 'it was requeued too often',
  DeactivatedDueToMaximumExecutionTimeExceeded: 'it ran over its time limit',
};

function because({ eviction }: KueueWork): string {
  return eviction && Object.hasOwn(EVICTIONS, eviction.reason)
    ? `, because ${EVICTIONS[eviction.reason]}`
    : '';
}

function stopped({ id, kind, name, own }: KueueQueue): Why | undefined {
  if (own.stop === 'none') return undefined;
  const state = own.stop === 'hold' ? 'held' : 'drained';
  return {
    code: 'queueHeld',
    message: `Its ${kind} ${name} is ${state}, and starts nothing until it is opened.`,
    queue: id,
  };
}

function inactive(world: WorkWorld, queue: KueueQueue): Why | undefined {
  const { id, name, active, deletingSince } = queue;
  const fault = (text: string): Why => ({
    code: 'queueInactive',
    message: `Its ClusterQueue ${name} ${text}`,
    queue: id,
  });
  if (deletingSince) return fault('is being deleted.');
  if (world.cohorts.isCyclic(queue))
    return fault('is in a cohort whose parents form a cycle, so Kueue admits nothing.');
  if (!active || active.is || active.reason === 'Stopped') return undefined;
  return fault(
    `is inactive: ${active.message.replace(/^Can't admit new workloads[:;] /, '').replace(/\.$/, '') || active.reason}.`,
  );
}

function unselected(
  { surroundings }: WorkWorld,
  queue: KueueQueue,
  { namespace, situation }: KueueWork,
): Why | undefined {
  const { namespaces } = queue.admits;
  const labels = surroundings.namespaceLabels.get(namespace);
  // Without the namespace's labels, Kueue's word is all there is.
  const selected = labels
    ? namespaces?.every((requirement) => meets(labels, requirement))
    : namespaces && !situation?.message?.includes("namespace doesn't match");
  if (selected) return undefined;
  const message = namespaces
    ? `The namespace selector of ${queue.name} does not match ${namespace}.`
    : `Its ClusterQueue ${queue.name} has no namespace selector, and so admits no namespace.`;
  return { code: 'namespaceNotSelected', message, queue: queue.id };
}

/** For work that nothing in the queues' figures keeps out. */
function unexplained({ reason, message = '' }: Partial<Situation> = {}, otherwise: string): Why {
  if (reason === 'Waiting' || reason === 'WaitingForPodsReady')
    return {
      code: 'waitingForOthers',
      message: 'Kueue admits nothing more until the pods of all admitted work are ready.',
    };
  if (reason === 'TopologyPlacementFailed' || /\btopology "/.test(message))
    return { code: 'waitingForNodes', message: 'No set of nodes in the topology has room for its pods.' };
  return { code: 'inLine', message: otherwise };
}

function whyHolding(work: KueueWork): Why | undefined {
  const { checks = [], podsUnready } = work.situation ?? {};
  if (work.eviction) return { code: 'evicting', message: `It is being stopped${because(work)}.` };
  if (work.state === 'admitted')
    return podsUnready
      ? { code: 'podsNotRunning', message: 'It is admitted, but not all of its pods are ready.' }
      : undefined;
  if (checks.length === 0)
    return { code: 'waitingForNodes', message: 'It has its quota, and waits for Kueue to assign it nodes.' };
  const noun = checks.length > 1 ? 'checks' : 'check';
  return {
    code: 'waitingForCheck',
    message: `It has its quota, and waits for the admission ${noun} ${listed(checks)}.`,
  };
}

export class KueueExplainer implements Explainer<KueueWork> {
  private readonly lines = new Map<KueueQueue, Line<KueueWork>[]>();
  private readonly heads = new Map<KueueQueue, KueueWork | undefined>();
  /** By LocalQueue. Work that is alike shares one Situation, and so one verdict. */
  private readonly verdicts = new Map<KueueQueue, Map<Situation | undefined, Why>>();

  constructor(
    private readonly world: WorkWorld,
    private readonly visibility: Pick<Visibility, 'positionOf'>,
    private readonly sees: (queue: KueueQueue) => boolean,
  ) {}

  why(work: KueueWork): Why | undefined {
    const why = whyOnWorker(this.world.multiKueue.placementOf(work), because(work)) ?? this.work(work);
    const said = work.situation?.message;
    if (!why || !said) return why;
    const outdated = work.state === 'pending' && ABOUT_A_QUEUE.test(said) && !why.code.startsWith('queue');
    return outdated ? why : { ...why, schedulerMessage: said };
  }

  place(work: KueueWork): Place | undefined {
    const queue = work.rankedAt && grantorOf(this.world, work);
    if (!queue || !this.sees(queue) || this.world.records.queue(work.queue)?.own.stop !== 'none')
      return undefined;
    const lines = this.linesOf(queue);
    const position = this.visibility.positionOf(work, queue, lines);
    if (position) return { position, estimated: false };
    return {
      position: lines.reduce((sum, { members }) => sum + countAhead(members, work), 1),
      estimated: true,
    };
  }

  private work(work: KueueWork): Why | undefined {
    if (work.state === 'suspended')
      return suspendedWhy(work, `It is deactivated${because(work)}, and stays so until it is resumed.`);
    if (work.state === 'pending') return this.whyPending(work);
    return work.situation && whyHolding(work);
  }

  private whyPending(work: KueueWork): Why {
    const { records, feed } = this.world;
    const local = records.queue(work.queue);
    const hasAll = (family: typeof LOCAL_QUEUES): boolean => ['live', 'stale'].includes(feed(family).status);
    if (!local && work.queue.endsWith(':'))
      return { code: 'queueMissing', message: 'It names no LocalQueue.' };
    if (!local && hasAll(LOCAL_QUEUES)) return queueMissing('LocalQueue', work.queue);
    const queue = grantorOf(this.world, work);
    if (local?.parent && !queue && hasAll(CLUSTER_QUEUES)) return queueMissing('ClusterQueue', local.parent);
    if (!local || !queue || !this.sees(queue))
      return (local && stopped(local)) ?? this.withoutFigures(work, local);

    const verdicts = remembered(this.verdicts, local, () => new Map<Situation | undefined, Why>());
    const verdict = remembered(verdicts, work.situation, () => this.judge(work, local, queue));
    const overtaken = ['quotaShort', 'heldBorrower', 'inLine'].includes(verdict.code);
    if (!overtaken || !queue.admits.strictOrder) return verdict;
    const head = remembered(this.heads, queue, () => headOf(this.world, this.linesOf(queue)));
    if (head === work) return verdict;
    const message = `It is behind the head of the line: ${queue.name} is StrictFIFO, and starts nothing out of turn.`;
    return { code: 'behindHead', message, queue: queue.id };
  }

  private judge(work: KueueWork, local: KueueQueue, queue: KueueQueue): Why {
    const { world } = this;
    const blocked =
      stopped(local) ?? stopped(queue) ?? inactive(world, queue) ?? unselected(world, queue, work);
    if (blocked) return blocked;
    const misfit = lastingMisfit(world, queue, work);
    if (misfit) return neverFitsWhy(queue, misfit);
    return (
      this.heldBack(work) ??
      shortageWhy(world, queue, work, this.sees) ??
      unexplained(work.situation, 'There is quota for it, and Kueue has yet to admit it.')
    );
  }

  private withoutFigures(work: KueueWork, local: KueueQueue | undefined): Why {
    if (local?.active?.is === false)
      return {
        code: 'queueInactive',
        message: `The ClusterQueue behind ${local.name} is held, missing or inactive.`,
        queue: local.id,
      };
    return (
      this.heldBack(work) ??
      unexplained(work.situation, 'It waits for quota in a ClusterQueue that cannot be read here.')
    );
  }

  private heldBack(work: KueueWork): Why | undefined {
    if (GATES.includes(work.situation?.reason ?? ''))
      return { code: 'gated', message: 'Its job or another controller keeps it out of the line for now.' };
    const until = backsOffUntil(this.world, work);
    if (!until) return undefined;
    const time = new Date(until).toISOString().replace('T', ' ').slice(0, 19);
    return { code: 'backingOff', message: `It is backing off until ${time} UTC${because(work)}.`, until };
  }

  private linesOf(queue: KueueQueue): Line<KueueWork>[] {
    return remembered(this.lines, queue, () => linesOf(this.world, queue));
  }
}
