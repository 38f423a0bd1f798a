import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseEvents } from './watch';

async function read(...chunks: (string | Buffer)[]) {
  const events = [];
  for await (const batch of parseEvents(Readable.from(chunks.map((chunk) => Buffer.from(chunk)))))
    events.push(...batch);
  return events;
}

it('reads the same events wherever the bytes are split', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.string({ unit: 'grapheme' })),
    fc.array(fc.nat(400)),
    async (names, cuts) => {
      const events = names.map((name) => ({ type: 'ADDED', object: { metadata: { name } } }));
      const bytes = Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
      const edges = [0, ...cuts.sort((a, b) => a - b), bytes.length + 400];
      expect(await read(...edges.slice(1).map((end, index) => bytes.subarray(edges[index], end)))).toEqual(
        events,
      );
    },
  );
  await fc.assert(property, { seed: 11 });
});

it.each([
  ['an expired version', '{"type":"ERROR","object":{"code":410,"message":"too old"}}\n', 'expired'],
  ['any other error event', '{"type":"ERROR","object":{"code":500}}\n', 'failed'],
  ['half an event', '{"type":"ADDED","obj', 'unreachable'],
  ["a proxy's page", '<html>\n', 'failed'],
  ['an event without an object', 'null\n', 'failed'],
])('reports %s', async (_, text, kind) => {
  await expect(read(text)).rejects.toMatchObject({ kind });
});

it('fails only with a KubeError, whatever arrives', async () => {
  const line = fc.oneof(
    fc.string(),
    fc.json(),
    fc.jsonValue().map((object) => JSON.stringify({ type: 'ERROR', object })),
  );
  const property = fc.asyncProperty(fc.array(line), (lines) =>
    read(lines.join('\n')).then(
      () => true,
      (error) => error.name === 'KubeError',
    ),
  );
  await fc.assert(property, { seed: 11, numRuns: 500 });
});
