import { readFileSync } from 'node:fs';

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

/** In ms, of all its threads. The kernel counts in hundredths of a second. */
export function cpuOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

const show = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** Prints each figure beside its target as it comes, as a row of a Markdown table. */
export class Report {
  missed = 0;

  constructor() {
    console.log('| Load | Measure | Figure | At most | From | |\n| --- | --- | --- | --- | --- | --- |');
  }

  add(
    load: string,
    measure: string,
    figure: number,
    target: { atLeast?: number; atMost?: number; unit: string },
    from: Record<string, number> = {},
  ): void {
    const { atLeast = -Infinity, atMost, unit } = target;
    const met = atMost === undefined || (atLeast <= figure && figure <= atMost);
    if (!met) this.missed++;
    const parts = Object.entries(from).map(([name, value]) => name.replace('#', show(value)));
    const verdict = atMost === undefined ? '' : met ? 'met' : '**missed**';
    console.log(
      `| ${[load, measure, `${show(figure)} ${unit}`, atMost === undefined ? '' : show(atMost), parts.join(', '), verdict].join(' | ')} |`,
    );
  }
}
