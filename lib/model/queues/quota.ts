// Rules about quota figures that server and browser share. Free of zod.

import { isMeasuredInBytes } from '../common/words';
import type { Queue, Quota } from './queue';

/** Devices first: they are what is scarce. */
export function byScarcity(a: string, b: string): number {
  const rank = (resource: string): number =>
    resource.includes('/') ? 0 : isMeasuredInBytes(resource) ? 2 : 1;
  return rank(a) - rank(b) || a.localeCompare(b);
}

/** Against the queue's own share where it has one, so that borrowing shows as more than full. */
export function fullest(quotas: Quota[]): Queue['fullestQuota'] {
  const measured = quotas.flatMap(({ resource, flavor, used, reserved, nominal, limit }) => {
    const of = nominal || limit;
    return used !== null && of ? [{ resource, flavor, used: used + (reserved ?? 0), of }] : [];
  });
  // Among equals, a device says more than cores do.
  return measured.sort(
    (a, b) =>
      b.used / b.of - a.used / a.of || Number(b.resource.includes('/')) - Number(a.resource.includes('/')),
  )[0];
}
