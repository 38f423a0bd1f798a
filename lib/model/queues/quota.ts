// Rules about quota figures that server and browser share. Free of zod.

import { compareNames, isMeasuredInBytes } from '../common/words';
import type { Queue, Quota } from './queue';

/** Sorts devices such as GPUs first, because they usually run out first. */
export function byScarcity(a: string, b: string): number {
  const rank = (resource: string): number =>
    resource.includes('/') ? 0 : isMeasuredInBytes(resource) ? 2 : 1;
  return rank(a) - rank(b) || compareNames(a, b);
}

/** The most used quota. Measured against `nominal` where set, so that borrowing shows as over 100%. */
export function fullest(quotas: Quota[]): Queue['fullestQuota'] {
  const measured = quotas.flatMap(({ resource, flavor, used, reserved, nominal, limit }) => {
    const of = nominal || limit;
    return used !== null && of ? [{ resource, flavor, used: used + (reserved ?? 0), of }] : [];
  });
  // On a tie, prefer a device such as a GPU to CPU or memory.
  return measured.sort(
    (a, b) =>
      b.used / b.of - a.used / a.of || Number(b.resource.includes('/')) - Number(a.resource.includes('/')),
  )[0];
}
