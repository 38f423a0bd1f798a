import { ArrowDownUp, ChevronsDownUp, ChevronsUpDown, SearchX } from 'lucide-react';
import { type ReactNode, type RefObject, useLayoutEffect, useMemo, useRef } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { useChunk } from '@/components/ui/chunk';
import { EmptyState } from '@/components/ui/empty-state';
import { isFiltering, matchesFilter, NO_FILTER, readFilter } from '@/lib/client/queue-filter';
import { useFolds } from '@/lib/client/queue-folds';
import { comparison, useSteadyOrder } from '@/lib/client/queue-order';
import { buildTree, isInOrder, queuesIn, visibleRows } from '@/lib/client/queue-tree';
import { useUrlState } from '@/lib/client/url-state';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { QueueList } from '@/lib/model/queues/queue';
import { QueueFilters } from './queue-filters';
import { QueueTable } from './queue-table';
import { ROW_ACTIONS } from './row-menu';
import { useSelection } from './use-selection';

const DEFAULT_SORT = 'name';

/** On a phone the overview above comes and goes with the filter, and would carry the field off the screen. */
function useKeptInSight(filtering: boolean): RefObject<HTMLDivElement | null> {
  const controls = useRef<HTMLDivElement>(null);
  const before = useRef(filtering);
  useLayoutEffect(() => {
    if (before.current !== filtering) controls.current?.scrollIntoView({ block: 'nearest' });
    before.current = filtering;
  }, [filtering]);
  return controls;
}

/** The tree of queues, with its search, filters, sort and selection. */
export function QueueBrowser({ list }: { list: QueueList }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const filter = useMemo(() => readFilter(parameters), [parameters]);
  const sort = parameters.get('sort') ?? DEFAULT_SORT;
  const controls = useKeptInSight(isFiltering({ ...filter, cluster: [] }));
  const { sorted, resort } = useSteadyOrder(list.queues, sort);

  const tree = useMemo(() => buildTree({ ...list, queues: sorted }), [list, sorted]);
  const matching = useMemo(() => sorted.filter((queue) => matchesFilter(queue, filter)), [sorted, filter]);
  const { folded, toggle, foldAll, changeFilter } = useFolds(tree);
  const rows = useMemo(() => visibleRows(tree, new Set(matching), folded), [tree, matching, folded]);
  // What matches and the queues above it, which have rows too.
  const listed = useMemo(
    () => (isFiltering(filter) ? queuesIn(visibleRows(tree, new Set(matching), new Set())) : sorted),
    [filter, tree, matching, sorted],
  );
  const selection = useSelection(listed);
  const actions = useChunk(ROW_ACTIONS, selection.queues.length > 0);
  const outOfOrder = useMemo(
    () => sort !== DEFAULT_SORT && !tree.every((node) => isInOrder(node, comparison(sort))),
    [tree, sort],
  );

  return (
    <div className="space-y-3">
      <div ref={controls} className="flex flex-wrap items-center gap-2">
        <QueueFilters list={list} filter={filter} onChange={changeFilter} />
        <div className="ml-auto flex items-center gap-1">
          {isFiltering(filter) && (
            <span className="text-dim px-2 tabular-nums max-sm:hidden">
              {formatNumber(matching.length)} of {plural(sorted.length, 'queue')}
            </span>
          )}
          {outOfOrder && (
            <Button
              variant="ghost"
              icon={ArrowDownUp}
              title="Rows hold still while their numbers change"
              onClick={resort}
            >
              Sort again
            </Button>
          )}
          <Button
            variant="ghost"
            icon={folded.size > 0 ? ChevronsUpDown : ChevronsDownUp}
            onClick={() => foldAll(folded.size === 0)}
          >
            <span className="max-sm:sr-only">{folded.size > 0 ? 'Expand all' : 'Collapse all'}</span>
          </Button>
        </div>
      </div>
      {actions && <actions.SelectedQueues selection={selection} rows={rows} />}
      <Card>
        {rows.length > 0 ? (
          <QueueTable
            rows={rows}
            matching={matching}
            selection={selection}
            sort={sort}
            onSort={(next) => updateUrl({ sort: next === DEFAULT_SORT ? undefined : next })}
            onFold={toggle}
          />
        ) : (
          <EmptyState
            icon={SearchX}
            title="No queue matches"
            action={<Button onClick={() => changeFilter(NO_FILTER)}>Clear filters</Button>}
          >
            The search and filters hide all {plural(sorted.length, 'queue')}.
          </EmptyState>
        )}
      </Card>
    </div>
  );
}
