import { InvalidArgumentError, type Option } from 'commander';
import { LEDGER_DEFAULTS, MAX_RETENTION_DAYS } from '@/lib/ledger/settings';
import { knownZone } from '@/lib/model/common/time-zone';
import { nonEmpty, repeated, setting, wholeNumber } from './options';

const KEY = /^([a-z0-9][-a-z0-9.]*\/)?[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/;

/** The keys that are given replace the default ones. */
function keys(flags: string, description: string, defaults: string[]): Option {
  return setting(flags, `${description}; it can repeat`)
    .argParser((value, earlier: string[]) => {
      const all = repeated(value, earlier === defaults ? [] : earlier);
      if (all.every((key) => KEY.test(key))) return all;
      throw new InvalidArgumentError('It must be the key of a label, such as team or example.com/team.');
    })
    .default(defaults, defaults.join(', '));
}

export function databaseOption(): Option {
  return setting(
    '--database <where>',
    "the ledger: a file, a postgres:// URL or none; otherwise a file in the user's data folder",
  ).argParser(nonEmpty);
}

export function pricesOption(): Option {
  return setting('--prices <file>', 'a CSV file of prices per hour, to report costs').argParser(nonEmpty);
}

export function timeZone(value: string): string {
  const zone = knownZone(value.trim());
  if (zone) return zone;
  throw new InvalidArgumentError('It must be a time zone, such as Europe/Oslo or UTC.');
}

export function ledgerOptions(): Option[] {
  return [
    databaseOption(),
    setting('--retention-days <days>', 'how long the ledger keeps the past')
      .argParser(wholeNumber(1, MAX_RETENTION_DAYS))
      .default(LEDGER_DEFAULTS.retentionDays),
    keys(
      '--user-key <key>',
      'the label or annotation that names who submitted work',
      LEDGER_DEFAULTS.userKey,
    ),
    keys('--ledger-label <key>', 'a label that the ledger keeps, to report by', LEDGER_DEFAULTS.ledgerLabel),
    pricesOption(),
    setting('--budgets <file>', 'a CSV file of monthly budgets, which warn and enforce nothing').argParser(
      nonEmpty,
    ),
    setting('--budget-time-zone <zone>', "where a budget's month begins and ends")
      .argParser(timeZone)
      .default(LEDGER_DEFAULTS.budgetTimeZone),
  ];
}
