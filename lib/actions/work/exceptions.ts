import { remembered } from '@/lib/model/intern';
import { shownAs, type WorkRecord } from '@/lib/model/records';
import type { Exception } from '@/lib/model/workload-action';

const SAMPLE_SIZE = 5;

export const SKIPS = {
  gone: { code: 'gone', message: 'It does not exist, or no longer does.' },
  admitted: { code: 'admittedSince', message: 'It got quota after the preview.' },
  changed: { code: 'changedSince', message: 'It no longer matches the filter.' },
  jobChanged: { code: 'changedSince', message: 'The replicas of its job have changed since the preview.' },
  stale: { code: 'stale', message: 'The data of its scheduler is not live.' },
} as const;

/** Counts workloads by what kept an action from them, in bounded memory. */
export class Exceptions {
  count = 0;
  private readonly groups = new Map<string, Exception>();

  /** `key` says which are alike. The first message of a group stands for it. */
  add(
    { code, message }: Pick<Exception, 'code' | 'message'>,
    work?: WorkRecord,
    key: string = message,
  ): void {
    const group = remembered(this.groups, key, () => ({ code, message, count: 0, sample: [] }));
    this.count++;
    group.count++;
    if (work && group.sample.length < SAMPLE_SIZE)
      group.sample.push(`${work.namespace}/${shownAs(work).name}`);
  }

  list(): Exception[] {
    return [...this.groups.values()].map((group) => ({ ...group })).sort((a, b) => b.count - a.count);
  }
}
