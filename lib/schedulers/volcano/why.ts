import { remembered } from '@/lib/model/intern';
import { countAhead } from '@/lib/model/line';
import { tidy } from '@/lib/model/quantity';
import type { Quota } from '@/lib/model/queue';
import type { Why } from '@/lib/model/workload';
import {
  figureOf,
  mostTelling,
  needAndFree,
  needOf,
  queueMissing,
  type Shortage,
  suspendedWhy,
} from '../shared/why';
import type { Explainer, Place } from '../work';
import { limitOf, quotaOf } from './quota';
import { isShut } from './read-queue';
import { freezesBacklog, terminatesBacklog } from './release';
import { QUEUES } from './resources';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';

/** Volcano lets a group in by the least that it can start with, and one that names nothing unchecked. */
function shortageOf({ gang }: VolcanoWork, room: (resource: string) => number | null): Shortage | undefined {
  return mostTelling(
    Object.entries(gang?.least ?? {})
      .map(([resource, needed]) => ({ resource, needed, there: room(resource) ?? Infinity }))
      .filter(({ needed, there }) => needed > 0 && needed > there),
  );
}

export function lastingShortage(
  world: VolcanoWorld,
  queue: VolcanoQueue,
  work: VolcanoWork,
): Shortage | undefined {
  return shortageOf(work, (resource) => limitOf(world, queue, resource));
}

function whyClosed(world: VolcanoWorld, { id, name, phase }: VolcanoQueue): Why | undefined {
  if (phase === 'Open') return undefined;
  const [freezes, terminates] = [freezesBacklog(world.release()), terminatesBacklog(world.release())];
  if (freezes === 'no' && terminates === 'no') return undefined;
  const frozen = 'starts nothing until it is opened';
  const refused = 'refuses its pods. Volcano terminates a job that keeps being refused';
  const effect =
    freezes === 'yes' ? frozen : terminates === 'yes' ? refused : 'may start nothing until it is opened';
  return isShut(phase)
    ? { code: 'queueClosed', message: `Its queue ${name} is closed, and ${effect}.`, queue: id }
    : { code: 'queueInactive', message: `Its queue ${name} is not Open, and ${effect}.`, queue: id };
}

export class VolcanoExplainer implements Explainer<VolcanoWork> {
  private readonly quotas = new Map<VolcanoQueue, Quota[]>();
  /** Work that is alike shares one `gang`, and so one verdict. */
  private readonly verdicts = new Map<VolcanoQueue, Map<VolcanoWork['gang'], Why>>();

  constructor(
    private readonly world: VolcanoWorld,
    private readonly sees: (queue: VolcanoQueue) => boolean,
  ) {}

  why(work: VolcanoWork): Why | undefined {
    const { state, detail, job, gang } = work;
    if (job?.phase === 'Aborting')
      return { code: 'evicting', message: 'It was aborted, and its pods are stopping.' };
    if (state === 'suspended') return suspendedWhy(work, 'It was aborted, and stays so until it is resumed.');
    const unplaced = state === 'admitted' && (detail === 'Inqueue' || detail === 'Unknown');
    if (state !== 'pending' && !unplaced) return undefined;
    const why = this.whyWaiting(work);
    return gang?.message ? { ...why, schedulerMessage: gang.message } : why;
  }

  /** Volcano publishes no positions. */
  place(work: VolcanoWork): Place | undefined {
    const queue = work.rankedAt && this.world.records.queue(work.queue);
    if (!queue || !this.sees(queue)) return undefined;
    return { position: countAhead(this.world.records.lineOf(queue.id).members, work) + 1, estimated: true };
  }

  private whyWaiting(work: VolcanoWork): Why {
    const { world } = this;
    const found = world.records.queue(work.queue);
    if (!found && ['live', 'stale'].includes(world.feed(QUEUES).status))
      return queueMissing('queue', work.queue);
    const queue = found && this.sees(found) ? found : undefined;
    const closed = queue && whyClosed(world, queue);
    if (closed) return closed;
    if (work.detail === 'Unknown')
      return { code: 'podsNotRunning', message: 'Some of its pods run, but too few to complete the gang.' };
    if (work.state === 'admitted')
      return {
        code: 'waitingForNodes',
        message: 'It is admitted, and waits for nodes that can take its whole gang.',
      };
    if (!work.group) return { code: 'inLine', message: 'Volcano has yet to make its PodGroup.' };
    if (!queue) return { code: 'inLine', message: 'It waits for quota in a queue that cannot be read here.' };
    const verdicts = remembered(this.verdicts, queue, () => new Map<VolcanoWork['gang'], Why>());
    return remembered(verdicts, work.gang, () => this.judge(work, queue));
  }

  private judge(work: VolcanoWork, queue: VolcanoQueue): Why {
    const { world } = this;
    const lasting = lastingShortage(world, queue, work);
    if (lasting) {
      const message = `It can never fit: it needs ${needOf(lasting)}, and ${queue.name} can have at most ${figureOf(lasting)}.`;
      return { code: 'neverFits', message, queue: queue.id };
    }
    const quotas = remembered(this.quotas, queue, () => quotaOf(world, queue, world.records.tally(queue.id)));
    const shortage = shortageOf(work, (resource) => {
      const { limit = null, used, reserved } = quotas.find((quota) => quota.resource === resource) ?? {};
      return limit === null ? null : tidy(limit - (used ?? 0) - (reserved ?? 0));
    });
    if (shortage) return { code: 'quotaShort', message: `Needs ${needAndFree(shortage)}.`, queue: queue.id };
    return {
      code: 'inLine',
      message:
        "It is within its queue's capability. Volcano admits it once the cluster, and the queue's share of it, have room.",
    };
  }
}
