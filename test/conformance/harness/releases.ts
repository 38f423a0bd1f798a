import { join } from 'node:path';

export const RECORDINGS = join(import.meta.dirname, '../recordings');

export type SchedulerName = 'kueue' | 'volcano';

/** The releases that cases can name, oldest first. */
export const RELEASES = {
  kueue: ['v0.14.8', 'v0.19.2'],
  volcano: ['v1.3.0', 'v1.7.0', 'v1.16.0-alpha.1'],
} as const;

export type Release = (typeof RELEASES)[SchedulerName][number];

/** Volcano 1.3 needs APIs that Kubernetes 1.22 removed, so only its stand-in runs and nothing is recorded. */
export function canBeRecorded(release: Release): boolean {
  return release !== 'v1.3.0';
}

function minorOrder(tag: string): number {
  const [, major, minor] = /^v(\d+)\.(\d+)\./.exec(tag) ?? [];
  return Number(major) * 1000 + Number(minor);
}

/** For each recorded release, the oldest one that it stands for. */
const STANDS_FOR: Record<SchedulerName, [oldest: string, recorded: Release][]> = {
  kueue: [
    ['v0.14.0', 'v0.14.8'],
    ['v0.15.0', 'v0.19.2'],
  ],
  volcano: [
    ['v1.7.0', 'v1.7.0'],
    ['v1.12.0', 'v1.16.0-alpha.1'],
  ],
};

function recordedFor(scheduler: SchedulerName, tag: string): Release | undefined {
  return STANDS_FOR[scheduler].findLast(([oldest]) => minorOrder(oldest) <= minorOrder(tag))?.[1];
}

/** The release whose cases and recordings a run of `tag` is held to. */
export function nearestRecorded(scheduler: SchedulerName, tag: string): Release {
  const nearest = recordedFor(scheduler, tag);
  if (nearest) return nearest;
  const [oldest] = STANDS_FOR[scheduler][0]!;
  throw new Error(
    `No recording fits ${scheduler} "${tag}". Name the folder after its release tag, ${oldest} or later.`,
  );
}

/** The release whose real objects come closest to those of `tag`, however old that is. */
export function sampleFor(scheduler: SchedulerName, tag: string): Release {
  return recordedFor(scheduler, tag) ?? STANDS_FOR[scheduler][0]![1];
}
