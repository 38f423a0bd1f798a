import { tidy } from '@/lib/model/common/quantity';
import { compareText } from '@/lib/model/common/words';
import type { WorkRecord } from '@/lib/model/records';

export interface Overuse {
  /** Empty where the scheduler has no flavors. */
  flavor: string;
  resource: string;
  amount: number;
}

export function heldOf({ booked = [] }: WorkRecord, { flavor, resource }: Omit<Overuse, 'amount'>): number {
  return booked.reduce((sum, [name, amounts]) => sum + (name === flavor ? (amounts[resource] ?? 0) : 0), 0);
}

function startOf({ lastRun, admittedAt, createdAt }: WorkRecord): string {
  return lastRun?.since ?? admittedAt ?? createdAt;
}

/** The work that holds quota, taken in the order of preemption until it makes up each overuse. */
export function workBeyond<W extends WorkRecord>(work: W[], overuses: Overuse[]): W[] {
  const left = overuses.map((overuse) => ({ ...overuse }));
  return work
    .filter(({ booked }) => booked)
    .sort(
      (a, b) => a.priority - b.priority || compareText(startOf(b), startOf(a)) || compareText(a.uid, b.uid),
    )
    .filter((one) => {
      if (!left.some((overuse) => overuse.amount > 0 && heldOf(one, overuse) > 0)) return false;
      for (const overuse of left) overuse.amount = tidy(overuse.amount - heldOf(one, overuse));
      return true;
    });
}
