// The file of jobs that the ledger writes and `sluice simulate` reads.

import type { Amounts } from '../common/quantity';

/** How much of a job's run the ledger saw: to its end, only a part, or none, because it never started. */
export const RUN_RECORDED = ['whole', 'part', 'none'] as const;
export type RunRecorded = (typeof RUN_RECORDED)[number];

/** By its columns, and a further one for each resource. */
export interface ExportedJob {
  name: string;
  namespace: string;
  queue: string;
  user: string;
  priority: number;
  submitted: string;
  run_seconds: number | undefined;
  limit_seconds: number | undefined;
  run_recorded: RunRecorded;
  cluster: string;
  requests: Amounts;
}

export const EXPORTED_COLUMNS = [
  ...(['name', 'namespace', 'queue', 'user', 'priority', 'submitted'] as const),
  ...(['run_seconds', 'limit_seconds', 'run_recorded', 'cluster'] as const),
] satisfies (keyof ExportedJob)[];
