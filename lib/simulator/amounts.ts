// The numbers of a file of jobs: durations, and what each job asks of each resource.

import { parseQuantity } from '@/lib/model/common/quantity';
import { SetupError } from '@/lib/model/common/setup-error';
import { parseDuration } from '@/lib/model/common/typed-time';
import { isMeasuredInBytes } from '@/lib/model/common/words';
import { namesResource } from '@/lib/sheets/names';
import { AMBIGUOUS_MARK, type Mark, marksShown, valuesOf } from '@/lib/sheets/numbers';
import type { Row, Sheet } from '@/lib/sheets/sheet';

const MAX_SECONDS = 3650 * 86_400;
const MAX_AMOUNT = 2 ** 63;
const NATIVE = ['cpu', 'memory', 'ephemeral-storage', 'pods'];
const ALIASES = new Map([
  ['core', 'cpu'],
  ['vcpu', 'cpu'],
  ['mem', 'memory'],
  ['ram', 'memory'],
]);
const QUALIFIED = /^(hugepages-\d+[kmg]i?|[a-z0-9][-a-z0-9]*(\.[-a-z0-9]+)+\/[-\w.]+)$/i;
const HEADING_WITH_UNIT = /^(.+?)(?: ?[([](.+)[)\]]|[ _-]([kmgtp]i?b|[kmgtp]i|bytes|cores))$/i;
const CLOCK = /^(?:(\d+)-)?(\d+):([0-5]\d):([0-5]\d)$/;

/** `1,5 Gi` is `1,5` and `Gi`. */
function split(cell: string): [digits: string, unit: string] {
  const unit = /[a-z]{1,5}$/i.exec(cell.slice(-6))?.[0] ?? '';
  return [cell.slice(0, cell.length - unit.length).trim(), unit];
}

/** The Kubernetes suffix for a unit, also for sizes as people write them: `GiB`, `gi`, `GB`. */
function suffixOf(unit: string, resource: string): string | undefined {
  if (/^(|cores?|[cgtn]pus?|b|bytes?)$/i.test(unit)) return '';
  if (parseQuantity(`1${unit}`) !== undefined) return unit;
  const [, prefix, binary] = /^([kmgtp])(i?)b?$/i.exec(unit) ?? [];
  if (!prefix || !isMeasuredInBytes(resource)) return undefined;
  return binary ? `${prefix.toUpperCase()}i` : prefix.toUpperCase().replace('K', 'k');
}

/** The resource that a heading such as `nvidia.com/gpu`, `GPUs` or `Memory (GiB)` names, if any. */
export function resourceHeaded(file: string, heading: string, covered: string[]): string | undefined {
  const known = [...new Set([...covered, ...NATIVE])];
  if (known.includes(heading)) return heading;
  const bare = HEADING_WITH_UNIT.exec(heading)?.[1] ?? heading;
  const loosely = (text: string): string => text.toLowerCase().replace(/[ _]/g, '-');
  const word = loosely(bare).replace(/^(num-|requested-)|-(count|requests?)$/g, '');
  for (const name of [loosely(heading), word, word.replace(/s$/, '')]) {
    const named = known.filter((resource) => namesResource(ALIASES.get(name) ?? name, loosely(resource)));
    const exact = named.find((resource) => loosely(resource) === name);
    if (exact || named.length === 1) return exact ?? named[0];
    if (named.length > 1)
      throw new SetupError(
        `${file}: the column "${heading}" is ambiguous.`,
        `Head it ${named.join(' or ')}.`,
      );
  }
  return QUALIFIED.test(bare) ? bare : undefined;
}

const SECONDS_COLUMNS = ['run_seconds', 'limit_seconds'];

/** `1.234` and `1,234` go by the decimal mark that the file's other numbers show. */
export class Numbers {
  private readonly mark: Mark | undefined;
  private readonly markOfSeconds: Mark | undefined;

  constructor(
    private readonly sheet: Sheet<string>,
    resources: string[],
    given: Mark | undefined,
  ) {
    const shownIn = (columns: string[]): Mark[] =>
      marksShown(sheet.rows.flatMap(({ cells }) => columns.map((one) => split(cells[one] ?? '')[0])));
    const ofSeconds = shownIn(SECONDS_COLUMNS);
    const shown = [...new Set([...ofSeconds, ...shownIn(resources)])];
    // A file that has commas between its cells is unlikely to have them before decimals too.
    const usual = sheet.separator === ',' ? '.' : undefined;
    this.mark = given ?? (shown.length > 1 ? undefined : (shown[0] ?? usual));
    this.markOfSeconds = given ?? (ofSeconds.length === 1 ? ofSeconds[0] : undefined);
  }

  /** Undefined for what is no number. */
  private read(row: Row<string>, column: string, digits: string, mark: Mark | undefined): number | undefined {
    const [value, larger] = valuesOf(digits, mark);
    if (larger === undefined) return value;
    return row.refuse(column, AMBIGUOUS_MARK, 'Say which with --decimal-mark point or --decimal-mark comma.');
  }

  /** For a column that seldom has decimals: 1.5 cores elsewhere do not make 3.600 seconds less than an hour. */
  count(row: Row<string>, column: string, digits: string): number | undefined {
    const ofThousands = this.mark && !digits.includes(this.mark) ? this.mark : undefined;
    return this.read(row, column, digits, this.markOfSeconds ?? ofThousands);
  }

  /** Rounded to whole seconds, as Kubernetes keeps its times. */
  seconds(row: Row<string>, column: string): number {
    const cell = row.cells[column] ?? '';
    const [clock, days = 0, hours, minutes, rest] = CLOCK.exec(cell) ?? [];
    const seconds = clock
      ? ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(rest)
      : (this.count(row, column, cell) ?? (parseDuration(cell).ms ?? NaN) / 1000);
    if (seconds <= MAX_SECONDS) return Math.round(seconds);
    return row.refuse(
      column,
      'is not a number of seconds from 0 to ten years',
      'Type one such as 5400, 1:30:00 or 1h30m.',
    );
  }

  /** Makes the reader of a resource's column. An empty cell is none of it. */
  amountsOf(file: string, resource: string): (row: Row<string>) => number {
    const heading = this.sheet.headings.get(resource) ?? '';
    const [, , inBrackets, appended] = (heading !== resource && HEADING_WITH_UNIT.exec(heading)) || [];
    const unit = inBrackets ?? appended ?? '';
    if (suffixOf(unit, resource) === undefined)
      throw new SetupError(`${file}: the column "${heading}" has an unknown unit.`, `Head it ${resource}.`);
    return (row) => {
      const cell = row.cells[resource];
      if (!cell) return 0;
      const [digits, own] = split(cell);
      const suffix = suffixOf(own || unit, resource);
      const value = suffix === undefined ? undefined : this.read(row, resource, digits, this.mark);
      // Kubernetes itself writes 1.1Gi as 1181116006400m.
      if (suffix === 'm' && isMeasuredInBytes(resource, 0) && (value ?? Infinity) < 1e6)
        row.refuse(resource, 'is in thousandths of a byte', `Type ${digits}Mi or ${digits}M.`);
      const amount = suffix ? parseQuantity(`${value}${suffix}`) : value;
      if (amount !== undefined && amount <= MAX_AMOUNT) return amount;
      return row.refuse(resource, 'is not a quantity', 'Type one such as 8, 500m or 16Gi.');
    };
  }
}
