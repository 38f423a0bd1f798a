// Turns a Limit into the reason shown for waiting work.

import { formatFigure } from '@/lib/model/common/words';
import type { Why } from '@/lib/model/workloads/workload';
import { figureOf, needAndFree, needOf } from '@/lib/schedulers/shared/why';
import type { Limit, Room } from '../quota/room';
import type { VolcanoState } from '../state';
import { IF_HIERARCHY } from '../status/halt';
import { limitsFollowTree } from '../tree';
import type { VolcanoQueue } from '../types';

interface Context {
  schedulerState: VolcanoState;
  room: Room;
  /** The queue that the work was submitted to. */
  queue: VolcanoQueue;
  sees(queue: VolcanoQueue): boolean;
}

function hedgeOfParent({ schedulerState }: Context): string {
  return limitsFollowTree(schedulerState) === 'yes' ? '' : ` A parent's limit holds only ${IF_HIERARCHY}.`;
}

export function whyNever(context: Context, limit: Limit): Why {
  const code = 'neverFits';
  const [need, there] = [needOf(limit), figureOf(limit)];
  if (limit.of !== 'queue') {
    const cause =
      limit.of === 'node'
        ? `one of its pods needs ${need}, and the node that comes closest has ${there}`
        : `it needs ${need}, and all the nodes together have ${there}`;
    return { code, message: `It can never fit on the present nodes: ${cause}.` };
  }
  const { id, name } = limit.queue;
  if (limit.queue === context.queue)
    return {
      code,
      message: `It can never fit: it needs ${need}, and ${name} can have at most ${there}.`,
      queue: id,
    };
  const hedge = hedgeOfParent(context);
  return context.sees(limit.queue)
    ? {
        code,
        message: `It can never fit: it needs ${need}, and ${name}, above its queue, can have at most ${there}.${hedge}`,
        queue: id,
      }
    : {
        code,
        message: `It can never fit: it needs ${need}, more than a queue above its own can have.${hedge}`,
      };
}

export function whyShort(context: Context, limit: Limit): Why {
  const code = 'quotaShort';
  const { id: queue, name } = context.queue;
  const needs = `Needs ${needAndFree(limit)}`;
  switch (limit.of) {
    case 'cluster':
    case 'node':
      return { code: 'waitingForNodes', message: `${needs} in the whole cluster.` };
    case 'unguaranteed':
      return { code, message: `${needs}: the rest of the cluster is guaranteed to other queues.`, queue };
    case 'share': {
      const share = formatFigure(limit.resource, context.room.shareOf(context.queue, limit.resource));
      const hedge = context.schedulerState.plugins()
        ? ''
        : " This assumes the default proportion plugin, as Sluice cannot read the scheduler's configuration.";
      const message = `${needs} in the weighted share of ${name}, which is about ${share} while other queues want the rest.${hedge}`;
      return { code, message, queue };
    }
    case 'queue': {
      if (limit.queue === context.queue) return { code, message: `${needs}.`, queue };
      const hedge = hedgeOfParent(context);
      return context.sees(limit.queue)
        ? {
            code,
            message: `${needs} in ${limit.queue.name}, above its queue.${hedge}`,
            queue: limit.queue.id,
          }
        : { code, message: `Needs ${needOf(limit)}, more than is free in a queue above its own.${hedge}` };
    }
  }
}
