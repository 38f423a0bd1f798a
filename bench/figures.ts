import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** In MB: `VmHWM` is the peak, `VmRSS` the present. */
export function memoryOf(pid: number, field: 'VmHWM' | 'VmRSS'): number {
  const kibibytes = new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return (Number(kibibytes) * 1024) / 1e6;
}

/** In ms, of all its threads. The scheduler counts in nanoseconds, where /proc/PID/stat has only hundredths of a second. */
export function cpuOf(pid: number): number {
  const tasks = `/proc/${pid}/task`;
  const nanoseconds = (task: string): number => parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8'));
  return sum(readdirSync(tasks), nanoseconds) / 1e6;
}

/** The share of one core that the process uses in the next `seconds`. */
export async function coreShare(pid: number, seconds: number): Promise<number> {
  const before = cpuOf(pid);
  const elapsed = await timed(() => sleep(seconds * 1000));
  return (cpuOf(pid) - before) / elapsed;
}
