// The part of Volcano that can be modelled: work starts by priority and then age, as far as capabilities allow.

import type { AdmissionModel, Request } from '@/lib/forecast/admission';
import { remembered } from '@/lib/model/common/intern';
import type { Amounts } from '@/lib/model/common/quantity';
import { compareText } from '@/lib/model/common/words';
import { figureOf, needOf } from '@/lib/schedulers/shared/why';
import { shortageOf } from '../quota/room';
import { VolcanoReplay, type VolcanoShape } from './replay';
import type { QueueSetup, VolcanoNeeds, VolcanoSetup } from './setup';

function neverFitsIn(path: QueueSetup[], least: Amounts): string | undefined {
  for (const queue of path) {
    const shortage = shortageOf(least, (resource) => queue.limits[resource] ?? null);
    if (!shortage) continue;
    // The viewer may not be one who sees that queue.
    return queue === path[0]
      ? `It can never fit: it needs ${needOf(shortage)}, and ${queue.name} can have at most ${figureOf(shortage)}.`
      : `It can never fit: it needs ${needOf(shortage)}, more than a queue above its own can have.`;
  }
  return path.length === 0 ? 'Its queue does not exist.' : undefined;
}

export function volcanoAdmission({ queues }: VolcanoSetup): AdmissionModel<VolcanoNeeds> {
  const byId = new Map(queues.map((queue) => [queue.id, queue]));
  const limits = queues
    .flatMap((queue) => Object.entries(queue.limits).map(([resource, limit]) => ({ queue, resource, limit })))
    .map((limit, index) => ({ ...limit, index }));
  const shapes = new Map<string, VolcanoShape>();

  function pathFrom(id: string): QueueSetup[] {
    const path: QueueSetup[] = [];
    for (let queue = byId.get(id); queue && !path.includes(queue); queue = byId.get(queue.parent ?? ''))
      path.push(queue);
    return path;
  }

  function newShape({ queue, priority, requests, needs }: Request<VolcanoNeeds>): VolcanoShape {
    const [path, least] = [pathFrom(queue), needs?.least ?? requests];
    const bounds = limits
      .filter((one) => path.includes(one.queue))
      .map(({ index, resource, limit }) => ({ index, resource, limit, least: least[resource] ?? 0 }));
    const neverFits = neverFitsIn(path, least);
    return { grantedBy: path[0]?.id, neverFits, priority, path, bounds, requests, whole: [['', requests]] };
  }

  const sorted = (amounts: Amounts = {}): unknown =>
    Object.entries(amounts).sort(([a], [b]) => compareText(a, b));
  return {
    shapeOf(request) {
      const { queue, priority, requests, needs } = request;
      const key = JSON.stringify([queue, priority, sorted(requests), needs && sorted(needs.least)]);
      return remembered(shapes, key, () => newShape(request));
    },
    start: (listener) => new VolcanoReplay(new Array<number>(limits.length).fill(0), listener),
    quotaOf(queue, resource) {
      const found = pathFrom(queue).flatMap((one) => one.limits[resource] ?? []);
      return found.length > 0 ? Math.min(...found) : 0;
    },
  };
}
