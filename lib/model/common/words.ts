import type { Switches } from '../vocabulary';

const NUMBER = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });
// Cores go down to a thousandth.
const FIGURE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 3 });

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

/** Capitalizes a message and ends it with a full stop, so that it can stand beside other sentences. */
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

const NATURAL = new Intl.Collator('en', { numeric: true });

/** As people sort names: queue-2 before queue-10. */
export function compareNames(a: string, b: string): number {
  return a === b ? 0 : NATURAL.compare(a, b) || compareText(a, b);
}

/** One line, free of control characters, for a header, a terminal or an admission message. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}

/** "open", "hold", "closed and drain". */
export function switchesInWords({ closed, stop }: Switches): string {
  return [closed && 'closed', stop !== 'none' && stop].filter(Boolean).join(' and ') || 'open';
}

const ALWAYS_BYTES =
  /^(memory|gpu\.memory|hugepages-.*|(.*[./])?(ephemeral-)?storage|memory\.deviceclass\/.*)$/;
const NAMED_LIKE_BYTES = /mem|storage|disk|bytes|hugepages|(^|[./-])(v?ram|hbm|epc)($|[./-])/i;
// Device plugins count these in blocks, mostly of a megabyte, whose size is a setting on the node.
const COUNTED_IN_BLOCKS =
  /^volcano\.sh\/v?gpu-memory|gpumem|gpu-mem$|^huawei\.com\/.*-memory$|-(ratio|percentage)$/;

/** Tells bytes from a count of megabytes by magnitude, for resources whose name does not give the unit. */
function isHuge(amount: number): boolean {
  return Math.abs(amount) >= 2 ** 28 || (Math.abs(amount) >= 2 ** 24 && amount % 2 ** 20 === 0);
}

/** Without `amount`, says whether the resource could be measured in bytes. */
export function isMeasuredInBytes(resource: string, amount: number = Infinity): boolean {
  if (ALWAYS_BYTES.test(resource)) return true;
  return isHuge(amount) && NAMED_LIKE_BYTES.test(resource) && !COUNTED_IN_BLOCKS.test(resource);
}

const BINARY = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'].map((suffix, at) => ({ suffix, size: 1024 ** (at + 1) }));
const DECIMAL = ['k', 'M', 'G', 'T', 'P', 'E'].map((suffix, at) => ({ suffix, size: 1000 ** (at + 1) }));
const LARGEST_FIRST = [...BINARY.toReversed(), ...DECIMAL.toReversed()];

/** The unit in which someone would have written it: the largest that gives a short, exact number. */
function exactUnit(amount: number): { suffix: string; size: number } | undefined {
  return LARGEST_FIRST.find(({ size }) => {
    const count = Math.abs(amount) / size;
    return count >= 1 && count < 10_000 && (amount * (count < 1000 ? 100 : 1)) % size === 0;
  });
}

function formatBytes(amount: number): string {
  const exact = exactUnit(amount);
  if (exact) return `${formatNumber(amount / exact.size)} ${exact.suffix}B`;
  const { suffix = '', size = 1 } = BINARY.findLast((unit) => unit.size <= Math.abs(amount)) ?? {};
  return `${formatNumber(Math.round((amount / size) * 10) / 10)} ${suffix}B`;
}

/** "8", "1.5 TiB", "4 GB", or "10G" of something whose unit is not known. */
export function formatFigure(resource: string, amount: number): string {
  if (isMeasuredInBytes(resource, amount)) return formatBytes(amount);
  const unit = isHuge(amount) ? exactUnit(amount) : undefined;
  if (unit) return `${formatNumber(amount / unit.size)}${unit.suffix}`;
  return FIGURE.format(amount);
}

/** "8 nvidia.com/gpu", "1.5 TiB memory". */
export function amountOf(resource: string, amount: number): string {
  return `${formatFigure(resource, amount)} ${resource}`;
}
