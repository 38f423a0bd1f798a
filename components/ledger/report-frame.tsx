import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { DatabaseZap } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { SkeletonRows } from '@/components/ui/skeleton';
import { formatClockTime } from '@/lib/client/format';
import { PERIOD_PARAMETERS, pick, PREEMPTION_FILTERS, useLedgerStatus } from '@/lib/client/ledger/reports';
import { problemOf } from '@/lib/client/request';
import { useUrlState } from '@/lib/client/url-state';
import { isoTime } from '@/lib/model/common/clock';
import { paths } from '@/lib/paths';

const REPORTS = { Usage: paths.usage, Preemptions: paths.preemptions };

/** Going from one report to the other keeps the period and the filters that both have. */
function ReportLinks({ current }: { current: string }): ReactNode {
  const [parameters] = useUrlState();
  const shared = pick(parameters, [...PERIOD_PARAMETERS, ...PREEMPTION_FILTERS, 'cluster', 'resource']);
  return (
    <nav aria-label="Reports" className="bg-hover flex gap-0.5 rounded-md p-0.5">
      {Object.entries(REPORTS).map(([title, path]) => (
        <Link
          key={title}
          href={path(shared)}
          prefetch={false}
          aria-current={title === current ? 'page' : undefined}
          className="text-soft hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-card flex h-7 items-center rounded px-2.5 font-medium"
        >
          {title}
        </Link>
      ))}
    </nav>
  );
}

interface Props<Report> {
  title: keyof typeof REPORTS;
  about: string;
  action?: ReactNode;
  filters: ReactNode;
  query: UseQueryResult<Report>;
  children: (report: Report) => ReactNode;
}

/** A page that reads the ledger, in each of its states. A refresh that fails keeps the last answer, and dates it. */
export function ReportFrame<Report>({
  title,
  about,
  action,
  filters,
  query,
  children,
}: Props<Report>): ReactNode {
  const ledger = useLedgerStatus();
  const problem = query.isError ? problemOf(query.error) : undefined;
  const what = `the ${title.toLowerCase()}`;
  if (problem?.code === 'ledgerOff')
    return (
      <>
        <PageHeader title={title}>{about}</PageHeader>
        <Card>
          <EmptyState icon={DatabaseZap} title="The past is not recorded">
            {problem.detail}
          </EmptyState>
        </Card>
      </>
    );
  return (
    <>
      <PageHeader
        title={title}
        actions={
          <div className="flex flex-wrap gap-2">
            <ReportLinks current={title} />
            {action}
          </div>
        }
      >
        {about}
      </PageHeader>
      {ledger?.status === 'failing' && (
        <Callout
          tone="amber"
          role="status"
          title={`Nothing is being recorded${ledger.since ? `, since ${formatClockTime(ledger.since)}` : ''}.`}
        >
          {ledger.message}
        </Callout>
      )}
      {ledger?.status === 'starting' && (
        <Callout tone="blue" role="status" title="The ledger is starting.">
          The figures may be incomplete until it has caught up with the cluster.
        </Callout>
      )}
      {filters}
      {problem && (
        <ProblemCallout
          title={
            query.data === undefined
              ? `Could not read ${what}`
              : `Could not refresh ${what} of ${formatClockTime(isoTime(query.dataUpdatedAt))}`
          }
          problem={problem}
          action={
            problem.code !== 'badRequest' && <Button onClick={() => void query.refetch()}>Try again</Button>
          }
        />
      )}
      {query.isPending && (
        <Card>
          <SkeletonRows label={`Loading ${what}`} />
        </Card>
      )}
      {query.data !== undefined && (
        <div
          aria-busy={query.isPlaceholderData}
          className={clsx('space-y-4', query.isPlaceholderData && 'opacity-50 transition-opacity delay-300')}
        >
          {children(query.data)}
        </div>
      )}
    </>
  );
}
