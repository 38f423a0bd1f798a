import quickselect from 'quickselect';
import { z } from 'zod';
import { inSlices } from '@/lib/kube/slices';
import { compareNames, compareText } from '@/lib/model/common/words';
import { shownAs, type WorkRecord } from '@/lib/model/records';
import { WORK_STATES } from '@/lib/model/vocabulary';
import type { WorkloadQuery, WorkloadSort } from '@/lib/model/workloads/workload';
import { isWaiting } from '@/lib/viewer/work-search';

export const keySchema = z.tuple([z.number(), z.number(), z.string(), z.string(), z.string()]);

/** One shape for every sort, so that the comparison stays fast. The UID comes last, and breaks every tie. */
export type SortKey = z.infer<typeof keySchema>;

const SORT_KEYS: Record<WorkloadSort, (work: WorkRecord) => SortKey> = {
  // Within a state, the order in which both schedulers serve work.
  state: (work) => [
    WORK_STATES.indexOf(work.state),
    -work.priority,
    work.rankedAt ?? work.createdAt,
    '',
    work.uid,
  ],
  name: (work) => [0, 0, shownAs(work).name, work.namespace, work.uid],
  namespace: (work) => [0, 0, work.namespace, shownAs(work).name, work.uid],
  queue: (work) => [0, 0, work.queue, work.createdAt, work.uid],
  priority: (work) => [work.priority, 0, work.createdAt, '', work.uid],
  createdAt: (work) => [0, 0, work.createdAt, '', work.uid],
  waitingSince: (work) => [Number(!isWaiting(work)), 0, work.waitingSince, '', work.uid],
};

/** The sorts whose keys hold names. The others hold times, for which plain comparison is right, and faster. */
const BY_NAME: WorkloadSort[] = ['name', 'namespace', 'queue'];

/** How many rows can be selected from in one step without keeping others waiting. */
export const ROWS_AT_ONCE = 2_000;

export class WorkOrder {
  readonly keyOf: (work: WorkRecord) => SortKey;
  private readonly direction: number;
  private readonly compareWords: (a: string, b: string) => number;

  constructor(sort: WorkloadQuery['sort']) {
    const by = sort.replace('-', '') as WorkloadSort;
    this.keyOf = SORT_KEYS[by];
    this.compareWords = BY_NAME.includes(by) ? compareNames : compareText;
    this.direction = sort.startsWith('-') ? -1 : 1;
  }

  compare(a: SortKey, b: SortKey): number {
    const order =
      a[0] - b[0] ||
      a[1] - b[1] ||
      this.compareWords(a[2], b[2]) ||
      this.compareWords(a[3], b[3]) ||
      compareText(a[4], b[4]);
    return order * this.direction;
  }

  /**
   * The rows that a sort would put from `start` to before `end`, in linear time. It rearranges `rows`, and leaves
   * the lesser ones before `start`; `settled` says up to where an earlier call has done so.
   */
  window<Row extends { key: SortKey }>(rows: Row[], start: number, end: number, settled: number = 0): Row[] {
    const compare = (a: Row, b: Row): number => this.compare(a.key, b.key);
    if (start >= rows.length) return [];
    if (start > settled) quickselect(rows, start, settled, rows.length - 1, compare);
    if (end < rows.length) quickselect(rows, end, start, rows.length - 1, compare);
    return rows.slice(start, end).sort(compare);
  }

  /** The same window, far down a long list. It first splits the rows around random ones, and keeps the window's side. */
  async windowInSlices<Row extends { key: SortKey }>(
    rows: Row[],
    start: number,
    end: number,
  ): Promise<Row[]> {
    const pivot = rows[Math.floor(Math.random() * rows.length)];
    if (!pivot || start >= rows.length || rows.length <= 2 * (end - start) + ROWS_AT_ONCE)
      return this.window(rows, start, end);
    const [lesser, rest]: [Row[], Row[]] = [[], []];
    await inSlices(rows, (row) => (this.compare(row.key, pivot.key) < 0 ? lesser : rest).push(row));
    const { length } = lesser;
    if (length <= start) return this.windowInSlices(rest, start - length, end - length);
    return this.windowInSlices(length >= end ? lesser : rows, start, end);
  }
}
