// Reasons for waiting that come from the Workload's conditions, because quota figures cannot show them.

import { listed, oneLine } from '@/lib/model/common/words';
import type { Why } from '@/lib/model/workloads/workload';
import { type Attempt, tellsOfPreemption } from '../messages';
import type { AdmissionFacts, OpenCheck } from '../read/admission-facts';
import type { KueueState } from '../state';
import type { KueueWork } from '../types';
import { backsOffUntil } from './pending-order';

const EVICTIONS = new Map([
  ['Preempted', 'it was preempted'],
  ['PodsReadyTimeout', 'its pods were not ready in time'],
  ['AdmissionCheck', 'an admission check asked for a retry'],
  ['ClusterQueueStopped', 'its ClusterQueue was drained'],
  ['LocalQueueStopped', 'its LocalQueue was drained'],
  ['NodeFailures', 'its nodes failed'],
  ['FlavorMigration', 'it moves to a flavor that it prefers'],
  ['VariantEvicted', 'its admitted variant was evicted'],
  ['DeactivatedDueToAdmissionCheck', 'an admission check rejected it'],
  ['DeactivatedDueToRequeuingLimitExceeded', 'it was requeued too often'],
  ['DeactivatedDueToMaximumExecutionTimeExceeded', 'it ran over its time limit'],
  ['DeactivatedDueToEvictedOnManagerCluster', 'it was evicted on the manager cluster'],
]);
const LONGEST_QUOTE = 400;

export const WAITING_FOR_OTHERS: Why = {
  code: 'waitingForOthers',
  message: 'Kueue admits nothing more until the pods of all admitted work are ready.',
};

/** A ", because …" clause with the cause of the eviction, or an empty string. */
export function because({ eviction }: KueueWork): string {
  const cause = EVICTIONS.get(eviction?.reason ?? '');
  return cause ? `, because ${cause}` : '';
}

/** Ends a sentence with the words of Kueue or of a check. */
function quoting(message: string | undefined): string {
  if (!message || tellsOfPreemption(message)) return '.';
  const line = oneLine(message);
  return `: ${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line.replace(/\.?$/, '.')}`;
}

export function describeFailedChecks(checks: OpenCheck[]): string[] {
  return checks
    .filter(({ state }) => state !== 'Pending')
    .map(({ name, state, message }) => `The admission check ${name} says ${state}${quoting(message)}`);
}

function refusedWhy({ attempt, reason, message }: AdmissionFacts, otherwise: string): Why {
  return {
    code: 'schedulerRefused',
    message: `${attempt.meaning ?? otherwise}${quoting(message ?? reason)}`,
  };
}

export function onHoldWhy({ facts }: KueueWork): Why | undefined {
  if (facts?.attempt.cause !== 'onHold') return undefined;
  return {
    code: 'gated',
    message:
      'Its job is on hold, as a StatefulSet at zero replicas is, and asks for no quota until that ends.',
  };
}

/** What keeps pending work out even when its quota is free. */
export function keptOutWhy(schedulerState: KueueState, work: KueueWork): Why | undefined {
  const { facts, abandonment } = work;
  if (!facts) return undefined;
  const { attempt, notRequeued, message } = facts;
  if (attempt.cause === 'admissionGate')
    return { code: 'gated', message: 'Its job or another controller keeps it out of the line for now.' };
  if (abandonment?.sign === 'podsMissing')
    return { code: 'gated', message: 'Kueue keeps it out of the line until its group has replacement pods.' };
  if (abandonment?.sign === 'podEvicted')
    return {
      code: 'evicting',
      message: `Its Pod is being deleted${because(work)}, and Kueue does not requeue it.`,
    };

  const checks = describeFailedChecks(facts.checks);
  const until = backsOffUntil(schedulerState, work);
  if (until) {
    const time = new Date(until).toISOString().replace('T', ' ').slice(0, 19);
    const sentences = [`It is backing off until ${time} UTC${because(work)}.`, ...checks];
    return { code: 'backingOff', message: sentences.join(' '), until };
  }
  if (checks.length > 0)
    return {
      code: 'waitingForCheck',
      message: `${checks.join(' ')} Kueue admits no work with a failed check.`,
    };
  if (attempt.cause === 'refused') return refusedWhy(facts, 'Kueue has refused it');
  if (!notRequeued) return undefined;
  return {
    code: 'schedulerRefused',
    message: `Kueue has not put it back in line (${notRequeued})${quoting(message)}`,
  };
}

/** For work that lacks no quota. Undefined where Kueue has named nothing else that it waits for. */
export function otherWaitWhy({ cause }: Attempt): Why | undefined {
  switch (cause) {
    case 'podsReady':
      return WAITING_FOR_OTHERS;
    case 'topology':
      return { code: 'waitingForNodes', message: 'No set of nodes in the topology has room for its pods.' };
    case 'preempting':
      return { code: 'waitingForPreemption', message: 'Waiting for preempted work to stop.' };
    case 'preemptionGate':
      return {
        code: 'gated',
        message: 'It must preempt other work, and a preemption gate does not let it yet.',
      };
    case 'overtaken':
      return {
        code: 'quotaShort',
        message: 'The free quota goes to, or is kept for, other work that is ahead of it in its cohort.',
      };
    default:
      return undefined;
  }
}

/** Kueue's own finding about quota, for when Sluice's figures are missing or incomplete. */
export function quotaWordWhy({ cause, uncovered }: Attempt): Why | undefined {
  const never = (text: string): Why => ({
    code: 'neverFits',
    message: `It can never fit: Kueue found that ${text}.`,
  });
  if (cause === 'quota')
    return { code: 'quotaShort', message: 'Kueue found too little unused quota at its last attempt.' };
  if (cause === 'tooLarge')
    return never('it asks for more than its ClusterQueue can have, even with borrowing');
  if (uncovered.length > 0) return never(`its ClusterQueue has no quota for ${listed(uncovered)}`);
  return cause === 'noFlavor' ? never('no flavor of its ClusterQueue suits it') : undefined;
}

/** For when Sluice's complete figures show room for the work, but Kueue's last attempt found none. */
export function contradictedWhy(facts: AdmissionFacts): Why | undefined {
  const { cause, unverifiable, uncovered, ofFlavors } = facts.attempt;
  if (cause !== 'quota' && cause !== 'tooLarge' && cause !== 'noFlavor') return undefined;
  // `WaitingForQuota` alone may also mean a full topology.
  if (cause === 'quota' && !ofFlavors) return quotaWordWhy(facts.attempt);
  // A change of quota makes Kueue try again. Before v0.20, a change to a ResourceFlavor does not.
  if (!unverifiable && (cause !== 'noFlavor' || uncovered.length > 0))
    return {
      code: 'inLine',
      message: 'There is quota for it now. Kueue found too little, and has yet to try again.',
    };
  return refusedWhy(facts, 'There is quota for it, but Kueue refused it at its last attempt');
}

/** Sluice counts only an elastic job's admitted slice, so the larger one is explained from Kueue's message. */
export function scalingUpWhy({ pendingSlice: slice }: KueueWork): Why {
  const refused = slice?.attempt.cause === 'refused' ? refusedWhy(slice, 'Kueue has refused it') : undefined;
  const why = refused ?? (slice && (otherWaitWhy(slice.attempt) ?? quotaWordWhy(slice.attempt)));
  return {
    code: why?.code ?? 'inLine',
    message: `It runs at its old size, and its larger slice waits. ${why?.message ?? ''}`.trim(),
    schedulerMessage: slice?.message,
  };
}
