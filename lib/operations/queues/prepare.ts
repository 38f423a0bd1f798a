import type { Impact, Preview } from '@/lib/model/actions/action';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { listed, plural } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import {
  countAll,
  HARMFUL_EFFECTS,
  OPEN,
  type RequestableAction,
  sameSwitches,
  type Switches,
} from '@/lib/model/vocabulary';
import type { Intent, Plan, Write } from '@/lib/schedulers/plan';
import { uncertaintyWarnings } from '@/lib/schedulers/shared/owners/jobs';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { type Located, missingRight } from '@/lib/viewer/context';
import { redactPlan, redactWarning } from '@/lib/viewer/redact';
import { redactSource } from '@/lib/viewer/redact-source';
import { costOf, impactOf } from '../impact';
import { kubectlCommands } from '../kubectl';
import { cancelledJobs, checkCancellable } from './cancel-guard';
import { encodePlan, type PlanDigest } from './plan-token';
import { locateRequest, type QueueRequest } from './request';
import { checkStops, endsWithStopWarning } from './stop-guard';

/** A plan that has passed every check. */
export interface Prepared {
  located: Located;
  intent: Intent;
  plan: Plan;
  own: Switches;
  impact: Impact | null;
  /** There is nothing to do. */
  needless: boolean;
}

export function writesOf({ stages }: Plan): Write[] {
  return stages.flatMap(({ writes }) => writes);
}

/** A restore is allowed, and needs rights, as the action that sets the same switches does. */
function equivalentAction({ action, restoreTo }: Intent): RequestableAction {
  if (action !== 'restore') return action;
  if (restoreTo && restoreTo.stop !== 'none') return restoreTo.stop;
  return restoreTo?.closed ? 'close' : 'open';
}

function checkAllowed(located: Located, intent: Intent): void {
  const { source, queue } = located;
  const action = equivalentAction(intent);
  const lacking = missingRight(located, action);
  if (lacking) throw new Problem('forbidden', lacking);
  const { status, message } = source.schedulerState.feed(source.driver.familyOf(queue));
  if (status !== 'live')
    throw new Problem(
      'clusterUnreachable',
      `The data of this queue is not live, so Sluice does not act on it: ${message ?? status}.`,
    );
  const refusal = source.driver.actions.refusal(queue, action);
  if (!refusal || refusal.redundant || refusal.liftedBy?.every((id) => intent.alongWith?.has(id))) return;
  throw new Problem('unavailable', refusal.reason);
}

/** A delete goes ahead only over work that was seen in full, or that the caller chose to leave. */
export function checkBusy(located: Located, intent: Intent): void {
  const { source, queue } = located;
  if (intent.action !== 'delete' || intent.ifBusy === 'leave') return;
  if (!source.schedulerState.workIsCertain()) {
    throw new Problem(
      'workUnknown',
      `Sluice cannot see all of this queue's work. ${redactSource(located.access, source).message ?? ''} To delete it regardless, pass ifBusy "leave".`,
    );
  }
  if (
    intent.ifBusy === 'cancel' ||
    queue.deletingSince ||
    countAll(source.store.tally(queue.id).counts) === 0
  )
    return;
  const { affected } = redactPlan(located, source.driver.actions.plan(queue, { ...intent, ifBusy: 'leave' }));
  const names = affected
    .filter(({ unnamed }) => !unnamed)
    .slice(0, 5)
    .map(({ work }) => `${work.namespace}/${shownAs(work).name}`);
  throw new Problem(
    'busy',
    `${queue.name} has ${plural(affected.length, 'unfinished workload')}${names.length > 0 ? `: ${listed(names, 5, affected.length)}` : ''}. Let the work finish, or pass ifBusy "wait", "cancel" or "leave".`,
    { impact: impactOf(affected) },
  );
}

export function prepare(request: QueueRequest): Prepared {
  const { intent } = request;
  const located = locateRequest(request);
  const { source, queue } = located;
  checkAllowed(located, intent);
  checkBusy(located, intent);
  const plan = redactPlan(located, source.driver.actions.plan(queue, intent));
  checkCancellable(source.driver.work, plan.affected);
  if (writesOf(plan).filter(({ stops }) => stops).length > LIMITS.stoppedWorkPerAction) {
    throw new Problem(
      'unavailable',
      `One action can stop, and remember, at most ${plural(LIMITS.stoppedWorkPerAction, 'job')} one by one. Act on fewer queues at a time.`,
    );
  }
  const { own } = source.queueStatus(queue);
  if (!intent.forStop) checkStops(located, own, plan.target);
  const impact = source.watches.coverage === 'none' ? null : impactOf(plan.affected);
  return {
    located,
    intent,
    plan,
    own,
    impact,
    needless: plan.stages.length === 0 && sameSwitches(own, plan.target),
  };
}

export function planDigestOf({ located, intent, own, impact, plan }: Prepared): PlanDigest {
  // A delete that waits is planned as a close while there is work, and as a delete once there is none.
  const action = intent.afterBacklog ? 'delete' : intent.action;
  return { subject: [action, located.queue.uid], own, impact, cancels: cancelledJobs(plan.affected) };
}

export function warningsOf({ located, intent, plan, own, needless }: Prepared): Notice[] {
  const { cluster, source, access } = located;
  const closes = plan.target.closed && !own.closed;
  const stops = !sameSwitches(own, plan.target) && !sameSwitches(plan.target, OPEN);
  return [
    ...warnIf(
      !source.schedulerState.workIsCertain(),
      'impactUncertain',
      `The cost may be higher than shown. ${redactSource(access, source).message ?? ''}`.trim(),
    ),
    ...plan.warnings,
    ...(needless && !intent.forStop ? endsWithStopWarning(located, intent.action) : []),
    ...uncertaintyWarnings(
      plan.affected.flatMap(({ work, effect }) => (HARMFUL_EFFECTS.includes(effect) || closes ? [work] : [])),
    ).map((warning) => redactWarning(located, warning)),
    ...warnIf(
      stops && !cluster.actions.kept,
      'notRemembered',
      'Who did this, why, and what Open should put back is remembered only until Sluice restarts. Run "sluice install" to keep it in the cluster.',
    ),
  ];
}

export function previewOf(prepared: Prepared): Preview {
  const { located, intent, plan, impact, needless } = prepared;
  const cost = costOf(plan.affected, located.cluster.clock.now());
  const mayHarmUnseen =
    !located.source.schedulerState.workIsCertain() &&
    (intent.action === 'delete' || plan.target.stop === 'drain');
  const blind = `Sluice cannot read this queue's work, so it cannot count what a ${intent.action} does to it.`;
  return {
    ...cost,
    impact,
    plan: encodePlan(planDigestOf(prepared)),
    summary: needless ? 'There is nothing to change.' : impact ? plan.summary : blind,
    destructive: !needless && (cost.destructive || mayHarmUnseen),
    followers: plan.followers,
    warnings: warningsOf(prepared),
    offers: plan.offers,
    commands: kubectlCommands(writesOf(plan)),
  };
}
