import { DAY_MS, MINUTE_MS } from './clock';

/** A local date and time, stored as the epoch milliseconds of the same date and time in UTC. */
export type WallTime = number;

export function localZone(): string {
  // A TZ that names no known zone leaves it undefined, and Date then goes by UTC.
  const zone: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return !zone || zone === 'Etc/Unknown' ? 'UTC' : zone;
}

/** The IANA name in its proper case. Undefined for what is not a time zone. */
export function knownZone(name: string): string | undefined {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions();
    return timeZone.toLowerCase() === name.toLowerCase() ? timeZone : name;
  } catch {
    return undefined;
  }
}

let last: { zone: string; format: Intl.DateTimeFormat } | undefined;

export function wallTimeOf(ms: number, zone: string): WallTime {
  // Making a formatter takes far longer than using it, and a year's report asks thousands of times.
  if (last?.zone !== zone)
    last = { zone, format: new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' }) };
  const text = last.format.format(ms);
  const [, sign, hours = '0', minutes = '0'] = /GMT([+-])(\d\d):(\d\d)/.exec(text) ?? [];
  return ms + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

/** The instants at which the zone's clocks show `wall`: none if they skip it, two if they go back over it. */
export function instantsOf(wall: WallTime, zone: string): number[] {
  const offsets = new Set([wall - DAY_MS, wall + DAY_MS].map((near) => wallTimeOf(near, zone) - near));
  return [...offsets]
    .map((offset) => wall - offset)
    .filter((ms) => wallTimeOf(ms, zone) === wall)
    .sort((a, b) => a - b);
}

/** When the clocks first show `wall`. If they skip it, when they would have shown it: 02:30 becomes 03:30. */
export function firstInstantOf(wall: WallTime, zone: string): number {
  const before = wall - DAY_MS;
  return instantsOf(wall, zone)[0] ?? wall - (wallTimeOf(before, zone) - before);
}

/** The first instant of the day that begins at `midnight`, which the clocks may skip. */
export const startOfDay: (midnight: WallTime, zone: string) => number = firstInstantOf;
