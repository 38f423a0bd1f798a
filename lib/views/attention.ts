import type { SchedulerSource } from '@/lib/cluster/source';
import { type Attention, attentionSchema, type Concern, CONCERNS } from '@/lib/model/attention';
import { HOUR_MS } from '@/lib/model/clock';
import { clusterQuerySchema } from '@/lib/model/input';
import { remembered } from '@/lib/model/intern';
import { inScope } from '@/lib/model/records';
import { countAll, COUNTED_STATES, type QueueState } from '@/lib/model/vocabulary';
import type { DeadEnd } from '@/lib/model/why';
import { compareText, plural } from '@/lib/model/words';
import type { Standing } from '@/lib/schedulers/scheduler';
import type { Lens } from './lens';
import { sourcesOf } from './queues';
import { standingFor } from './sight';
import { defineView } from './view';

const SHOWN = 100;
/** Longer than a hold for a routine change takes. */
export const LONG_HOLD_MS = HOUR_MS;

const STALLS: Partial<Record<QueueState, string>> = {
  closing: 'Close stalled',
  draining: 'Drain stalled',
  deleting: 'Delete stalled',
};

interface Wording {
  title: string;
  what: string;
  nextStep: string;
  /** What lists that work, unless its `why` has the same code. */
  filter?: Record<string, string>;
}

const DEAD_END_WORDING: Record<DeadEnd['code'], Wording> = {
  evictionStuck: {
    title: 'Eviction stuck',
    what: 'Evicted long ago, and still holding quota',
    nextStep: "Check the job's controller, or cancel the work.",
  },
  leftover: {
    title: 'Likely leftover',
    what: 'Counted as live work, but unlikely ever to finish',
    nextStep: 'Read why, and cancel what is no longer wanted.',
  },
  neverFits: {
    title: 'Can never fit',
    what: 'Asking for more than it can ever be given',
    nextStep: 'Read why, and raise that limit or cancel the work.',
  },
  schedulerRefused: {
    title: 'Refused',
    what: 'Refused by the scheduler, for a reason other than quota',
    nextStep: 'Read why, and correct or cancel the work.',
  },
  checkStuck: {
    title: 'Check stuck',
    what: 'Kept out by an admission check that has failed and was not reset',
    nextStep: "See to the check's controller, or submit the work again.",
    filter: { why: 'waitingForCheck', state: 'pending' },
  },
};

type Finding = Pick<Concern, 'code' | 'title' | 'message' | 'since'>;

function stalls({ state, since, blockers }: Standing): Finding[] {
  return blockers
    .filter(({ stuck }) => stuck)
    .map(({ code, message, nextStep }) => ({
      code: code === 'finishedGroups' ? 'finishedWorkHolds' : 'stalled',
      title: STALLS[state] ?? 'Stalled',
      message: `${message} ${nextStep}`,
      since,
    }));
}

/** What is wrong with one queue. A state that it only inherits is reported where it comes from. */
export function findingsOn(standing: Standing, pending: number | undefined, now: number): Finding[] {
  const { state, since, cause = '', inheritedFrom, stoppedBy, warnings } = standing;
  const findings = stalls(standing);
  if (state === 'inactive' && !inheritedFrom)
    findings.push({ code: 'queueInactive', title: 'Inactive', message: cause, since });
  const stoppedLong = since !== undefined && now - Date.parse(since) > LONG_HOLD_MS;
  if ((state === 'held' || state === 'drained') && !inheritedFrom && stoppedLong && pending) {
    const reason = stoppedBy?.reason ? ` It was stopped for: ${stoppedBy.reason}` : '';
    findings.push({
      code: 'heldLong',
      title: state === 'held' ? 'Long held' : 'Long drained',
      message: `Waiting for it to open: ${plural(pending, 'workload')}.${reason}`,
      since,
    });
  }
  const untold = warnings.filter(({ code }) => !standing.blockers.some((one) => one.code === code));
  return [
    ...findings,
    ...untold.map(({ code, message }): Finding =>
      code === 'schedulingHalted'
        ? { code, title: 'Scheduling has stopped', message }
        : { code: 'queueWarning', title: 'Warning', message },
    ),
  ];
}

function aboutQueues(lens: Lens, source: SchedulerSource): Omit<Concern, 'cluster'>[] {
  const { access, cluster } = lens;
  return [...source.suspects.queues].flatMap((id) => {
    const queue = source.store.queue(id);
    if (!queue || !access.seesQueue(source, queue)) return [];
    const tally = source.coverage === 'none' ? undefined : source.store.tally(id, access.workScope(source));
    return findingsOn(
      standingFor({ ...lens, source, queue }),
      tally?.counts.pending,
      cluster.clock.now(),
    ).map((finding) => ({ ...finding, queue: id }));
  });
}

function aboutMissingQueues({ access }: Lens, source: SchedulerSource): Omit<Concern, 'cluster'>[] {
  if (source.coverage === 'none') return [];
  const { store } = source;
  const scope = access.workScope(source);
  const concerns: Omit<Concern, 'cluster'>[] = [];
  for (const queue of source.knowsAllQueues ? store.missingQueueIds() : []) {
    const { counts, oldestPendingAt } = store.tally(queue, scope);
    if (countAll(counts) === 0) continue;
    concerns.push({
      code: 'queueMissing',
      title: 'No such queue',
      message: `Submitted to a queue that does not exist: ${plural(countAll(counts), 'workload')}. Create the queue, or move or cancel the work.`,
      queue,
      since: oldestPendingAt,
      workloads: { queue, state: COUNTED_STATES.join(',') },
    });
  }
  return concerns;
}

function aboutDeadEnds({ access }: Lens, source: SchedulerSource): Omit<Concern, 'cluster'>[] {
  if (source.coverage === 'none') return [];
  const scope = access.workScope(source);
  const groups = new Map<string, { code: DeadEnd['code']; queue: string; count: number; since: string }>();
  for (const { code, work } of source.suspects.stuckWork()) {
    if (!inScope(scope, work.namespace)) continue;
    const { queue, waitingSince: since } = work;
    const group = remembered(groups, `${code} ${queue}`, () => ({ code, queue, count: 0, since }));
    group.count++;
    if (since < group.since) group.since = since;
  }
  return [...groups.values()].map(({ code, queue, count, since }) => {
    const { title, what, nextStep, filter = { why: code } } = DEAD_END_WORDING[code];
    const message = `${what}: ${plural(count, 'workload')}. ${nextStep}`;
    return { code, title, message, queue, since, workloads: { queue, ...filter } };
  });
}

export function concernsOf(lens: Lens): Concern[] {
  return lens.cluster.sources.flatMap((source) =>
    [...aboutQueues(lens, source), ...aboutMissingQueues(lens, source), ...aboutDeadEnds(lens, source)].map(
      (concern) => ({
        ...concern,
        cluster: source.cluster,
      }),
    ),
  );
}

export function listAttention(lenses: Lens[]): Attention {
  const concerns = lenses
    .flatMap(concernsOf)
    .sort((a, b) => CONCERNS.indexOf(a.code) - CONCERNS.indexOf(b.code) || compareText(a.queue, b.queue));
  return {
    concerns: concerns.slice(0, SHOWN),
    total: concerns.length,
    complete: sourcesOf(lenses).every(({ status }) => status === 'live' || status === 'absent'),
  };
}

export const attentionView = defineView({
  path: '/api/v1/attention',
  summary: 'What will not mend itself',
  query: clusterQuerySchema,
  answer: attentionSchema,
  read: listAttention,
});
