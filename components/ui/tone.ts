export type Tone = 'grey' | 'accent' | 'green' | 'blue' | 'amber' | 'violet' | 'red';

export const TONE_TEXT: Record<Tone, string> = {
  grey: 'text-soft',
  accent: 'text-accent',
  green: 'text-green',
  blue: 'text-blue',
  amber: 'text-amber',
  violet: 'text-violet',
  red: 'text-red',
};

export const TONE_TINT: Record<Tone, string> = {
  grey: 'bg-hover',
  accent: 'bg-accent-tint',
  green: 'bg-green-tint',
  blue: 'bg-blue-tint',
  amber: 'bg-amber-tint',
  violet: 'bg-violet-tint',
  red: 'bg-red-tint',
};
