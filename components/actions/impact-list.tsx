import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { NamespacedName } from '@/components/ui/namespaced-name';
import { type Tone, TONE_TEXT } from '@/components/ui/tone';
import { formatAmounts } from '@/lib/client/format';
import type { EffectSummary, Impact } from '@/lib/model/actions/action';
import { formatNumber, listed, plural } from '@/lib/model/common/words';
import { type Effect, EFFECTS } from '@/lib/model/vocabulary';
import { EFFECT_WORDING } from './wording';

/** Replaces the default description of an effect. */
export type Meanings = Partial<Record<Effect, string>>;

function whose(namespaces: Record<string, number>): string {
  const largestFirst = Object.entries(namespaces).sort(([, a], [, b]) => b - a);
  return listed(largestFirst.map(([name, count]) => name + (largestFirst.length > 1 ? ` (${count})` : '')));
}

interface RowProps {
  label: string;
  meaning: string;
  tone: Tone;
  summary: EffectSummary;
  open?: boolean;
}

export function EffectRow({ label, meaning, tone, summary, open }: RowProps): ReactNode {
  const { count, jobs, namespaces, requests } = summary;
  const named = jobs.reduce((sum, job) => sum + job.count, 0);
  return (
    <details className="group" open={open}>
      <summary className="hover:bg-subtle flex list-none items-center gap-3 px-3 py-2 -outline-offset-2">
        <span className={clsx('min-w-8 text-right text-lg font-semibold tabular-nums', TONE_TEXT[tone])}>
          {formatNumber(count)}
        </span>{' '}
        <span className="min-w-0 grow">
          <span className="block font-medium">{label}</span>{' '}
          <span className="text-dim block text-xs wrap-anywhere">
            {meaning} · {whose(namespaces)}
          </span>
        </span>
        <ChevronRight aria-hidden className="text-dim size-4 shrink-0 group-open:rotate-90" />
      </summary>
      <ul
        tabIndex={0}
        aria-label={label}
        className="bg-subtle max-h-44 overflow-y-auto border-t px-3 py-1.5 text-xs leading-6 -outline-offset-2"
      >
        {jobs.map((job) => (
          <li key={job.workload} className="flex justify-between gap-4">
            <span className="truncate">
              <NamespacedName namespace={job.namespace} name={job.name} />{' '}
              <span className="text-dim">
                {job.kind}
                {job.count > 1 && `, ${plural(job.count, 'replica')}`}
              </span>
            </span>
            <span className="text-dim shrink-0 tabular-nums max-sm:hidden">
              {formatAmounts(job.requests)}
            </span>
          </li>
        ))}
        {(jobs.length > 1 || count > named) && (
          <li className="text-soft flex flex-wrap justify-between gap-x-4 font-medium">
            <span>{count > named ? `With ${formatNumber(count - named)} more` : 'In all'}</span>
            <span className="tabular-nums">{formatAmounts(requests)}</span>
          </li>
        )}
      </ul>
    </details>
  );
}

/** Each effect in numbers, worst first, with the workloads behind it. */
export function ImpactList({
  impact,
  open = false,
  meanings = {},
}: {
  impact: Partial<Impact>;
  open?: boolean;
  meanings?: Meanings;
}): ReactNode {
  const rows = EFFECTS.flatMap((effect) => {
    const summary = impact[effect];
    const wording = EFFECT_WORDING[effect];
    return summary?.count
      ? [
          <EffectRow
            key={effect}
            {...wording}
            meaning={meanings[effect] ?? wording.meaning}
            summary={summary}
            open={open}
          />,
        ]
      : [];
  });
  if (rows.length === 0) return null;
  return (
    <div role="group" aria-label="Effect on workloads" className="divide-y overflow-hidden rounded-lg border">
      {rows}
    </div>
  );
}
