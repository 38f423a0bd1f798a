'use client';

import { ChartColumn, CircleDashed, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { CoverageNotes } from '@/components/ledger/coverage-notes';
import { ReportFilters } from '@/components/ledger/report-filters';
import { ReportFrame } from '@/components/ledger/report-frame';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { ExportButton } from '@/components/ui/export-button';
import { Tabs } from '@/components/ui/tabs';
import { resourceLabel } from '@/lib/client/format';
import { hoursUnit } from '@/lib/client/ledger/format';
import { unrecorded } from '@/lib/client/ledger/period';
import {
  pick,
  presetOf,
  reportQuery,
  USAGE_FILTERS,
  useReport,
  useUsageBefore,
} from '@/lib/client/ledger/reports';
import { dayFilter, groupName, rowFilter } from '@/lib/client/ledger/usage';
import { problemOf } from '@/lib/client/request';
import { useUrlState } from '@/lib/client/url-state';
import type { Usage } from '@/lib/model/ledger/usage';
import type { Query } from '@/lib/model/stream';
import { apiPaths } from '@/lib/paths';
import { BudgetsCard } from './budgets-card';
import { compare, type Comparison } from './comparison';
import { DEFAULT_GROUP, GroupChoice } from './group-choice';
import { UsageChart } from './usage-chart';
import { UsageJobList } from './usage-jobs';
import { UsageTable } from './usage-table';
import { UsageTotals } from './usage-totals';

function NoUsage({ usage }: { usage: Usage }): ReactNode {
  const [parameters] = useUrlState();
  const resource = resourceLabel(usage.resource);
  if (Object.keys(pick(parameters, USAGE_FILTERS)).length > 0)
    return (
      <EmptyState icon={SearchX} title="No recorded work matches">
        Try fewer filters, a longer period, or another resource than {resource}.
      </EmptyState>
    );
  return unrecorded(usage.gaps) > 0 ? (
    <EmptyState icon={CircleDashed} title={`No use of ${resource} is recorded`}>
      Sluice records while it runs. What was held in the gaps is not known.
    </EmptyState>
  ) : (
    <EmptyState icon={ChartColumn} title={`No work held ${resource} in this period`}>
      A job appears here once it has been admitted.
    </EmptyState>
  );
}

function Definitions(): ReactNode {
  const terms = {
    Held: 'What admitted work had booked, times the hours. An idle GPU counts like a busy one.',
    Borrowed: "A queue's own quota goes to its work in the order of admission. The rest is borrowed.",
    Utilisation: "Held, as a share of the queues' own quota. Borrowing takes it above 100%.",
    Lost: 'What preempted work had held since its admission. Checkpoints may have saved some.',
  };
  return (
    <dl className="text-dim grid w-full gap-x-6 gap-y-2 px-1 text-xs sm:grid-cols-2 xl:grid-cols-4">
      {Object.entries(terms).map(([term, meaning]) => (
        <div key={term}>
          <dt className="text-soft font-medium">{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

interface ReportProps {
  usage: Usage;
  query: Query;
  comparison: Comparison | undefined;
}

function Report({ usage, query, comparison }: ReportProps): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const { total, resource, by } = usage;
  const unit = hoursUnit(resource, Math.max(total.hours, total.quotaHours ?? 0));
  const figures = { usage, unit, before: comparison?.before };
  const empty =
    total.jobs === 0 && total.lostHours === 0 && (usage.gaps.length > 0 || usage.rows.length === 0);
  return (
    <>
      <CoverageNotes coverage={usage}>{!empty && comparison?.note}</CoverageNotes>
      {!empty && <UsageTotals {...figures} />}
      <div className="flex flex-wrap gap-4">
        <Card label="By day" className="flex w-full grow flex-col xl:w-0">
          {empty ? (
            <NoUsage usage={usage} />
          ) : (
            <>
              <div className="flex h-10 shrink-0 items-center justify-between gap-3 border-b pr-1 pl-4">
                <h2 className="truncate font-semibold">{unit.name} each day</h2>
                <GroupChoice by={by} />
              </div>
              <UsageChart
                usage={usage}
                unit={unit}
                onPick={(day, series) => {
                  const row =
                    series?.key !== undefined && rowFilter(usage, series.key, parameters.get('label'));
                  updateUrl({ ...dayFilter(day), ...row, tab: 'jobs' }, 'push');
                }}
              />
            </>
          )}
        </Card>
        <BudgetsCard />
        {!empty && (
          <>
            <Card className="relative w-full">
              <p className="text-dim absolute top-0 right-4 text-xs leading-10 max-sm:hidden">
                In {unit.name}
              </p>
              <Tabs
                label="Views of the usage"
                tabs={[
                  { value: 'rows', label: `By ${groupName(by)}`, content: <UsageTable {...figures} /> },
                  {
                    value: 'jobs',
                    label: 'Jobs',
                    content: <UsageJobList query={{ ...query, resource }} unit={unit} />,
                  },
                ]}
              />
            </Card>
            <Definitions />
          </>
        )}
      </div>
    </>
  );
}

export function UsagePage(): ReactNode {
  const [parameters] = useUrlState();
  const query = reportQuery(parameters, USAGE_FILTERS);
  const grouped = { ...query, by: parameters.get('by') || DEFAULT_GROUP };
  const report = useReport<Usage>(apiPaths.usage({ ...grouped, daily: 'true' }));
  const before = useUsageBefore(grouped, report, presetOf(parameters) === 'month');
  const usage = report.data;
  const comparison = before.isError
    ? { note: `Could not read the period before: ${problemOf(before.error).detail}` }
    : usage && before.data && !report.isPlaceholderData
      ? compare(usage, before.data, report.dataUpdatedAt)
      : undefined;
  return (
    <ReportFrame
      title="Usage"
      about="Who held how much quota. It does not measure how busy the GPUs were"
      action={
        <>
          <ExportButton name="usage" url={apiPaths.usageCsv(grouped)} />
          <ExportButton
            name="jobs"
            url={apiPaths.usageJobsCsv(query)}
            label="Export jobs"
            title="Each job of the period, to replay with sluice simulate"
          />
        </>
      }
      filters={
        <ReportFilters
          names={USAGE_FILTERS}
          coverage={usage}
          reported={usage && { [usage.by]: usage.rows.flatMap(({ key }) => key ?? []) }}
        />
      }
      query={report}
    >
      {(answer) => <Report usage={answer} query={query} comparison={comparison} />}
    </ReportFrame>
  );
}
