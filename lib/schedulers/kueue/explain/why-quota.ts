import { tidy } from '@/lib/model/common/quantity';
import { listed, plural } from '@/lib/model/common/words';
import type { Why } from '@/lib/model/workloads/workload';
import { needAndFree, type Shortage } from '@/lib/schedulers/shared/why';
import { type Misfit, misfitOf, neverFitsMessage, type Offer, undeclaredResources } from '../admission/fit';
import { readAttempt } from '../messages';
import { WORKLOADS } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { triedWork } from './pending-order';
import { otherWaitWhy } from './why-attempt';

const NAMED_FLAVORS = 2;

/** Kueue has no current finding on this work itself, at most that identical work did not fit. */
export function isUntried({ facts }: KueueWork): boolean {
  const { cause, ofFlavors } = facts?.attempt ?? readAttempt();
  return !ofFlavors && ['none', 'queue', 'namespace', 'quota', 'tooLarge', 'noFlavor'].includes(cause);
}

/** Whether Sluice sees all that Kueue counts for the queue. */
export function hasAllFigures({ cohorts, feed }: KueueState, queue: KueueQueue): boolean {
  return (!queue.cohort || cohorts.known) && !feed(WORKLOADS).namespaces && !queue.admits.byVariants;
}

/** Adds Kueue's findings on other work: uncovered resources apply to all, rejected flavors to equal pod sets. */
export function attemptFor({ records }: KueueState, work: KueueWork): Offer['attempt'] {
  const { podSets, attempt = readAttempt() } = work.facts ?? {};
  const tried = triedWork(records.lineOf(work.queue));
  const alike = attempt.ofFlavors ? undefined : tried.find(({ facts }) => facts?.podSets === podSets)?.facts;
  const uncovered = [...attempt.uncovered];
  for (const { facts } of tried)
    for (const resource of facts?.attempt.uncovered ?? [])
      if (work.requests[resource]) uncovered.push(resource);
  return { rejected: (alike?.attempt ?? attempt).rejected, uncovered };
}

function misfitIn(
  schedulerState: KueueState,
  queue: KueueQueue,
  work: KueueWork,
  room: Offer['room'],
): Misfit | undefined {
  const { flavors } = schedulerState.admissionResources;
  const attempt = attemptFor(schedulerState, work);
  return misfitOf(work.facts?.podSets ?? [], { quotas: queue.quotas, flavors, room, attempt });
}

/** Adds a caveat for requested resources that have no quota: Kueue either refuses or ignores them, as configured. */
export function withUndeclared(why: Why, queue: KueueQueue, { facts }: KueueWork): Why {
  const resources = undeclaredResources(facts?.podSets ?? [], queue.quotas);
  if (resources.length === 0 || !['inLine', 'quotaShort', 'queueHeld'].includes(why.code)) return why;
  const doubt = `${queue.name} has no quota for ${listed(resources)}, so it starts only if Kueue is configured to ignore that.`;
  return {
    ...why,
    message: `${why.code === 'inLine' ? 'Kueue has yet to admit it.' : why.message} ${doubt}`,
  };
}

/** Why the work would not fit even if nothing else were running. */
export function lastingMisfit(
  schedulerState: KueueState,
  queue: KueueQueue,
  work: KueueWork,
): Misfit | undefined {
  const { cohorts } = schedulerState;
  const unknown = queue.cohort && !cohorts.known;
  return misfitIn(schedulerState, queue, work, (flavor, resource) =>
    unknown ? Infinity : cohorts.headroom(queue, flavor, resource).most,
  );
}

export function neverFitsWhy(queue: KueueQueue, misfit: Misfit): Why {
  return { code: 'neverFits', message: neverFitsMessage(queue, misfit), queue: queue.id };
}

function describeShortages(shortages: Shortage[]): string {
  const others = shortages.length - NAMED_FLAVORS;
  const named = shortages.slice(0, NAMED_FLAVORS).map(needAndFree).join('; or ');
  return `Needs ${named}${others > 0 ? `; ${plural(others, 'other flavor')} cannot take it either` : ''}.`;
}

/** How much of its own quota the queue does not use. It is negative while the queue borrows. */
function ownRoom({ records }: KueueState, queue: KueueQueue): Offer['room'] {
  const { used, reserved } = records.tally(queue.id);
  return (flavor, resource) => {
    const nominal =
      queue.quotas.find((one) => one.flavor === flavor && one.resource === resource)?.nominal ?? 0;
    return tidy(nominal - (used.get(flavor)?.[resource] ?? 0) - (reserved.get(flavor)?.[resource] ?? 0));
  };
}

/** The stopped queues that have borrowed what the work would otherwise reclaim. Kueue does not preempt in those. */
function heldBorrowers(
  schedulerState: KueueState,
  queue: KueueQueue,
  work: KueueWork,
  shortages: Shortage[],
): KueueQueue[] {
  if (queue.admits.policies.reclaim === 'Never') return [];
  const peers = schedulerState.cohorts.peers(queue);
  const held = peers.filter(({ own }) => own.stop !== 'none');
  // Only work within its queue's own quota reclaims.
  if (held.length === 0 || misfitIn(schedulerState, queue, work, ownRoom(schedulerState, queue))) return [];
  const borrowedBy = (peer: KueueQueue, { flavor = '', resource }: Shortage): number =>
    Math.max(0, -ownRoom(schedulerState, peer)(flavor, resource));
  const running = peers.filter((peer) => !held.includes(peer));
  const reclaimable = (shortage: Shortage): boolean =>
    running.reduce((sum, peer) => sum + borrowedBy(peer, shortage), shortage.there) >= shortage.needed;
  if (shortages.some(reclaimable)) return [];
  return held.filter((peer) => shortages.some((shortage) => borrowedBy(peer, shortage) > 0));
}

/** Undefined when there is room for it now. */
export function shortageWhy(
  schedulerState: KueueState,
  queue: KueueQueue,
  work: KueueWork,
  sees: (queue: KueueQueue) => boolean,
): Why | undefined {
  const misfit = misfitIn(
    schedulerState,
    queue,
    work,
    (flavor, resource) => schedulerState.cohorts.headroom(queue, flavor, resource).free,
  );
  if (misfit?.kind !== 'short') return undefined;
  const needs = describeShortages(misfit.shortages);
  // Kueue keeps retrying work that preempts, so these two causes are never out of date.
  const { attempt = readAttempt() } = work.facts ?? {};
  const preempting = ['preempting', 'preemptionGate'].includes(attempt.cause)
    ? otherWaitWhy(attempt)
    : undefined;
  if (preempting) return { ...preempting, message: `${preempting.message} ${needs}`, queue: queue.id };
  const borrowers = heldBorrowers(schedulerState, queue, work, misfit.shortages);
  if (borrowers.length === 0) return { code: 'quotaShort', message: needs, queue: queue.id };
  const seen = borrowers.filter(sees);
  const who = seen.length > 0 ? listed(seen.map(({ name }) => name)) : 'another queue';
  return {
    code: 'heldBorrower',
    message: `Its quota is on loan to ${who}, and cannot be reclaimed from a queue that is held. ${needs}`,
    queue: (seen[0] ?? queue).id,
  };
}
