import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { ForecastNote } from '@/components/forecast/admission';
import { QueueLink } from '@/components/queues/queue-link';
import { Card } from '@/components/ui/card';
import { TONE_TEXT, TONE_TINT } from '@/components/ui/tone';
import { formatExactTime } from '@/lib/client/format';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { DEAD_ENDS, WHY_TITLES } from '@/lib/model/workloads/why';
import type { Why, Workload } from '@/lib/model/workloads/workload';
import { paths } from '@/lib/paths';

/** The answer in one sentence, with the scheduler's own words beneath it. */
export function WhyPanel({
  why,
  workload: { cluster, suspension, forecast },
}: {
  why: Why;
  workload: Workload;
}): ReactNode {
  const { code, message, schedulerMessage, queue, until } = why;
  const tone = DEAD_ENDS.includes(code) ? 'red' : code === 'suspended' ? 'violet' : 'amber';
  return (
    <Card label="Why" className="divide-y wrap-anywhere">
      <div
        className={clsx(
          'flex flex-wrap items-center justify-between gap-x-6 gap-y-1 px-4 py-3',
          TONE_TINT[tone],
        )}
      >
        <div className="min-w-0">
          <h2 className={clsx('text-xs font-medium', TONE_TEXT[tone])}>{WHY_TITLES[code]}</h2>
          <p className="mt-0.5 text-[15px] font-medium">{message}</p>
          {until && <p className="text-soft">That is {formatExactTime(until)} here.</p>}
        </div>
        {queue && code !== 'queueMissing' && (
          <QueueLink queue={{ id: queue, cluster }}>See {queueLabel(queue)}</QueueLink>
        )}
        {suspension && (
          <Link href={paths.workloads({ suspension: suspension.set })} prefetch={false} className="link">
            See all that was suspended with it
          </Link>
        )}
      </div>
      {forecast && <ForecastNote forecast={forecast} className="px-4 py-2.5" />}
      {schedulerMessage && (
        <p className="text-soft px-4 py-2.5 text-xs">
          <span className="text-dim mr-2">The scheduler last said</span>{' '}
          <span className="font-mono">{schedulerMessage}</span>
        </p>
      )}
    </Card>
  );
}
