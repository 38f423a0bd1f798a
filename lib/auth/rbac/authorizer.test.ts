import { expect, it, vi } from 'vitest';
import { idleCluster } from '@/test/support/idle-cluster';
import { ManualClock } from '@/test/support/manual-clock';
import { Authorizer } from './authorizer';
import { NamespaceNames } from './namespace-names';

/** How many denials are asked again over five minutes in which everyone keeps a page open. */
async function askedAgain(count: number) {
  const clock = new ManualClock();
  const options = { readOnly: false, discloses: true, reviewsPerSecond: 1 };
  const authorizer = new Authorizer(idleCluster(clock).cluster, options);
  vi.spyOn(NamespaceNames.prototype, 'all').mockResolvedValue([]);
  const allows = vi.spyOn(authorizer, 'allows').mockResolvedValue(false);
  const people = Array.from({ length: count }, (_, index) => ({ user: `user-${index}`, groups: [] }));
  for (let round = 0; round <= 10; round++) {
    for (const person of people) await authorizer.accessOf(person, { namespaces: [], queues: [] });
    if (round === 0) allows.mockClear();
    clock.advance(30_000);
  }
  return allows.mock.calls.length;
}

it('asks again about no more denials for 200 people than for 20', async () => {
  const few = await askedAgain(20);
  expect(few).toBe(20 * (await askedAgain(1)));
  expect(few).toBeGreaterThan(0);
  expect(await askedAgain(200)).toBe(few);
});
