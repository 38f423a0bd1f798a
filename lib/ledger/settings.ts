/** docs/reference/settings.md describes each of these. */
export interface LedgerSettings {
  /** A file's path, a `postgres://` URL or `none`. */
  database?: string | undefined;
  retentionDays: number;
  userKey: string[];
  ledgerLabel: string[];
  /** Paths of CSV files. */
  prices?: string | undefined;
  budgets?: string | undefined;
  budgetTimeZone: string;
}

export const MAX_RETENTION_DAYS = 36_500;

export const LEDGER_DEFAULTS: LedgerSettings = {
  retentionDays: 400,
  userKey: ['sluice.dev/user', 'user'],
  ledgerLabel: ['team', 'project', 'cost-center', 'app.kubernetes.io/name'],
  budgetTimeZone: 'UTC',
};
