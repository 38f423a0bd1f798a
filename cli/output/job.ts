import { forecastInWords } from '@/lib/client/forecast';
import { formatAmounts } from '@/lib/client/format';
import { formatInstant } from '@/lib/model/common/typed-time';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { Preemption } from '@/lib/model/ledger/preemptions';
import { shownAs } from '@/lib/model/records';
import { countAll, COUNTED_STATES, type Counts } from '@/lib/model/vocabulary';
import type { FoundJob } from '@/lib/model/workloads/job-search';
import type { Workload } from '@/lib/model/workloads/workload';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { referenceTo } from '../queue-names';
import { age, fields, headed, moment, section, table } from './formats';

const SHOWN_PODS = 10;

/** `job/team-a/train`: how the command prints a job. It is accepted as an argument too. */
export function jobReference({
  kind,
  namespace,
  name,
}: Pick<FoundJob, 'kind' | 'namespace' | 'name'>): string {
  return `${kind.toLowerCase()}/${namespace}/${name}`;
}

export function workloadReference(workload: Workload): string {
  return jobReference({ ...shownAs(workload), namespace: workload.namespace });
}

/** "2 pending, 3 admitted". */
export function countsInWords(counts: Counts, finished: number = 0): string {
  const parts = [
    ...COUNTED_STATES.map((state) => [counts[state], state] as const),
    [finished, 'finished'] as const,
  ];
  return parts.flatMap(([count, state]) => (count > 0 ? `${formatNumber(count)} ${state}` : [])).join(', ');
}

/** For what has one workload. */
export function workloadLines(
  job: FoundJob,
  { workload, pods, podCount, preemptions }: WorkloadAnswer,
): string[] {
  const { state, why, forecast, position, waitingSince, replicas } = workload;
  const troubled = (pods ?? []).filter(({ reason }) => reason).slice(0, SHOWN_PODS);
  const running = pods?.length === podCount ? pods?.filter(({ phase }) => phase === 'Running') : undefined;
  const name = workloadReference(workload);
  return [
    ...fields({
      Name: name,
      'Found by': jobReference(job) !== name && jobReference(job),
      Queue: referenceTo(workload.queue),
      State: `${state}${waitingSince ? `, for ${age(waitingSince)}` : ''}`,
      Why: why?.message ?? (state === 'admitted' ? 'It is not waiting.' : undefined),
      'Scheduler says': why?.schedulerMessage,
      Position: position !== undefined && `${position}${workload.positionEstimated ? ' (estimated)' : ''}`,
      Admission: forecast && forecastInWords(forecast),
      Requests: formatAmounts(workload.requests),
      Running:
        running && podCount ? `${formatNumber(running.length)} of ${plural(podCount, 'pod')}` : undefined,
      'All replicas': replicas && countsInWords(replicas.counts),
    }),
    ...section('Pods', table(troubled.map((pod) => [pod.name, pod.reason ?? '', pod.message ?? '']))),
    ...preemptedLines(preemptions),
  ];
}

/** Of the preemptor, only what the viewer may see is known. */
export function preemptorOf({ by }: Preemption): string {
  if (!by) return 'not named';
  const { kind, namespace, name, grantedBy, queue } = by;
  if (kind && namespace && name) return jobReference({ kind, namespace, name });
  return referenceTo(grantedBy ?? queue ?? '') || 'not shown';
}

function preemptedLines(preemptions: Preemption[] = []): string[] {
  const rows = preemptions.map((one) => [moment(one.at), preemptorOf(one), one.reason]);
  return section('Preempted', headed(['WHEN', 'BY', 'REASON'], rows));
}

/** For a workload that only the ledger has. */
export function deletedLines({ workload, timeline, preemptions }: WorkloadAnswer): string[] {
  const steps = (timeline ?? []).map(({ at, kind, reason, message }) => [
    at ? formatInstant(Date.parse(at)) : '?',
    kind,
    message ?? reason ?? '',
  ]);
  return [
    ...fields({
      Name: workloadReference(workload),
      Queue: referenceTo(workload.queue),
      'Last state': workload.state,
      Deleted: workload.deletedAt && moment(workload.deletedAt),
      Requests: formatAmounts(workload.requests),
    }),
    ...section('Timeline', table(steps)),
    ...preemptedLines(preemptions),
  ];
}

/** For what has several workloads, or lacks one. */
export function jobLines(job: FoundJob): string[] {
  const { counts, finished, reasons, unqueued, partOf, namespace, queues } = job;
  const workloads = countsInWords(counts, finished);
  const waiting = reasons.flatMap(({ count, message, schedulerMessage }) => [
    [formatNumber(count), message],
    ...(schedulerMessage ? [['', `Scheduler says: ${schedulerMessage}`]] : []),
  ]);
  const without = unqueued?.pods ? `${plural(unqueued.pods, 'pod')} not queued` : 'not queued';
  return [
    ...fields({
      Name: jobReference(job),
      'Part of': partOf && jobReference({ ...partOf, namespace }),
      Queue: queues.map(referenceTo).join(', '),
      State: [workloads, unqueued && (unqueued.pods || !workloads) && without].filter(Boolean).join(', '),
      Why:
        unqueued?.message ??
        (reasons.length === 0 && counts.admitted === countAll(counts) && 'All of it is admitted.'),
      'Cluster says': unqueued?.schedulerMessage,
      'Next step': unqueued?.nextStep,
    }),
    ...section('Waiting', table(waiting)),
  ];
}
