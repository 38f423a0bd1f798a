import { onTestFinished } from 'vitest';
import { ledgerAt } from './past';

export function openLedger(...args: Parameters<typeof ledgerAt>) {
  const ledger = ledgerAt(...args);
  onTestFinished(() => ledger.service.close());
  return ledger;
}
