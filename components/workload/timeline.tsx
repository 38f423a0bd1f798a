import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Ago } from '@/components/ui/time';
import { type Tone, TONE_TEXT } from '@/components/ui/tone';
import { formatDuration, formatExactTime } from '@/lib/client/format';
import type { Milestone } from '@/lib/model/workloads/workload-detail';

type Step = Omit<Milestone, 'kind'> & { kind: Milestone['kind'] | 'deleted' };

const STEPS: Record<Step['kind'], [title: string, Tone]> = {
  submitted: ['Submitted', 'grey'],
  reserved: ['Quota reserved', 'blue'],
  admitted: ['Admitted', 'green'],
  running: ['Running', 'green'],
  evicted: ['Evicted', 'red'],
  requeued: ['Back in line', 'amber'],
  suspended: ['Suspended', 'violet'],
  finished: ['Finished', 'grey'],
  deleted: ['Deleted', 'grey'],
};

export function Timeline({ milestones }: { milestones: Step[] }): ReactNode {
  return (
    <ol aria-label="Timeline" className="p-4">
      {milestones.map(({ kind, at, reason, message }, index) => {
        const [title, tone] = STEPS[kind];
        const gap = Date.parse(at ?? '') - Date.parse(milestones[index - 1]?.at ?? '');
        return (
          <li key={index} className="group relative flex gap-3 pb-4 last:pb-0">
            <span
              aria-hidden
              className="bg-line-strong absolute top-5 bottom-0 left-[4.5px] w-px group-last:hidden"
            />
            <span
              aria-hidden
              className={clsx('mt-[5px] size-2.5 shrink-0 rounded-full bg-current', TONE_TEXT[tone])}
            />
            <div className="min-w-0 grow wrap-anywhere">
              <p>
                <span className="font-medium">{title}</span>{' '}
                <span className="text-dim">
                  {[reason, gap > 0 && `after ${formatDuration(gap)}`].filter(Boolean).join(', ')}
                </span>
              </p>
              {message && <p className="text-soft text-xs">{message}</p>}
            </div>
            <p className="text-dim shrink-0 text-right text-xs leading-5">
              {at ? (
                <>
                  <span className="max-md:hidden">{formatExactTime(at)} · </span>
                  <Ago time={at} />
                </>
              ) : (
                'Earlier'
              )}
            </p>
          </li>
        );
      })}
    </ol>
  );
}
