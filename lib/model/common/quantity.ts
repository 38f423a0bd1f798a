import { interner, memoized } from './intern';

/** Resource name to amount, in base units: cores, bytes, devices. */
export type Amounts = Record<string, number>;

export const shareAmounts = interner<Amounts>();

const QUANTITY = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:[eE]([+-]?\d+)|([KMGTPE])i|([numkMGTPE]))?$/;
const DECIMAL_EXPONENTS: Record<string, number> = {
  n: -9,
  u: -6,
  m: -3,
  k: 3,
  M: 6,
  G: 9,
  T: 12,
  P: 15,
  E: 18,
};
const BINARY_PREFIXES = 'KMGTPE';

/** A Kubernetes quantity in base units, or undefined when `value` is not a quantity. */
export function parseQuantity(value: unknown): number | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  return typeof value === 'string' && value.length <= 64 ? parseText(value) : undefined;
}

const parseText = memoized((text: string): number | undefined => {
  const match = QUANTITY.exec(text.trim());
  if (!match) return undefined;
  const [, digits, exponent, binary, decimal] = match;
  // Shifting the exponent in the text avoids the rounding error of multiplying by 0.001.
  const amount = binary
    ? Number(digits) * 1024 ** (BINARY_PREFIXES.indexOf(binary) + 1)
    : Number(`${digits}e${exponent ?? DECIMAL_EXPONENTS[decimal ?? ''] ?? 0}`);
  return Number.isFinite(amount) ? amount : undefined;
}, String);

/** Exact, and short where a suffix allows: a spreadsheet rounds a long number when it saves it. */
export function asQuantity(amount: number): string {
  const suffix = ['Ti', 'Gi', 'Mi', 'T', 'G', 'M'].find(
    (one) => amount > 0 && amount % (parseQuantity(`1${one}`) as number) === 0,
  );
  if (suffix) return `${amount / (parseQuantity(`1${suffix}`) as number)}${suffix}`;
  // Unlike 1.125, this means the same with either decimal mark.
  const millis = tidy(amount * 1000);
  return Number.isInteger(amount) || !Number.isInteger(millis) ? String(amount) : `${millis}m`;
}

/** Reads a Kubernetes resource list, leaving out what is not a quantity. */
export function parseAmounts(list: unknown): Amounts {
  const amounts: Amounts = {};
  if (typeof list !== 'object' || list === null) return amounts;
  for (const [resource, value] of Object.entries(list)) {
    const amount = parseQuantity(value);
    if (amount !== undefined) amounts[resource] = amount;
  }
  return amounts;
}

/** Rounds away the floating-point error that sums of fractional cores leave. */
export function tidy(amount: number): number {
  return Number.isInteger(amount) ? amount : Math.round(amount * 1e6) / 1e6 + 0;
}

/** Adds `factor` times `amounts` to `total`, in place. */
export function addAmounts(total: Amounts, amounts: Amounts, factor: number = 1): Amounts {
  for (const resource of Object.keys(amounts)) {
    const before = Object.hasOwn(total, resource) ? (total[resource] ?? 0) : 0;
    total[resource] = tidy(before + (amounts[resource] ?? 0) * factor);
  }
  return total;
}
