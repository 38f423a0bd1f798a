import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { useRowsInView } from './use-rows-in-view';

export interface Column<Row> {
  /** Its name for a screen reader, and its heading unless `header` is given. */
  title: string;
  header?: ReactNode;
  /** Its width, and the screens that hide it: `w-24 max-md:hidden`. One with no width takes what is left. */
  className?: string;
  /** In place of a width: as wide as the longest `text`, up to this percentage of the page. */
  fit?: { text: (row: Row) => string | undefined; most: number };
  align?: 'right';
  /** The sort that a first click asks for, such as `name` or `-pending`. A second click reverses it. */
  sort?: string;
  cell: (row: Row) => ReactNode;
}

/** For a list of which only a part is at hand. */
export interface RowWindow {
  /** The index of the first of `rows`. */
  offset: number;
  total: number;
  onScroll: (firstRow: number) => void;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  window?: RowWindow | undefined;
  rowKey: (row: Row) => string;
  rowClassName?: (row: Row) => string | false | undefined;
  sort?: string;
  onSort?: (sort: string) => void;
}

const ROW_HEIGHT_PX = 44;
const WIDEST_PAGE_REM = 90;
const SORT_ARROW_LETTERS = 2;
const CELL = 'px-2 first:pl-3 last:pr-3 sm:px-3 sm:first:pl-4 sm:last:pr-4';

function reversed(sort: string): string {
  return sort.startsWith('-') ? sort.slice(1) : `-${sort}`;
}

function Heading<Row>({
  column,
  width,
  sort,
  onSort,
}: { column: Column<Row>; width: string | undefined } & Pick<Props<Row>, 'sort' | 'onSort'>): ReactNode {
  const first = column.sort;
  const active = first !== undefined && (sort === first || sort === reversed(first));
  const descending = (active ? sort : first)?.startsWith('-');
  const Arrow = descending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      style={width ? { width } : undefined}
      aria-sort={active ? (descending ? 'descending' : 'ascending') : undefined}
      className={clsx(
        CELL,
        'bg-surface text-dim top-header sticky z-10 h-9 border-b text-xs font-medium whitespace-nowrap',
        column.align ? 'text-right' : 'text-left',
        column.className,
      )}
    >
      {first && onSort ? (
        <button
          type="button"
          onClick={() => onSort(sort === first ? reversed(first) : first)}
          className={clsx(
            'group hover:text-ink inline-flex h-6 items-center gap-1 rounded-sm',
            column.align && 'flex-row-reverse',
            active && 'text-ink',
          )}
        >
          {column.title}
          <Arrow aria-hidden className={clsx('size-3', !active && 'opacity-0 group-hover:opacity-60')} />
        </button>
      ) : (
        (column.header ?? column.title)
      )}
    </th>
  );
}

interface RowProps<Row> {
  row: Row;
  index: number;
  columns: Column<Row>[];
  className: string;
}

function PlainRow<Row>({ row, index, columns, className }: RowProps<Row>): ReactNode {
  return (
    <tr aria-rowindex={index + 2} style={{ height: ROW_HEIGHT_PX }} className={clsx('group/row', className)}>
      {columns.map((column) => (
        <td
          key={column.title}
          className={clsx(
            CELL,
            'border-b py-0 whitespace-nowrap group-last/row:border-b-0',
            column.align && 'text-right',
            column.className,
          )}
        >
          {column.cell(row)}
        </td>
      ))}
    </tr>
  );
}

/** Scrolling renders only the rows that come into view. */
const BodyRow = memo(PlainRow) as typeof PlainRow;

/** A fitted column only ever grows, so that it holds still while rows scroll by or come and go. */
function useFittedWidths<Row>(columns: Column<Row>[], rows: readonly Row[]): (string | undefined)[] {
  const [longest, setLongest] = useState<Record<string, number>>({});
  return columns.map(({ title, fit }) => {
    if (!fit) return undefined;
    const before = longest[title] ?? title.length + SORT_ARROW_LETTERS;
    const letters = rows.reduce((most, row) => Math.max(most, fit.text(row)?.length ?? 0), before);
    if (letters > before) setLongest((others) => ({ ...others, [title]: letters }));
    return `min(${letters}ch + 1.5rem, ${fit.most}vw, ${(fit.most * WIDEST_PAGE_REM) / 100}rem)`;
  });
}

function Spacer({ height }: { height: number }): ReactNode {
  return height > 0 && <tr aria-hidden style={{ height }} />;
}

/** One line per row. It scrolls with the page, and only the rows near the screen are in the DOM. */
export function Table<Row>({
  label,
  columns,
  rows,
  window: part,
  rowKey,
  rowClassName,
  sort,
  onSort,
}: Props<Row>): ReactNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    // Banners come and go above the table, and each changes the page's height.
    const observer = new ResizeObserver(() =>
      setTop(Math.round((body.current?.getBoundingClientRect().top ?? 0) + window.scrollY)),
    );
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  const widths = useFittedWidths(columns, rows);
  const { offset = 0, total = rows.length } = part ?? {};
  const { first, end } = useRowsInView(total, ROW_HEIGHT_PX, top);
  const report = useEffectEvent((row: number) => part?.onScroll(row));
  useEffect(() => report(first), [first]);
  const start = Math.min(Math.max(first, offset), total);
  const shown = rows.slice(start - offset, Math.max(0, end - offset));

  return (
    <table
      aria-label={label}
      aria-rowcount={total + 1}
      className="w-full table-fixed border-separate border-spacing-0 [overflow-anchor:none]"
    >
      <thead>
        <tr aria-rowindex={1}>
          {columns.map((column, index) => (
            <Heading key={column.title} column={column} width={widths[index]} sort={sort} onSort={onSort} />
          ))}
        </tr>
      </thead>
      <tbody ref={body}>
        <Spacer height={start * ROW_HEIGHT_PX} />
        {shown.map((row, place) => (
          <BodyRow
            key={rowKey(row)}
            row={row}
            index={start + place}
            columns={columns}
            className={rowClassName?.(row) || 'hover:bg-subtle'}
          />
        ))}
        <Spacer height={(total - start - shown.length) * ROW_HEIGHT_PX} />
      </tbody>
    </table>
  );
}
