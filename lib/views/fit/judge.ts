// What would become of a job in one queue, as one viewer may learn it.

import { remembered } from '@/lib/model/common/intern';
import { LIMITS } from '@/lib/model/common/limits';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import type { Notice } from '@/lib/model/common/schemas';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { QueueFit } from '@/lib/model/forecast/fit';
import type { Verdict } from '@/lib/model/forecast/verdict';
import { inScope, shownAs, type WorkRecord } from '@/lib/model/records';
import type { WhyCode } from '@/lib/model/workloads/why';
import type { Located } from '@/lib/viewer/context';
import { redactedQueueStatus } from '@/lib/viewer/redact';
import type { Outcome, Trials } from './trial';

export type Judgement = Omit<QueueFit, 'queue' | 'chosen'>;

/** Causes that hold whatever quota is free. */
const BARRIERS: Partial<Record<WhyCode, Verdict>> = {
  queueMissing: 'refused',
  queueClosed: 'refused',
  namespaceNotSelected: 'refused',
  neverFits: 'never',
  queueHeld: 'later',
  queueInactive: 'later',
  schedulingHalted: 'later',
  waitingForNodes: 'later',
  waitingForOthers: 'later',
};

function unknown(code: string, message: string): Judgement {
  return { verdict: 'unknown', code, message };
}

function closed(located: Located): Judgement {
  const { state, stoppedBy } = redactedQueueStatus(located);
  const reason = stoppedBy?.reason ? ` The reason given: ${stoppedBy.reason}` : '';
  return {
    verdict: 'refused',
    code: 'queueClosed',
    message: `The queue is ${state}, and takes no new work.${reason}`,
  };
}

function effectsOf({ source, access }: Located, { assignments, victims }: Outcome): Partial<Judgement> {
  const flavors = new Map<string, Amounts>();
  for (const [flavor, amounts] of assignments.flatMap(({ booked }) => booked))
    if (flavor)
      addAmounts(
        remembered(flavors, flavor, () => ({})),
        amounts,
      );
  const scope = access.workScope(source);
  const workloads = victims
    .filter(({ namespace }) => inScope(scope, namespace))
    .slice(0, LIMITS.impactSample)
    .map((work) => ({
      uid: work.uid,
      namespace: work.namespace,
      kind: shownAs(work).kind,
      name: shownAs(work).name,
    }));
  return {
    flavors: [...flavors].map(([flavor, amounts]) => ({ flavor, amounts })),
    borrows: source.driver.quota.cohorts && assignments.some(({ borrows }) => borrows),
    preempts: { count: victims.length, workloads },
  };
}

function admitted(located: Located, outcome: Outcome, replicas: number | undefined): Judgement {
  const { assignments, victims } = outcome;
  const tried = Math.min(replicas ?? 1, LIMITS.fitReplicas);
  const isWhole = assignments.length === tried;
  const subject =
    !replicas || assignments.length === replicas
      ? 'It'
      : `${formatNumber(assignments.length)} of its ${plural(replicas, 'replica')}`;
  const when = victims.length > 0 ? 'as soon as the work that it preempts has stopped' : 'at once';
  const rest = isWhole ? undefined : 'The others would wait for quota.';
  const verdict = !isWhole ? 'later' : tried < (replicas ?? 1) ? 'unknown' : 'now';
  return {
    verdict,
    code: { now: undefined, later: 'quotaShort', unknown: 'truncated' }[verdict],
    message: [
      `${subject} would get quota ${when}.`,
      verdict === 'unknown' && 'Sluice tries no more than that.',
      rest,
      located.source.driver.fit?.afterQuota?.(located.queue),
    ]
      .filter(Boolean)
      .join(' '),
    ...effectsOf(located, outcome),
    replicasNow: replicas && assignments.length,
  };
}

function withoutModel(
  { source, queue }: Located,
  limit: Notice | undefined,
  replicas: number | undefined,
): Judgement {
  if (limit)
    return {
      verdict: 'later',
      code: limit.code,
      message: `${limit.message} Sluice cannot tell whether it would preempt other work here.`,
    };
  const clear = `No limit that Sluice can work out is in the way of ${replicas ? 'its first replica' : 'its start'}`;
  return source.driver.fit?.startsUnlessLimited?.(queue) && (replicas ?? 1) === 1
    ? { verdict: 'now', message: `${clear}, and the nodes together have room for it.` }
    : unknown('notModelled', `${clear}, but it cannot model admission in this queue.`);
}

/** The model says whether it is admitted, and the explainer of waiting work says why not. */
export async function judge(
  located: Located,
  work: WorkRecord,
  replicas: number | undefined,
  trials: Trials,
): Promise<Judgement> {
  const { source, queue, access } = located;
  const { driver, watches, store } = source;
  if (driver.flow(queue).accepts === false) return closed(located);
  const why = driver.work.explainer((one) => access.seesQueue(source, one)).why(work);
  const cause = why && { code: why.code, message: why.message };
  const barrier = why && BARRIERS[why.code];
  if (cause && barrier) return { verdict: barrier, ...cause };

  // Asking again and again would otherwise measure a queue that is kept from the viewer.
  const grantor = store.grantorOf(queue);
  if (!grantor || !access.seesQueue(source, grantor))
    return unknown('queueUnseen', 'Its quota comes from a queue that you cannot see.');
  if (!watches.workIsCertain)
    return unknown('workUnknown', 'Sluice has no current view of all the work that competes for the quota.');

  const outcome = await trials.run(source, queue, work, Math.min(replicas ?? 1, LIMITS.fitReplicas));
  const isShort = why !== undefined && why.code !== 'inLine';
  if (!outcome) return withoutModel(located, isShort ? cause : undefined, replicas);
  if (outcome.neverFits) {
    // The model's own sentence can name any queue of the pool.
    const message = access.seesAll ? outcome.neverFits : 'It asks for more than the queue can ever give.';
    return { verdict: 'never', code: 'neverFits', message };
  }
  // The explainer also knows of limits that the model has not, such as a weighted share, but not of preemption.
  const isBarred = why?.code === 'quotaShort' && outcome.victims.length === 0;
  if (outcome.assignments.length > 0 && !isBarred) return admitted(located, outcome, replicas);
  const behind = { code: 'inLine', message: 'Work that is ahead of it would take the quota that is free.' };
  return { verdict: 'later', ...(isShort && cause ? cause : behind), replicasNow: replicas && 0 };
}
