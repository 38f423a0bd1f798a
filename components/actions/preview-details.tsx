import { type ReactNode, useState } from 'react';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { Skeleton } from '@/components/ui/skeleton';
import { outlookInWords } from '@/lib/client/forecast';
import { formatAmounts, formatDuration } from '@/lib/client/format';
import type { Preview } from '@/lib/model/actions/action';
import { HOUR_MS } from '@/lib/model/common/clock';
import { capitalize, formatNumber, plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { ImpactList, type Meanings } from './impact-list';
import { Kubectl } from './kubectl';
import type { Commands } from './use-commands';

function Cost({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="bg-subtle grow rounded-lg border px-3 py-2">
      <dt className="text-dim text-xs">{label}</dt>
      <dd className="font-medium tabular-nums">{children}</dd>
    </div>
  );
}

export function PreviewSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Working out the effect" className="space-y-4">
      <Skeleton className="h-4 w-4/5" />
      <Skeleton className="h-24" />
    </div>
  );
}

/** What an action costs. One queue and a batch share it. */
export function PreviewDetails({ preview, meanings }: { preview: Preview; meanings?: Meanings }): ReactNode {
  const freed = formatAmounts(preview.freed);
  const hours = preview.runningHoursAtRisk;
  const [now] = useState(Date.now);
  const estimates = Object.entries(outlookInWords(preview.outlook ?? {}, now));
  return (
    <>
      <p className="text-[14px] wrap-anywhere">{preview.summary}</p>
      {preview.impact ? (
        <ImpactList impact={preview.impact} meanings={meanings} />
      ) : (
        <Callout tone="amber">The work in the queue cannot be read, so the effect on it is unknown.</Callout>
      )}
      {(freed || hours > 0 || estimates.length > 0) && (
        <dl className="flex flex-wrap gap-2">
          {freed && <Cost label="Quota freed">{freed}</Cost>}
          {hours > 0 && (
            <Cost label="Running time at risk">
              {hours < 24 ? formatDuration(hours * HOUR_MS) : `${formatNumber(Math.round(hours))} hours`}
            </Cost>
          )}
          {estimates.map(([label, words]) => (
            <Cost key={label} label={`${label}, estimated`}>
              {capitalize(words)}
            </Cost>
          ))}
        </dl>
      )}
      {preview.warnings.length > 0 && (
        <div className="space-y-2">
          {preview.warnings.map(({ message }, index) => (
            <Callout key={index} tone="amber">
              {message}
            </Callout>
          ))}
        </div>
      )}
    </>
  );
}

/** The fine print: the queues that follow, the steps, and the same with kubectl. */
export function PreviewFinePrint({
  preview: { followers, steps = [] },
  commands,
}: {
  preview: Preview & { steps?: string[] };
  commands: Commands;
}): ReactNode {
  if (followers.length + commands.lines.length + steps.length === 0) return null;
  return (
    <div>
      {followers.length > 0 && (
        <Disclosure summary={`${plural(followers.length, 'other queue follows', 'other queues follow')}`}>
          <ul className="space-y-0.5 pl-4.5 text-xs wrap-anywhere">
            {followers.map(({ id, effect }, index) => (
              <li key={index}>
                <span className="font-medium">{queueLabel(id)}</span>{' '}
                <span className="text-dim">{effect}</span>
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      {steps.length > 0 && (
        <Disclosure summary="What Sluice will do">
          <ol className="text-soft list-decimal space-y-0.5 pl-8 text-xs wrap-anywhere">
            {steps.map((step, index) => (
              <li key={index}>{step}</li>
            ))}
          </ol>
        </Disclosure>
      )}
      <Kubectl commands={commands.lines} onToggle={commands.setShown} />
    </div>
  );
}
