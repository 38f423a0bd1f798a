import type { SchedulerSource } from '@/lib/cluster/source';
import { type Attention, type Concern, CONCERNS } from '@/lib/model/attention';
import { HOUR_MS } from '@/lib/model/clock';
import { inScope } from '@/lib/model/records';
import { countAll, COUNTED_STATES, type QueueState } from '@/lib/model/vocabulary';
import { compareText, plural } from '@/lib/model/words';
import type { Standing } from '@/lib/schedulers/scheduler';
import type { Lens } from './lens';
import { sourcesOf } from './queues';
import { standingFor } from './sight';

const SHOWN = 100;
/** Longer than a hold for a routine change takes. */
export const LONG_HOLD_MS = HOUR_MS;

const STALLS: Partial<Record<QueueState, string>> = {
  closing: 'Close stalled',
  draining: 'Drain stalled',
  deleting: 'Delete stalled',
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

function aboutWork({ access }: Lens, source: SchedulerSource): Omit<Concern, 'cluster'>[] {
  if (source.coverage === 'none') return [];
  const { store, suspects } = source;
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
  for (const queue of suspects.misfits.keys()) {
    const misfits = [...suspects.misfits.get(queue)]
      .flatMap((uid) => store.work(uid) ?? [])
      .filter(({ namespace }) => inScope(scope, namespace));
    if (misfits.length === 0) continue;
    concerns.push({
      code: 'neverFits',
      title: 'Can never fit',
      message: `Asking for more than the queue can ever give: ${plural(misfits.length, 'workload')}. Raise the quota, or cancel the work.`,
      queue,
      since: misfits.map(({ waitingSince }) => waitingSince).reduce((a, b) => (b < a ? b : a)),
      workloads: { queue, why: 'neverFits' },
    });
  }
  return concerns;
}

export function concernsOf(lens: Lens): Concern[] {
  return lens.cluster.sources.flatMap((source) =>
    [...aboutQueues(lens, source), ...aboutWork(lens, source)].map((concern) => ({
      ...concern,
      cluster: source.cluster,
    })),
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
