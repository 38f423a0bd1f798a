import { listed } from '@/lib/model/common/words';
import type { Blocker, QueueDetail } from '@/lib/model/queues/queue';
import type { QueueStopBrief } from '@/lib/model/stops/stop';
import { COUNTED_STATES } from '@/lib/model/vocabulary';
import { referenceTo } from '../queue-names';
import { age, fields, headed, moment, section } from './formats';
import { countOf } from './queue-table';
import { holderLines, quotaLines } from './quota';

const SHOWN_ACTIONS = 10;

export function blockerLines(blockers: Blocker[]): string[] {
  return blockers.flatMap(({ message, nextStep, objects, count }) => {
    const names = objects.map(
      ({ kind, namespace, name }) => `${kind} ${namespace ? `${namespace}/` : ''}${name}`,
    );
    return [`- ${message}`, ...(names.length > 0 ? [`  ${listed(names, 5, count)}`] : []), `  ${nextStep}`];
  });
}

function stopLine({
  name,
  phase,
  action,
  reason,
  start,
  drainAt,
  until,
  thenDelete,
}: QueueStopBrief): string {
  const times = [
    `from ${moment(start)}`,
    drainAt && `draining at ${moment(drainAt)}`,
    until && `until ${moment(until)}`,
    thenDelete && 'then delete',
  ];
  return `${name} (${phase}): ${action} ${times.filter(Boolean).join(', ')}: ${reason}`;
}

/** Its state, and all that explains it. */
export function statusLines(queue: QueueDetail): string[] {
  const { stoppedBy, stateSince, inheritedFrom } = queue;
  const summary = fields({
    Name: referenceTo(queue.id),
    Cluster: queue.cluster,
    Parent: queue.parent && referenceTo(queue.parent),
    Cohort: queue.cohort && [queue.cohort, ...(queue.cohortParents ?? [])].reverse().join('/'),
    State: `${queue.state}${stateSince ? `, for ${age(stateSince)}` : ''}`,
    Meaning: queue.cause,
    'Inherited from': inheritedFrom && referenceTo(inheritedFrom),
    'Stopped by': stoppedBy && `${stoppedBy.by ?? 'unknown'}${stoppedBy.outside ? ', outside Sluice' : ''}`,
    Reason: stoppedBy?.reason,
    Until: stoppedBy?.until && moment(stoppedBy.until),
    Progress: queue.progress?.message,
    Workloads: queue.counts
      ? COUNTED_STATES.map((state) => `${countOf(queue, state)} ${state}`).join(', ')
      : 'cannot be read',
  });
  return [
    ...summary,
    ...section(
      'Warnings',
      queue.warnings.map(({ message }) => `- ${message}`),
    ),
    ...section('In the way', blockerLines(queue.blockers)),
    ...section('Stops', (queue.stops ?? []).map(stopLine)),
  ];
}

export function detailLines(queue: QueueDetail): string[] {
  const history = queue.history
    .slice(0, SHOWN_ACTIONS)
    .map(({ requestedAt, action, user, via, phase, reason }) => [
      age(requestedAt),
      action,
      user,
      via,
      phase,
      reason ?? '',
    ]);
  return [
    ...statusLines(queue),
    ...section('Quota', quotaLines(queue)),
    ...section('Booked by', holderLines(queue.quota)),
    ...section(
      'Settings',
      fields(Object.fromEntries(queue.settings.map(({ name, value }) => [name, value]))),
    ),
    ...section(
      'Labels',
      Object.entries(queue.labels).map(([key, value]) => `${key}=${value}`),
    ),
    ...section('Children', queue.children.length > 0 ? [listed(queue.children.map(referenceTo), 10)] : []),
    ...section('History', headed(['AGE', 'ACTION', 'USER', 'VIA', 'RESULT', 'REASON'], history)),
  ];
}
