import type { SchedulerSource } from '@/lib/cluster/source';
import { DAY_MS, MINUTE_MS } from '@/lib/model/common/clock';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { compareText } from '@/lib/model/common/words';
import type { Concern } from '@/lib/model/queues/attention';
import { type TimedChange, type TimedQuotaList, timedQuotaListSchema } from '@/lib/model/quota/terms';
import { isFigure } from '@/lib/model/quota/vocabulary';
import { paths } from '@/lib/paths';
import type { ViewerContext } from '@/lib/viewer/context';
import { defineView } from '../view';

const OVERDUE_MS = MINUTE_MS;

/** A tenant is shown the figures of the queue behind their own, and not a setting that names another. */
export function timedQuotaOf({ access }: ViewerContext, source: SchedulerSource, id: string): TimedChange[] {
  const changes = source.driver.editor.specs.timed.get(id);
  if (!changes) return [];
  if (access.listsQueue(source, { namespace: undefined })) return changes;
  const queue = source.store.queue(id);
  return queue && access.seesQueue(source, queue) ? changes.filter(({ field }) => isFigure(field)) : [];
}

function listTimedQuota(contexts: ViewerContext[]): TimedQuotaList {
  const changes = contexts.flatMap((context) =>
    context.cluster.sources.flatMap((source) =>
      [...source.driver.editor.specs.timed.keys()].flatMap((queue) =>
        timedQuotaOf(context, source, queue).map((change) => ({ cluster: source.cluster, queue, ...change })),
      ),
    ),
  );
  return { changes: changes.sort((a, b) => compareText(a.until, b.until) || compareText(a.queue, b.queue)) };
}

export function timedQuotaConcerns(context: ViewerContext): Concern[] {
  const { cluster, access } = context;
  if (!access.seesAll) return [];
  const now = cluster.clock.now();
  // The replica that tries to put it back knows the cause, and says so itself.
  const explained = cluster.raisedConcerns.get('timed quota')?.map(({ since }) => since) ?? [];
  const overdue = listTimedQuota([context]).changes.filter(
    ({ until }) => now - Date.parse(until) > OVERDUE_MS && !explained.includes(until),
  );
  const recent = cluster.actions
    .onQuota()
    .filter(({ requestedAt }) => now - Date.parse(requestedAt) < DAY_MS);
  return [
    ...[...new Map(overdue.map((one) => [one.queue, one])).values()].map(({ queue, until }): Concern => ({
      code: 'timedQuotaOverdue',
      title: 'Quota not put back',
      message:
        'A timed change has outlasted its end. Check that a Sluice server with the right to patch it is running.',
      cluster: cluster.name,
      queue,
      since: until,
      link: paths.schedule(),
    })),
    ...recent.flatMap(({ name, via, quota, requestedAt }): Concern[] =>
      via === 'timer' && quota?.left
        ? [
            {
              code: 'timedQuotaLeft',
              title: 'Quota left as it is',
              message: quota.left.join(' '),
              cluster: cluster.name,
              queue: quota.queues[0] ?? '',
              since: requestedAt,
              link: paths.activity({ record: name }),
            },
          ]
        : [],
    ),
  ];
}

export const timedQuotaView = defineView({
  path: '/api/v1/timed-quota',
  summary: 'The changes of quota that are to be put back, the next first',
  query: clusterQuerySchema,
  answer: timedQuotaListSchema,
  read: listTimedQuota,
  dependsOn: ({ specs }) => specs,
});
