// Kueue leaves many waiting Workloads without a condition, and old messages on others. So the reason is worked out from
// the current queues and work, and Kueue's message is used only for what those cannot show.

import { remembered } from '@/lib/model/common/intern';
import { listed } from '@/lib/model/common/words';
import { type PendingOrder } from '@/lib/model/records';
import { byRank, countAhead } from '@/lib/model/workloads/pending-order';
import type { WhyCode } from '@/lib/model/workloads/why';
import type { Why } from '@/lib/model/workloads/workload';
import { NEW_UID } from '@/lib/schedulers/shared/fit';
import { queueMissing, suspendedWhy } from '@/lib/schedulers/shared/why';
import type { Explainer, Place } from '@/lib/schedulers/work';
import type { AdmissionFacts } from '../read/admission-facts';
import type { PodSetNeed } from '../read/pod-sets';
import { CLUSTER_QUEUES, LOCAL_QUEUES } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { neglectWhy } from './dead-ends';
import { frontOf, grantorOf, headsOf, isSelected, linesOf, triedWork } from './pending-order';
import type { Visibility } from './visibility';
import {
  because,
  contradictedWhy,
  describeFailedChecks,
  keptOutWhy,
  onHoldWhy,
  otherWaitWhy,
  quotaWordWhy,
  scalingUpWhy,
  WAITING_FOR_OTHERS,
} from './why-attempt';
import { whyOnWorker } from './why-on-worker';
import { obstacleWhy, stoppedWhy } from './why-queue';
import { hasAllFigures, isUntried, lastingMisfit, shortageWhy, withUndeclared } from './why-quota';

/** Cached reasons, by LocalQueue. Identical work shares one AdmissionFacts object, and so one reason. */
type Verdicts = Map<KueueQueue, Map<AdmissionFacts | undefined, Why | undefined>>;

/** Reasons that give way to `behindHead` when other work is first in a StrictFIFO queue. */
const WAITS: readonly WhyCode[] = [
  'quotaShort',
  'heldBorrower',
  'inLine',
  'waitingForNodes',
  'waitingForOthers',
  'waitingForPreemption',
];

const IN_LINE: Why = { code: 'inLine', message: 'There is quota for it, and Kueue has yet to admit it.' };

function whyHolding(work: KueueWork): Why | undefined {
  const { checks = [], podsUnready } = work.facts ?? {};
  if (work.eviction)
    return {
      code: 'evicting',
      message: `Kueue is evicting this workload${because(work)}. It holds its quota until the eviction ends.`,
    };
  if (work.elastic?.scalingUp && work.state === 'admitted') return scalingUpWhy(work);
  if (work.abandonment?.sign === 'podsMissing')
    return {
      code: 'podsNotRunning',
      message: 'It keeps its quota while its group waits for replacement pods.',
    };
  if (work.state === 'admitted')
    return podsUnready
      ? { code: 'podsNotRunning', message: 'It is admitted, but not all of its pods are ready.' }
      : undefined;
  if (checks.length === 0)
    return { code: 'waitingForNodes', message: 'It has its quota, and waits for Kueue to assign it nodes.' };
  const names = `${checks.length > 1 ? 'checks' : 'check'} ${listed(checks.map(({ name }) => name))}`;
  return {
    code: 'waitingForCheck',
    message: [
      `It has its quota, and waits for the admission ${names}.`,
      ...describeFailedChecks(checks),
    ].join(' '),
  };
}

/** Kueue does not clear these messages after the problem with the queue or namespace is fixed. */
function isOutdated({ attempt: { cause }, notRequeued }: AdmissionFacts, { code }: Why): boolean {
  if (notRequeued) return false;
  return (
    (cause === 'queue' && !code.startsWith('queue')) ||
    (cause === 'namespace' && code !== 'namespaceNotSelected')
  );
}

export class KueueExplainer implements Explainer<KueueWork> {
  private readonly lines = new Map<KueueQueue, PendingOrder<KueueWork>[]>();
  private readonly heads = new Map<KueueQueue, Set<KueueWork>>();
  private readonly hopeless = new Map<KueueQueue, boolean>();
  private readonly stalled = new Map<KueueQueue, boolean>();
  private readonly tried = new Map<KueueQueue, Map<PodSetNeed[] | undefined, AdmissionFacts | undefined>>();
  private readonly obstacles: Verdicts = new Map();
  private readonly waits: Verdicts = new Map();

  constructor(
    private readonly schedulerState: KueueState,
    private readonly visibility: Pick<Visibility, 'positionOf'>,
    private readonly sees: (queue: KueueQueue) => boolean,
  ) {}

  why(work: KueueWork): Why | undefined {
    const { schedulerState } = this;
    const why =
      neglectWhy(schedulerState, work) ??
      whyOnWorker(schedulerState.multiKueue.placementOf(work), because(work)) ??
      this.work(work);
    const { facts } = work;
    if (!why || !facts?.message || isOutdated(facts, why)) return why;
    return { ...why, schedulerMessage: facts.message };
  }

  place(work: KueueWork): Place | undefined {
    const queue = work.rankedAt && grantorOf(this.schedulerState, work);
    if (!queue || !this.sees(queue) || this.schedulerState.records.queue(work.queue)?.own.stop !== 'none')
      return undefined;
    if (!isSelected(this.schedulerState, queue, work)) return undefined;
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
    if (work.state !== 'pending') return work.facts && whyHolding(work);
    const why = this.whyPending(work);
    if (!why || !work.elastic?.scalingUp) return why;
    return { ...why, message: `${why.message} The pods of its smaller slice still run, and hold no quota.` };
  }

  private whyPending(work: KueueWork): Why | undefined {
    const { schedulerState } = this;
    const local = schedulerState.records.queue(work.queue);
    const hasAll = (family: typeof LOCAL_QUEUES): boolean =>
      ['live', 'stale'].includes(schedulerState.feed(family).status);
    if (!local && work.queue.endsWith(':'))
      return { code: 'queueMissing', message: 'It names no LocalQueue.' };
    if (!local && hasAll(LOCAL_QUEUES)) return queueMissing('LocalQueue', work.queue);
    const queue = grantorOf(schedulerState, work);
    if (local?.parent && !queue && hasAll(CLUSTER_QUEUES)) return queueMissing('ClusterQueue', local.parent);
    if (!local || !queue || !this.sees(queue)) return onHoldWhy(work) ?? this.withoutFigures(work, local);

    const once = (verdicts: Verdicts, judge: () => Why | undefined): Why | undefined =>
      remembered(
        remembered(verdicts, local, () => new Map<AdmissionFacts | undefined, Why | undefined>()),
        work.facts,
        judge,
      );
    const barred =
      onHoldWhy(work) ??
      once(this.obstacles, () => obstacleWhy(schedulerState, work, local, queue)) ??
      keptOutWhy(schedulerState, work);
    if (barred) return barred;
    const wait = once(this.waits, () => withUndeclared(this.waitOf(work, queue), queue, work));
    return wait && queue.admits.strictOrder && WAITS.includes(wait.code)
      ? this.inStrictOrder(work, queue, wait)
      : wait;
  }

  private waitOf(work: KueueWork, queue: KueueQueue): Why {
    const { schedulerState } = this;
    const shortage = shortageWhy(schedulerState, queue, work, this.sees);
    if (shortage) return shortage;
    const said = isUntried(work) ? this.triedAlike(work, queue) : work.facts;
    const word =
      said && (hasAllFigures(schedulerState, queue) ? contradictedWhy(said) : quotaWordWhy(said.attempt));
    const why = (said && otherWaitWhy(said.attempt)) ?? word ?? IN_LINE;
    return why.code === 'inLine' && this.waitsForPods(queue) ? WAITING_FOR_OTHERS : why;
  }

  /** The AdmissionFacts of work with the same pod sets that Kueue has tried, or else this work's own. */
  private triedAlike({ facts }: KueueWork, queue: KueueQueue): AdmissionFacts | undefined {
    const tried = remembered(this.tried, queue, () => {
      const all = this.linesOf(queue).flatMap(triedWork);
      return new Map(all.map((one) => [one.facts?.podSets, one.facts]));
    });
    const alike = tried.get(facts?.podSets);
    // Its message may be another tenant's.
    return alike ? { ...alike, reason: undefined, message: undefined } : facts;
  }

  private inStrictOrder(work: KueueWork, queue: KueueQueue, wait: Why): Why {
    const heads = remembered(this.heads, queue, () => new Set(this.possibleHeads(queue)));
    // Work that has not been submitted is in no line.
    if (work.uid === NEW_UID && [...heads].every((head) => byRank(work, head) < 0)) return wait;
    if (heads.has(work)) {
      const doubt = `Another LocalQueue's work may be ahead of it: ${queue.name} is StrictFIFO, and orders them by past usage, which Sluice cannot work out.`;
      if (heads.size === 1) return wait;
      return {
        ...wait,
        message: `${wait.code === 'inLine' ? 'There is quota for it.' : wait.message} ${doubt}`,
      };
    }
    const message = `It is behind the head of the line: ${queue.name} is StrictFIFO, and starts nothing out of turn.`;
    const [head] = heads;
    const hopeless = heads.size === 1 && head && this.neverStarts(head, queue);
    return {
      code: 'behindHead',
      message: hopeless ? `${message} The head can never fit, so the line will not move by itself.` : message,
      queue: queue.id,
    };
  }

  /** While Kueue waits for admitted pods to be ready, it reports that only on the first workload that fits. */
  private waitsForPods(queue: KueueQueue): boolean {
    return remembered(this.stalled, queue, () =>
      this.linesOf(queue).some((line) =>
        frontOf(line).some((one) => one.facts?.attempt.cause === 'podsReady'),
      ),
    );
  }

  private neverStarts(head: KueueWork, queue: KueueQueue): boolean {
    return remembered(
      this.hopeless,
      queue,
      () => lastingMisfit(this.schedulerState, queue, head) !== undefined,
    );
  }

  /** Under admission fair sharing, only Kueue knows which LocalQueue comes first. */
  private possibleHeads(queue: KueueQueue): KueueWork[] {
    const lines = this.linesOf(queue);
    const heads = headsOf(this.schedulerState, lines);
    if (!queue.admits.byUsage) return heads.slice(0, 1);
    const positions = heads.map((head) => this.visibility.positionOf(head, queue, lines) ?? Infinity);
    const first = Math.min(...positions);
    return heads.filter((_, index) => positions[index] === first);
  }

  private withoutFigures(work: KueueWork, local: KueueQueue | undefined): Why {
    const stopped = local && stoppedWhy(local);
    if (stopped) return stopped;
    if (local?.active?.is === false)
      return {
        code: 'queueInactive',
        message: `The ClusterQueue behind ${local.name} is held, missing or inactive.`,
        queue: local.id,
      };
    const attempt = work.facts?.attempt;
    if (attempt?.cause === 'namespace')
      return {
        code: 'namespaceNotSelected',
        message: `Kueue found that its ClusterQueue does not select ${work.namespace}.`,
      };
    return (
      keptOutWhy(this.schedulerState, work) ??
      (attempt && (otherWaitWhy(attempt) ?? quotaWordWhy(attempt))) ?? {
        code: 'inLine',
        message: 'It waits for quota in a ClusterQueue that cannot be read here.',
      }
    );
  }

  private linesOf(queue: KueueQueue): PendingOrder<KueueWork>[] {
    return remembered(this.lines, queue, () => linesOf(this.schedulerState, queue));
  }
}
