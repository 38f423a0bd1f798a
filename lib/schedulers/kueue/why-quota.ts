import { tidy } from '@/lib/model/quantity';
import { listed, plural } from '@/lib/model/words';
import type { Why } from '@/lib/model/workload';
import { figureOf, needAndFree, needOf, type Shortage } from '../shared/why';
import { type Misfit, misfitOf, type Offer } from './fit';
import type { Surroundings } from './surroundings';
import type { KueueQueue, KueueWork, KueueWorld } from './types';

export type WorkWorld = KueueWorld & { surroundings: Surroundings };

// Kueue tries one of the workloads that are alike, so some near the head of the line carry its totals.
const WITNESSES = 50;
const NAMED_FLAVORS = 2;

function misfitIn(
  world: WorkWorld,
  queue: KueueQueue,
  work: KueueWork,
  room: Offer['room'],
): Misfit | undefined {
  const counts = (resource: string): boolean =>
    [work, ...world.records.lineOf(work.queue).members.slice(0, WITNESSES)].some(
      ({ situation, requests }) => situation?.counted && resource in requests,
    );
  const { flavors } = world.surroundings;
  return misfitOf(work.situation?.podSets ?? [], { quotas: queue.quotas, flavors, room, counts });
}

/** What would keep it out even if nothing ran anywhere. */
export function lastingMisfit(world: WorkWorld, queue: KueueQueue, work: KueueWork): Misfit | undefined {
  const { cohorts } = world;
  const unknown = queue.cohort && !cohorts.known;
  return misfitIn(world, queue, work, (flavor, resource) =>
    unknown ? Infinity : cohorts.headroom(queue, flavor, resource).most,
  );
}

export function neverFitsWhy(queue: KueueQueue, misfit: Misfit): Why {
  const because = (cause: string): Why => ({
    code: 'neverFits',
    message: `It can never fit${cause}.`,
    queue: queue.id,
  });
  if (misfit.kind === 'uncovered') return because(`: ${queue.name} has no quota for ${misfit.resource}`);
  if (misfit.kind === 'unsuited')
    return because(
      `: its node selector, affinity or tolerations rule out every flavor (${listed(misfit.flavors)})`,
    );
  const closest = misfit.shortages.reduce((a, b) => (b.there / b.needed > a.there / a.needed ? b : a));
  return because(
    `${queue.cohort ? ', even with borrowing' : ''}: it needs ${needOf(closest)}, and ${queue.name} can have at most ${figureOf(closest)}`,
  );
}

function describeShortages(shortages: Shortage[]): string {
  const others = shortages.length - NAMED_FLAVORS;
  const named = shortages.slice(0, NAMED_FLAVORS).map(needAndFree).join('; or ');
  return `Needs ${named}${others > 0 ? `; ${plural(others, 'other flavor')} cannot take it either` : ''}.`;
}

/** How much of its own quota the queue does not use. It is negative while the queue borrows. */
function ownRoom({ records }: KueueWorld, queue: KueueQueue): Offer['room'] {
  const { used, reserved } = records.tally(queue.id);
  return (flavor, resource) => {
    const nominal =
      queue.quotas.find((one) => one.flavor === flavor && one.resource === resource)?.nominal ?? 0;
    return tidy(nominal - (used.get(flavor)?.[resource] ?? 0) - (reserved.get(flavor)?.[resource] ?? 0));
  };
}

/** The stopped queues that have borrowed what the work would otherwise reclaim. Kueue does not preempt in those. */
function heldBorrowers(
  world: WorkWorld,
  queue: KueueQueue,
  work: KueueWork,
  shortages: Shortage[],
): KueueQueue[] {
  if (!queue.admits.reclaims) return [];
  const peers = world.cohorts.peers(queue);
  const held = peers.filter(({ own }) => own.stop !== 'none');
  // Only work within its queue's own quota reclaims.
  if (held.length === 0 || misfitIn(world, queue, work, ownRoom(world, queue))) return [];
  const borrowedBy = (peer: KueueQueue, { flavor = '', resource }: Shortage): number =>
    Math.max(0, -ownRoom(world, peer)(flavor, resource));
  const running = peers.filter((peer) => !held.includes(peer));
  const reclaimable = (shortage: Shortage): boolean =>
    running.reduce((sum, peer) => sum + borrowedBy(peer, shortage), shortage.there) >= shortage.needed;
  if (shortages.some(reclaimable)) return [];
  return held.filter((peer) => shortages.some((shortage) => borrowedBy(peer, shortage) > 0));
}

/** Undefined when there is room for it now. */
export function shortageWhy(
  world: WorkWorld,
  queue: KueueQueue,
  work: KueueWork,
  sees: (queue: KueueQueue) => boolean,
): Why | undefined {
  const misfit = misfitIn(
    world,
    queue,
    work,
    (flavor, resource) => world.cohorts.headroom(queue, flavor, resource).free,
  );
  if (misfit?.kind !== 'short') return undefined;
  const needs = describeShortages(misfit.shortages);
  const { reason, message = '' } = work.situation ?? {};
  // By default only the message tells. It is rewritten at each attempt, and a preemptor is tried again and again.
  if (reason === 'WaitingForPreemptedWorkloads' || message.includes('Pending the preemption'))
    return {
      code: 'waitingForPreemption',
      message: `Waiting for preempted work to stop. ${needs}`,
      queue: queue.id,
    };
  const borrowers = heldBorrowers(world, queue, work, misfit.shortages);
  if (borrowers.length === 0) return { code: 'quotaShort', message: needs, queue: queue.id };
  const seen = borrowers.filter(sees);
  const who = seen.length > 0 ? listed(seen.map(({ name }) => name)) : 'another queue';
  return {
    code: 'heldBorrower',
    message: `Its quota is on loan to ${who}, and cannot be reclaimed from a queue that is held. ${needs}`,
    queue: (seen[0] ?? queue).id,
  };
}
