// Sluice writes schedules as its own account, so it first checks that the user may make their stops.

import { createHash } from 'node:crypto';
import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError, unless } from '@/lib/kube/errors';
import type { Outcome } from '@/lib/model/actions/action';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { plural } from '@/lib/model/common/words';
import type {
  NewSchedule,
  Schedule,
  ScheduleAnswer,
  ScheduleDelete,
  ScheduleEdit,
} from '@/lib/model/stops/schedule';
import { confirmByWatch } from '@/lib/operations/read-back';
import { sponsorOf } from '@/lib/stops/resource/notes';
import { firstAction, isOver } from '@/lib/stops/resource/record';
import { SCHEDULES_RESOURCE, type ScheduleSpec } from '@/lib/stops/resource/schedule-definition';
import type { ScheduleRecord } from '@/lib/stops/resource/schedule-record';
import type { Saving } from '@/lib/stops/resource/schedule-store';
import { READ_ONLY_REASON } from '@/lib/viewer/context';
import { rightsToEnd, UNSEEN_QUEUES_REASON } from '../describe';
import { checkOwnAccount, review, subjectOfName } from '../requests/store';
import { describeSchedule, findSchedule, rightsForSchedule } from './describe';
import { type Asker, commandFor, previewRelease, previewWindows, type SchedulePreview } from './preview';
import { BLANK, editedSpec, onlySuspends, sameSpec } from './spec';
import { isPending, stopsOfSchedule, type WindowStop } from './windows';

// The controller writes the status, and each write is a new version.
const TRIES = 8;
const CATCH_UP_MS = 2_000;

async function checkMayWrite({ context, viewer }: Asker, verb: string, spec: ScheduleSpec): Promise<void> {
  const { cluster } = context;
  if (context.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
  await review(cluster, viewer, rightsForSchedule(cluster, spec));
  if (cluster.schedules.fault) throw new Problem('stopsUnavailable', cluster.schedules.fault);
  await checkOwnAccount(cluster, verb, [], SCHEDULES_RESOURCE);
}

async function changeable(asker: Asker, name: string, verb: string): Promise<ScheduleRecord> {
  const { record, schedule } = findSchedule(asker.context, name);
  if (schedule.change.reason === UNSEEN_QUEUES_REASON) throw new Problem('forbidden', UNSEEN_QUEUES_REASON);
  await checkMayWrite(asker, verb, record.spec);
  return record;
}

async function savingOf({ context: { cluster }, viewer, via }: Asker, dryRun: boolean): Promise<Saving> {
  const sponsor = sponsorOf(
    await viewer.nameIn(cluster),
    dryRun ? undefined : await viewer.subjectIn(cluster),
  );
  return { sponsor, via, dryRun };
}

function shown({ context }: Asker, record: ScheduleRecord): Schedule {
  const schedule = describeSchedule(context, record);
  if (schedule) return schedule;
  throw new Problem('notFound', 'The schedule covers no queue that you can see.');
}

/** The controller has made the next stop, taken it back, or said why it cannot. */
function isTakenUp({ schedules, stops, clock }: Cluster, { name, generation }: ScheduleRecord): boolean {
  const record = schedules.get(name);
  if (!record || (record.status.observedGeneration ?? 0) < generation) return false;
  const { nextStop, conditions } = record.status;
  const waiting = stopsOfSchedule(stops.all(), record).some((stop) => isPending(stop, clock.now()));
  if (record.paused) return !waiting;
  return nextStop ? stops.get(nextStop) !== undefined : conditions?.[0]?.reason !== 'Pending';
}

async function answer(
  asker: Asker,
  preview: SchedulePreview,
  saved: ScheduleRecord,
  { dryRun, waitSeconds, reason }: ScheduleDelete,
  signal: AbortSignal | undefined,
): Promise<ScheduleAnswer> {
  const { cluster } = asker.context;
  if (dryRun) return { ...preview, outcome: 'preview', schedule: shown(asker, saved) };
  const { name, spec, lastChange } = saved;
  cluster.logger.info(
    { cluster: cluster.name, schedule: name, user: lastChange?.user, reason, spec },
    'schedule saved',
  );
  const done = await cluster.until(() => isTakenUp(cluster, saved), (waitSeconds ?? 0) * 1000, signal);
  const outcome: Outcome = done ? 'done' : 'accepted';
  return { ...preview, outcome, schedule: shown(asker, cluster.schedules.get(name) ?? saved) };
}

/** The same request gets the same name, so that a double click or a retry makes one schedule. */
function nameOf(spec: ScheduleSpec): string {
  const digest = createHash('sha256').update(JSON.stringify(spec)).digest('hex');
  return `${firstAction(spec.template)}-${subjectOfName(spec.template)}-${digest.slice(0, 6)}`;
}

export async function createSchedule(
  asker: Asker,
  request: NewSchedule,
  signal?: AbortSignal,
): Promise<ScheduleAnswer> {
  const { cluster } = asker.context;
  const { schedules } = cluster;
  const spec = editedSpec(BLANK, request, cluster.clock.now());
  const name = request.name ?? nameOf(spec);
  const dryRun = request.dryRun ?? false;
  const planned = await previewWindows(
    asker,
    spec,
    undefined,
    dryRun ? undefined : (request.plan ?? undefined),
  );
  const preview = { ...planned, commands: [commandFor(name, undefined, spec)] };
  await checkMayWrite(asker, 'create', spec);
  if (!schedules.get(name)) {
    if (schedules.all().length >= LIMITS.schedules)
      throw new Problem(
        'tooMany',
        `The cluster has ${plural(LIMITS.schedules, 'schedule')} already. Delete some first.`,
      );
    try {
      const creating = schedules.create(name, spec, await savingOf(asker, dryRun));
      const saved = await (dryRun ? creating : confirmByWatch(cluster, creating, () => schedules.get(name)));
      return await answer(asker, preview, saved, request, signal);
    } catch (error) {
      if (!isKubeError(error, 'conflict')) throw error;
      await cluster.until(() => schedules.get(name) !== undefined, CATCH_UP_MS);
    }
  }
  const twin = schedules.get(name);
  if (!twin || !sameSpec(twin.spec, spec))
    throw new Problem('changed', `There is another schedule named ${name}. Edit it, or choose another name.`);
  return { ...preview, outcome: dryRun ? 'preview' : 'unchanged', schedule: shown(asker, twin) };
}

async function write(
  asker: Asker,
  held: ScheduleRecord,
  spec: ScheduleSpec,
  dryRun: boolean,
): Promise<ScheduleRecord> {
  const { cluster } = asker.context;
  const { schedules } = cluster;
  const saving = await savingOf(asker, dryRun);
  const saved = (): ScheduleRecord | undefined => {
    const record = schedules.get(held.name);
    return record?.uid === held.uid && sameSpec(record.spec, spec) ? record : undefined;
  };
  for (let tries = 0; tries < TRIES; tries++) {
    const current = schedules.get(held.name);
    if (current?.uid !== held.uid || current.generation !== held.generation) break;
    const editing = schedules.edit(current, spec, saving);
    const edited = await unless(
      dryRun ? editing : confirmByWatch(cluster, editing, saved),
      'conflict',
      'notFound',
    );
    if (edited) return edited;
    await cluster.until(() => schedules.get(held.name) !== current, CATCH_UP_MS);
  }
  // A repeat of this request may have overtaken it.
  const overtaken = saved();
  if (overtaken) return overtaken;
  throw new Problem('changed', 'The schedule changed meanwhile, and was left as it is. Preview again.');
}

/** A plan begins with the version of the schedule that was previewed. Gives the rest of it. */
function checkVersion(
  { uid, generation }: ScheduleRecord,
  { plan, dryRun }: ScheduleDelete,
): { version: string; agreed: string | undefined } {
  const version = `${uid.slice(0, 8)}.${generation}~`;
  if (!plan || dryRun) return { version, agreed: undefined };
  if (plan.startsWith(version)) return { version, agreed: plan.slice(version.length) };
  throw new Problem('changed', 'Someone else changed the schedule since the preview. Preview again.');
}

/** The `reason` of such a request says why it is made, and is not for the tenants. */
function onlySwitches({ suspend, reason, dryRun, plan, waitSeconds, ...fields }: ScheduleEdit): boolean {
  return typeof suspend === 'boolean' && Object.values(fields).every((value) => (value ?? null) === null);
}

/** It takes the rights for the schedule's stops both before and after, and the schedule then rests on them. */
export async function editSchedule(
  asker: Asker,
  name: string,
  edit: ScheduleEdit,
  signal?: AbortSignal,
): Promise<ScheduleAnswer> {
  const held = await changeable(asker, name, 'patch');
  const spec = editedSpec(
    held.spec,
    onlySwitches(edit) ? { suspend: edit.suspend } : edit,
    asker.context.cluster.clock.now(),
  );
  if (sameSpec(held.spec, spec)) {
    const preview = {
      ...previewRelease(asker, held, false),
      warnings: [],
      summary: 'The schedule is so already.',
    };
    return { ...preview, outcome: edit.dryRun ? 'preview' : 'unchanged', schedule: shown(asker, held) };
  }
  const { version, agreed } = checkVersion(held, edit);
  await checkMayWrite(asker, 'patch', spec);
  const planned = onlySuspends(held.spec, spec)
    ? previewRelease(asker, held, false)
    : await previewWindows(asker, spec, held, agreed);
  const preview = { ...planned, plan: version + planned.plan, commands: [commandFor(name, held.spec, spec)] };
  return answer(asker, preview, await write(asker, held, spec, edit.dryRun ?? false), edit, signal);
}

/** Its stops are ended first, so that the activity says by whom. Cut off half way, it leaves a suspended schedule. */
export async function deleteSchedule(
  asker: Asker,
  name: string,
  request: ScheduleDelete,
  signal?: AbortSignal,
): Promise<ScheduleAnswer> {
  const { context, viewer, via } = asker;
  const { cluster } = context;
  const { stops, schedules } = cluster;
  const held = await changeable(asker, name, 'delete');
  const standing = (): WindowStop[] =>
    stopsOfSchedule(stops.all(), held).filter((stop) => !isOver(stop, cluster.clock.now()));
  // The window under way may be from before an edit, and so be on other queues.
  for (const stop of standing()) await review(cluster, viewer, rightsToEnd(cluster, stop));
  const preview = {
    ...previewRelease(asker, held, true),
    plan: checkVersion(held, request).version,
    commands: [commandFor(name, held.spec, undefined)],
    schedule: shown(asker, held),
  };
  if (request.dryRun) return { ...preview, outcome: 'preview' };
  const user = await viewer.nameIn(cluster);
  if (!held.paused) await write(asker, held, { ...held.spec, suspend: true }, false);
  for (const stop of standing()) await unless(stops.end(stop, user, via), 'notFound', 'conflict');
  const isGone = (): boolean => schedules.get(name)?.uid !== held.uid;
  await confirmByWatch(
    cluster,
    schedules.remove(held).then(() => true),
    () => isGone() || undefined,
  );
  cluster.logger.info(
    { cluster: cluster.name, schedule: name, user, reason: request.reason },
    'schedule deleted',
  );
  const released = (): boolean => isGone() && stopsOfSchedule(stops.all(), held).length === 0;
  const done = await cluster.until(released, (request.waitSeconds ?? 0) * 1000, signal);
  return { ...preview, outcome: done ? 'done' : 'accepted' };
}
