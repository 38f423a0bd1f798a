import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseQuantity } from '@/lib/model/common/quantity';
import type { ResourceQuota } from '../types';
import { formatQuantity, QuotaNode, slot } from './quota';

const CPU = slot('flavor', 'cpu');

function member(parent: QuotaNode | undefined, quota: Omit<ResourceQuota, 'name'>) {
  const node = new QuotaNode([
    { coveredResources: ['cpu'], flavors: [{ name: 'flavor', resources: [{ name: 'cpu', ...quota }] }] },
  ]);
  if (parent) node.join(parent);
  return node;
}

describe('QuotaNode', () => {
  it('lends along the tree, within lending and borrowing limits', () => {
    const root = member(undefined, { nominalQuota: 1 });
    const branch = member(root, { nominalQuota: 0 });
    const lender = member(root, { nominalQuota: 10, lendingLimit: 4 });
    const free = member(branch, { nominalQuota: 2 });
    const limited = member(branch, { nominalQuota: 3, borrowingLimit: 1 });
    expect([lender, free, limited].map((node) => node.available(CPU))).toEqual([16, 10, 4]);
    free.book(new Map([[CPU, 10]]));
    expect([lender, free, limited].map((node) => node.available(CPU))).toEqual([6, 0, 0]);
    expect(limited.available(CPU, true)).toBe(4);
  });

  it('never hands out more than the cohort has, nor more than a queue may borrow', () => {
    const amount = fc.nat(8);
    const limit = fc.option(amount, { nil: undefined });
    const quotas = fc.array(fc.record({ nominalQuota: amount, borrowingLimit: limit, lendingLimit: limit }), {
      minLength: 1,
    });
    const property = fc.property(quotas, (all) => {
      const cohort = new QuotaNode();
      const taken = all
        .map((quota) => member(cohort, quota))
        .map((node, index) => {
          const most = node.available(CPU);
          node.book(new Map([[CPU, most]]));
          expect(most).toBeLessThanOrEqual(all[index].nominalQuota + (all[index].borrowingLimit ?? Infinity));
          return most;
        });
      const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b);
      expect(sum(taken)).toBeLessThanOrEqual(sum(all.map(({ nominalQuota }) => nominalQuota)));
    });
    fc.assert(property, { seed: 1 });
  });
});

it.each([
  ['cpu', 1.5, '1500m'],
  ['cpu', 2048, '2048'],
  ['memory', 3 * 2 ** 30, '3Gi'],
  ['memory', 1000, '1000'],
])('writes %s %d as %s', (resource, amount, text) => {
  expect(formatQuantity(resource, amount)).toBe(text);
  expect(parseQuantity(text)).toBe(amount);
});
