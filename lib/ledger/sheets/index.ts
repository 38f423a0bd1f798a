import { LIMITS } from '@/lib/model/common/limits';
import type { Logger } from '@/lib/model/common/logger';
import { type InputFile, readRegularFile } from '@/lib/sheets/file';
import type { PriceList } from '../prices';
import type { LedgerSettings } from '../settings';
import { type BudgetRule, readBudgetList } from './budget-list';
import { readPriceList } from './price-list';

const readSheetFile = (flag: string, file: string): InputFile =>
  readRegularFile(flag, file, LIMITS.sheetBytes);

/** Reads `--prices` and `--budgets`. Throws a SetupError that names the row at fault. */
export function readSheets(
  settings: Pick<LedgerSettings, 'prices' | 'budgets'>,
  clusters: string[],
  logger: Logger,
): { prices: PriceList | undefined; rules: BudgetRule[] } {
  const priced = settings.prices ? readPriceList(readSheetFile('--prices', settings.prices)) : undefined;
  const budgeted = settings.budgets
    ? readBudgetList(readSheetFile('--budgets', settings.budgets), {
        currency: priced?.prices.currency,
        clusters,
      })
    : undefined;
  for (const warning of [priced, budgeted].flatMap((read) => read?.warnings ?? [])) logger.warn({}, warning);
  return { prices: priced?.prices, rules: budgeted?.rules ?? [] };
}
