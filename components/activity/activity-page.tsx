'use client';

import { History, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { ExportButton } from '@/components/ui/export-button';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useView } from '@/lib/client/live';
import { usePaging } from '@/lib/client/paging';
import { type UrlChanges, useUrlState } from '@/lib/client/url-state';
import type { Activity } from '@/lib/model/actions/activity';
import { apiPaths } from '@/lib/paths';
import { ActivityDialog } from './activity-dialog';
import { ActivityFilters, type Filter, FILTERS } from './activity-filters';
import { ActivityTable } from './activity-table';

const PAGE_SIZE = 100;

const CAVEATS = {
  memory:
    'Actions are remembered only until Sluice restarts. To keep them in the cluster, run "sluice install".',
  connecting: 'The records have not been read yet, so some actions may be missing.',
  stale: 'The watch on QueueActions is interrupted, so the latest actions may be missing.',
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
      Who changed a queue or its workloads, when and why, appears here.
    </EmptyState>
  );
}

export function ActivityPage(): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const paging = usePaging();
  const filter: Filter = Object.fromEntries(FILTERS.map((name) => [name, parameters.get(name) || undefined]));
  const filtered = Object.values(filter).some(Boolean);
  const { data, problem } = useView(
    'actions',
    { ...filter, limit: PAGE_SIZE, cursor: paging.cursor },
    { keepPrevious: true },
  );
  const opened = data?.actions.find(({ name }) => name === parameters.get('record'));
  const change = (changes: UrlChanges): void => updateUrl({ ...changes, cursor: undefined });
  const unread = data?.logs.some(({ status }) => status === 'connecting');

  return (
    <>
      <PageHeader
        title="Activity"
        actions={<ExportButton name="activity" url={apiPaths.activityCsv(filter)} />}
      >
        Every action on a queue or on workloads, and every change made outside Sluice
      </PageHeader>
      {problem && <ProblemCallout title="Could not list the activity" problem={problem} />}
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
        <Pager paging={paging} total={unread ? undefined : data?.total} next={data?.nextCursor} />
      </div>
      {(data || !problem) && (
        <Card>
          {data?.actions.length ? (
            <ActivityTable rows={data.actions} />
          ) : !data || unread ? (
            <SkeletonRows label="Loading activity" />
          ) : (
            <NoActivity filtered={filtered || paging.cursor !== undefined} />
          )}
        </Card>
      )}
      {opened && (
        <ActivityDialog
          row={opened}
          stored={data?.logs.some(({ cluster, status }) => cluster === opened.cluster && status !== 'memory')}
          onClose={() => updateUrl({ record: undefined })}
        />
      )}
    </>
  );
}
