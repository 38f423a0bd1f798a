import Link from 'next/link';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Fetched } from '@/components/ui/fetched';
import { Segmented } from '@/components/ui/segmented';
import { formatClockTime } from '@/lib/client/format';
import { useQueueHistory } from '@/lib/client/history';
import type { Preset } from '@/lib/client/ledger/period';
import { useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';
import type { HistoryRange } from '@/lib/model/queues/history';
import type { Queue } from '@/lib/model/queues/queue';
import { paths } from '@/lib/paths';
import { HistoryChart } from './history-chart';

/** `period` is the nearest on the Usage page, where that is not its default. */
const RANGES: { value: HistoryRange; label: string; name: string; period?: Preset }[] = [
  { value: '1h', label: '1h', name: '1 hour' },
  { value: '6h', label: '6h', name: '6 hours' },
  { value: '24h', label: '24h', name: '24 hours' },
  { value: '7d', label: '7d', name: '7 days', period: '7d' },
  { value: '30d', label: '30d', name: '30 days' },
  { value: '90d', label: '90d', name: '90 days', period: '90d' },
  { value: '1y', label: '1y', name: '1 year', period: '365d' },
];

export function HistoryCard({ queue }: { queue: Queue }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const { value: range = '1h', period } = RANGES.find(({ value }) => value === parameters.get('range')) ?? {};
  const { demo, clusters } = useSession() ?? {};
  const usagePath = paths.usage({
    queue: queue.id,
    cluster: clusters?.length === 1 ? undefined : queue.cluster,
    by: queue.subtreeCounts ? undefined : 'namespace',
    period,
  });
  const query = useQueueHistory(queue, range);
  const { recordedSince, countsHidden } = query.data ?? {};
  return (
    <Card label="Recent use">
      <div className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 border-b py-1 pr-1 pl-4">
        <h2 className="font-semibold">Recent use</h2>
        <p className="text-dim grow text-xs max-md:order-last max-md:w-full md:w-0">
          {demo
            ? "Generated until the demo's start."
            : recordedSince && `Recording began at ${formatClockTime(recordedSince)}.`}
          {queue.subtreeCounts && !countsHidden && ' With the queues below.'}
          {countsHidden && ' Its counts cover other namespaces, and are left out.'}
        </p>
        <Link href={usagePath} prefetch={false} className="link text-soft py-1 text-xs max-md:grow">
          See its usage
        </Link>
        <div>
          <Segmented
            label="Period"
            options={RANGES}
            value={range}
            onChange={(value) => updateUrl({ range: value === '1h' ? undefined : value })}
          />
        </div>
      </div>
      <Fetched what="the recent use" query={query}>
        {(history) =>
          [...history.pending, ...history.quotaUse].some((value) => value !== null) ? (
            <HistoryChart history={history} />
          ) : (
            <p className="text-dim grid h-68 place-items-center px-4 text-center">
              Nothing is recorded yet. Sluice takes a sample every few seconds while it can count the work.
            </p>
          )
        }
      </Fetched>
    </Card>
  );
}
