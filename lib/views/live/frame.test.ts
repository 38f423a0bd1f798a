import { constants, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Frame } from './frame';

it('makes frames that inflate in any order, small or large, each as one event', () => {
  const text = fc
    .tuple(fc.string({ unit: 'binary' }), fc.constantFrom(1, 300))
    .map(([part, times]) => part.repeat(times));
  const property = fc.property(fc.array(text, { minLength: 1 }), (texts) => {
    const frames = texts.map((value) => new Frame('delta', { value }));
    const inflated = inflateRawSync(Buffer.concat(frames.map((frame) => frame.deflated)), {
      finishFlush: constants.Z_SYNC_FLUSH,
    });
    const events = inflated.toString().split('\n\n').slice(0, -1);
    expect(events.map((event) => JSON.parse(event.replace('event: delta\ndata: ', '')).value)).toEqual(texts);
  });
  fc.assert(property, { seed: 13 });
});

it.each([{}, { a: 1 }])('names the view first, whether %j comes as it is or as JSON', (data) => {
  const expected = `event: delta\ndata: ${JSON.stringify({ view: 'q?"', ...data })}\n\n`;
  for (const given of [data, JSON.stringify(data)])
    expect(new Frame('delta', given, 'q?"').plain.toString()).toBe(expected);
});
