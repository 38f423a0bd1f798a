// The words for a forecast, which the console and the command share.

import { formatNumber, plural } from '@/lib/model/common/words';
import type { Estimate, Forecast, ForecastScore, Outlook, TimeRange } from '@/lib/model/forecast/forecast';
import { byScarcity } from '@/lib/model/queues/quota';
import { formatAmount, resourceLabel } from './format';

/** "40 min", "2 h 10 min", "14 h", "3 days": the longer, the rounder, as no estimate is exact. */
export function formatWait(milliseconds: number): string {
  const exact = milliseconds / 60_000;
  if (exact < 1) return 'under 1 min';
  const step = exact < 20 ? 1 : exact < 60 ? 5 : exact < 360 ? 10 : 60;
  const minutes = Math.round(exact / step) * step;
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 48 * 60) return plural(Math.round(minutes / 1440), 'day');
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

function waitsOf({ earliest, likely, latest }: TimeRange, now: number): string[] {
  return [earliest, likely, latest].map((time) => formatWait(Date.parse(time) - now));
}

function isOverdue({ latest }: TimeRange, now: number): boolean {
  return Date.parse(latest) < now - 60_000;
}

/** "likely in 2 h 10 min; between 40 min and 5 h". */
export function rangeInWords(range: TimeRange, now: number): string {
  const [low, likely, high] = waitsOf(range, now);
  if (isOverdue(range, now)) return 'overdue';
  if (low === high) return `likely in ${likely}`;
  const soon = Date.parse(range.earliest) - now < 60_000;
  return `likely in ${likely}; ${soon ? `between now and ${high}` : `between ${low} and ${high}`}`;
}

/** "≈2 h 10 min (40 min–5 h)", for where there is little room. */
export function rangeInBrief(range: TimeRange, now: number): string {
  if (isOverdue(range, now)) return 'overdue';
  const [low, likely, high] = waitsOf(range, now).map((wait) => wait.replace('under ', '<'));
  const about = likely?.startsWith('<') ? likely : `≈${likely}`;
  const from = /^\d+ min$/.test(high ?? '') ? low?.replace(' min', '') : low;
  return low === high ? about : `${about} (${from}–${high})`;
}

export function isEstimate(forecast: Forecast | undefined): forecast is Estimate {
  return forecast !== undefined && !('declined' in forecast);
}

/** What it waits behind, or else how the estimate was made. */
export function basisInWords({ method, behind }: Estimate): string {
  if (method === 'pastWaits') return 'From the waits of similar jobs, as its admission cannot be replayed.';
  const { running = 0, waiting = 0 } = behind ?? {};
  const ahead = Object.entries({ running, waiting }).flatMap(([state, count]) =>
    count > 0 ? plural(count, `${state} workload`) : [],
  );
  return `${ahead.length > 0 ? `It waits behind about ${ahead.join(' and ')}. ` : ''}From replays of the queue.`;
}

/** For where a label says that it is of admission. */
export function forecastInWords(forecast: Forecast): string {
  if (!isEstimate(forecast)) return `No forecast. ${forecast.declined.message}`;
  return `${rangeInWords(forecast, Date.parse(forecast.madeAt))}. ${basisInWords(forecast)}`;
}

export function scoreInWords({ starts, withinRange }: ForecastScore): string {
  return `${formatNumber(withinRange)} of ${plural(starts, 'recent start')} fell within the forecast's range`;
}

type AtDrain = Exclude<Outlook['atDrain'], { declined: unknown } | undefined>;

function withRange(low: string, likely: string, high: string, unit: string): string {
  return `likely ${likely} ${unit}${low === high ? '' : `; between ${low} and ${high}`}`;
}

function drainInWords({ workloads, lostHours }: AtDrain): Record<string, string> {
  const { low, likely, high } = workloads;
  const unit = likely === 1 ? 'workload' : 'workloads';
  const running = withRange(formatNumber(low), formatNumber(likely), formatNumber(high), unit);
  const [resource] = Object.keys(lostHours.high).sort(byScarcity);
  if (!resource || high === 0) return { 'Running at the drain': running };
  const figure = (end: keyof typeof lostHours): string => {
    const hours = lostHours[end][resource] ?? 0;
    return resource === 'memory' ? formatAmount(resource, hours) : formatNumber(Number(hours.toPrecision(2)));
  };
  const hours = `${resourceLabel(resource)}-hours`;
  return {
    'Running at the drain': running,
    'Lost to the drain': withRange(figure('low'), figure('likely'), figure('high'), hours),
  };
}

/** Each estimate by its label. */
export function outlookInWords({ emptyAt, atDrain }: Outlook, now: number): Record<string, string> {
  const [label, part] = atDrain ? ['Running at the drain', atDrain] : ['Nothing left running', emptyAt];
  if (!part) return {};
  if ('declined' in part) return { [label]: `no forecast. ${part.declined.message}` };
  return 'at' in part ? drainInWords(part) : { [label]: rangeInWords(part, now) };
}
