// Kueue's rules of admission. docs/reference/admission-model.md says what they cover.

import type { AdmissionModel } from '@/lib/forecast/admission';
import { remembered } from '@/lib/model/common/intern';
import { compareText } from '@/lib/model/common/words';
import { KueueReplay } from './replay';
import type { KueueNeeds, KueueSetup } from './setup';
import { type Door, KueueShape } from './shapes';
import { compileTrees } from './tree';

function doorsOf(setup: KueueSetup): Map<string, Door> {
  const doors = new Map<string, Door>();
  for (const tree of compileTrees(setup))
    for (const node of tree.nodes)
      if (node.queue) doors.set(node.queue.id, { tree, node, queue: node.queue, local: undefined });
  for (const local of setup.localQueues) {
    const door = doors.get(local.parent);
    if (door) doors.set(local.id, { ...door, local });
  }
  return doors;
}

export function kueueAdmission(setup: KueueSetup): AdmissionModel<KueueNeeds> {
  const doors = doorsOf(setup);
  const shapes = new Map<string, KueueShape>();
  // Many workloads share their needs, which are long.
  const numbers = new Map<string, number>();
  const known = new WeakMap<KueueNeeds, number>();
  const numberOf = (needs: KueueNeeds): number => {
    const number = known.get(needs) ?? remembered(numbers, JSON.stringify(needs), () => numbers.size);
    known.set(needs, number);
    return number;
  };
  return {
    shapeOf(request) {
      const { queue, priority, requests, needs } = request;
      const asks = needs ? numberOf(needs) : Object.entries(requests).sort(([a], [b]) => compareText(a, b));
      const key = `${queue} ${priority} ${String(asks)}`;
      return remembered(shapes, key, () => new KueueShape(shapes.size, doors.get(queue), request, setup));
    },
    start: (listener) => new KueueReplay(doors, shapes.size, listener),
    quotaOf: (queue, resource) =>
      (doors.get(queue)?.queue.quotas ?? []).reduce(
        (sum, spec) => sum + (spec.resource === resource ? spec.nominal : 0),
        0,
      ),
  };
}
