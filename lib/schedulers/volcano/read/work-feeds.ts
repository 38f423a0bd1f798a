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
import { type JobPart, readJob } from './job';
import { lineageOf } from './lineage';
import { joinWork } from './work';

const priorityClassSchema = z.object({ value: number, globalDefault: flag });
export type PriorityClasses = Map<string, z.output<typeof priorityClassSchema>>;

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
  // Nearly always one each, which is kept without a list around it.
  const groupsOfWork = new Map<string, GroupPart | GroupPart[]>();

  function groupsOf(uid: string): GroupPart[] {
    const found = groupsOfWork.get(uid) ?? [];
    return Array.isArray(found) ? found : [found];
  }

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
    const [job, group] = [jobs.get(work.uid), groupsOf(work.uid)[0]];
    const lineage = lineageOf(job, group, find);
    return (lineage && joinWork(job, group, priorityOf, lineage)) ?? work;
  });

  function publish(uid: string): void {
    const work = joinWork(jobs.get(uid), groupsOf(uid)[0], priorityOf);
    if (work) tracked.putWork(uid, work);
    else tracked.removeWork(uid);
  }

  /** What a job and its PodGroup both say is kept once, as the first of them said it. */
  function share(part: JobPart | GroupPart): void {
    const known = jobs.get(part.uid) ?? groupsOf(part.uid)[0];
    if (!known) return;
    part.uid = known.uid;
    if (dequal(part.owners, known.owners)) part.owners = known.owners;
    if (part.name === part.owners[0]?.name) part.name = part.owners[0].name;
    if (part.createdAt === known.createdAt) part.createdAt = known.createdAt;
  }

  function setJob(key: string, job: JobPart | undefined): void {
    const before = jobUids.get(key);
    if (before && before !== job?.uid) {
      jobUids.delete(key);
      jobs.delete(before);
      publish(before);
    }
    if (!job) return;
    share(job);
    jobUids.set(key, job.uid);
    jobs.set(job.uid, job);
    publish(job.uid);
  }

  function setGroup(key: string, group: GroupPart | undefined): void {
    const before = groups.get(key);
    if (group) {
      share(group);
      groups.set(key, group);
    } else groups.delete(key);
    for (const uid of new Set([before?.uid, group?.uid])) {
      if (uid === undefined) continue;
      const all = [...groupsOf(uid).filter((one) => one !== before), ...(group?.uid === uid ? [group] : [])];
      if (all[0]) groupsOfWork.set(uid, all.length > 1 ? all : all[0]);
      else groupsOfWork.delete(uid);
      publish(uid);
    }
  }

  function setClass(name: string, value: z.output<typeof priorityClassSchema> | undefined): void {
    const everyone = value?.globalDefault || classes.get(name)?.globalDefault;
    if (value) classes.set(name, value);
    else classes.delete(name);
    for (const job of jobs.values()) if (everyone || job.priorityClass === name) publish(job.uid);
    for (const group of groups.values()) if (everyone || group.priorityClass === name) publish(group.uid);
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
