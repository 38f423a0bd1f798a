import { formatDuration } from '@/lib/client/format';
import { formatPeriod, formatShare } from '@/lib/client/ledger/format';
import { unrecorded, unrecordedShare } from '@/lib/client/ledger/period';
import type { Usage } from '@/lib/model/ledger/usage';

/** A restart leaves a gap of seconds, which must not end all comparison for two months. */
const TOLERATED_GAPS = 0.01;

export interface Comparison {
  /** Undefined where the two periods cannot be compared. */
  before?: Usage;
  note: string;
}

export function compare(usage: Usage, before: Usage, now: number): Comparison {
  const period = formatPeriod(before);
  const missing = unrecordedShare(before, now);
  if (missing >= 1) return { note: 'Not compared: the period before was not recorded.' };
  if (missing > TOLERATED_GAPS)
    return { note: `Not compared: ${formatShare(missing)} of the period before was not recorded.` };
  if (unrecordedShare(usage, now) > TOLERATED_GAPS)
    return { note: 'Not compared with the period before, because of the gaps in this one.' };
  const gaps = missing > 0 ? `, of which ${formatDuration(unrecorded(before.gaps))} was not recorded` : '';
  const generated = before.generatedUntil && Date.parse(before.generatedUntil) > Date.parse(before.from);
  return { before, note: `Changes are against ${generated ? 'the generated ' : ''}${period}${gaps}.` };
}
