import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { EffectRow } from '@/components/actions/impact-list';
import { Kubectl } from '@/components/actions/kubectl';
import { Moment } from '@/components/stops/stop-note';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import type { Tone } from '@/components/ui/tone';
import { scaleOf } from '@/lib/client/quota-bar';
import { borrowersInWords, preemptorsInWords, waitGaps, waitInWords } from '@/lib/client/quota-preview';
import { formatFigure, formatNumber } from '@/lib/model/common/words';
import type { Quota } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import {
  differenceInWords,
  QUOTA_EFFECT_WORDING,
  QUOTA_EFFECTS,
  type QuotaEffect,
  resourceInWords,
} from '@/lib/model/quota/vocabulary';
import { QuotaBar, QuotaLegend } from '../quota-bar';

const TONES: Record<QuotaEffect, Tone> = {
  preempted: 'red',
  preemptible: 'amber',
  neverFits: 'red',
  overQuota: 'amber',
  starts: 'green',
};

function figuresOf({ resource, used, reserved, nominal, limit }: Quota): string {
  const of = nominal ?? limit;
  const figure = (amount: number): string => formatFigure(resource, amount);
  const ceiling = limit === null || limit === of ? '' : `, up to ${figure(limit)}`;
  return `${used === null ? '?' : figure(used + (reserved ?? 0))} / ${of === null ? 'unlimited' : figure(of)}${ceiling}`;
}

function Bars({ bar }: { bar: QuotaAnswer['bars'][number] }): ReactNode {
  const scale = Math.max(...[bar.before, bar.after].map((quota) => (quota ? scaleOf(quota) : 0)));
  return (
    <li>
      <p className="wrap-anywhere">
        <span className="font-medium">{queueLabel(bar.queue)}</span>{' '}
        <span className="text-dim">{resourceInWords(bar)}</span>
      </p>
      {Object.entries({ Before: bar.before, After: bar.after }).map(([label, quota]) => (
        <div key={label} className="grid grid-cols-[2.75rem_1fr_8.5rem] items-center gap-2 text-xs">
          <span className="text-dim">{label}</span>
          {quota ? <QuotaBar quota={quota} scale={scale} /> : <span />}
          <span className="text-right tabular-nums">{quota ? figuresOf(quota) : 'None'}</span>
        </div>
      ))}
    </li>
  );
}

function Waits({ query }: { query: UseQueryResult<QuotaAnswer> }): ReactNode {
  const waits = query.data?.waits;
  if (query.isError) return <p className="text-dim text-xs">The waits could not be estimated.</p>;
  if (query.isFetching) return <p className="text-dim text-xs">Estimating how waits change…</p>;
  if (!waits?.length) return null;
  return (
    <div className="text-xs">
      <table className="w-full text-left tabular-nums">
        <caption className="pb-1 text-left text-sm font-medium">
          Wait in the middle of the line, estimated
        </caption>
        <thead className="text-dim">
          <tr className="*:font-normal">
            <th>Queue</th>
            <th>Before</th>
            <th>After</th>
          </tr>
        </thead>
        <tbody>
          {waits.map(({ queue, waiting, before, after }) => (
            <tr key={queue} className="border-t align-top *:py-1 *:not-last:pr-2">
              <td className="wrap-anywhere">
                {queueLabel(queue)}{' '}
                <span className="text-dim whitespace-nowrap">{formatNumber(waiting)} waiting</span>
              </td>
              <td>{waitInWords(before)}</td>
              <td>{waitInWords(after)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="text-dim">{waitGaps({ waits }).join(' ')}</p>
    </div>
  );
}

function Lines({ lines, className = '' }: { lines: string[]; className?: string }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <ul className={`list-disc space-y-0.5 pl-4 wrap-anywhere ${className}`}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

export function QuotaPreview({
  preview,
  waits,
}: {
  preview: QuotaAnswer;
  waits: UseQueryResult<QuotaAnswer>;
}): ReactNode {
  const { summary, changes, creates, until, impact, bars, warnings, patches, steps, commands } = preview;
  const effects = QUOTA_EFFECTS.flatMap((effect) => {
    const work = impact?.[effect];
    return work ? (
      <EffectRow key={effect} {...QUOTA_EFFECT_WORDING[effect]} tone={TONES[effect]} summary={work} />
    ) : (
      []
    );
  });
  return (
    <>
      <p role="status" className="text-[14px] wrap-anywhere">
        {summary}{' '}
        {until && (
          <>
            Put back <Moment time={until} />.
          </>
        )}
      </p>
      {changes.length > 1 && creates.length === 0 && (
        <Lines lines={changes.map(differenceInWords)} className="text-soft text-xs" />
      )}
      {bars.length > 0 && (
        <div className="space-y-2">
          <ul aria-label="Before and after" className="space-y-2">
            {bars.map((bar) => (
              <Bars key={`${bar.queue} ${resourceInWords(bar)}`} bar={bar} />
            ))}
          </ul>
          <QuotaLegend />
        </div>
      )}
      {!impact && (
        <Callout tone="amber">The work cannot all be read, so the effect on it is unknown.</Callout>
      )}
      {impact && effects.length === 0 && !warnings.some(({ code }) => code === 'notModelled') && (
        <p className="text-soft">No work starts, is stopped or is put at risk now.</p>
      )}
      {effects.length > 0 && (
        <div
          role="group"
          aria-label="Effect on workloads"
          className="divide-y overflow-hidden rounded-lg border"
        >
          {effects}
        </div>
      )}
      <Lines lines={[...preemptorsInWords(preview), ...borrowersInWords(preview)]} />
      {warnings.map(({ message }, index) => (
        <Callout key={index} tone="amber">
          {message}
        </Callout>
      ))}
      <Waits query={waits} />
      {patches.length > 0 && (
        <div>
          <p className="mb-1.5 font-medium">The patch for git, under patches in a kustomization</p>
          <CodeBlock label="the patch" text={patches.map(({ patch }) => patch).join('')} />
        </div>
      )}
      <div>
        {steps.length > 0 && (
          <Disclosure summary="What Sluice will do">
            <Lines lines={steps} className="text-soft ml-4 text-xs" />
          </Disclosure>
        )}
        <Kubectl commands={commands} />
      </div>
    </>
  );
}
