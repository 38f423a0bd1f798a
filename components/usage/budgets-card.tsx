import clsx from 'clsx';
import type { ReactNode } from 'react';
import { UrlLink } from '@/components/ledger/url-link';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Fetched } from '@/components/ui/fetched';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import type { Tone } from '@/components/ui/tone';
import { formatDuration } from '@/lib/client/format';
import { formatDate, formatMoney, hoursUnit } from '@/lib/client/ledger/format';
import { unrecorded } from '@/lib/client/ledger/period';
import { USAGE_FILTERS, useReport } from '@/lib/client/ledger/reports';
import type { Budget, Budgets } from '@/lib/model/ledger/budgets';
import { parseQueueId, queueLabel } from '@/lib/model/queues/queue-id';
import { apiPaths } from '@/lib/paths';

const FIRST = 5;

const STATUSES: Record<Budget['status'], { label: string; tone: Tone; bar: string }> = {
  passed: { label: 'Over', tone: 'red', bar: 'text-red' },
  atRisk: { label: 'At risk', tone: 'amber', bar: 'text-signal' },
  unknown: { label: 'Unknown', tone: 'grey', bar: 'text-control' },
  ok: { label: 'Within', tone: 'green', bar: 'text-accent' },
};

/** What is used, then hatched what the pace would add. The tick is the budget. */
function PaceBar({ used, projected, amount, status }: Budget & { used: number }): ReactNode {
  const scale = Math.max(amount, used, projected ?? 0) || 1;
  const share = (part: number): string => `${(100 * part) / scale}%`;
  return (
    <div aria-hidden className={clsx('relative my-1.5', STATUSES[status].bar)}>
      <div className="bg-line flex h-1.5 overflow-hidden rounded-full">
        <span style={{ width: share(used) }} className="bg-current" />
        <span style={{ width: share(Math.max(0, (projected ?? 0) - used)) }} className="hatched" />
      </div>
      <span style={{ left: share(amount) }} className="bg-ink absolute -inset-y-0.5 w-px" />
    </div>
  );
}

export function BudgetLine({ budget, month }: { budget: Budget; month: Budgets }): ReactNode {
  const { queue, namespace, cluster, resource, amount, used, projected, passesAt, status, gaps, notices } =
    budget;
  const { currency, timeZone } = month;
  const unit = resource ? hoursUnit(resource, amount) : undefined;
  const format = unit?.format ?? ((value: number): string => formatMoney(value, currency));
  const name = queue ? queueLabel(queue) : namespace;
  const itsUsage = {
    ...Object.fromEntries([...USAGE_FILTERS, 'from', 'to'].map((filter) => [filter, ''])),
    ...{ queue, namespace, cluster, timeZone, period: 'month' },
    ...(resource && { resource }),
  };
  const passes =
    passesAt && new Date(passesAt).toLocaleDateString('en-GB', { day: 'numeric', month: 'short', timeZone });
  return (
    <li className="px-4 py-2.5">
      <div className="flex items-center justify-between gap-2">
        <p className="min-w-0 wrap-anywhere">
          {queue && !parseQueueId(queue) ? (
            <span className="font-medium">{name}</span>
          ) : (
            <UrlLink changes={itsUsage} className="hover:text-accent rounded-sm font-medium">
              {name}
            </UrlLink>
          )}{' '}
          <span className="text-dim text-xs">
            {queue ? 'queue' : 'namespace'}
            {cluster && ` in ${cluster}`}
          </span>
        </p>
        <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
      </div>
      {used !== null && <PaceBar {...budget} used={used} />}
      <div className="text-dim text-xs wrap-anywhere tabular-nums">
        <p>
          <span className="text-ink font-medium">{used === null ? 'Unknown' : format(used)}</span> of{' '}
          {format(amount)}
          {unit && ` ${unit.name}`}.{' '}
          {used !== null &&
            (projected === null
              ? 'Too little is recorded to tell the pace.'
              : `On pace for ${format(projected)}${passes ? `, over on ${passes}` : ''}.`)}
          {used !== null && gaps.length > 0 && ` ${formatDuration(unrecorded(gaps))} was not recorded.`}
        </p>
        {notices.map(({ message }) => (
          <p key={message}>{message}</p>
        ))}
      </div>
    </li>
  );
}

/** Budgets are for the present month, whatever period and filters the page has. Nothing, where there are none. */
export function BudgetsCard(): ReactNode {
  const query = useReport<Budgets>(apiPaths.budgets());
  const more = useShowMore(FIRST);
  if (!query.isError && !query.data?.budgets.length) return null;
  const month = query.data && formatDate(query.data.month, { day: undefined, month: 'long' });
  return (
    <Card title={month ? `Budgets for ${month}` : 'Budgets'} className="w-full max-xl:order-last xl:w-88">
      <Fetched what="the budgets" query={query}>
        {(answer) => (
          <ul
            tabIndex={0}
            aria-label="Budgets"
            className="divide-y -outline-offset-2 xl:max-h-100 xl:overflow-y-auto"
          >
            {answer.budgets.slice(0, more.limit).map((budget) => (
              <BudgetLine key={budget.id} budget={budget} month={answer} />
            ))}
            <ShowMore {...more} total={answer.budgets.length} />
          </ul>
        )}
      </Fetched>
    </Card>
  );
}
