// What Volcano's webhook refuses, so that writes can be put in an order that passes, and what it lets through:
// https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/webhooks/admission/queues/validate/validate_queue.go

import { tidy } from '@/lib/model/common/quantity';
import { closest, didYouMean } from '@/lib/model/common/suggest';
import { formatFigure, plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { within } from '../release';
import { ROOT_QUEUE } from '../resources';
import type { VolcanoState } from '../state';
import { IF_HIERARCHY } from '../status/halt';
import { ancestorsOf, cascades, limitsFollowTree, subtreeOf } from '../tree';
import type { VolcanoQueue } from '../types';

const MAX_WEIGHT = 65_535;

function ownFaults({ name, capability, deserved, guarantee, weight }: VolcanoQueue): string[] {
  const isWeight = Number.isInteger(weight) && weight <= MAX_WEIGHT;
  return [
    ...(isWeight ? [] : [`The weight of ${name} must be a whole number from 1 to ${MAX_WEIGHT}.`]),
    ...Object.entries(guarantee).flatMap(([resource, amount]) =>
      (deserved[resource] ?? -1) >= amount
        ? []
        : `${name} is guaranteed ${formatFigure(resource, amount)} of ${resource}, so it must deserve at least that.`,
    ),
    ...Object.entries(deserved).flatMap(([resource, amount]) =>
      amount <= (capability[resource] ?? Infinity)
        ? []
        : `${name} cannot deserve ${formatFigure(resource, amount)} of ${resource}, more than its capability of ${formatFigure(resource, capability[resource] ?? 0)}.`,
    ),
  ];
}

/** Root's children are not checked. */
function sumFaults({ records }: VolcanoState, parent: VolcanoQueue | undefined): string[] {
  if (!parent || parent.name === ROOT_QUEUE) return [];
  const children = records.children(parent.id).filter(({ namespace }) => !namespace);
  return (['deserved', 'guarantee'] as const).flatMap((field) =>
    [...new Set(children.flatMap((child) => Object.keys(child[field])))].flatMap((resource) => {
      const sum = tidy(children.reduce((total, child) => total + (child[field][resource] ?? 0), 0));
      const own = parent[field][resource] ?? 0;
      return sum <= own
        ? []
        : `The ${field} of ${resource} under ${parent.name} adds up to ${formatFigure(resource, sum)}, more than its own ${formatFigure(resource, own)}. Raise ${parent.name} in the same change.`;
    }),
  );
}

function capabilityFaults(state: VolcanoState, queue: VolcanoQueue): string[] {
  const above = ancestorsOf(state, queue).filter(({ name }) => name !== ROOT_QUEUE);
  return Object.entries(queue.capability).flatMap(([resource, amount]) => {
    const limit = above.find(({ capability }) => capability[resource])?.capability[resource];
    return limit === undefined || amount <= limit
      ? []
      : `The capability of ${queue.name} in ${resource} cannot exceed the ${formatFigure(resource, limit)} of the queue above it.`;
  });
}

function parentFaults(live: VolcanoState, state: VolcanoState, queue: VolcanoQueue): string[] {
  const { records, ledger } = state;
  const name = queueLabel(queue.parent ?? '');
  if (!queue.parent || name === ROOT_QUEUE || queue.parent === live.records.queue(queue.id)?.parent)
    return [];
  if (!cascades(state)) return ['This release of Volcano has no tree of queues.'];
  if (!records.queue(queue.parent)) {
    const names = [...records.queues()].map((one) => one.name);
    return [
      [
        `There is no queue ${name} to be the parent of ${queue.name}.`,
        ...didYouMean(closest(name, names, String), 3),
      ].join(' '),
    ];
  }
  if ((records.ancestors(queue.id).at(-1) ?? queue).parent === queue.id)
    return [
      `${queue.name} would be its own ancestor, and that cycle stops Volcano from starting work in any queue.`,
    ];
  const groups = ledger.groupsIn(queue.parent);
  if (groups === 0 || limitsFollowTree(state) === 'no') return [];
  const hedge = limitsFollowTree(state) === 'yes' ? '' : `, ${IF_HIERARCHY}`;
  return [
    `${name} has ${plural(groups, 'PodGroup')} of its own. With a queue under it, Volcano starts no work in any queue${hedge}. Move or delete that work first, finished or not.`,
  ];
}

function figureFaults(state: VolcanoState, queue: VolcanoQueue | undefined): string[] {
  // Earlier releases check less, so the server's dry run decides there.
  if (!queue || within(state.release(), 14) === 'no') return [];
  const subtree = queue.name === ROOT_QUEUE ? [] : subtreeOf(state, queue);
  return [
    ...ownFaults(queue),
    ...sumFaults(state, queue),
    ...sumFaults(state, ancestorsOf(state, queue)[0]),
    ...subtree.flatMap((one) => capabilityFaults(state, one)),
  ];
}

/** `state` has the edited queue in it. A fault of the figures that is there already is not the edit's. */
export function faultsOf(live: VolcanoState, state: VolcanoState, queue: VolcanoQueue): string[] {
  const old = figureFaults(live, live.records.queue(queue.id));
  const closing = `${queue.name} is Closing, and Volcano refuses any edit until it is Open or Closed.`;
  return [
    ...(queue.phase === 'Closing' ? [closing] : []),
    ...parentFaults(live, state, queue),
    ...figureFaults(state, queue).filter((fault) => !old.includes(fault)),
  ];
}
