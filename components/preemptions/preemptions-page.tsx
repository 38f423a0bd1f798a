'use client';

import { sum } from 'd3-array';
import { ArrowRightLeft, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { CoverageNotes } from '@/components/ledger/coverage-notes';
import { ReportFilters } from '@/components/ledger/report-filters';
import { ReportFrame } from '@/components/ledger/report-frame';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Count } from '@/components/ui/count';
import { EmptyState } from '@/components/ui/empty-state';
import { Fetched } from '@/components/ui/fetched';
import { SkeletonRows } from '@/components/ui/skeleton';
import { Stat, Stats } from '@/components/ui/stats';
import { hoursUnit, type HoursUnit } from '@/lib/client/ledger/format';
import { pick, PREEMPTION_FILTERS, reportQuery, useReport } from '@/lib/client/ledger/reports';
import { useUrlState } from '@/lib/client/url-state';
import { formatNumber } from '@/lib/model/common/words';
import type { Preemption, Preemptions } from '@/lib/model/ledger/preemptions';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Query } from '@/lib/model/stream';
import { NONE } from '@/lib/model/vocabulary';
import { apiPaths } from '@/lib/paths';
import { type Pair, PairMatrix } from './pair-matrix';
import { PreemptionTable } from './preemption-table';
import { grantorOf } from './preemptor';

/** This one says how things are. Any other notice says that preemptions are missing. */
const UNNAMED = 'preemptorUnnamed';

interface Props {
  report: Preemptions;
  unit: HoursUnit;
}

function Totals({ report: { total, lostHours, pairs }, unit }: Props): ReactNode {
  const part = (label: string, belongs: (pair: Pair) => boolean): ReactNode => {
    const some = pairs.filter(belongs);
    const lost = unit.format(sum(some, (pair) => pair.lostHours));
    return (
      <Stat
        label={label}
        value={<Count value={sum(some, ({ count }) => count)} />}
        note={`${lost} ${unit.name}`}
      />
    );
  };
  return (
    <Stats label="Totals">
      <Stat label="Preemptions" value={<Count value={total} />} note="Of work that held any resource" />
      <Stat
        label={`${unit.name} lost`}
        value={unit.format(lostHours)}
        note="Held since the victim's admission"
      />
      {part('By another queue', ({ victim, by }) => by !== null && by !== victim)}
      {part('Within a queue', ({ victim, by }) => by === victim)}
      {pairs.some(({ by }) => by === null) && part('Preemptor not named', ({ by }) => by === null)}
    </Stats>
  );
}

function Rows({
  preemptions,
  total,
  report,
  unit,
}: Props & { preemptions: Preemption[]; total: number }): ReactNode {
  return (
    <>
      <PreemptionTable preemptions={preemptions} unit={unit} timeZone={report.timeZone} />
      {total > preemptions.length && (
        <p className="text-dim border-t p-3 text-center">
          The newest {formatNumber(preemptions.length)} of {formatNumber(total)}. A shorter period shows the
          others.
        </p>
      )}
    </>
  );
}

/** Asks for the victim's queue alone, because the page's own answer holds only the newest of all. */
function PairRows({ pair, query, ...shared }: Props & { pair: Pair; query: Query }): ReactNode {
  const { resource, pairs } = shared.report;
  const narrowed = useReport<Preemptions>(apiPaths.preemptions({ ...query, resource, queue: pair.victim }));
  // A tenant may know a preemptor's own queue, and not the one that grants its quota.
  const columnOf = ({ by }: Preemption): string | null =>
    pairs.find((one) => one.by === grantorOf(by))?.by ?? null;
  if (narrowed.isPlaceholderData) return <SkeletonRows label="Loading the preemptions" rows={4} />;
  return (
    <Fetched what="the preemptions" query={narrowed}>
      {({ preemptions }) => (
        <Rows
          {...shared}
          total={pair.count}
          preemptions={preemptions.filter(
            (one) => grantorOf(one.victim) === pair.victim && columnOf(one) === pair.by,
          )}
        />
      )}
    </Fetched>
  );
}

function Report({ report, query }: { report: Preemptions; query: Query }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const { resource, lostHours, pairs, notices, total, gaps, preemptions } = report;
  const shared = { report, unit: hoursUnit(resource, lostHours) };
  const pair = pairs.find(
    ({ victim, by }) => victim === parameters.get('victim') && (by ?? NONE) === parameters.get('by'),
  );
  const missing = notices.filter(({ code }) => code !== UNNAMED);
  const filtered = Object.keys(pick(parameters, PREEMPTION_FILTERS)).length > 0;
  return (
    <>
      <CoverageNotes coverage={report}>{notices.find(({ code }) => code === UNNAMED)?.message}</CoverageNotes>
      {missing.map(({ code, message }) => (
        <Callout key={code} tone="amber">
          {message}
        </Callout>
      ))}
      {total === 0 ? (
        <Card>
          <EmptyState
            icon={ArrowRightLeft}
            title={
              filtered
                ? 'No recorded preemption matches'
                : gaps.length + missing.length > 0
                  ? 'No preemption is recorded'
                  : 'Nothing was preempted in this period'
            }
          >
            {filtered
              ? 'Try fewer filters, or a longer period.'
              : 'When the scheduler evicts one job to make room for another, both appear here.'}
          </EmptyState>
        </Card>
      ) : (
        <>
          <Totals {...shared} />
          <PairMatrix pairs={pairs} chosen={pair} unit={shared.unit} />
          <Card label="Each preemption">
            {pair && (
              <div className="flex min-h-10 items-center justify-between gap-3 border-b pr-1 pl-4">
                <h2 className="font-semibold wrap-anywhere">
                  Lost by {queueLabel(pair.victim)} to{' '}
                  {pair.by ? queueLabel(pair.by) : 'a queue that is not named'}
                </h2>
                <Button variant="ghost" icon={X} onClick={() => updateUrl({ victim: '', by: '' })}>
                  Show all
                </Button>
              </div>
            )}
            {pair ? (
              <PairRows {...shared} pair={pair} query={query} />
            ) : (
              <Rows {...shared} preemptions={preemptions} total={total} />
            )}
          </Card>
        </>
      )}
    </>
  );
}

export function PreemptionsPage(): ReactNode {
  const [parameters] = useUrlState();
  const query = reportQuery(parameters, PREEMPTION_FILTERS);
  const report = useReport<Preemptions>(apiPaths.preemptions(query));
  const queue = report.data?.pairs.flatMap(({ victim, by }) => [victim, by ?? victim]) ?? [];
  return (
    <ReportFrame
      title="Preemptions"
      about="Who displaced whom, why, and the hours that it cost"
      filters={<ReportFilters names={PREEMPTION_FILTERS} coverage={report.data} reported={{ queue }} />}
      query={report}
    >
      {(answer) => <Report report={answer} query={query} />}
    </ReportFrame>
  );
}
