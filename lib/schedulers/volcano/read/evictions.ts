import { readEvent } from '@/lib/kube/events';
import { shape, text } from '@/lib/kube/lenient';
import { EVENTS, type KubeObject, type ResourceFamily } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common/schemas';
import type { Eviction } from '@/lib/model/records';
import type { SourceStatus } from '@/lib/model/vocabulary';
import type { Feed } from '@/lib/schedulers/scheduler';

export const EVICTION_EVENTS: ResourceFamily = { ...EVENTS, versions: [EVENTS.version] };

const subjectSchema = shape({ involvedObject: shape({ name: text, uid: text }) });
const UID_LENGTH = 36;
const CAUSES = new Map([
  ['preempt', 'priority within the queue'],
  ['reclaim', 'reclamation by another queue'],
]);

/**
 * The only trace of a preemption is an event on the PodGroup, whose message is the scheduler's action:
 * https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/scheduler/cache/cache.go#L979
 */
export class Evictions {
  private readonly byWork = new Map<string, Eviction>();
  private readonly byEvent = new Map<string, { uids: string[]; eviction: Eviction }>();

  readonly feed: Feed = {
    family: EVICTION_EVENTS,
    role: 'extra',
    namespaced: true,
    fieldSelector: 'reason=Evict,involvedObject.kind=PodGroup',
    upsert: (object, key) => this.add(object, key),
    remove: (key) => this.remove(key),
  };

  constructor(private readonly changed: (uid: string) => void) {}

  /** The latest. */
  of(uid: string): Eviction | undefined {
    return this.byWork.get(uid);
  }

  private add(object: KubeObject, key: string): void {
    const { at, message } = readEvent(object);
    const { name = '', uid = '' } = subjectSchema.parse(object).involvedObject;
    const cause = CAUSES.get(message) ?? (/preempt|reclaim/i.test(message) ? message : undefined);
    const eviction = {
      at,
      reason: cause ? 'Preempted' : message,
      preemption: cause ? { cause } : undefined,
      partial: true,
    };
    // A job's PodGroup is named after the job's UID, and is deleted when the job restarts.
    const uids = [uid, name.slice(-UID_LENGTH)];
    this.byEvent.set(key, { uids, eviction });
    for (const one of uids) {
      if (Date.parse(this.byWork.get(one)?.at ?? '') > Date.parse(at)) continue;
      this.byWork.set(one, eviction);
      this.changed(one);
    }
  }

  private remove(key: string): void {
    const { uids = [], eviction } = this.byEvent.get(key) ?? {};
    for (const uid of uids) if (this.byWork.get(uid) === eviction) this.byWork.delete(uid);
    this.byEvent.delete(key);
  }
}

export function preemptionNotices(events: SourceStatus): Notice[] {
  const unread =
    "Sluice may not watch events, which are the only trace of Volcano's preemptions, so they are missing.";
  return [
    { code: 'preemptorUnnamed', message: 'Volcano does not say which job it preempted for.' },
    ...(events === 'forbidden' ? [{ code: 'preemptionsUnread', message: unread }] : []),
  ];
}
