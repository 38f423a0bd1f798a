import type { SchedulerSource } from '@/lib/cluster/source';
import type { Finding } from '@/lib/model/check-up';
import { parseQueueId } from '@/lib/model/queue-id';
import { inScope } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { Lens } from './lens';
import { standingFor } from './sight';

/** The namespace's own queues, and those that its unfinished work names. */
function queuesOf({ access }: Lens, source: SchedulerSource, namespace: string): string[] {
  const { store } = source;
  const own = [...store.queues()].filter(
    (queue) => queue.namespace === namespace && access.seesQueue(source, queue),
  );
  const work = inScope(access.workScope(source), namespace) ? [...store.allWork()] : [];
  const named = work.filter((one) => one.namespace === namespace && isUnfinished(one.state));
  return [...new Set([...own.map(({ id }) => id), ...named.map(({ queue }) => queue)])].sort();
}

function checkQueue(lens: Lens, source: SchedulerSource, id: string, namespace: string): Finding {
  const { access } = lens;
  const subject = `Queue ${id}`;
  const queue = source.store.queue(id);
  if (!queue || !access.seesQueue(source, queue)) {
    const sure =
      source.knowsAllQueues && access.listsQueue(source, { namespace: parseQueueId(id)?.namespace });
    return sure
      ? { subject, status: 'failed', message: 'Work is submitted to it, but it does not exist.' }
      : { subject, status: 'warning', message: 'Work is submitted to it, but it cannot be read.' };
  }
  const { state, cause, stoppedBy } = standingFor({ ...lens, source, queue });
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
  const obstacle = source.driver.checkUp?.obstacle(queue, namespace);
  return { subject, ...(obstacle ?? { status: 'ok', message: 'It is open, and can admit work.' }) };
}

/** Whether work that is submitted in the namespace can start. */
export function checkTeam(lens: Lens, namespace: string): Finding[] {
  const { cluster, access } = lens;
  const findings = cluster.sources.flatMap((source) =>
    queuesOf(lens, source, namespace).map((id) => checkQueue(lens, source, id, namespace)),
  );
  if (findings.length > 0) return findings;
  const defaults = cluster.sources.flatMap((source) => {
    const queue = source.store.queue(source.driver.checkUp?.defaultQueue ?? '');
    return queue && access.seesQueue(source, queue) ? [checkQueue(lens, source, queue.id, namespace)] : [];
  });
  const status = defaults.length > 0 ? 'warning' : 'failed';
  const message = 'You can see no queue in it, and no work that names one. Check its name and its queues.';
  return [{ subject: `Namespace ${namespace}`, status, message }, ...defaults];
}
