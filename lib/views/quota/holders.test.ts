import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Quota } from '@/lib/model/queues/queue';
import { attribute } from './holders';

function line(used: number | null, reserved: number | null): Quota {
  const unset = { nominal: null, limit: null, borrowed: null, lendable: null, waiting: 0 };
  return { resource: 'cpu', used, reserved, ...unset };
}

function holding(namespace: string, used: number, reserved = 0): Parameters<typeof attribute>[1][number] {
  return [namespace, { used: new Map([['', { cpu: used }]]), reserved: new Map([['', { cpu: reserved }]]) }];
}

it('shows what the work does not account for as not attributed', () => {
  expect(attribute(line(9, 0), [holding('etl', 2)], 'all')).toMatchObject({
    heldBy: [{ namespace: 'etl', amount: 2 }],
    heldByOthers: 0,
    notAttributed: 7,
  });
});

it('attributes nothing while the use is unknown', () => {
  expect(attribute(line(null, null), [holding('etl', 2)], 'all')).toEqual(line(null, null));
});

it('always adds up to what is booked, and names only the namespaces that the viewer sees', () => {
  const cores = fc.nat(64_000).map((millis) => millis / 1000);
  const namespace = fc.nat(14).map((index) => `team-${index}`);
  const work = fc.array(fc.tuple(namespace, cores, cores), { maxLength: 40, size: 'max' });
  const scopes = fc.option(fc.uniqueArray(namespace), { nil: undefined });
  const surplus = fc.oneof(fc.constant(0), fc.integer({ min: -50, max: 50 }));
  fc.assert(
    fc.property(work, scopes, surplus, (all, visible, extra) => {
      const total = (column: 1 | 2, rows = all) => rows.reduce((sum, row) => sum + row[column], 0);
      const quota = line(Math.max(0, total(1) + extra), total(2));
      const tallies = all.map((row) => holding(...row));
      const shown = attribute(quota, tallies, visible ? new Set(visible) : 'all');
      const parts = [...shown.heldBy!.map(({ amount }) => amount), shown.heldByOthers!, shown.notAttributed!];

      expect(parts.reduce((a, b) => a + b)).toBeCloseTo(quota.used! + quota.reserved!, 5);
      expect(Math.min(...parts)).toBeGreaterThanOrEqual(0);
      expect(shown.heldBy!.length).toBeLessThanOrEqual(10);
      if (extra >= 0) expect(shown.notAttributed).toBeCloseTo(extra, 5);
      for (const { namespace: name, amount } of shown.heldBy!) {
        const own = all.filter(([one]) => one === name);
        expect(amount).toBeCloseTo(total(1, own) + total(2, own), 5);
        if (visible) expect(visible).toContain(name);
      }
    }),
    { seed: 13, numRuns: 500 },
  );
});
