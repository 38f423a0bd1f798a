// The figures of a report on the past, and what its reader must know about them.

import { formatDuration } from '@/lib/client/format';
import { formatInstant } from '@/lib/model/common/typed-time';
import { isMeasuredInBytes, listed, plural } from '@/lib/model/common/words';
import type { Coverage } from '@/lib/model/ledger/ledger';

const GIB = 2 ** 30;
const SHOWN_GAPS = 3;

export function formatDecimal(value: number, digits: number): string {
  const least = 10 ** -digits;
  if (value > 0 && value < least / 2) return `<${least.toFixed(digits)}`;
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** In the unit that `unitOf` names. */
export function formatHours({ resource }: Coverage, hours: number | null): string {
  return hours === null ? '?' : formatDecimal(isMeasuredInBytes(resource, 0) ? hours / GIB : hours, 1);
}

export function unitOf({ resource }: Coverage): string {
  return `${isMeasuredInBytes(resource, 0) ? 'GiB-hours' : 'hours'} of ${resource}`;
}

export function instantIn({ timeZone }: Coverage, time: string): string {
  return formatInstant(Date.parse(time), timeZone);
}

export function periodOf(coverage: Coverage): string {
  return `from ${instantIn(coverage, coverage.from)} to ${instantIn(coverage, coverage.to)} (${coverage.timeZone})`;
}

/** For standard error, whatever the format. */
export function caveatsOf(coverage: Coverage): string[] {
  const { gaps, generatedUntil, namespaces, resource, resources, from } = coverage;
  const lengthOf = (gap: (typeof gaps)[number]): number => Date.parse(gap.to) - Date.parse(gap.from);
  const longest = gaps.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, SHOWN_GAPS);
  const total = formatDuration(gaps.reduce((sum, gap) => sum + lengthOf(gap), 0));
  const isGenerated = generatedUntil && Date.parse(generatedUntil) > Date.parse(from);
  return [
    namespaces && `This covers only what you may see: ${listed(namespaces, 10)}.`,
    isGenerated &&
      `warning: The past before ${instantIn(coverage, generatedUntil)} is generated for the demo.`,
    !resources.includes(resource) &&
      `warning: No recorded work has held ${resource}.${resources.length > 0 ? ` It has held ${listed(resources, 10)}.` : ''}`,
    gaps.length > 0 &&
      `warning: Sluice was not recording for ${total}, in ${plural(gaps.length, 'gap')}. Work that came and went then is missing.`,
    ...longest.map((gap) => `  ${instantIn(coverage, gap.from)} to ${instantIn(coverage, gap.to)}`),
    gaps.length > SHOWN_GAPS && `  and ${plural(gaps.length - SHOWN_GAPS, 'shorter gap')}`,
  ].filter((line) => typeof line === 'string');
}
