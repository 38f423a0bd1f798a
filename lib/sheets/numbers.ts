// Numbers with either decimal mark, and with or without marks between thousands.

export type Mark = '.' | ',';

const MARKS: Mark[] = ['.', ','];
const SPELLINGS: Record<Mark, RegExp> = {
  '.': /^(?=\.?\d)([1-9]\d{0,2}(([, '’])\d{3})(\3\d{3})*|\d*)(\.\d+)?(e[-+]?\d+)?$/i,
  ',': /^(?=,?\d)([1-9]\d{0,2}(([. '’])\d{3})(\3\d{3})*|\d*)(,\d+)?(e[-+]?\d+)?$/i,
};
const WHOLE = /^\d+$/;

export const AMBIGUOUS_MARK = 'is ambiguous: its mark may set off decimals or thousands';

/** What the digits would mean with each decimal mark that they can have. */
function readings(digits: string): Map<Mark, number> {
  return new Map(
    MARKS.filter((mark) => SPELLINGS[mark].test(digits)).map((mark) => [
      mark,
      Number(digits.replace(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.')),
    ]),
  );
}

/** The decimal marks of those numbers that can have only one. */
export function marksShown(numbers: Iterable<string>): Mark[] {
  const shown = new Set<Mark>();
  for (const digits of numbers) {
    const all = WHOLE.test(digits) ? undefined : readings(digits);
    if (all?.size === 1) for (const mark of all.keys()) shown.add(mark);
  }
  return [...shown];
}

/** None for what is no number. Two, the smaller first, for `1.234` or `1,234` without a mark to go by. */
export function valuesOf(digits: string, mark: Mark | undefined): number[] {
  if (WHOLE.test(digits)) return [Number(digits)];
  const all = readings(digits);
  const settled = mark && all.get(mark);
  return settled === undefined ? [...new Set(all.values())].sort((a, b) => a - b) : [settled];
}
