import { LIMITS } from '@/lib/model/common/limits';
import type { InputFile } from '@/lib/sheets/file';
import { nameIn } from '@/lib/sheets/names';
import { readSheet, type Row, type SheetForm } from '@/lib/sheets/sheet';
import { currencyNamed, isInHours, numbersIn, unitSize } from './cells';

/** One row of the file. It has a queue, a namespace, or a namespace and the name of a queue in it. */
export interface BudgetRule {
  cluster?: string | undefined;
  queue?: string | undefined;
  namespace?: string | undefined;
  /** Set for a budget in hours, whose amount is in base units. */
  resource?: string | undefined;
  amount: number;
}

export interface BudgetSetting {
  /** The price list's. */
  currency: string | undefined;
  clusters: string[];
}

type Column = 'queue' | 'namespace' | 'amount' | 'unit' | 'resource' | 'cluster';

const FORM: SheetForm<Column> = {
  columns: {
    queue: /^queue(s|name)?$/,
    namespace: /^namespaces?$/,
    amount: /^(monthly)?(amount|budget)((per)?month)?$/,
    unit: /^(units?|currency)$/,
    resource: /^resource(s|name)?$/,
    cluster: /^clusters?$/,
  },
  required: [['queue', 'namespace'], ['amount'], ['unit']],
  example: 'queue,namespace,amount,unit,resource',
  maxRows: LIMITS.sheetRows,
  counts: 'row',
};

/** Undefined for a budget in hours. */
function currencyIn(row: Row<Column>, priced: string | undefined): string | undefined {
  if (isInHours(row.cells.unit)) return undefined;
  const currency =
    currencyNamed(row.cells.unit) ??
    row.refuse('unit', 'is not known', 'Type hours, a size such as GiB-hours, or a currency such as USD.');
  if (!priced) row.refuse('unit', 'needs prices', 'Give --prices, or a budget in hours.');
  if (currency !== priced) row.refuse('unit', `is not the price list's ${priced}`, `Give it in ${priced}.`);
  if (row.cells.resource)
    row.refuse('resource', 'is for a budget in hours', 'Leave it empty: money covers all that has a price.');
  return currency;
}

function clusterIn(row: Row<Column>, clusters: string[]): string | undefined {
  const { cluster } = row.cells;
  if (!cluster || clusters.includes(cluster)) return cluster || undefined;
  return (
    clusters.find((name) => name.toLowerCase() === cluster.toLowerCase()) ??
    row.refuse('cluster', 'is not served', `Leave it empty, or type ${clusters.join(' or ')}.`)
  );
}

export function readBudgetList(
  file: InputFile,
  setting: BudgetSetting,
): { rules: BudgetRule[]; warnings: string[] } {
  const sheet = readSheet(file, FORM);
  const amountIn = numbersIn(sheet, 'amount');
  const earlier = new Map<string, number>();
  const rules = sheet.rows.map((row): BudgetRule => {
    const [queue, namespace, resource] = (['queue', 'namespace', 'resource'] as const).map(
      (column) => nameIn(row, column) || undefined,
    );
    if (!queue && !namespace) row.refuse('queue', '', 'Name a queue or a namespace.');
    const currency = currencyIn(row, setting.currency);
    if (!currency && !resource)
      row.refuse('resource', '', 'Say whose hours these are, such as nvidia.com/gpu.');
    const amount = amountIn(row, currency) * (resource ? unitSize(row, resource) : 1);
    const subject = { cluster: clusterIn(row, setting.clusters), queue, namespace, resource };
    const same = earlier.get(JSON.stringify(subject));
    if (same)
      row.refuse(queue ? 'queue' : 'namespace', `has the same kind of budget in row ${same}`, 'Remove one.');
    earlier.set(JSON.stringify(subject), row.number);
    return { ...subject, amount };
  });
  return { rules, warnings: sheet.warnings };
}
