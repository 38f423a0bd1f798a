// Amounts of a resource, as people type them. Free of zod.

import { parseQuantity } from '../common/quantity';
import { isMeasuredInBytes } from '../common/words';

export type TypedAmount = { amount: number; error?: undefined } | { amount?: undefined; error: string };

const LONGEST_TEXT = 40;
// Kubernetes counts thousandths in 63 bits.
const MOST = { bytes: 2 ** 60, count: 1e15 };
const FEWEST_BYTES = 2 ** 20;
const PARTS = /^([\d.,' ]*\d\.?(?:e\d+)?) ?([a-z]*)$/i;
const GROUPED = /^[1-9]\d{0,2}(([ '])\d{3}(\2\d{3})*|,\d{3}(,\d{3})+)$/;
const COUNTED_IN = /^(v?cpus?|cores?|[gtn]pus?|cards?|devices?|pods?)$/i;

/** Kubernetes' own suffix for `TiB`, `gi` or `GB`. A lone `m` is left as it is. */
function suffixOf(unit: string): string | undefined {
  const [, prefix, binary] = /^([kmgtpe])(i)?b?$/i.exec(unit) ?? [];
  if (!prefix || unit === 'm') return /^(m?|[bB]|bytes?)$/.test(unit) ? unit.replace(/^b.*/i, '') : undefined;
  return binary ? `${prefix.toUpperCase()}i` : prefix.toUpperCase().replace('K', 'k');
}

function checked(resource: string, amount: number): TypedAmount {
  const inBytes = isMeasuredInBytes(resource, amount);
  if (amount < 0) return { error: 'is negative' };
  if (amount > MOST[inBytes ? 'bytes' : 'count']) return { error: 'is too large' };
  if (inBytes) return { amount: Math.ceil(amount) };
  if (resource !== 'cpu')
    return Number.isInteger(amount)
      ? { amount }
      : { error: `is a fraction, and ${resource} is counted whole` };
  const millis = Math.round(amount * 1000) / 1000;
  return Math.abs(millis - amount) < 1e-9 ? { amount: millis } : { error: 'is finer than 1m of a core' };
}

function read(resource: string, text: string): TypedAmount {
  if (/^[-−]/.test(text)) return { error: 'is negative. Type the new total' };
  if (text.startsWith('+')) return { error: 'is ambiguous. Type the new total, without a sign' };
  const [, typed = '', unit = ''] = (text.length <= LONGEST_TEXT && PARTS.exec(text)) || [];
  const digits = GROUPED.test(typed) ? typed.replace(/\D/g, '') : typed;
  if (/^\d+,\d+$/.test(digits)) {
    const [decimal, whole] = ['.', ''].map((mark) => digits.replace(',', mark) + unit);
    return { error: `is ambiguous: a comma may set off decimals or thousands. Type ${decimal} or ${whole}` };
  }
  const isBytes = isMeasuredInBytes(resource, 0);
  const suffix = COUNTED_IN.test(unit) && !isBytes ? '' : suffixOf(unit);
  const amount = suffix === undefined ? undefined : parseQuantity(digits + suffix);
  if (amount === undefined)
    return { error: `is not an amount. Type one such as ${isBytes ? '512Gi or 1.5Ti' : '64'}` };
  if (isBytes && suffix === 'm') return { error: `means thousandths of a byte. Did you mean ${digits}Mi?` };
  if (isBytes && !unit && amount > 0 && amount < FEWEST_BYTES)
    return { error: `means ${digits} bytes. Add a unit, as in ${digits}Gi` };
  const isSize = /b$|^[MGTPE]|i$/.test(/b$/i.test(unit) ? 'b' : (suffix ?? ''));
  if (isSize && amount > 0 && !isMeasuredInBytes(resource)) {
    const meant = resource === 'cpu' && suffix === 'M' ? ` Did you mean ${digits}m?` : '';
    return { error: `is a size, and ${resource} is not counted in bytes.${meant}` };
  }
  return checked(resource, amount);
}

/** In base units. A number is taken as it is; text such as `1.5Ti`, `500m` or `2 TiB` is checked for slips. */
export function readAmount(resource: string, given: number | string): TypedAmount {
  const text = String(given).normalize('NFKC').replace(/\s+/g, ' ').replaceAll('’', "'").trim();
  const result = typeof given === 'number' ? checked(resource, given) : read(resource, text);
  if (result.error === undefined) return result;
  return {
    error: `"${text.slice(0, LONGEST_TEXT)}" ${result.error}${/[.?]$/.test(result.error) ? '' : '.'}`,
  };
}
