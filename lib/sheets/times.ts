// A column of points in time, as programs and spreadsheets write them.

import { DAY_MS } from '@/lib/model/common/clock';
import { parseTime } from '@/lib/model/common/typed-time';
import type { Row, Sheet } from './sheet';

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface TimeSetting {
  /** For times that name none. */
  timeZone: string;
  dateOrder?: DateOrder | undefined;
}

const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])/;
const YEAR_FIRST = /^(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?(?!\d)/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)(\d\d)|$)/i;
const NAMED_MONTH = /^(\d\d?)[-/ ]([a-z]{3,9})[-/ ](\d{4}|\d\d)(?![\d:])/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const SINCE_1970 = /^(\d{9,10})(?:[.,]\d+|\d{3})?$/;
/** A spreadsheet's count of days, which it saves when a cell has lost its date format. From 1954 to 2091. */
const SERIAL = /^[2-6]\d{4}([.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;
const WITH_ZONE = /(z|utc|gmt|:\d\d ?(am|pm)? ?(utc|gmt)?[+-]\d[\d:]*)$/i;
const EXAMPLE = 'Type one such as 2027-01-05T18:00:00Z.';

/** As POSIX reads a year of two digits. */
const fullYear = (year: string): string => (year.length > 2 ? year : `${Number(year) < 69 ? 20 : 19}${year}`);
const withoutWeekday = (cell: string): string => cell.replace(WEEKDAY, '');

/** By the first date that can be read only one way. */
function orderShown<Column extends string>(rows: Row<Column>[], column: Column): DateOrder | undefined {
  let shown: { order: DateOrder; row: Row<Column> } | undefined;
  for (const row of rows) {
    const [, first, , second] = YEAR_LAST.exec(withoutWeekday(row.cells[column])) ?? [];
    if (Number(first) > 12 === Number(second) > 12) continue;
    const order = Number(first) > 12 ? 'dmy' : 'mdy';
    if (order !== (shown ??= { order, row }).order)
      row.refuse(
        column,
        `has day and month in another order than "${shown.row.cells[column]}" above`,
        'Write all dates alike.',
      );
  }
  return shown?.order;
}

/** Makes the reader of a column, which gives whole seconds since 1970. */
export function timesIn<Column extends string>(
  { rows }: Sheet<Column>,
  column: Column,
  { timeZone, dateOrder = orderShown(rows, column) }: TimeSetting,
): (row: Row<Column>) => { seconds: number; zoneless: boolean } {
  // Whole numbers alone are as likely to be seconds from the start of a trace.
  const areSerials =
    rows.every(({ cells }) => SERIAL.test(cells[column]) || !/^[\d.,]+$/.test(cells[column])) &&
    rows.some(({ cells }) => SERIAL.exec(cells[column])?.[1]);

  const withYearFirst = (row: Row<Column>): string => {
    const cell = withoutWeekday(row.cells[column]);
    if (areSerials && SERIAL.test(cell)) {
      const seconds = Math.round(((Number(cell.replace(',', '.')) - SERIAL_OF_1970) * DAY_MS) / 1000);
      return new Date(seconds * 1000).toISOString().slice(0, 19);
    }
    return cell
      .replace(
        COMPACT,
        (_, ...parts: string[]) =>
          `${parts.slice(0, 3).join('-')}${parts[3] ? ` ${parts.slice(3, 6).join(':')}` : ''}`,
      )
      .replace(YEAR_FIRST, '$1-$2-$3')
      .replace(
        NAMED_MONTH,
        (_, day: string, month: string, year: string) => `${day} ${month} ${fullYear(year)}`,
      )
      .replace(YEAR_LAST, (_, first: string, _mark: string, second: string, year: string) => {
        if (!dateOrder && Number(first) !== Number(second))
          row.refuse(
            column,
            'is ambiguous: the day or the month may come first',
            'Say which with --date-order dmy or --date-order mdy.',
          );
        return [fullYear(year), ...(dateOrder === 'dmy' ? [second, first] : [first, second])].join('-');
      })
      .replace(/(:\d\d:\d\d)[.,]\d+/, '$1')
      .replace(/([+-]\d{4}) [a-z]{2,5}$/i, '$1');
  };

  return (row) => {
    const sinceEpoch = SINCE_1970.exec(row.cells[column])?.[1];
    if (sinceEpoch) return { seconds: Number(sinceEpoch), zoneless: false };
    const text = withYearFirst(row);
    // `18:00` and `tomorrow` would go by the day on which the file is read.
    if (!/^(\d{4}-\d\d?-\d|\d\d?\S* [a-z]+\.? \d{4}|[a-z]+\.? \d\d?\S* \d{4})/i.test(text))
      row.refuse(column, 'is not a date and time', EXAMPLE);
    const { ms, error } = parseTime(/:|[ap]m/i.test(text) ? text : `${text} 00:00`, {
      now: 0,
      zone: timeZone,
    });
    if (ms !== undefined) return { seconds: Math.floor(ms / 1000), zoneless: !WITH_ZONE.test(text) };
    const [, what = '', nextStep = ''] = /" (.*?)\.(?: (.*))?$/.exec(error) ?? [];
    return row.refuse(column, what, what === 'is not a time' || !nextStep ? EXAMPLE : nextStep);
  };
}
