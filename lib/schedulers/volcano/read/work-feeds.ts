import { dequal } from 'dequal/lite';
import { z } from 'zod';
import { flag, number } from '@/lib/kube/lenient';
import type { Records, RecordWriter } from '@/lib/model/records';
import type { Feed, ReadSettings } from '@/lib/schedulers/scheduler';
import type { OwnerCache } from '@/lib/schedulers/shared/owners/cache';
import { trackingOwners } from '@/lib/schedulers/shared/owners/tracker';
import type { Ledger } from '../quota/ledger';
import { JOBS, POD_GROUPS, PRIORITY_CLASSES } from '../resources';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { Evictions } from './evictions';
import { type GroupPart, readGroup } from './group';
import { isVolcanoJob, type JobPart, readJob } from './job';
import { lineageOf } from './lineage';
import { joinWork } from './work';

const priorityClassSchema = z.object({ value: number, globalDefault: flag });
export type PriorityClasses = Map<string, z.output<typeof priorityClassSchema>>;

function workUid({ uid, owners: [owner] }: GroupPart): string {
  return isVolcanoJob(owner) ? owner.uid : uid;
}

interface Setting extends ReadSettings {
  records: Pick<Records<VolcanoQueue, VolcanoWork>, 'work'>;
  writer: RecordWriter<VolcanoQueue, VolcanoWork>;
  owners: Pick<OwnerCache, 'of'>;
  ledger: Ledger;
  classes: PriorityClasses;
}

/** Joins jobs, their PodGroups, their owners and their priority classes, which arrive in any order. */
export function workFeeds(setting: Setting): Feed[] {
  const { records, writer, owners, ledger, classes, userKeys, recordsPast } = setting;
  const evictions = new Evictions(publish);
  const jobUids = new Map<string, string>();
  const jobs = new Map<string, JobPart>();
  const groups = new Map<string, GroupPart>();
  // Nearly always one each, for which a Set would take four times the memory.
  const groupsOfWork = new Map<string, GroupPart[]>();

  function priorityOf(name: string | undefined): number {
    return (
      (classes.get(name ?? '') ?? [...classes.values()].find(({ globalDefault }) => globalDefault))?.value ??
      0
    );
  }

  function store(uid: string, work?: VolcanoWork): void {
    const before = records.work(uid);
    const eviction = evictions.of(uid);
    if (work && eviction) work.lastRun = { holding: false, ...work.lastRun, eviction };
    if (before) ledger.count(before, -1);
    if (work) ledger.count(work, 1);
    if (work) writer.putWork(uid, work);
    else writer.removeWork(uid);
  }

  const tracked = trackingOwners<VolcanoWork>(owners, { putWork: store, removeWork: store }, (work, find) => {
    const [job, group] = [jobs.get(work.uid), groupsOfWork.get(work.uid)?.[0]];
    const lineage = lineageOf(job, group, find);
    return (lineage && joinWork(job, group, priorityOf, lineage)) ?? work;
  });

  function publish(uid: string): void {
    const [job, group] = [jobs.get(uid), groupsOfWork.get(uid)?.[0]];
    // What both objects say is kept once.
    if (job && group?.owners.length === 1 && dequal(group.owners, job.owners)) group.owners = job.owners;
    if (job && group?.createdAt === job.createdAt) group.createdAt = job.createdAt;
    const work = joinWork(job, group, priorityOf);
    if (work) tracked.putWork(uid, work);
    else tracked.removeWork(uid);
  }

  function setJob(key: string, job: JobPart | undefined): void {
    const before = jobUids.get(key);
    jobUids.delete(key);
    if (before) jobs.delete(before);
    if (before && before !== job?.uid) publish(before);
    if (!job) return;
    jobUids.set(key, job.uid);
    jobs.set(job.uid, job);
    publish(job.uid);
  }

  function setGroup(key: string, group: GroupPart | undefined): void {
    const before = groups.get(key);
    groups.delete(key);
    if (before) {
      const others = groupsOfWork.get(workUid(before))?.filter((one) => one !== before) ?? [];
      if (others.length > 0) groupsOfWork.set(workUid(before), others);
      else groupsOfWork.delete(workUid(before));
    }
    if (group) {
      groups.set(key, group);
      groupsOfWork.set(workUid(group), groupsOfWork.get(workUid(group))?.concat(group) ?? [group]);
    }
    const uid = group && workUid(group);
    if (before && workUid(before) !== uid) publish(workUid(before));
    if (uid) publish(uid);
  }

  function setClass(name: string, value: z.output<typeof priorityClassSchema> | undefined): void {
    const everyone = value?.globalDefault || classes.get(name)?.globalDefault;
    if (value) classes.set(name, value);
    else classes.delete(name);
    for (const job of jobs.values()) if (everyone || job.priorityClass === name) publish(job.uid);
    for (const group of groups.values())
      if (everyone || group.priorityClass === name) publish(workUid(group));
  }

  return [
    {
      family: POD_GROUPS,
      role: 'work',
      upsert: (object, key) => setGroup(key, readGroup(object, userKeys)),
      remove: (key) => setGroup(key, undefined),
    },
    {
      family: JOBS,
      role: 'moreWork',
      upsert: (object, key) => setJob(key, readJob(object, userKeys)),
      remove: (key) => setJob(key, undefined),
    },
    {
      family: PRIORITY_CLASSES,
      role: 'extra',
      upsert: (object, name) => setClass(name, priorityClassSchema.parse(object)),
      remove: (name) => setClass(name, undefined),
    },
    ...(recordsPast ? [evictions.feed] : []),
  ];
}
