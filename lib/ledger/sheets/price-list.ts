import { remembered } from '@/lib/model/common/intern';
import { LIMITS } from '@/lib/model/common/limits';
import { SetupError } from '@/lib/model/common/setup-error';
import type { InputFile } from '@/lib/sheets/file';
import { nameIn, namesResource } from '@/lib/sheets/names';
import { readSheet, type Row, type SheetForm } from '@/lib/sheets/sheet';
import type { Price, PriceList } from '../prices';
import { currencyNamed, numbersIn, unitSize } from './cells';

const FORM: SheetForm<'resource' | 'flavor' | 'price' | 'unit' | 'currency'> = {
  columns: {
    resource: /^resource(s|name)?$/,
    flavor: /^(resource)?flavou?rs?$/,
    price: /^(hourly)?(price|rate|cost)s?((per)?(h|hr|hour))?$/,
    unit: /^(units?|per)$/,
    currency: /^currency$/,
  },
  required: [['resource'], ['price'], ['currency']],
  example: 'resource,flavor,price,unit,currency',
  maxRows: LIMITS.sheetRows,
  counts: 'row',
};

/** One row that names it is enough. */
function currencyOf(rows: Row<'currency'>[]): string | undefined {
  const nextStep = 'Type a code such as USD or EUR.';
  let currency: string | undefined;
  for (const row of rows.filter(({ cells }) => cells.currency)) {
    const named = currencyNamed(row.cells.currency) ?? row.refuse('currency', 'is not known', nextStep);
    if (named !== (currency ??= named))
      row.refuse('currency', `differs from ${currency} above`, 'Give all prices in one currency.');
  }
  return currency ?? rows[0]?.refuse('currency', '', nextStep);
}

export function readPriceList(file: InputFile): { prices: PriceList; warnings: string[] } {
  const sheet = readSheet(file, FORM);
  if (sheet.rows.length === 0)
    throw new SetupError(`${file.name} has no prices.`, 'Add a row below the headings.');
  const currency = currencyOf(sheet.rows);
  // Prices often have three decimals, and whoever writes those with a comma separates cells otherwise.
  const priceIn = numbersIn(sheet, 'price', sheet.separator === ',' ? '.' : undefined);
  const byName = new Map<string, Map<string, number>>();
  for (const row of sheet.rows) {
    const resource =
      nameIn(row, 'resource') || row.refuse('resource', '', 'Type one such as nvidia.com/gpu or cpu.');
    const flavor = row.cells.flavor === '*' ? '' : nameIn(row, 'flavor');
    const price = priceIn(row, currency) / unitSize(row, resource);
    const flavors = remembered(byName, resource, () => new Map<string, number>());
    if ((flavors.get(flavor) ?? price) !== price)
      row.refuse(
        'resource',
        `has another price above${flavor && ` for ${flavor}`}`,
        'Remove one of the rows.',
      );
    flavors.set(flavor, price);
  }
  const of = (resource: string): Price | undefined => {
    // The full name comes last, and so wins over a short one.
    const names = [...byName.keys()].filter((name) => namesResource(name, resource));
    const all = names.sort((a, b) => a.length - b.length).flatMap((name) => [...(byName.get(name) ?? [])]);
    const { '': otherwise, ...byFlavor } = Object.fromEntries(all);
    return all.length > 0 ? { byFlavor, otherwise } : undefined;
  };
  return { prices: { currency, of }, warnings: sheet.warnings };
}
