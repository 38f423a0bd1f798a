import type { Exception } from '@/lib/model/actions/workload-progress';
import { remembered } from '@/lib/model/common/intern';
import { shownAs, type WorkRecord } from '@/lib/model/records';

const SAMPLE_SIZE = 5;
// The groups go into a QueueAction, and a message can differ for each job.
const MAX_GROUPS = 50;

export const SKIPS = {
  gone: { code: 'gone', message: 'It does not exist, or no longer does.' },
  admitted: { code: 'admittedSince', message: 'It got quota after the preview.' },
  changed: { code: 'changedSince', message: 'It no longer matches the filter.' },
  jobChanged: { code: 'changedSince', message: 'The replicas of its job have changed since the preview.' },
  otherJob: {
    code: 'changedSince',
    message: 'It is part of another job than the preview said. Preview again.',
  },
  stale: { code: 'stale', message: 'The data of its scheduler is not live.' },
} as const;

/** Counts workloads by what kept an action from them, in bounded memory. */
export class Exceptions {
  count = 0;
  /** The work that the groups name. */
  readonly sampled: WorkRecord[] = [];
  private readonly groups = new Map<string, Exception>();

  /** `key` says which are alike. The first message of a group stands for it. */
  add(
    { code, message }: Pick<Exception, 'code' | 'message'>,
    work?: WorkRecord,
    key: string = message,
  ): void {
    const overflows = this.groups.size >= MAX_GROUPS && !this.groups.has(key);
    const group = remembered(this.groups, overflows ? `more ${code}` : key, () => ({
      code,
      message: overflows ? `For various reasons, such as: ${message}` : message,
      count: 0,
      sample: [],
    }));
    this.count++;
    group.count++;
    if (!work || group.sample.length >= SAMPLE_SIZE) return;
    group.sample.push(`${work.namespace}/${shownAs(work).name}`);
    this.sampled.push(work);
  }

  list(): Exception[] {
    return [...this.groups.values()]
      .map((group) => ({ ...group, sample: [...group.sample] }))
      .sort((a, b) => b.count - a.count);
  }
}
