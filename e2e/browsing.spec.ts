import type { Locator } from '@playwright/test';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import { expect, test } from './support/fixtures';
import { Team } from './support/team';

test('search, filters, folds and sort live in the URL', async ({ ui, team, page }) => {
  const a = await team.kueueQueue('a');
  const b = await team.kueueQueue('b', { stopPolicy: 'Hold' });
  const c = await team.kueueQueue('c', { stopPolicy: 'Hold' });
  await ui.visit('/');
  await page.getByRole('searchbox').pressSequentially(` ${team.name.toUpperCase()}`);
  await expect(ui.names).toHaveText([a.name, a.local, b.name, b.local, c.name, c.local]);
  await ui.button(`Queues under ${a.name}`).click();
  await expect(ui.names).toHaveText([a.name, b.name, b.local, c.name, c.local]);
  await page.reload();
  await expect(ui.names).toHaveText([a.name, b.name, b.local, c.name, c.local]);
  await ui.button('Expand all').click();
  await ui.button('Collapse all').click();
  await ui.button(`Queues under ${b.name}`).click();
  await page.reload();
  await expect(ui.names).toHaveText([a.name, b.name, b.local, c.name]);

  await ui.button('State').first().click();
  await page.getByRole('menuitemcheckbox', { name: 'Held' }).click();
  await ui.expectAccessible();
  await page.keyboard.press('Escape');
  await ui.button('Name').click();
  await expect(page).toHaveURL(/state=held&sort=-name/);
  await page.reload();
  await expect(ui.names).toHaveText([c.name, c.local, b.name, b.local]);

  await ui.names.first().click();
  await expect(page).toHaveTitle(`${c.name} · Sluice`);
  await page.goBack();
  await expect(ui.names).toHaveText([c.name, c.local, b.name, b.local]);
  await page.getByRole('searchbox').fill('no such queue');
  await ui.button('Clear filters').click();
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('a name is cut only for lack of room', async ({ ui, team, page, sandbox, sluice }) => {
  const long = new Team(sandbox, `${team.name}-computer-vision`);
  const { name } = await long.kueueQueue('a');
  const [jobName, user] = ['finetune-llama-70b-instruct-sweep-0042', 'margaret.hamilton@example.com'];
  const outline = { queue: name, requests: { cpu: 1 }, podLabels: { user: user.replace('@', '.') } };
  await sandbox.kube.create(JOBS, job(long.name, jobName, outline));
  await sandbox.kube.create(long.kueue.localQueues, long.kueue.localQueue(long.name, 'main', name));
  const isCut = (link: Locator) =>
    link.evaluate((element) =>
      [element, ...element.querySelectorAll('*')].some((one) => one.scrollWidth > one.clientWidth),
    );
  await ui.list(team.name);
  const local = page.getByRole('link', { name: `${long.name}/main` });
  await expect(local).toHaveText(`${long.name}/main`);
  expect(await isCut(local)).toBe(false);
  await page.setViewportSize({ width: 390, height: 900 });
  await expect.poll(() => isCut(local)).toBe(true);
  expect(await isCut(local.getByText('main', { exact: true }))).toBe(false);

  await page.setViewportSize({ width: 1440, height: 900 });
  await ui.visit(`/workloads?namespace=${long.name}`);
  for (const text of [name, jobName])
    expect(await isCut(ui.row(jobName).getByRole('link', { name: text })), text).toBe(false);

  await sluice.api.act(`clusterqueue:${name}`, { action: 'hold', waitSeconds: 60 });
  const open = { spec: { stopPolicy: 'None' } };
  await sandbox.kube.patch(long.kueue.clusterQueues, { name }, open, { fieldManager: user });
  await ui.visit(`/activity?q=${name}`);
  expect(await isCut(page.getByRole('table').getByText(user, { exact: true }))).toBe(false);
});

test('Back and reload return to the same place in the tree', async ({ ui, team, page }) => {
  const queues = await Promise.all([1, 2, 3, 10].map((number) => team.kueueQueue(`q-${number}`)));
  await page.setViewportSize({ width: 1440, height: 400 });
  await ui.list(team.name);
  const last = page.getByRole('link', { name: queues[3]!.local, exact: true });
  await expect(ui.names.first()).toBeVisible();
  await page.keyboard.press('End');
  await expect(ui.names.last(), '10 comes after 3').toHaveText(queues[3]!.local);
  await last.click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText(queues[3]!.name);
  await page.goBack();
  await expect(last).toBeInViewport();
  await page.reload();
  await expect(last).toBeInViewport();
});

test('the queue page shows its counts, workloads, conditions and YAML', async ({ ui, team, page }) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 27);
  await ui.visit(`/queues/clusterqueue:${name}`);
  await expect(page.getByRole('region', { name: 'Counts' })).toContainText(/Pending25.*Admitted2/);
  await expect(page.getByRole('region', { name: 'Quota' })).toContainText('2 / 2');
  const jobs = page.getByRole('row', { name: /job-\d/ });
  await ui.button('Next page').click();
  await expect(jobs).toHaveCount(2);
  await expect(page.getByRole('tabpanel')).toContainText('Page 2 · 27 in all');
  await page.reload();
  await expect(jobs).toHaveCount(2);
  await jobs.locator('time').first().hover();
  await expect(jobs.locator('time').first()).toHaveAttribute('title', /\d{4}.* \d\d:\d\d:\d\d/);
  await page.getByRole('searchbox').fill('job-27');
  await expect(jobs).toHaveText([/job-27.*Pending.*1 CPU/]);

  await page.getByRole('tab', { name: 'Conditions' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('Active True');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await expect(page).toHaveURL(/tab=yaml/);
  await page.reload();
  await expect(page.getByRole('tabpanel')).toContainText('kind: ClusterQueue');
});

test('a queue can be found, held and opened by keyboard alone', async ({ ui, team, page }) => {
  const { keyboard } = page;
  const { name } = await team.kueueQueue('a');
  await ui.list(team.name);
  await ui.expectRow(name, { State: 'Open' });
  await keyboard.press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to content' })).toBeFocused();
  await keyboard.press('/');
  await expect(page.getByRole('searchbox')).toBeFocused();

  const menu = ui.button(`Actions for ${name}`);
  await ui.tabTo(menu);
  await keyboard.press('Enter');
  await expect(page.getByRole('menu')).toBeVisible();
  await keyboard.press('h');
  await expect(ui.menuItem('Hold')).toBeFocused();
  await keyboard.press('Enter');
  await expect(ui.button('Hold queue')).toBeEnabled();
  await expect(ui.dialog.getByRole('heading'), 'so that a stray Enter confirms nothing').toBeFocused();
  for (let back = 0; back < 2; back++) await keyboard.press('Shift+Tab');
  await expect(ui.button('Hold queue')).toBeFocused();
  await keyboard.press('Enter');
  await ui.expectRow(name, { State: 'Held' });
  await expect(menu).toBeFocused();

  await keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').pressSequentially(`open ${name}`);
  await ui.expectAccessible();
  await keyboard.press('Enter');
  await expect(ui.button('Open queue')).toBeEnabled();
  await keyboard.press('Escape');
  await expect(ui.dialog).toBeHidden();

  await keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').pressSequentially(name);
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`${team.name}/${name}`);
  await ui.button('Open').focus();
  await expect(ui.button('Open')).toBeDisabled();
  await expect(page.getByRole('tooltip')).toContainText('Nothing is set on this queue itself');
});

test('the chosen theme outlives a reload', async ({ ui, page }) => {
  await ui.visit('/');
  await expect(ui.connection).toHaveText('Live');
  await ui.button('Account and theme').click();
  await ui.expectAccessible();
  await page.getByRole('menuitemradio', { name: 'Dark theme' }).click();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
