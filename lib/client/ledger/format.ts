import { DAY_MS } from '@/lib/model/common/clock';
import { wallTimeOf } from '@/lib/model/common/time-zone';
import { isMeasuredInBytes } from '@/lib/model/common/words';
import { resourceLabel } from '../format';
import type { Period } from './period';

const GIB = 2 ** 30;

/** Fewer decimals as it grows. What is held at all never reads as zero. */
export function formatRounded(value: number): string {
  if (value > 0 && value < 0.01) return '<0.01';
  return value.toLocaleString('en-US', { maximumFractionDigits: value >= 100 ? 0 : value >= 1 ? 1 : 2 });
}

export interface HoursUnit {
  /** Such as "GPU-hours". */
  name: string;
  /** How many of the API's hours make one. */
  size: number;
  format(hours: number): string;
}

/** `typical` is an amount of it, for the resources whose name does not tell whether they are bytes. */
export function hoursUnit(resource: string, typical: number): HoursUnit {
  const size = isMeasuredInBytes(resource, typical) ? GIB : 1;
  return {
    name: `${size === GIB ? 'GiB' : resourceLabel(resource)}-hours`,
    size,
    format: (hours) => formatRounded(hours / size),
  };
}

export function formatHours(resource: string, hours: number): string {
  const { name, format } = hoursUnit(resource, hours);
  return `${format(hours)} ${name}`;
}

/** A price list may count in something that is no currency, such as credits. */
export function formatMoney(amount: number, currency: string | undefined): string {
  const digits = amount >= 100 || amount === 0 ? 0 : 2;
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return currency && /^[A-Z]{3}$/.test(currency)
    ? amount.toLocaleString('en-US', { ...options, style: 'currency', currency })
    : `${amount.toLocaleString('en-US', options)} ${currency ?? ''}`.trim();
}

export function formatShare(share: number): string {
  return share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100).toLocaleString('en-US')}%`;
}

/** "+12%", or "from 0" where there was none before. */
export function formatChange(value: number, before: number): string {
  if (before === 0) return value === 0 ? '±0%' : 'from 0';
  const percent = Math.round((100 * (value - before)) / before);
  return `${percent > 0 ? '+' : percent < 0 ? '−' : '±'}${Math.abs(percent).toLocaleString('en-US')}%`;
}

const DATE = { day: 'numeric', month: 'short' } as const;
const TIME = { hour: '2-digit', minute: '2-digit' } as const;

/** "5 Jan", of a date such as 2027-01-05. */
export function formatDate(date: string, more: Intl.DateTimeFormatOptions = {}): string {
  return new Date(date).toLocaleDateString('en-GB', { ...DATE, ...more, timeZone: 'UTC' });
}

/** "5 Jan, 18:00". */
export function formatMoment(time: string, timeZone: string): string {
  return new Date(time).toLocaleString('en-GB', { ...DATE, ...TIME, timeZone });
}

/** "1 – 31 Jan 2027" for whole days, and otherwise with the times. */
export function formatPeriod({ from, to, timeZone }: Period): string {
  const [start, end] = [Date.parse(from), Date.parse(to)];
  const whole = end > start && [start, end].every((ms) => wallTimeOf(ms, timeZone) % DAY_MS === 0);
  const format = new Intl.DateTimeFormat('en-GB', {
    ...DATE,
    year: 'numeric',
    ...(!whole && TIME),
    timeZone,
  });
  return format.formatRange(start, whole ? end - 1 : end);
}
