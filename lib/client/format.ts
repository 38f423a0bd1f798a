import { formatFigure } from '@/lib/model/common/words';
import type { FairSharing, Quota } from '@/lib/model/queues/queue';
import { byScarcity } from '@/lib/model/queues/quota';

/** "45s", "12m", "3h 5m", "2d 4h". A browser's clock may be behind the cluster's, so never negative. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  const pair = (large: string, small: number, unit: string): string =>
    small ? `${large} ${small}${unit}` : large;
  if (days) return pair(`${days}d`, days < 10 ? (hours ?? 0) % 24 : 0, 'h');
  if (hours) return pair(`${hours}h`, (minutes ?? 0) % 60, 'm');
  return minutes ? `${minutes}m` : `${seconds}s`;
}

export function formatExactTime(time: string): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime())
    ? time
    : date.toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'long' });
}

/** "14:02:11", with the date unless that is today. */
export function formatClockTime(time: string): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString('en-GB')
    : formatExactTime(time);
}

/** For use after "in". A Sluice that runs in its cluster, and was given no name for it, calls it `in-cluster`. */
export function clusterLabel(name: string): string {
  return name === 'in-cluster' ? 'this cluster' : name;
}

/** The unit that people say: "GPU" for `nvidia.com/gpu`. */
export function resourceLabel(resource: string): string {
  const name = resource.slice(resource.lastIndexOf('/') + 1);
  // One device class can have several capacities, as in `memory.deviceclass/gpu.example.com`.
  const capacity = /^(.+)\.deviceclass\//.exec(resource)?.[1];
  if (capacity) return `${name} ${capacity}`;
  return /^[cgtn]pu$/.test(name) ? name.toUpperCase() : name;
}

/** "8 GPU", or "1.5 TiB" of memory. */
export function formatAmount(resource: string, amount: number): string {
  const figure = formatFigure(resource, amount);
  return resource === 'memory' ? figure : `${figure} ${resourceLabel(resource)}`;
}

/** "8 GPU · 64 CPU · 512 GiB". */
export function formatAmounts(amounts: Record<string, number>): string {
  return Object.entries(amounts)
    .filter(([, amount]) => amount > 0)
    .sort(([a], [b]) => byScarcity(a, b))
    .map(([resource, amount]) => formatAmount(resource, amount))
    .join(' · ');
}

/** "weight 2, weighted share 125". */
export function formatFairSharing({ weight, weightedShare }: FairSharing): string {
  const figure = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 9 });
  if (weightedShare === undefined) return `weight ${figure(weight)}`;
  return `weight ${figure(weight)}, weighted share ${weightedShare === null ? 'infinite' : figure(weightedShare)}`;
}

/** "vision 24", "speech 8", "other namespaces 4", "not attributed 2". They add up to all that is booked. */
export function formatHolders(quota: Quota, named: number): string[] {
  const { resource, heldBy = [], heldByOthers = 0, notAttributed = 0 } = quota;
  const others = heldBy.slice(named).reduce((sum, { amount }) => sum + amount, heldByOthers);
  return [
    ...heldBy.slice(0, named),
    { namespace: 'other namespaces', amount: others },
    { namespace: 'not attributed', amount: notAttributed },
  ].flatMap(({ namespace, amount }) => (amount > 0 ? `${namespace} ${formatFigure(resource, amount)}` : []));
}
