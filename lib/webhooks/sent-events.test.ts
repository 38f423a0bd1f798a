import fc from 'fast-check';
import { expect, it } from 'vitest';
import { webhookEvent } from '@/test/support/webhooks';
import { FORGET_MS, SentEvents } from './sent-events';

it('takes an event for new when it first holds, and again only after it was long gone', () => {
  const step = fc.record({ holds: fc.boolean(), laterMs: fc.constantFrom(1, FORGET_MS / 2, FORGET_MS) });
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const sent = new SentEvents();
      let [now, goneAt]: [number, number | undefined] = [0, -Infinity];
      for (const { holds, laterMs } of steps) {
        now += laterMs;
        const isNew = holds && goneAt !== undefined && now - goneAt >= FORGET_MS;
        expect(sent.takeNew(holds ? [webhookEvent('a')] : [], now)).toHaveLength(Number(isNew));
        goneAt = holds ? undefined : (goneAt ?? now);
      }
    }),
    { seed: 19 },
  );
});

it('leaves a successor what was not delivered, and only that', () => {
  const events = [webhookEvent('delivered'), webhookEvent('waiting')];
  const [first, second] = [new SentEvents(), new SentEvents()];
  first.settle(first.takeNew(events, 0).slice(0, 1));
  second.adopt(first.settled());
  expect(second.takeNew(events, 0)).toEqual(events.slice(1));
});
