import { ArrowDownUp, ChevronsDownUp, ChevronsUpDown, SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { SelectionBar } from '@/components/actions/selection-bar';
import { useBatchItems } from '@/components/actions/use-action-items';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { isFiltering, matchesFilter, NO_FILTER, readFilter } from '@/lib/client/queue-filter';
import { comparison, useSteadyOrder } from '@/lib/client/queue-order';
import { buildTree, foldableKeys, isInOrder, visibleRows } from '@/lib/client/queue-tree';
import { useUrlState } from '@/lib/client/url-state';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { QueueList } from '@/lib/model/queues/queue';
import { QueueFilters } from './queue-filters';
import { QueueTable } from './queue-table';
import { useSelection } from './use-selection';

const DEFAULT_SORT = 'name';

/** Collapsed rows are remembered per filter, so that a new search never starts with its result hidden. */
function useFolds(scope: string): [ReadonlySet<string>, (keys: string[]) => void] {
  const [folds, setFolds] = useState<Record<string, string[]>>({});
  const folded = useMemo(() => new Set(folds[scope]), [folds, scope]);
  return [folded, (keys) => setFolds({ ...folds, [scope]: keys })];
}

/** The tree of queues, with its search, filters, sort and selection. */
export function QueueBrowser({ list }: { list: QueueList }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const filter = useMemo(() => readFilter(parameters), [parameters]);
  const sort = parameters.get('sort') ?? DEFAULT_SORT;
  const [folded, fold] = useFolds(JSON.stringify(filter));
  const { sorted, resort } = useSteadyOrder(list.queues, sort);
  const selection = useSelection(sorted);
  const batchItems = useBatchItems(selection.queues, { onStarted: selection.clear });

  const tree = useMemo(() => buildTree({ ...list, queues: sorted }), [list, sorted]);
  const matching = useMemo(() => sorted.filter((queue) => matchesFilter(queue, filter)), [sorted, filter]);
  const rows = useMemo(() => visibleRows(tree, new Set(matching), folded), [tree, matching, folded]);
  const outOfOrder = useMemo(
    () => sort !== DEFAULT_SORT && !tree.every((node) => isInOrder(node, comparison(sort))),
    [tree, sort],
  );

  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <QueueFilters list={list} filter={filter} />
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
            onClick={() => fold(folded.size > 0 ? [] : foldableKeys(tree))}
          >
            <span className="max-sm:sr-only">{folded.size > 0 ? 'Expand all' : 'Collapse all'}</span>
          </Button>
        </div>
      </div>
      {selection.queues.length > 0 && (
        <SelectionBar
          count={selection.queues.length}
          items={batchItems}
          onClear={selection.clear}
          hidden={selection.queues.filter((queue) => !matchesFilter(queue, filter)).length}
        />
      )}
      <Card>
        {rows.length > 0 ? (
          <QueueTable
            rows={rows}
            matching={matching}
            selection={selection}
            sort={sort}
            onSort={(next) => updateUrl({ sort: next === DEFAULT_SORT ? undefined : next })}
            onFold={(key) =>
              fold(folded.has(key) ? [...folded].filter((other) => other !== key) : [...folded, key])
            }
          />
        ) : (
          <EmptyState
            icon={SearchX}
            title="No queue matches"
            action={<Button onClick={() => updateUrl(NO_FILTER)}>Clear filters</Button>}
          >
            The search and filters hide all {plural(sorted.length, 'queue')}.
          </EmptyState>
        )}
      </Card>
    </div>
  );
}
