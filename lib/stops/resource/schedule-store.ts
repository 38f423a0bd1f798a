import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { hasReached } from '@/lib/kube/metadata';
import { reflect } from '@/lib/kube/reflector';
import type { KubeObject } from '@/lib/kube/types';
import type { Logger } from '@/lib/model/common/logger';
import { AUTHORIZED_AS, LAST_CHANGE, type Sponsor } from './notes';
import {
  SCHEDULE_KIND,
  SCHEDULES_RESOURCE,
  type ScheduleSpec,
  type ScheduleStatus,
} from './schedule-definition';
import { readSchedule, scheduleManifest, type ScheduleRecord } from './schedule-record';
import { faultOfWatch, type WatchState } from './watch-fault';

export interface Saving {
  sponsor: Sponsor;
  via: string;
  dryRun: boolean;
}

function notesOf(generation: number, { sponsor, via }: Saving): Record<string, string> {
  return {
    [LAST_CHANGE]: JSON.stringify({ generation, user: sponsor.user, via }),
    [AUTHORIZED_AS]: JSON.stringify(sponsor),
  };
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The JSON merge patch from one value to the other. What stays is left to its field manager. */
export function mergePatch(from: unknown, to: unknown): unknown {
  if (!isMap(from) || !isMap(to)) return to ?? null;
  return Object.fromEntries(
    Object.keys({ ...from, ...to })
      .filter((key) => JSON.stringify(from[key]) !== JSON.stringify(to[key]))
      .map((key) => [key, mergePatch(from[key], to[key])]),
  );
}

/** One cluster's QueueStopSchedules. It writes them as Sluice's own account. */
export class ScheduleStore {
  private readonly records = new Map<string, ScheduleRecord>();
  /** Rises with each change to a schedule. */
  revision = 0;
  private state: WatchState = { status: 'connecting' };

  constructor(
    private readonly client: KubeClient,
    private readonly logger: Logger,
    private readonly changed: () => void,
  ) {}

  get settled(): boolean {
    return this.state.status !== 'connecting';
  }

  /** The cluster has no such kind, so an empty list is the truth. */
  get absent(): boolean {
    return this.state.status === 'absent';
  }

  get fault(): string | undefined {
    return faultOfWatch(SCHEDULE_KIND, this.state);
  }

  watch(signal: AbortSignal): Promise<void> {
    return reflect({
      client: this.client,
      family: SCHEDULES_RESOURCE,
      signal,
      sink: {
        upsert: (object) => this.absorb(object),
        remove: (name) => this.put(name, undefined),
        status: (state) => {
          this.state = state;
          this.changed();
        },
      },
    });
  }

  get(name: string): ScheduleRecord | undefined {
    return this.records.get(name);
  }

  all(): ScheduleRecord[] {
    return [...this.records.values()];
  }

  /** Asks the API server, because the watch on stops may be ahead of this one. */
  async exists({ name, uid }: { name: string; uid: string }): Promise<boolean> {
    return (await unless(this.client.get(SCHEDULES_RESOURCE, { name }), 'notFound'))?.metadata.uid === uid;
  }

  async create(name: string, spec: ScheduleSpec, saving: Saving): Promise<ScheduleRecord> {
    const { dryRun } = saving;
    const manifest = scheduleManifest({ name, annotations: notesOf(1, saving) }, spec);
    const object = await this.client.create(SCHEDULES_RESOURCE, manifest, { dryRun });
    if (!dryRun && !this.records.has(name)) this.absorb(object);
    return this.readWritten(object);
  }

  /** Like `setStatus`, it answers `conflict` if the schedule has changed since. */
  async edit(schedule: ScheduleRecord, spec: ScheduleSpec, saving: Saving): Promise<ScheduleRecord> {
    const { name, resourceVersion, generation } = schedule;
    const { dryRun } = saving;
    const changes = mergePatch(schedule.spec, spec) as object;
    const annotations = notesOf(generation + Math.min(1, Object.keys(changes).length), saving);
    const patch = { metadata: { resourceVersion, annotations }, spec: changes };
    const object = await this.client.patch(SCHEDULES_RESOURCE, { name }, patch, { dryRun });
    if (!dryRun && this.records.has(name)) this.absorb(object);
    return this.readWritten(object);
  }

  async setStatus(schedule: ScheduleRecord, status: ScheduleStatus): Promise<void> {
    const { name, resourceVersion } = schedule;
    const patch = { metadata: { resourceVersion }, status: mergePatch(schedule.status, status) };
    const object = await this.client.patch(SCHEDULES_RESOURCE, { name, subresource: 'status' }, patch);
    if (this.records.has(name)) this.absorb(object);
  }

  async remove({ name, uid }: ScheduleRecord): Promise<void> {
    await unless(this.client.delete(SCHEDULES_RESOURCE, { name }, { uid }), 'notFound', 'conflict');
  }

  private readWritten(object: KubeObject): ScheduleRecord {
    const schedule = readSchedule(object, this.client.clock.now());
    if (schedule) return schedule;
    throw new Error(
      `The API server changed the schedule ${object.metadata.name} into one that cannot be read`,
    );
  }

  private absorb(object: KubeObject): void {
    const { name, resourceVersion } = object.metadata;
    const held = this.records.get(name);
    if (held && hasReached(held.resourceVersion, resourceVersion)) return;
    const schedule = readSchedule(object, this.client.clock.now());
    if (!schedule) this.logger.warn({ schedule: name }, 'skipped a QueueStopSchedule that cannot be read');
    this.put(name, schedule);
  }

  private put(name: string, schedule: ScheduleRecord | undefined): void {
    if (schedule) this.records.set(name, schedule);
    else this.records.delete(name);
    this.revision++;
    this.changed();
  }
}
