import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isoTime } from '@/lib/model/common/clock';
import { endOfWindows } from './windows';

const moment = fc.integer({ min: 0, max: 30 });
const span = fc.tuple(moment, fc.option(fc.integer({ min: 1, max: 10 }), { nil: Infinity }));

it('ends at the first moment that no window covers', () => {
  fc.assert(
    fc.property(fc.array(span), moment, (spans, from) => {
      let free = from;
      while (free < 100 && spans.some(([start, length]) => start <= free && free < start + length)) free++;
      const windows = spans.map(([start, length]) => ({
        start: isoTime(start),
        end: length < Infinity ? isoTime(start + length) : undefined,
      }));
      expect(endOfWindows(windows, from)).toBe(free < 100 ? free : Infinity);
    }),
    { seed: 1 },
  );
});
