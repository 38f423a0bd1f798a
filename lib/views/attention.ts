import type { SchedulerSource } from '@/lib/cluster/source';
import { HOUR_MS, MINUTE_MS } from '@/lib/model/common/clock';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { remembered } from '@/lib/model/common/intern';
import { compareNames, plural } from '@/lib/model/common/words';
import { type Attention, attentionSchema, type Concern, CONCERNS } from '@/lib/model/queues/attention';
import { inScope } from '@/lib/model/records';
import { countAll, COUNTED_STATES, type QueueState } from '@/lib/model/vocabulary';
import type { DeadEnd } from '@/lib/model/workloads/why';
import { paths } from '@/lib/paths';
import type { QueueStatus } from '@/lib/schedulers/scheduler';
import { describeStop } from '@/lib/stops/describe';
import { faultOfSchedule, seenQueues } from '@/lib/stops/schedules/describe';
import { AUTHORIZED } from '@/lib/stops/resource/definition';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { redactedQueueStatus } from '@/lib/viewer/redact';
import { touches } from './live/touches';
import { capacityConcerns } from './quota/capacity';
import { timedQuotaConcerns } from './quota/timed';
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
  /** The workload filter that lists this work. Not needed where its `why` has the same code. */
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
    nextStep: "Inspect the admission check's controller, or submit the work again.",
    filter: { why: 'waitingForCheck', state: 'pending' },
  },
};

type Finding = Pick<Concern, 'code' | 'title' | 'message' | 'since'>;

function stalls({ state, since, blockers }: QueueStatus): Finding[] {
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
export function findingsOn(queueStatus: QueueStatus, pending: number | undefined, now: number): Finding[] {
  const { state, since, cause = '', inheritedFrom, stoppedBy, warnings } = queueStatus;
  const findings = stalls(queueStatus);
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
  const untold = warnings.filter(({ code }) => !queueStatus.blockers.some((one) => one.code === code));
  return [
    ...findings,
    ...untold.map(({ code, message }): Finding =>
      code === 'schedulingHalted'
        ? { code, title: 'Scheduling has stopped', message }
        : { code: 'queueWarning', title: 'Warning', message },
    ),
  ];
}

function aboutQueues(context: ViewerContext, source: SchedulerSource): Omit<Concern, 'cluster'>[] {
  const { access, cluster } = context;
  return [...source.attention.queues].flatMap((id) => {
    const queue = source.store.queue(id);
    if (!queue || !access.seesQueue(source, queue)) return [];
    const tally =
      source.watches.coverage === 'none' ? undefined : source.store.tally(id, access.workScope(source));
    return findingsOn(
      redactedQueueStatus({ ...context, source, queue }),
      tally?.counts.pending,
      cluster.clock.now(),
    ).map((finding) => ({ ...finding, queue: id }));
  });
}

function aboutMissingQueues({ access }: ViewerContext, source: SchedulerSource): Omit<Concern, 'cluster'>[] {
  if (source.watches.coverage === 'none') return [];
  const { store } = source;
  const scope = access.workScope(source);
  const concerns: Omit<Concern, 'cluster'>[] = [];
  for (const queue of source.watches.knowsAllQueues ? store.missingQueueIds() : []) {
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

function aboutDeadEnds({ access }: ViewerContext, source: SchedulerSource): Omit<Concern, 'cluster'>[] {
  if (source.watches.coverage === 'none') return [];
  const scope = access.workScope(source);
  const groups = new Map<string, { code: DeadEnd['code']; queue: string; count: number; since: string }>();
  for (const { code, work } of source.attention.stuckWork()) {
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

function aboutStops(context: ViewerContext): Concern[] {
  return context.cluster.stops
    .all()
    .filter(({ status }) =>
      status.conditions?.some((one) => one.type === AUTHORIZED && one.status === 'False'),
    )
    .flatMap((record): Concern[] => {
      const stop = describeStop(context, record);
      if (!stop?.authorization) return [];
      const { name, cluster, phase, queues, authorization } = stop;
      const fate = phase === 'Scheduled' ? 'will still run. Call it off' : 'is still in effect. End it';
      return [
        {
          code: 'stopUnauthorized',
          title: 'Rights lost',
          message: `${authorization.message} Their stop ${name} ${fate}${stop.thenDelete ? '' : ', or take it over by changing its times'}.`,
          cluster,
          queue: queues[0]?.id ?? '',
          since: authorization.since,
          stop: name,
          link: paths.schedule({ stop: name }),
        },
      ];
    });
}

function aboutSchedules(context: ViewerContext): Concern[] {
  const { cluster, access } = context;
  return cluster.schedules.all().flatMap((record): Concern[] => {
    const fault = faultOfSchedule(record, access.seesAll);
    const seen = fault && seenQueues(context, record);
    if (!seen) return [];
    return [
      {
        code: 'scheduleFailing',
        title: 'Schedule failing',
        message: `The schedule ${record.name} needs a look. ${fault}`,
        cluster: cluster.name,
        queue: seen.queues[0] ?? '',
        since: record.status.conditions?.[0]?.lastTransitionTime,
        link: paths.schedule({ schedule: record.name }),
      },
    ];
  });
}

function raised({ cluster, access }: ViewerContext): Concern[] {
  const sees = (namespace: string | undefined): boolean =>
    namespace
      ? cluster.sources.some((source) => inScope(access.workScope(source), namespace))
      : access.seesAll;
  return [...cluster.raisedConcerns.values()]
    .flat()
    .flatMap(({ namespace, ...concern }) => (sees(namespace) ? [{ ...concern, cluster: cluster.name }] : []));
}

export function concernsOf(context: ViewerContext): Concern[] {
  const watched = context.cluster.sources.flatMap((source) =>
    [
      ...aboutQueues(context, source),
      ...aboutMissingQueues(context, source),
      ...aboutDeadEnds(context, source),
    ].map((concern) => ({
      ...concern,
      cluster: source.cluster,
    })),
  );
  return [
    ...watched,
    ...aboutStops(context),
    ...aboutSchedules(context),
    ...timedQuotaConcerns(context),
    ...capacityConcerns(context),
    ...raised(context),
  ];
}

export function listAttention(contexts: ViewerContext[]): Attention {
  const concerns = contexts
    .flatMap(concernsOf)
    .sort((a, b) => CONCERNS.indexOf(a.code) - CONCERNS.indexOf(b.code) || compareNames(a.queue, b.queue));
  return {
    concerns: concerns.slice(0, SHOWN),
    total: concerns.length,
    complete: sourcesOf(contexts).every(({ status }) => status === 'live' || status === 'absent'),
  };
}

export const attentionView = defineView({
  path: '/api/v1/attention',
  summary: 'What will not mend itself',
  query: clusterQuerySchema,
  answer: attentionSchema,
  read: listAttention,
  dependsOn: (changes) => changes.stops || changes.nodes || changes.actions.length > 0 || touches(changes),
  refreshMs: MINUTE_MS,
});
