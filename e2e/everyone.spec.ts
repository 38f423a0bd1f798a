// The console for someone with no mouse, with a screen reader, on a phone, or in the dark.

import type { Locator } from '@playwright/test';
import { expect, test } from './support/fixtures';

test('the palette finds pages, jobs and their actions, and says why one is barred', async ({
  ui,
  team,
  page,
}) => {
  const { keyboard } = page;
  const [{ name }, tree] = await Promise.all([team.kueueQueue('a'), team.volcanoQueue('v')]);
  await team.submitJobs(name, 1);
  const chosen = page.getByRole('option', { selected: true });
  await ui.visit('/');
  await ui.jump('sched');
  await keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Schedule');

  await ui.jump(`${tree} hold`);
  await expect(chosen).toContainText(new RegExp(`Hold ${tree} .*Volcano`));
  await expect(chosen).toBeDisabled();
  await keyboard.press('Escape');

  await ui.jump(`${team.name}/job-1`);
  await expect(chosen).toContainText(`job-1 Job in ${team.name}`);
  await keyboard.press('Enter');
  const state = page.getByRole('status', { name: 'State' });
  await expect(state).toHaveText('Admitted');

  await ui.jump(`suspend ${team.name}/job-1`);
  await expect(chosen).toContainText('Suspend job-1');
  await keyboard.press('Enter');
  await ui.tabTo(ui.dialog.getByLabel('Type job-1 to confirm'));
  await keyboard.type('job-1\n');
  await expect(state).toHaveText('Suspended');
});

test('many queues are stopped for a time, and that stop is ended, by keyboard alone', async ({
  ui,
  team,
  page,
}) => {
  const { keyboard } = page;
  const { name } = await team.kueueQueue('a');
  const press = async (button: string) => {
    await ui.tabTo(ui.button(button));
    await keyboard.press('Enter');
  };
  await ui.list(team.name);
  await expect(ui.names).toHaveCount(2);
  await ui.tabTo(page.getByRole('checkbox', { name: 'Select all that match' }));
  await keyboard.press('Space');
  await press('Hold');
  await ui.tabTo(ui.dialog.getByLabel('Until'));
  await keyboard.type('2h');
  await expect(ui.dialog).toContainText('Stops 2 queues');
  await press('Hold 2 queues');
  await ui.expectRow(name, { State: 'Held' });

  await ui.jump(`open ${name}`);
  await keyboard.press('Enter');
  await press('End stop');
  await ui.expectRow(name, { State: 'Open' });
});

test('live numbers change without a word to a screen reader', async ({ ui, team, page }) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 2);
  const spoken = () =>
    page
      .locator('[role=status], [role=alert], [role=log], [aria-live]')
      .and(page.locator(':not([aria-live=off])'))
      .allTextContents();
  let jobs = 2;
  const pages: [string, () => RegExp][] = [
    [`/?q=${team.name}`, () => new RegExp(`${jobs - 2} pending · 2 admitted`)],
    [`/queues/clusterqueue:${name}`, () => new RegExp(`Pending${jobs - 2}.*Admitted2.*${jobs} in all`)],
    [`/workloads?namespace=${team.name}`, () => new RegExp(`${jobs} workloads`)],
    [`/tenant?namespace=${team.name}`, () => new RegExp(`${jobs - 2} waiting`)],
  ];
  for (const [path, figures] of pages) {
    await ui.visit(path);
    await expect(page.getByRole('main')).toContainText(figures());
    await expect(page.getByRole('status', { name: /Loading/ })).toHaveCount(0);
    const before = await spoken();
    expect(before).toContain('Live');
    await team.submitJobs(name, 1);
    jobs += 1;
    await expect(page.getByRole('main')).toContainText(figures());
    expect(await spoken(), path).toEqual(before);
  }
});

// The other tests run axe in the light theme, at full width.
for (const [colorScheme, width] of [
  ['light', 390],
  ['dark', 1440],
] as const) {
  test(`every page and dialog passes axe and fits, ${colorScheme} at ${width} px`, async ({
    ui,
    team,
    page,
    sluice,
  }) => {
    test.slow();
    const { name } = await team.kueueQueue('long'.padEnd(55, 'g'), { cohort: team.name });
    await team.submitJobs(name, 3);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const check = async () => {
      await expect(page.getByRole('status', { name: /Loading|Working/ })).toHaveCount(0);
      await ui.expectAccessible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBeLessThanOrEqual(
        width,
      );
    };
    const checkDialog = async () => {
      await expect(ui.dialog).toBeVisible();
      await check();
      await page.keyboard.press('Escape');
    };
    const checkTabs = async (...tabs: string[]) => {
      for (const tab of tabs) {
        await page.getByRole('tab', { name: tab }).click();
        await expect(page.getByRole('tabpanel', { name: tab })).toBeVisible();
        await check();
      }
    };

    await ui.list(team.name);
    await ui.expectRow(name, { State: 'Open' });
    await ui.button(`Actions for ${name}`).click();
    await check();
    await ui.menuItem('Drain').click();
    await ui.expectKubectl('HoldAndDrain');
    await checkDialog();
    await ui.choose('Delete', name);
    await checkDialog();
    await ui.choose('Close', `cohort ${team.name}`);
    await checkDialog();
    await ui.jump(team.name);
    await expect(page.getByRole('group', { name: 'Workloads' })).toBeVisible();
    await checkDialog();

    const until = new Date(Date.now() + 3600_000).toISOString();
    await sluice.api.act(`clusterqueue:${name}`, { action: 'hold', until, waitSeconds: 60 });
    await ui.visit(`/queues/clusterqueue:${name}`);
    await checkTabs('Workloads', 'History', 'Conditions', 'Events', 'YAML');
    await ui.button('Open').click();
    await checkDialog();

    await ui.visit(`/workloads?namespace=${team.name}`);
    await checkTabs('Groups', 'List');
    await page
      .getByRole('row', { name: /Pending/ })
      .getByRole('link', { name: 'job-' })
      .click();
    await checkTabs('Pods');
    await ui.button('Move').click();
    await checkDialog();

    const others = [`/quota?q=${team.name}`, '/schedule', '/clusters', `/tenant?namespace=${team.name}`];
    for (const path of [...others, `/activity?q=${name}`]) {
      await ui.visit(path);
      await expect(ui.connection).toHaveText('Live');
      await check();
    }
    await ui.button(`Hold ${name}: details`).click();
    await checkDialog();
  });
}

test('a phone shows results first, and keeps its rows clear of the bar and the toasts', async ({
  ui,
  team,
  page,
}) => {
  const queues = [await team.kueueQueue('a'), await team.kueueQueue('b')];
  await team.submitJobs(queues[0]!.name, 1);
  await page.setViewportSize({ width: 390, height: 600 });
  await ui.visit(`/workloads?q=${team.name}`);
  await expect(ui.row('job-1')).toBeInViewport({ ratio: 1 });
  await ui.list(team.name);
  await expect(ui.names.first()).toBeInViewport({ ratio: 1 });

  // The overview returns above the field, in a browser that does not make up for that by scrolling.
  await page.evaluate(() => document.body.style.setProperty('overflow-anchor', 'none'));
  await page.setViewportSize({ width: 390, height: 360 });
  await page.getByRole('searchbox').clear();
  await expect(page.getByRole('region', { name: 'Totals' })).toBeVisible();
  await expect(page.getByRole('searchbox')).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 390, height: 600 });
  await page.getByRole('searchbox').fill(team.name);
  await expect(page.getByRole('region', { name: 'Totals' })).toBeHidden();
  await expect(ui.names.first()).toBeInViewport({ ratio: 1 });

  const selection = page.getByRole('region', { name: 'Selection' });
  const all = page.getByRole('checkbox', { name: 'Select all that match' });
  await all.check();
  expect((await selection.boundingBox())!.height, 'one line').toBeLessThan(60);
  await selection.getByRole('button', { name: 'Actions' }).click();
  await ui.expectAccessible();
  await ui.menuItem('Hold').click();
  await expect(ui.button('Hold 4 queues')).toBeEnabled();
  await page.keyboard.press('Escape');

  // The toast of a delete offers the manifest, and so stays.
  for (const suffix of ['c', 'd']) {
    const { local } = await team.kueueQueue(suffix);
    await ui.act('Delete', local);
    await expect(ui.notifications).toContainText(`Deleted ${local}`);
  }
  await expect(ui.button('1 earlier')).toBeVisible();
  const top = async (part: Locator) => (await part.boundingBox())!.y;
  // A row can leave while it is measured, by the scroll or the delete. `expect.poll` would not try again after that.
  await expect(async () => {
    await page.evaluate(() => window.scrollTo(0, document.body.scrollHeight));
    const { y, height } = (await ui.notifications.boundingBox())!;
    expect(y - (await top(page.getByRole('row').last()))).toBeGreaterThan(44);
    expect(y + height).toBeLessThanOrEqual(await top(selection));
  }).toPass();
});

test('the header fits at every width', async ({ page, serve }) => {
  await page.goto((await serve({ args: ['--read-only'] })).url);
  await expect(page.getByRole('banner')).toContainText('Read-only');
  for (const width of [390, 640, 1024, 1100, 1280, 1400]) {
    await page.setViewportSize({ width, height: 600 });
    await expect(page.getByRole('button', { name: 'Account and theme' }), `${width} px`).toBeInViewport({
      ratio: 1,
    });
  }
});

test("the home page's first script is under 200 KB compressed", async ({ page, sluice }) => {
  const html = await (await page.goto(sluice.url))!.text();
  // A browser that knows modules does not fetch the `noModule` polyfills.
  const sources = [...html.matchAll(/<script src="([^"]+)"(?![^>]*noModule)/g)].map(
    ([, src]) => sluice.url + src,
  );
  const sizes = await page.evaluate(
    (urls) =>
      urls.map((url) => (performance.getEntriesByName(url)[0] as PerformanceResourceTiming).encodedBodySize),
    sources,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  expect(total, 'React alone is more').toBeGreaterThan(50_000);
  expect(total).toBeLessThan(200_000);
});
