// Puts a pool's present work into a replay, without keeping the stream waiting.

import type { AdmissionState, Pool, Shape } from '@/lib/forecast/admission';
import { inSlices } from '@/lib/kube/slices';
import type { Records, WorkRecord } from '@/lib/model/records';

function seconds(time: string): number {
  return Date.parse(time) / 1000;
}

/** All that holds quota, and the first `front` of each line. */
export async function workOfPool(
  records: Records,
  { queues }: Pool,
  front = Infinity,
): Promise<WorkRecord[]> {
  const work: WorkRecord[] = [];
  await inSlices(queues, (id) => {
    for (const one of records.workOf(id)) if (one.booked) work.push(one);
    for (const one of records.lineOf(id).members.slice(0, front)) work.push(one);
  });
  return work;
}

/** Each job's number is its place in `work`. */
export function loadWork(
  state: AdmissionState,
  work: WorkRecord[],
  shapeOf: (work: WorkRecord) => Shape,
): Promise<void> {
  return inSlices(work.entries(), ([job, one]) => {
    const { booked, createdAt, rankedAt = createdAt, admittedAt = one.lastRun?.since ?? createdAt } = one;
    if (booked) state.restore(job, shapeOf(one), seconds(rankedAt), seconds(admittedAt), booked);
    else state.submit(job, shapeOf(one), seconds(rankedAt));
  });
}
