import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Fetched } from '@/components/ui/fetched';
import { Segmented } from '@/components/ui/segmented';
import { formatClockTime } from '@/lib/client/format';
import { useQueueHistory } from '@/lib/client/history';
import { useUrlState } from '@/lib/client/url-state';
import type { Queue } from '@/lib/model/queues/queue';
import { HistoryChart } from './history-chart';

const RANGES = [
  { value: '1h', label: '1 hour' },
  { value: '6h', label: '6 hours' },
] as const;

export function HistoryCard({ queue }: { queue: Queue }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const range = parameters.get('range') === '6h' ? '6h' : '1h';
  const query = useQueueHistory(queue, range);
  const { recordedSince, countsHidden } = query.data ?? {};
  return (
    <Card label="Recent use">
      <div className="flex min-h-10 flex-wrap items-center gap-x-3 border-b py-1 pr-1 pl-4">
        <h2 className="font-semibold">Recent use</h2>
        <p className="text-dim grow text-xs max-sm:order-last max-sm:w-full">
          {recordedSince && `Recording began at ${formatClockTime(recordedSince)}.`}
          {queue.subtreeCounts && !countsHidden && ' With the queues below.'}
          {countsHidden && ' Its counts cover other namespaces, and are left out.'}
        </p>
        <div className="ml-auto">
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
