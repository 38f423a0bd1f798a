import fc from 'fast-check';
import { expect, it } from 'vitest';
import { webhookEvent } from '@/test/support/webhooks';
import { messagesFor } from './messages';

const ORIGIN = { cluster: 'prod', publicUrl: 'https://example.com/sluice/' };

it("keeps users' text from mentioning, linking or starting a line in Slack", () => {
  const piece = fc.constantFrom(
    '<!channel>',
    '<@U1>',
    '@here',
    '<https://a|b>',
    '&lt;',
    '\n',
    '😀'.repeat(300),
  );
  const text = fc.array(fc.oneof(piece, fc.string())).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, (title, message) => {
      const [sent] = messagesFor([webhookEvent('a', { title, message })], 'slack', ORIGIN, 0);
      const body = JSON.parse(sent!.body);
      expect(body.mrkdwn).toBe(false);
      expect(body.text).not.toMatch(/[<>\n\p{Surrogate}]|@\w|&(?!amp;|lt;|gt;)/u);
      expect(body.text).toMatch(/ https:\/\/example.com\/sluice\/$/);
    }),
    { seed: 19 },
  );
});

it('makes one message of a flood, which counts all and hides no other type', () => {
  const flood = Array.from({ length: 2000 }, (_, index) => webhookEvent(`job-${index}`));
  const events = [...flood, webhookEvent('tonight', { type: 'window.near' })];
  const bodies = (format: 'slack' | 'cloudevents') =>
    messagesFor(events, format, ORIGIN, 0).map(({ body }) => JSON.parse(body));
  expect(bodies('slack')).toMatchObject([
    {
      text: expect.stringMatching(
        /^\[prod\] 1 window is near and 2,000 preemptions\n• Title. tonight[^]*\nand 1,995 more$/,
      ),
    },
  ]);
  expect(bodies('cloudevents')).toMatchObject([
    {
      type: 'dev.sluice.digest',
      data: { total: 2001, counts: { preemption: 2000, 'window.near': 1 }, events: { length: 6 } },
    },
  ]);
});
