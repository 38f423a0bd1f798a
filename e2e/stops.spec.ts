import { QUEUE_STOPS_RESOURCE } from '@/lib/stops/resource/definition';
import { queueStop } from '@/test/support/stops';
import { expect, test } from './support/fixtures';

// No summer time, and half an hour off UTC, so that a time read in the wrong zone shows.
test.use({ timezoneId: 'Asia/Kolkata' });

const inDays = (days: number) => new Date(Date.now() + days * 24 * 3600_000).toISOString().slice(0, 10);

test(
  'holds a queue until a time, and Open offers to end that stop',
  { tag: '@main' },
  async ({ ui, team }) => {
    const { name, local } = await team.kueueQueue('a');
    await ui.list(team.name);
    await ui.choose('Hold', name);
    await ui.dialog.getByLabel('Reason').fill('<b>firmware</b>');
    await expect(ui.dialog).not.toContainText('must be running');

    const until = ui.dialog.getByLabel('Until');
    await until.fill('01/05/2099');
    await expect(until).toHaveAccessibleDescription(/ambiguous/);
    await expect(ui.button('Hold queue')).toBeDisabled();
    await until.fill('2h');
    await expect(until).toHaveAccessibleDescription(/\d\d:\d\d:\d\d \+05:30/);
    await expect(
      ui.dialog.getByText('on your own machine, and must be running at these times'),
    ).toBeInViewport();
    await ui.expectAccessible();
    await ui.confirm('Hold queue');

    await expect(ui.notifications).toContainText(`Hold ${name}: in effect`);
    expect(await team.stopPolicy(name)).toBe('Hold');
    for (const queue of [name, local]) await expect(ui.row(queue)).toContainText(/Held.*until .*\d\d:\d\d/);

    await ui.button(`Actions for ${name}`).click();
    await ui.menuItem('Open').click();
    await expect(ui.dialog.getByRole('heading')).toHaveText(`End the stop on ${name}?`);
    await expect(ui.dialog).toContainText(`QueueStop hold-${name}-`);
    await expect(ui.dialog).toContainText('<b>firmware</b>');
    await expect(ui.dialog.getByRole('listitem')).toContainText('Goes back to open');
    await ui.expectAccessible();
    await ui.expectKubectl(`kubectl delete queuestops.sluice.dev hold-${name}-`);
    await ui.confirm('End stop');
    await ui.expectRow(name, { State: 'Open' });
    expect(await team.stopPolicy(name)).toBe('None');
  },
);

test('a held queue can be given a later hold, which kubectl could make too', async ({
  ui,
  team,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a', { stopPolicy: 'Hold' });
  await ui.visit(`/queues/clusterqueue:${name}`);
  await ui.button('Hold later').click();
  await expect(ui.dialog).toContainText('There is nothing to change.');
  await expect(ui.button('Hold queue')).toBeDisabled();
  await ui.dialog.getByLabel('Starting at').fill(`${inDays(3)} 18:00`);
  await expect(ui.button('Schedule hold')).toBeEnabled();
  await ui.dialog.getByLabel('Reason').fill('New racks');
  const command = await ui.expectKubectl('New racks');
  expect(command).toMatch(/\| kubectl create -f -$/);
  await ui.confirm('Schedule hold');

  const planned = ui.page.getByRole('list', { name: 'Stops' });
  await expect(planned.getByTitle(/^Start: .* 18:00:00/)).toContainText('18:00');
  const stops = await sandbox.kube.list(QUEUE_STOPS_RESOURCE);
  expect(stops.find(({ metadata }) => metadata.name.includes(name))).toMatchObject(
    JSON.parse(command.split("'")[1]!) as Record<string, unknown>,
  );
});

test('plans a night of maintenance, shows it on the timeline, and calls it off', async ({
  page,
  ui,
  team,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1);
  await team.waitForRunningPods(1);
  const [evening, morning] = [inDays(3), inDays(4)];
  await ui.list(team.name);
  await ui.choose('Hold', name);
  await page.setViewportSize({ width: 1280, height: 640 });
  await ui.dialog.getByLabel('Starting at').fill(`${evening} 18:00`);
  await ui.dialog.getByLabel('Drain at').fill('22:00');
  await ui.dialog.getByLabel('Until').fill('06:00');
  await expect(ui.dialog.getByLabel('Until')).toHaveAccessibleDescription(new RegExp(`${morning} 06:00`));
  await expect(ui.dialog.getByText('The figures are for the work that is there now')).toBeInViewport();
  await ui.confirm('Schedule hold', name);
  await expect(ui.row(name)).toContainText(/Open.*Hold from .* 18:00/);

  const stops = await sandbox.kube.list<{ metadata: { name: string }; spec: object }>(QUEUE_STOPS_RESOURCE);
  const stop = stops.find(({ metadata }) => metadata.name.includes(name))!;
  expect(stop.spec).toMatchObject({
    start: `${evening}T12:30:00Z`,
    drainAt: `${evening}T16:30:00Z`,
    end: `${morning}T00:30:00Z`,
  });

  await ui.notifications.getByRole('link', { name: 'See it in the schedule' }).click();
  const row = page.getByRole('listitem', { name: stop.metadata.name });
  await expect(row).toContainText(/From .* 18:00, draining at .* 22:00, until .* 06:00.*Scheduled/);
  const hold = (await row.getByTitle('Hold').boundingBox())!;
  const drain = (await row.getByTitle('Drain', { exact: true }).boundingBox())!;
  expect(drain.x, 'the drain follows the hold').toBeCloseTo(hold.x + hold.width, 0);
  expect(drain.width / hold.width, 'eight hours to four').toBeCloseTo(2, 1);
  await ui.expectAccessible();

  await page.getByRole('radio', { name: '24 hours' }).click();
  await expect(row.getByTitle('Hold')).toHaveCount(0);

  await row.getByRole('button', { name: 'Extend or move' }).click();
  await expect(ui.button('Change times')).toBeDisabled();
  await ui.button('1 hour').click();
  await ui.dialog.getByLabel('Drain at').fill('21:00');
  await expect(ui.dialog).toContainText(/Moves the drain from .* Moves the end from/);
  await ui.dialog.getByLabel('Reason').fill('More nodes');
  await ui.expectAccessible();
  await ui.confirm('Change times', name);
  await expect(row).toContainText(/draining at .* 21:00, until .* 07:00/);

  await row.getByRole('button', { name: 'Call off' }).click();
  await ui.confirm('Call off stop');
  await expect(page.getByRole('region', { name: 'Past' })).toContainText(name);
  await expect(row).toContainText(/Called off.*Untouched/);
  expect(await team.stopPolicy(name)).toBe('None');

  await ui.visit(`/activity?queue=clusterqueue:${name}`);
  await expect(page.getByRole('row')).toHaveText([
    /Action/,
    /Call off.*was called off/,
    /Retime.*More nodes/,
  ]);
});

test('the schedule follows a stop from git to its end, and says what it could not stop', async ({
  page,
  ui,
  team,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a');
  const volcano = await team.volcanoQueue('b');
  await ui.visit(`/schedule?stop=${team.name}`);
  const queues = [`clusterqueue:${name}`, `volcano:${volcano}`];
  await sandbox.kube.create(QUEUE_STOPS_RESOURCE, queueStop(team.name, { action: 'Hold', queues }));

  const lines = page.getByRole('list', { name: `Queues of ${team.name}` }).getByRole('listitem');
  await expect(lines).toHaveText([/Unsupported.*Volcano cannot hold/, /Goes back to open.*In effect/]);
  await ui.expectAccessible();

  await sandbox.kube.patch(QUEUE_STOPS_RESOURCE, team, { spec: { end: new Date().toISOString() } });
  await expect(page.getByRole('region', { name: 'Past' })).toContainText(name);
  await expect(lines.filter({ hasText: name })).toContainText('Restored');
  expect(await team.stopPolicy(name)).toBe('None');
});

test('gives several queues one stop, and Open on them offers to end it', async ({ page, ui, team }) => {
  const names = [await team.volcanoQueue('a'), await team.volcanoQueue('b')];
  const chooseForBoth = async (verb: string) => {
    for (const name of names) await ui.row(name).getByRole('checkbox').check();
    await page.getByRole('region', { name: 'Selection' }).getByRole('button', { name: verb }).click();
  };
  await ui.list(team.name);
  await chooseForBoth('Close');
  await expect(ui.dialog.getByLabel('Starting at')).toBeVisible();
  await ui.dialog.getByLabel('Until').fill('1d');
  await ui.confirm('Close 2 queues');
  for (const name of names) await expect(ui.row(name)).toContainText(/Closed.*until tomorrow/);

  await chooseForBoth('Open');
  await expect(ui.dialog).toContainText(/A stop is on 2 queues: close-queues-/);
  await ui.button('End it…').click();
  await ui.confirm('End stop');
  for (const name of names) await ui.expectRow(name, { State: 'Open' });
});

test('deletes a busy queue once its work has finished', async ({ ui, team, sandbox }) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1);
  await team.waitForRunningPods(1);
  await ui.list(team.name);
  await ui.expectRow(name, { Admitted: 1 });
  await ui.choose('Delete', name);
  await ui.dialog.getByRole('radio', { name: /Let the work finish/ }).check();
  await expect(ui.dialog).toContainText('must be running until the queue is empty');
  await ui.confirm('Delete queue', name);
  await ui.expectRow(name, { State: 'Closing', Admitted: 1 });

  await sandbox.nodes.finish({ namespace: team.name });
  await expect.poll(() => team.stopPolicy(name)).toBe('gone');
  await expect(ui.row(name)).toHaveCount(0);
});
