import type { Switches } from './vocabulary';

const NUMBER = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });

export function formatNumber(value: number): string {
  return NUMBER.format(value);
}

/** "1 workload", "12 workloads". */
export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** "a, b, c and 4 more". */
export function listed(names: readonly string[], most: number = 3, total: number = names.length): string {
  const shown = names.slice(0, most);
  if (total > shown.length) return `${shown.join(', ')} and ${formatNumber(total - shown.length)} more`;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

export function capitalize(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** A message of the cluster's, as a sentence among ours. */
export function sentence(message: string): string {
  return capitalize(message) + (/[.!?]$/.test(message) ? '' : '.');
}

/** What a search box holds, as words that must all occur. */
export function searchWords(search: string = ''): string[] {
  return [...new Set(search.toLowerCase().split(/\s+/))].filter(Boolean);
}

/** By code unit, so that every machine sorts alike, and fast. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** One line, free of control characters, for a header, a terminal or an admission message. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}

/** "open", "hold", "closed and drain". */
export function switchesInWords({ closed, stop }: Switches): string {
  return [closed && 'closed', stop !== 'none' && stop].filter(Boolean).join(' and ') || 'open';
}

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];

export function isMeasuredInBytes(resource: string): boolean {
  return resource === 'memory' || resource.endsWith('storage') || resource.startsWith('hugepages-');
}

/** "8", or "1.5 TiB". */
export function formatFigure(resource: string, amount: number): string {
  // Cores go down to a thousandth.
  if (!isMeasuredInBytes(resource)) return amount.toLocaleString('en-US', { maximumFractionDigits: 3 });
  const power = Math.min(Math.floor(Math.log2(Math.max(amount, 1)) / 10), BYTE_UNITS.length - 1);
  return `${formatNumber(Math.round((amount / 1024 ** power) * 10) / 10)} ${BYTE_UNITS[power]}`;
}

/** "8 nvidia.com/gpu", "1.5 TiB memory". */
export function amountOf(resource: string, amount: number): string {
  return `${formatFigure(resource, amount)} ${resource}`;
}
