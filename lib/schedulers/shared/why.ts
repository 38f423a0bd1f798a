import { amountOf, formatFigure, isMeasuredInBytes, oneLine } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { WorkRecord } from '@/lib/model/records';
import type { Why } from '@/lib/model/workloads/workload';

/** A resource of which there is too little. */
export interface Shortage {
  resource: string;
  flavor?: string | undefined;
  needed: number;
  there: number;
}

/** The shortage to report: prefer a device such as a GPU to CPU or memory. */
export function mostTelling(shortages: Shortage[]): Shortage | undefined {
  return shortages.find(({ resource }) => resource.includes('/')) ?? shortages[0];
}

/** "8 nvidia.com/gpu in flavor a100". */
export function needOf({ resource, flavor, needed }: Shortage): string {
  return `${amountOf(resource, needed)}${flavor ? ` in flavor ${flavor}` : ''}`;
}

/** "2", "1.5 GiB". */
export function figureOf({ resource, there }: Shortage): string {
  return formatFigure(resource, Math.max(0, there));
}

/** "8 nvidia.com/gpu in flavor a100, 2 are free". */
export function needAndFree(shortage: Shortage): string {
  const { resource, there } = shortage;
  if (there <= 0) return `${needOf(shortage)}, none is free`;
  return `${needOf(shortage)}, ${figureOf(shortage)} ${there === 1 || isMeasuredInBytes(resource, there) ? 'is' : 'are'} free`;
}

export function queueMissing(kind: string, id: string): Why {
  return { code: 'queueMissing', message: `Its ${kind} ${queueLabel(id)} does not exist.`, queue: id };
}

export function suspendedWhy({ suspension }: WorkRecord, otherwise: string): Why {
  if (!suspension) return { code: 'suspended', message: otherwise };
  const reason = suspension.reason ? `: ${oneLine(suspension.reason)}` : '';
  return { code: 'suspended', message: `Suspended by ${suspension.by}${reason}`.replace(/(?<![.!?])$/, '.') };
}
