'use client';

import { useMutation } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, Download, History, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { SkeletonRows } from '@/components/ui/skeleton';
import { downloadText } from '@/lib/client/download';
import { useView } from '@/lib/client/live';
import { problemOf, request } from '@/lib/client/request';
import { type UrlChanges, useUrlState } from '@/lib/client/url-state';
import type { Activity } from '@/lib/model/activity';
import { BYTE_ORDER_MARK } from '@/lib/model/csv';
import { viewName } from '@/lib/model/stream';
import { formatNumber } from '@/lib/model/words';
import { apiPaths } from '@/lib/paths';
import { ActivityFilters, type Filter, FILTERS } from './activity-filters';
import { ActivityTable } from './activity-table';

const PAGE_SIZE = 100;

const CAVEATS = {
  memory:
    'Actions are remembered only until Sluice restarts. To keep them in the cluster, run "sluice install".',
  connecting: 'The records have not been read yet, so some actions may be missing.',
  stale: 'The records are not being kept up, so the latest actions may be missing.',
};

function Caveats({ logs }: Pick<Activity, 'logs'>): ReactNode {
  return logs.map(
    ({ cluster, status }) =>
      status !== 'kept' && (
        <Callout key={cluster} tone={status === 'memory' ? 'grey' : 'amber'}>
          {logs.length > 1 && `${cluster}: `}
          {CAVEATS[status]}
        </Callout>
      ),
  );
}

function NoActivity({ filtered }: { filtered: boolean }): ReactNode {
  return filtered ? (
    <EmptyState icon={SearchX} title="No action matches">
      Try fewer words or filters.
    </EmptyState>
  ) : (
    <EmptyState icon={History} title="No actions yet">
      Who stopped, opened or deleted a queue, when and why, appears here.
    </EmptyState>
  );
}

async function exportCsv(filter: Filter): Promise<void> {
  const response = await request(apiPaths.activityCsv(filter), { accept: 'text/csv' });
  // Reading it as text drops the mark.
  downloadText('activity.csv', BYTE_ORDER_MARK + (await response.text()));
}

export function ActivityPage(): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const [cursors, setCursors] = useState<string[]>([]);
  const filter: Filter = Object.fromEntries(FILTERS.map((name) => [name, parameters.get(name) || undefined]));
  const filtered = Object.values(filter).some(Boolean);
  const view = viewName('actions', { ...filter, limit: PAGE_SIZE, cursor: cursors.at(-1) });
  const { data, problem } = useView<Activity>(view, { keepPrevious: true });
  const exporting = useMutation({ mutationFn: exportCsv });
  const change = (changes: UrlChanges): void => {
    setCursors([]);
    updateUrl(changes);
  };
  const next = data?.nextCursor;
  const unread = data?.logs.some(({ status }) => status === 'connecting');

  return (
    <>
      <PageHeader
        title="Activity"
        actions={
          <Button icon={Download} busy={exporting.isPending} onClick={() => exporting.mutate(filter)}>
            Export CSV
          </Button>
        }
      >
        Every action on a queue, and every change made outside Sluice
      </PageHeader>
      {problem && <ProblemCallout title="Could not list the activity" problem={problem} />}
      {exporting.error && <ProblemCallout title="Could not export" problem={problemOf(exporting.error)} />}
      {data && <Caveats logs={data.logs} />}
      <div className="flex flex-wrap items-center gap-2">
        <ActivityFilters filter={filter} onChange={change} />
        {filtered && (
          <Button
            variant="ghost"
            onClick={() => change(Object.fromEntries(FILTERS.map((name) => [name, ''])))}
          >
            Clear filters
          </Button>
        )}
        <div className="ml-auto flex items-center gap-1">
          {data && !unread && (
            <span className="text-dim px-1 tabular-nums">
              {(next || cursors.length > 0) && `Page ${cursors.length + 1} · `}
              {formatNumber(data.total)} in all
            </span>
          )}
          <Button
            variant="ghost"
            icon={ChevronLeft}
            aria-label="Newer"
            disabled={cursors.length === 0}
            onClick={() => setCursors(cursors.slice(0, -1))}
          />
          <Button
            variant="ghost"
            icon={ChevronRight}
            aria-label="Older"
            disabled={!next || next === cursors.at(-1)}
            onClick={() => next && setCursors([...cursors, next])}
          />
        </div>
      </div>
      {(data || !problem) && (
        <Card>
          {data?.actions.length ? (
            <ActivityTable rows={data.actions} />
          ) : !data || unread ? (
            <SkeletonRows label="Loading activity" />
          ) : (
            <NoActivity filtered={filtered || cursors.length > 0} />
          )}
        </Card>
      )}
    </>
  );
}
