// The kinds of cell that the price list and the budgets have in common.

import { parseQuantity } from '@/lib/model/common/quantity';
import { isMeasuredInBytes } from '@/lib/model/common/words';
import { AMBIGUOUS_MARK, type Mark, marksShown, valuesOf } from '@/lib/sheets/numbers';
import type { Row, Sheet } from '@/lib/sheets/sheet';

const WITH_SIGN = /^([A-Z]{0,2}\p{Sc}|[A-Z]{3})? ?(.*?) ?(\p{Sc}|[A-Z]{3})?$/u;
const LARGEST = 1e15;

const digitsOf = (cell: string): string => WITH_SIGN.exec(cell)?.[2] ?? '';

function signsOf(currency: string): string[] {
  const symbols = (['symbol', 'narrowSymbol'] as const).flatMap((currencyDisplay) =>
    new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay })
      .formatToParts(1)
      .flatMap(({ type, value }) => (type === 'currency' ? value : [])),
  );
  return [currency, ...symbols];
}

/**
 * Makes the reader of a column of numbers. `1.234` and `1,234` go by the decimal mark that the column's other cells
 * show, then by `usual`, and are otherwise refused.
 */
export function numbersIn<Column extends string>(
  { rows, separator }: Sheet<Column>,
  column: Column,
  usual?: Mark,
): (row: Row<Column>, currency: string | undefined) => number {
  const shown = marksShown(rows.map(({ cells }) => digitsOf(cells[column])));
  const mark = shown.length > 1 ? undefined : (shown[0] ?? usual);
  return (row, currency) => {
    const cell = row.cells[column];
    const [value, larger] = valuesOf(digitsOf(cell), mark);
    if (value === undefined || value > LARGEST)
      return row.refuse(column, 'is not a number from 0 to 1e15', 'Type one such as 2.50 or 12000.');
    if (separator === ',' && /^\d+$/.test(cell) && /^\d+$/.test(row.after(column)))
      row.refuse(
        column,
        `is followed by ",${row.after(column)}"`,
        'Put a number with a comma in quotation marks.',
      );
    const [, before, , after] = WITH_SIGN.exec(cell) ?? [];
    if ([before, after].some((sign) => sign && !(currency && signsOf(currency).includes(sign))))
      row.refuse(column, `is not in ${currency ?? 'hours'}`, 'Type the number alone.');
    return larger === undefined
      ? value
      : row.refuse(column, AMBIGUOUS_MARK, `Type ${larger} or ${value.toFixed(4)}.`);
  };
}

/** An ISO 4217 code, or a sign that only one currency has. */
export function currencyNamed(text: string): string | undefined {
  const code = { '€': 'EUR', '£': 'GBP' }[text as '€'] ?? text.toUpperCase();
  return Intl.supportedValuesOf('currency').find((known) => known === code);
}

const HOURS = /(^|[-\s/·*]+(per )?)(h|hrs?|hours?)$/i;
const BYTES = /^([kmgtp])(i?)b?$/i;

export function isInHours(unit: string): boolean {
  return HOURS.test(unit);
}

/** How many base units of the resource `GiB`, `GiB-hours`, `core` or an empty cell stand for. */
export function unitSize(row: Row<'unit'>, resource: string): number {
  const unit = row.cells.unit.replace(HOURS, '').replace(/^(per |1 )/i, '');
  const [, prefix = '', binary] = BYTES.exec(unit) ?? [];
  if (prefix) {
    if (!isMeasuredInBytes(resource))
      row.refuse('unit', `is a size, and ${resource} is not in bytes`, 'Leave the size out.');
    const suffix = binary ? `${prefix.toUpperCase()}i` : prefix.toUpperCase().replace('K', 'k');
    return parseQuantity(`1${suffix}`) as number;
  }
  if (/^(b|bytes?)$/i.test(unit)) return 1;
  if (isMeasuredInBytes(resource, 0))
    row.refuse('unit', 'has no size', `Give ${resource} a unit with a size, such as GiB-hours.`);
  if (/^(|1|each|(v?[cgtn]pu|core|device|card)s?)$/i.test(unit)) return 1;
  return row.refuse(
    'unit',
    'is not known',
    'Type hours for one core or device, or a size such as GiB-hours.',
  );
}
