import { formatNumber } from '@/lib/model/common/words';

export type TypedPriority =
  { target: { priority: number } | { priorityClass: string }; error?: undefined } | { error: string };

// Commas only as the console itself prints them, between thousands.
const WHOLE_NUMBER = /^[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)$/;
const MEANT_AS_NUMBER = /^[+\-−]?[\d.,'_\s]+$/;
const [LEAST, MOST] = [-(2 ** 31), 2 ** 31 - 1];

/** A whole number, or else the name of a priority class. It never guesses what `1,5` or `1.000` means. */
export function readPriority(text: string): TypedPriority {
  if (!MEANT_AS_NUMBER.test(text)) return { target: { priorityClass: text } };
  if (!WHOLE_NUMBER.test(text))
    return { error: `"${text}" is not a whole number. Type one such as 100 or -5.` };
  const priority = Number(text.replaceAll(',', ''));
  return priority >= LEAST && priority <= MOST
    ? { target: { priority } }
    : { error: `A priority is from ${formatNumber(LEAST)} to ${formatNumber(MOST)}.` };
}
