// Free of zod, so that the browser can import it cheaply.

/** The answers to "would it fit?", the best first. */
export const VERDICTS = ['now', 'later', 'unknown', 'never', 'refused'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_TITLES: Record<Verdict, string> = {
  now: 'Fits now',
  later: 'Would wait',
  unknown: 'Cannot tell',
  never: 'Never fits',
  refused: 'Not accepted',
};
