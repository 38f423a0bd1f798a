import { remembered } from '@/lib/model/common/intern';
import { sentence } from '@/lib/model/common/words';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { countAhead } from '@/lib/model/workloads/pending-order';
import type { DeadEnd } from '@/lib/model/workloads/why';
import type { Why } from '@/lib/model/workloads/workload';
import { queueMissing, suspendedWhy } from '@/lib/schedulers/shared/why';
import type { Explainer, Place } from '@/lib/schedulers/work';
import { lastingLimit, Room } from '../quota/room';
import type { Holding } from '../read/holding';
import { isShut } from '../read/queue';
import { BETWEEN_PODS } from '../read/work';
import { freezesBacklog, marksGroupsCompleted, quotesNodeErrors, terminatesBacklog } from '../release';
import { NAMESPACE_QUEUES, QUEUES } from '../resources';
import { ordersByUse } from '../read/plugins';
import type { VolcanoState } from '../state';
import { whyHalted } from '../status/halt';
import { hasRunToItsEnd, isLeftover, leftoverFrom, whyLeftover } from '../status/leftovers';
import { limitsFollowTree } from '../tree';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { whyNever, whyShort } from './why-limits';

/** All or part of it has yet to be placed. */
function isWaiting({ state, detail, holding, verdict }: VolcanoWork): boolean {
  if (state !== 'admitted') return state === 'pending';
  if (detail === 'Inqueue' || detail === 'Unknown' || detail === BETWEEN_PODS || verdict) return true;
  return detail === 'Running' && Object.keys(holding?.next ?? {}).length > 0;
}

export function deadEndOf(schedulerState: VolcanoState, work: VolcanoWork): DeadEnd | undefined {
  // On old releases every finished pod leaves such a PodGroup, which matters only to a close.
  if (hasRunToItsEnd(work) && marksGroupsCompleted(schedulerState.release()) !== 'yes') return undefined;
  const { holding } = work;
  const from = leftoverFrom(work);
  if (from !== undefined && from <= schedulerState.now()) return { code: 'leftover' };
  const queue = isWaiting(work) ? schedulerState.records.queue(work.queue) : undefined;
  if (queue && holding && lastingLimit(schedulerState, queue, holding)) return { code: 'neverFits' };
  return from === undefined ? undefined : { code: 'leftover', from };
}

function whyClosed(
  schedulerState: VolcanoState,
  { id, name, phase, notReady }: VolcanoQueue,
): Why | undefined {
  if (phase === 'Open') {
    const message = `Its queue ${name} is not Ready, and starts nothing until it is.`;
    return notReady ? { code: 'queueInactive', message, queue: id } : undefined;
  }
  const [freezes, terminates] = [
    freezesBacklog(schedulerState.release()),
    terminatesBacklog(schedulerState.release()),
  ];
  if (freezes === 'no' && terminates === 'no') return undefined;
  const frozen = 'starts nothing until it is opened';
  const refused = 'refuses its pods. Volcano terminates a job that keeps being refused';
  const effect =
    freezes === 'yes' ? frozen : terminates === 'yes' ? refused : 'may start nothing until it is opened';
  return isShut(phase)
    ? { code: 'queueClosed', message: `Its queue ${name} is closed, and ${effect}.`, queue: id }
    : { code: 'queueInactive', message: `Its queue ${name} is not Open, and ${effect}.`, queue: id };
}

/** The reasons that the scheduler itself has given. */
export function whyByVerdict({ state, verdict }: VolcanoWork): Why | undefined {
  if (verdict?.kind === 'unrecognized')
    return { code: 'schedulerRefused', message: sentence(`Volcano refuses it: ${verdict.cause}`) };
  // Before admission, a condition only says that the gang is not ready.
  if (state !== 'admitted') return undefined;
  switch (verdict?.kind) {
    case 'nodes':
      return {
        code: 'waitingForNodes',
        message: `It is admitted, and waits for nodes that can take its whole gang${verdict.cause ? `: ${verdict.cause}` : ''}.`,
      };
    case 'evicting':
      return {
        code: 'waitingForPreemption',
        message: 'It has nodes, and waits for other pods to leave them.',
      };
    case 'tooFewPods':
      return {
        code: 'podsNotRunning',
        message: 'It has fewer pods than its gang needs, and Volcano places none until the rest are created.',
      };
    default:
      return undefined;
  }
}

export class VolcanoExplainer implements Explainer<VolcanoWork> {
  private readonly room: Room;
  /** Work that is alike shares one `holding`, and so one answer. */
  private readonly limits = new Map<string, Map<Holding, Limits>>();
  private halt: { why: Why | undefined } | undefined;

  constructor(
    private readonly schedulerState: VolcanoState,
    private readonly sees: (queue: VolcanoQueue) => boolean,
  ) {
    this.room = new Room(schedulerState);
  }

  why(work: VolcanoWork): Why | undefined {
    const { state, vcjob, owner, verdict } = work;
    if (vcjob?.phase === 'Aborting')
      return { code: 'evicting', message: 'It was aborted, and its pods are stopping.' };
    if (state === 'suspended')
      return suspendedWhy(
        work,
        vcjob ? 'It was aborted, and stays so until it is resumed.' : `Its ${owner?.kind} is suspended.`,
      );
    if (isLeftover(work, this.schedulerState.now())) return whyLeftover(work);
    if (!isWaiting(work) || this.mayBeStarting(work)) return undefined;
    const why = this.whyWaiting(work);
    if (why && work.detail === 'Running') return { ...why, message: `Some of its pods wait. ${why.message}` };
    return why && verdict ? { ...why, schedulerMessage: verdict.message } : why;
  }

  /** Volcano publishes no positions, nor the past use by which `fairshare` orders work. */
  place(work: VolcanoWork): Place | undefined {
    const queue = work.rankedAt && this.schedulerState.records.queue(work.queue);
    if (!queue || !this.sees(queue) || this.isFairShared(queue)) return undefined;
    return {
      position: countAhead(this.schedulerState.records.lineOf(queue.id).members, work) + 1,
      estimated: true,
    };
  }

  /** Pods that are placed but not started count in the queue's usage, but not in their PodGroup's status. */
  private mayBeStarting({ detail, queue: id, holding }: VolcanoWork): boolean {
    const queue = detail === 'Running' ? this.schedulerState.records.queue(id) : undefined;
    return Boolean(queue && holding && this.room.hasUnattributed(queue, holding.next));
  }

  private isFairShared(queue: VolcanoQueue): boolean {
    return ordersByUse(this.schedulerState.plugins(), queue);
  }

  private whyMissing(id: string): Why | undefined {
    const namespace = parseQueueId(id)?.namespace;
    const { status, namespaces } = this.schedulerState.feed(namespace ? NAMESPACE_QUEUES : QUEUES);
    const isSure =
      ['live', 'stale', 'absent'].includes(status) && (namespaces?.includes(namespace ?? '') ?? true);
    return isSure ? queueMissing(namespace ? 'NamespaceQueue' : 'queue', id) : undefined;
  }

  private whyWaiting(work: VolcanoWork): Why | undefined {
    const { schedulerState } = this;
    const found = schedulerState.records.queue(work.queue);
    const missing = !found && this.whyMissing(work.queue);
    if (missing) return missing;
    const queue = found && this.sees(found) ? found : undefined;
    const closed = queue && whyClosed(schedulerState, queue);
    if (closed) return closed;
    if (!work.group && work.state === 'pending')
      return { code: 'inLine', message: 'Volcano has yet to make its PodGroup.' };

    const { never, short, crowded } = queue ? this.limitsOn(work, queue) : NO_LIMITS;
    const halted = (this.halt ??= { why: whyHalted(schedulerState, this.sees) }).why;
    // A halt that is only possible ranks below the causes that are certain.
    const surelyHalted = limitsFollowTree(schedulerState) === 'yes' ? halted : undefined;
    const known = never ?? surelyHalted ?? short ?? whyByVerdict(work) ?? halted ?? crowded;
    return known ?? (work.state === 'pending' ? this.whyAtGate(queue) : this.whyUnplaced(work, queue));
  }

  private limitsOn({ holding, state }: VolcanoWork, queue: VolcanoQueue): Limits {
    if (!holding) return NO_LIMITS;
    const { schedulerState, room, sees } = this;
    const admitted = state === 'admitted';
    const known = remembered(this.limits, `${queue.id} ${state}`, () => new Map<Holding, Limits>());
    return remembered(known, holding, () => {
      const needs = admitted ? holding.next : holding.least;
      const lasting = lastingLimit(schedulerState, queue, holding);
      const inQueue =
        room.inCapability(queue, needs, admitted) ?? room.besideGuarantees(queue, needs, admitted);
      const inCluster = (admitted && room.inShare(queue, needs)) || room.inCluster(needs, admitted);
      const context = { schedulerState, room, queue, sees };
      return {
        never: lasting && whyNever(context, lasting),
        short: inQueue && whyShort(context, inQueue),
        crowded: inCluster && whyShort(context, inCluster),
      };
    });
  }

  private whyAtGate(queue: VolcanoQueue | undefined): Why {
    if (!queue) return { code: 'inLine', message: 'It waits for quota in a queue that cannot be read here.' };
    const order = this.isFairShared(queue) ? ' Namespaces that have used less of late go first.' : '';
    return {
      code: 'inLine',
      message: `It is within its queue's capability. Volcano admits it once the cluster, and the queue's share of it, have room.${order}`,
    };
  }

  /** No limit that Sluice can work out is in its way. */
  private whyUnplaced(
    { detail, verdict, holding }: VolcanoWork,
    queue: VolcanoQueue | undefined,
  ): Why | undefined {
    const { schedulerState } = this;
    // Its other pods may well be placed, and starting.
    if (detail === 'Running') return undefined;
    if (detail === 'Unknown')
      return { code: 'podsNotRunning', message: 'Some of its pods run, but too few to complete the gang.' };
    if (detail === BETWEEN_PODS)
      return {
        code: 'podsNotRunning',
        message: 'Its pods so far have ended, and the next are not yet placed.',
      };
    const mayBeShare =
      !queue ||
      ((schedulerState.plugins()?.quota ?? 'proportion') === 'proportion' &&
        this.room.isContested(queue, holding?.next ?? {}));
    if (mayBeShare && verdict?.kind === 'untried' && quotesNodeErrors(schedulerState.release()) === 'yes') {
      return {
        code: 'quotaShort',
        message:
          "Volcano has tried no node for it, so the limit is likely its queue's weighted share of the cluster.",
        queue: queue?.id,
      };
    }
    const doubt = mayBeShare && !(queue && schedulerState.hardware());
    return {
      code: 'waitingForNodes',
      message: `It is admitted, and waits for nodes that can take its whole gang${doubt ? ", or for its queue's share of the cluster, which cannot be worked out here" : ''}.`,
    };
  }
}

interface Limits {
  never?: Why | undefined;
  /** Blocked for now by a queue's capability, or by other queues' guarantees. */
  short?: Why | undefined;
  /** Blocked for now because other work fills the cluster or reduces the queue's share. */
  crowded?: Why | undefined;
}

const NO_LIMITS: Limits = {};
