import { expect, it, onTestFinished } from 'vitest';
import { unless } from '@/lib/kube/errors';
import type { KubeObject } from '@/lib/kube/types';
import { HOUR_MS, isoTime } from '@/lib/model/common/clock';
import type { Attention } from '@/lib/model/queues/attention';
import { spanAt } from '@/lib/model/stops/repeat';
import type { Schedule, ScheduleAnswer, WindowList } from '@/lib/model/stops/schedule';
import { QUEUE_STOPS_RESOURCE } from '@/lib/stops/resource/definition';
import {
  SCHEDULES_RESOURCE,
  type ScheduleSpec,
  type ScheduleStatus,
} from '@/lib/stops/resource/schedule-definition';
import {
  readSchedule,
  scheduleManifest,
  stopMetadataOf,
  stopSpecOf,
} from '@/lib/stops/resource/schedule-record';
import { stopManifest } from '@/lib/stops/resource/store';
import { serveInProcess } from '../support/in-process';
import { bind, installRoles } from '../support/rbac';
import { runSluice, trySluice } from '../support/sluice';
import {
  activityOf,
  byStops,
  clock,
  kueueQueue,
  move,
  policyOf,
  server,
  shows,
  skipHours,
  startServer,
  stops,
  world,
} from './scene';

const SCHEDULES = '/api/v1/schedules';
const kube = () => world.sandbox.kube;

/** Six hours each day, from about two hours on. `at(days, hours)` is so long after its first start. */
function daily() {
  const first = Math.round(clock.now() / HOUR_MS + 2) * HOUR_MS;
  return {
    repeat: { schedule: `0 ${new Date(first).getUTCHours()} * * *`, timeZone: 'UTC', duration: '6h' },
    at: (days: number, hours = 0) => isoTime(first + (days * 24 + hours) * HOUR_MS),
  };
}

const skipTo = (time: string) => skipHours((Date.parse(time) - clock.now()) / HOUR_MS);
const remove = (name: string) => unless(kube().delete(SCHEDULES_RESOURCE, { name }), 'notFound');
const statusOf = async (name: string) =>
  (await kube().get<KubeObject<object, ScheduleStatus>>(SCHEDULES_RESOURCE, { name })).status;
const shown = async (name: string) =>
  (await server.api.get<{ schedule: Schedule }>(`${SCHEDULES}/${name}`)).body.schedule;
const post = (path: string, body: object) =>
  server.api.post<ScheduleAnswer>(SCHEDULES + path, { waitSeconds: 120, ...body });
const stopsOf = async (name: string) =>
  (await kube().list<KubeObject<{ start: string }>>(QUEUE_STOPS_RESOURCE)).filter(
    ({ metadata }) => metadata.ownerReferences?.[0]?.name === name,
  );
const startsOf = async (name: string) =>
  (await stopsOf(name)).map(({ spec }) => isoTime(Date.parse(spec!.start)));

async function apply(name: string, spec: object) {
  await kube().create(SCHEDULES_RESOURCE, scheduleManifest({ name }, spec as ScheduleSpec));
  onTestFinished(() => remove(name));
}

/** The name of the stop that waits, once it is the one for this start. */
async function nextIs(name: string, start: string) {
  await expect.poll(async () => Date.parse((await statusOf(name))?.nextStart ?? '')).toBe(Date.parse(start));
  const stop = (await statusOf(name))!.nextStop!;
  await stops.reaches(stop, 'Scheduled');
  return stop;
}

export function scheduleCases() {
  const template = { queues: ['clusterqueue:a'], action: 'Hold', reason: 'Patches' };

  it.each([
    [{ duration: '1d' }, 'spec.duration'],
    [{ duration: '0s' }, 'between 1s and 744h'],
    [{ drainAfter: '360m' }, 'less than duration'],
    [{ drainAfter: '1h', template: { ...template, action: 'Close' } }, 'needs action Hold'],
    [{ template: { action: 'Hold', reason: 'a' } }, 'name queues'],
    [{ template: { ...template, queues: ['a'] } }, 'a queue id is one of'],
    [{ weeks: { every: 0, from: '2027-01-05' } }, 'between 2 and 52'],
  ])('is refused by the API server with %j', (spec, why) =>
    expect(apply('nonsense', { ...daily().repeat, template, ...spec })).rejects.toThrow(why),
  );

  it('warns of each window, runs it, and makes it once, through skips, an outage and two replicas', async () => {
    const id = await kueueQueue('nightly');
    await world.submit('nightly', 'train');
    await shows(id, { counts: { admitted: 1 } });
    const { repeat, at } = daily();
    const second = await serveInProcess(world.sandbox.kubeconfig, { clock });
    await apply('nightly', { ...repeat, drainAfter: '2h', template: { ...template, queues: [id] } });
    const first = await nextIs('nightly', at(0));
    await shows('localqueue:nightly:main', {
      state: 'open',
      stops: [{ start: at(0), drainAt: at(0, 2), until: at(0, 6), reason: 'Patches' }],
    });

    expect((await move(first, { until: at(0, 9), waitSeconds: 120 })).status).toBe(200);
    skipTo(at(0, 1));
    await shows(id, { state: 'held', stoppedBy: { by: 'QueueStopSchedule nightly' } });
    const deleted = await nextIs('nightly', at(1));
    skipTo(at(0, 7));
    await shows(id, { state: 'drained' });
    skipTo(at(0, 10));
    await stops.reaches(first, 'Ended');
    await shows(id, { state: 'open' });

    await stops.remove(deleted);
    await server.api.post(`/api/v1/stops/${await nextIs('nightly', at(2))}/end`, {});
    await nextIs('nightly', at(3));
    await Promise.all([server.stop(), second.stop()]);
    await startServer();
    expect((await shown('nightly')).windows.slice(0, 4)).toMatchObject([
      { start: at(1), skipped: true },
      { start: at(2), skipped: true },
      { start: at(3), stop: expect.any(String) },
      { start: at(4), until: at(4, 6) },
    ]);

    // The window of day 3 has its stop and passes. That of day 5 is under way, and has none.
    await server.stop();
    skipTo(at(5, 1));
    await startServer();
    await nextIs('nightly', at(6));
    expect(await startsOf('nightly')).toEqual([at(0), at(2), at(3), at(6)]);
    await expect
      .poll(async () => (await stopsOf('nightly'))[2])
      .toMatchObject({ status: { phase: 'Missed' } });
    expect(await statusOf('nightly')).toMatchObject({ missed: { from: at(4) } });
    expect((await byStops(id)).map(({ action }) => action)).toEqual(['hold', 'drain', 'restore']);
  });

  it('takes its stop back when it is suspended or edited, keeps a skip, and prunes', async () => {
    const id = await kueueQueue('edited');
    const { repeat, at } = daily();
    const request = { ...repeat, name: 'edited', action: 'hold', queues: [id], reason: 'Patches' };
    const { body: preview } = await post('', { ...request, dryRun: true });
    expect(preview.schedule.windows.map(({ start }) => start)).toEqual([0, 1, 2, 3, 4].map((day) => at(day)));
    expect(await shown('edited')).toBeUndefined();
    const twins = await Promise.all([1, 2].map(() => post('', { ...request, plan: preview.plan })));
    onTestFinished(() => remove('edited'));
    expect(twins.map(({ body }) => body.outcome).sort()).toEqual(['done', 'unchanged']);
    expect((await post('', { ...request, duration: '7h' })).status).toBe(409);

    await stops.remove(await nextIs('edited', at(0)));
    await nextIs('edited', at(1));
    const stale = (await post('/edited', { duration: '8h', dryRun: true })).body.plan;
    expect((await post('/edited', { suspend: true, reason: 'Holidays' })).body).toMatchObject({
      outcome: 'done',
      schedule: { windows: [], reason: 'Patches' },
    });
    expect((await post('/edited', { duration: '8h', plan: stale })).body).toMatchObject({ code: 'changed' });
    await expect.poll(() => stopsOf('edited')).toEqual([]);
    await expect
      .poll(async () => (await activityOf(id)).at(-1))
      .toMatchObject({ action: 'callOffStop', via: 'api' });
    expect(
      (await post('/edited', { suspend: false, duration: '0.25 days', reason: 'Racks' })).body,
    ).toMatchObject({
      outcome: 'done',
      schedule: {
        duration: '6h',
        windows: [{ skipped: true }, { start: at(1), stop: expect.any(String) }, {}, {}, {}, {}],
      },
    });
    await shows(id, { stops: [{ start: at(1), reason: 'Racks' }] });

    for (let day = 1; day <= 7; day++)
      await server.api.post(`/api/v1/stops/${await nextIs('edited', at(day))}/end`, { waitSeconds: 120 });
    await expect.poll(() => startsOf('edited')).toEqual([3, 4, 5, 6, 7, 8].map((day) => at(day)));

    skipTo(at(8, 1));
    await shows(id, { state: 'held' });
    expect((await post('/edited/delete', {})).body).toMatchObject({
      outcome: 'done',
      summary: expect.stringContaining('ends now'),
    });
    expect([await policyOf('edited'), await stopsOf('edited')]).toEqual(['None', []]);
  });

  it('lets one window start at another time, and makes none in its place', async () => {
    const id = await kueueQueue('put-off');
    const { repeat, at } = daily();
    await apply('put-off', { ...repeat, template: { ...template, queues: [id] } });
    const first = await nextIs('put-off', at(0));
    await runSluice(['move-stop', first, '--at', at(1, 12), '--yes', '--server', server.url]);
    const second = await nextIs('put-off', at(1));
    expect((await shown('put-off')).windows.slice(0, 3)).toMatchObject([
      { stop: second },
      { stop: first, start: at(1, 12), until: at(1, 18) },
      { start: at(2) },
    ]);

    await move(second, { start: at(0, 2), until: at(0, 4) });
    skipTo(at(0, 3));
    await shows(id, { state: 'held' });
    expect((await move(second, { start: at(0, 3.5) })).status).toBe(422);
    await expect(stops.edit(second, { start: at(0, 3.5) })).rejects.toThrow('once the stop has begun');
    skipTo(at(1, 1));
    await stops.reaches(second, 'Ended');
    expect([await startsOf('put-off'), await policyOf('put-off')]).toEqual([[at(1, 12), at(0, 2)], 'None']);
    expect(await statusOf('put-off')).not.toHaveProperty('missed');
  });

  it('remembers a skip though the leader died just after making the stop', async () => {
    const { repeat, at } = daily();
    await server.stop();
    await apply('killed', { ...repeat, template });
    const schedule = readSchedule(await kube().get(SCHEDULES_RESOURCE, { name: 'killed' }), clock.now())!;
    const window = spanAt(repeat, Date.parse(at(0)));
    const made = stopManifest(stopMetadataOf(schedule, window.start), stopSpecOf(schedule.spec, window));
    await stops.delete((await kube().create(QUEUE_STOPS_RESOURCE, made)).metadata.name);
    await startServer();
    await nextIs('killed', at(1));
    await expect.poll(() => startsOf('killed')).toEqual([at(1)]);
  });

  it('starts no window that was suspended while no Sluice ran', async () => {
    const id = await kueueQueue('asleep');
    const { repeat, at } = daily();
    await apply('asleep', { ...repeat, template: { ...template, queues: [id] } });
    await nextIs('asleep', at(0));
    await server.stop();
    await kube().patch(SCHEDULES_RESOURCE, { name: 'asleep' }, { spec: { suspend: true } });
    skipTo(at(0, 1));
    await startServer();
    await expect.poll(() => stopsOf('asleep')).toEqual([]);
    expect(await byStops(id)).toEqual([]);
  });

  it('flags cron that cannot be read, and goes on with the others', async () => {
    const { repeat, at } = daily();
    await apply('broken', { ...repeat, schedule: '0 25 * * *', template });
    await apply('sound', { ...repeat, template });
    await nextIs('sound', at(0));
    await expect
      .poll(() => statusOf('broken'))
      .toMatchObject({ conditions: [{ status: 'False', reason: 'Invalid' }] });
    const { concerns } = (await server.api.get<Attention>('/api/v1/attention')).body;
    expect(concerns.find(({ code }) => code === 'scheduleFailing')?.message).toMatch(
      /broken.*"0 25 \* \* \*" is not valid cron/,
    );
    const { windows } = (await server.api.get<WindowList>('/api/v1/windows?to=48h')).body;
    expect(windows.filter(({ schedule }) => schedule === 'sound').map(({ start }) => start)).toEqual([
      at(0),
      at(1),
    ]);
    expect((await post('/broken', { suspend: true })).status).toBe(200);
    expect((await post('/broken', { suspend: false })).status).toBe(400);
  });

  it('is made, skipped, exported and deleted with the command', async () => {
    await kueueQueue('typed');
    const args = (line: string, ...more: string[]) => [...line.split(' '), ...more, '--server', server.url];
    const sluice = async (line: string, ...more: string[]) => (await runSluice(args(line, ...more))).stdout;
    const create =
      'create-schedule cq/typed --name typed --at 6pm --drain-at 22:00 --until 06:00 --time-zone asia/tokyo';
    expect(await trySluice(args(create, '--every', 'second Tuesday'))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('ambiguous'),
    });
    const flags = ['--every', 'second Tuesday of the month', '-m', 'Racks; row 1,\r\nEND:VEVENT'];
    expect(
      (await sluice(create, ...flags, '--dry-run')).match(
        /Tue \S+ 18:00 \+09:00 +Tue \S+ 22:00 \+09:00 +Wed \S+ 06:00/g,
      ),
    ).toHaveLength(5);
    expect(await sluice(create, ...flags, '--yes')).toContain('queuestopschedule/typed created');
    onTestFinished(() => remove('typed'));
    const [first, second] = (await shown('typed')).windows;
    await nextIs('typed', first!.start);

    const calendar = async () =>
      (await sluice('windows --schedule typed --to 200d -o ics', '--from', first!.start))
        .split('BEGIN:VEVENT\r\n')
        .slice(1);
    const before = await calendar();
    expect(before[0]).toContain(`DTSTART:${first!.start.replace(/[-:]|\.000/g, '')}\r\n`);
    expect(before[0]).toContain('SUMMARY:Hold\\, then drain typed: Racks\\; row 1\\, END:VEVENT\r\n');
    await sluice('skip-window typed');
    await nextIs('typed', second!.start);
    const after = await calendar();
    const field = (name: string) => (event: string) => new RegExp(`^${name}:(.*)$`, 'm').exec(event)![1];
    expect(after.map(field('UID'))).toEqual(before.map(field('UID')));
    expect(after.slice(0, 2).map(field('STATUS'))).toEqual(['CANCELLED', 'CONFIRMED']);

    await sluice('edit-schedule typed --until 08:00 --no-drain');
    expect(await sluice('schedules')).toMatch(
      /typed +hold +Scheduled .* second Tuesday of the month \(Asia\/Tokyo\), for 14h\n/,
    );
    expect(await trySluice(args('delete-schedule typed'))).toMatchObject({ code: 2 });
    expect(await sluice('delete-schedule typed --yes')).toContain('deleted');
  });

  it('takes the rights of its stops, and its stops rest on them', async () => {
    const [own, above] = ['localqueue:shift:main', await kueueQueue('shift')];
    await installRoles(kube());
    await bind(kube(), 'sluice-operator', 'lead', 'shift');
    const signedIn = await serveInProcess(world.sandbox.kubeconfig, { clock, args: ['--auth', 'token'] });
    onTestFinished(signedIn.stop);
    const lead = signedIn.api.with({ Authorization: `Bearer ${world.sandbox.user('lead').token}` });
    const { repeat, at } = daily();
    const request = { ...repeat, name: 'shift', action: 'hold' };
    const statusFor = async (path: string, body: object) => (await lead.post(SCHEDULES + path, body)).status;
    for (const targets of [
      { queues: [own, above] },
      { selector: { kinds: ['LocalQueue'], namespaces: ['shift'] } },
    ])
      expect(await statusFor('', { ...request, ...targets })).toBe(403);
    expect(await statusFor('', { ...request, queues: [own], waitSeconds: 120 })).toBe(200);
    onTestFinished(() => remove('shift'));
    expect(await statusFor('/shift', { queues: [above] })).toBe(403);
    const stop = await nextIs('shift', at(0));
    await expect
      .poll(() => stops.condition(stop, 'Authorized'))
      .toMatchObject({ status: 'True', message: expect.stringContaining('lead') });

    await kube().patch(
      SCHEDULES_RESOURCE,
      { name: 'shift' },
      { spec: { template: { queues: [own, above] } } },
    );
    await expect.poll(() => statusFor('/shift', { suspend: true, dryRun: true })).toBe(403);
    expect(await statusFor('/shift/delete', {})).toBe(403);
    await shows(above, { stops: [expect.not.objectContaining({ by: 'lead' })] });
  });
}
