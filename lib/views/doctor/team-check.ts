import type { SchedulerSource } from '@/lib/cluster/source';
import { compareNames } from '@/lib/model/common/words';
import type { Finding } from '@/lib/model/doctor';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { inScope } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { ViewerContext } from '@/lib/viewer/context';
import { redactedQueueStatus } from '@/lib/viewer/redact';

/** The namespace's own queues, and those that its unfinished work names. */
function queuesOf({ access }: ViewerContext, source: SchedulerSource, namespace: string): string[] {
  const { store } = source;
  const own = [...store.queues()].filter(
    (queue) => queue.namespace === namespace && access.seesQueue(source, queue),
  );
  const work = inScope(access.workScope(source), namespace) ? [...store.allWork()] : [];
  const named = work.filter((one) => one.namespace === namespace && isUnfinished(one.state));
  return [...new Set([...own.map(({ id }) => id), ...named.map(({ queue }) => queue)])].sort(compareNames);
}

export function checkQueue(
  context: ViewerContext,
  source: SchedulerSource,
  id: string,
  namespace: string,
): Finding {
  const { access } = context;
  const subject = `Queue ${id}`;
  const queue = source.store.queue(id);
  if (!queue || !access.seesQueue(source, queue)) {
    const sure =
      source.watches.knowsAllQueues && access.listsQueue(source, { namespace: parseQueueId(id)?.namespace });
    return sure
      ? { subject, status: 'failed', message: 'Work is submitted to it, but it does not exist.' }
      : { subject, status: 'warning', message: 'Work is submitted to it, but it cannot be read.' };
  }
  const { state, cause, stoppedBy } = redactedQueueStatus({ ...context, source, queue });
  const reason = stoppedBy?.reason && `The reason given: ${stoppedBy.reason}`;
  if (state !== 'open')
    return {
      subject,
      status: 'failed',
      message: [`It is ${state}.`, cause, reason].filter(Boolean).join(' '),
    };
  const parent = source.store.queue(queue.parent ?? '');
  if (queue.feedsParent && parent && !access.seesQueue(source, parent))
    return { subject, status: 'warning', message: 'It is open, but you are not shown the queue above it.' };
  const obstacle = source.driver.doctor?.obstacle(queue, namespace);
  return { subject, ...(obstacle ?? { status: 'ok', message: 'It is open, and can admit work.' }) };
}

/** Whether work that is submitted in the namespace can start. */
export function checkTeam(context: ViewerContext, namespace: string): Finding[] {
  const { cluster, access } = context;
  const findings = cluster.sources.flatMap((source) =>
    queuesOf(context, source, namespace).map((id) => checkQueue(context, source, id, namespace)),
  );
  if (findings.length > 0) return findings;
  const defaults = cluster.sources.flatMap((source) => {
    const queue = source.store.queue(source.driver.doctor?.defaultQueue ?? '');
    return queue && access.seesQueue(source, queue) ? [checkQueue(context, source, queue.id, namespace)] : [];
  });
  const status = defaults.length > 0 ? 'warning' : 'failed';
  const message = 'You can see no queue in it, and no work that names one. Check its name and its queues.';
  return [{ subject: `Namespace ${namespace}`, status, message }, ...defaults];
}
