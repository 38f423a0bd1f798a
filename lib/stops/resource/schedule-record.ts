// A QueueStopSchedule as Sluice reads it, and the QueueStop of each of its windows.

import { gitOpsOwnerOf } from '@/lib/kube/metadata';
import { apiVersionOf, type KubeObject } from '@/lib/kube/types';
import { isoTime } from '@/lib/model/common/clock';
import type { GitOpsOwner } from '@/lib/model/records';
import { faultOfRepeat, type WindowSpan } from '@/lib/model/stops/repeat';
import type { StopSpec } from './definition';
import {
  AUTHORIZED_AS,
  LAST_CHANGE,
  type MoveNote,
  readMoveNote,
  readSponsor,
  type Sponsor,
  WINDOW,
  type WindowNote,
} from './notes';
import { REQUESTED_BY, SCHEDULE_FINALIZER } from './record';
import {
  SCHEDULE_KIND,
  SCHEDULES_RESOURCE,
  type ScheduleSpec,
  scheduleSpecSchema,
  type ScheduleStatus,
  scheduleStatusSchema,
} from './schedule-definition';

export interface ScheduleRecord {
  name: string;
  uid: string;
  resourceVersion: string;
  generation: number;
  /** Suspended, or being deleted. */
  paused: boolean;
  /** Why no windows can be worked out. */
  fault: string | undefined;
  /** Both are undefined once the spec was edited outside Sluice, since it is then no longer what they asked for. */
  lastChange: MoveNote | undefined;
  sponsor: Sponsor | undefined;
  gitOps: GitOpsOwner | undefined;
  spec: ScheduleSpec;
  status: ScheduleStatus;
}

/** Undefined for an object that this release cannot read. */
export function readSchedule({ metadata, ...object }: KubeObject, now: number): ScheduleRecord | undefined {
  const spec = scheduleSpecSchema.safeParse(object.spec).data;
  const status = scheduleStatusSchema.safeParse(object.status ?? {}).data;
  if (!spec || !status) return undefined;
  const { name, uid, resourceVersion, generation = 1, annotations = {} } = metadata;
  const note = readMoveNote(annotations, LAST_CHANGE);
  const lastChange = note?.generation === generation ? note : undefined;
  return {
    name,
    uid,
    resourceVersion,
    generation,
    paused: spec.suspend === true || metadata.deletionTimestamp !== undefined,
    fault: faultOfRepeat(spec, now),
    lastChange,
    sponsor: lastChange && readSponsor(annotations),
    gitOps: gitOpsOwnerOf(metadata),
    spec,
    status,
  };
}

export function scheduleManifest(metadata: object, spec: ScheduleSpec): object {
  return { apiVersion: apiVersionOf(SCHEDULES_RESOURCE), kind: SCHEDULE_KIND, metadata, spec };
}

export function stopSpecOf({ template }: ScheduleSpec, { start, drainAt, end }: WindowSpan): StopSpec {
  const text = (ms: number): string => isoTime(ms).replace('.000Z', 'Z');
  return {
    ...template,
    start: text(start),
    drainAt: drainAt === undefined ? undefined : text(drainAt),
    end: text(end),
    then: 'Restore',
  };
}

/** `nightly-20270105-1700z`. The API server refuses a second stop of that name, whichever replica sends it. */
export function stopNameOf({ name }: ScheduleRecord, start: number): string {
  const time = isoTime(start).slice(0, 16).replace(/[-:]/g, '').replace('T', '-');
  return `${name.slice(0, 230).replace(/[-.]+$/, '')}-${time}z`;
}

export function stopMetadataOf(schedule: ScheduleRecord, start: number): object {
  const { name, uid, generation, sponsor } = schedule;
  const note: WindowNote = { start: isoTime(start), generation };
  return {
    name: stopNameOf(schedule, start),
    ownerReferences: [
      { apiVersion: apiVersionOf(SCHEDULES_RESOURCE), kind: SCHEDULE_KIND, name, uid, controller: true },
    ],
    finalizers: [SCHEDULE_FINALIZER],
    annotations: {
      [WINDOW]: JSON.stringify(note),
      ...(sponsor && { [REQUESTED_BY]: sponsor.user, [AUTHORIZED_AS]: JSON.stringify(sponsor) }),
    },
  };
}
