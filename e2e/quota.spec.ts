import { expect, test } from './support/fixtures';

test('quota is raised for a time by keyboard, with the preview following the form, and put back', async ({
  ui,
  team,
  page,
}) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 3);
  await team.waitForRunningPods(2);
  await ui.visit(`/queues/clusterqueue:${name}`);
  await page.getByRole('button', { name: 'Change quota' }).press('Enter');
  const preview = ui.dialog.getByRole('region', { name: 'Preview' });
  const nominal = ui.dialog.getByLabel('Nominal quota');
  await ui.tabTo(nominal);
  await page.keyboard.type('1,5');
  await expect(nominal).toHaveAccessibleDescription(/ambiguous/);
  await page.keyboard.press('Control+a');
  await page.keyboard.type('1');
  await ui.expectEffect(1, 'Left over quota');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('3');
  await ui.expectEffect(1, 'Start now');
  await expect(preview.getByRole('list', { name: 'Before and after' })).toContainText(
    /Before2 \/ 2After2 \/ 3/,
  );
  await ui.tabTo(ui.dialog.getByLabel('Put back at'));
  await page.keyboard.type('3d');
  await expect(preview).toContainText('Put back');
  await expect(ui.dialog.getByRole('button', { name: 'Change quota' })).toBeEnabled();
  await ui.expectAccessible();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Changed the quota')).toBeVisible();
  await team.waitForRunningPods(3);

  await ui.visit('/schedule');
  const timed = page.getByRole('listitem').filter({ hasText: `${name}: the nominal quota` });
  await timed.getByRole('button', { name: 'Put back now' }).click();
  await ui.expectEffect(1, 'Left over quota');
  await ui.confirm('Put back now');
  await expect(timed).toBeHidden();
});

test('on a phone, a team is created, given quota by a move, and the move is undone', async ({
  ui,
  team,
  page,
}) => {
  const { name } = await team.kueueQueue('a');
  const copy = `${team.name}-copy`;
  await page.setViewportSize({ width: 390, height: 800 });
  await ui.visit(`/queues/clusterqueue:${name}`);
  await expect(page.getByRole('status', { name: 'State' })).toHaveText('Open');
  await ui.visit('/');
  await page.getByRole('button', { name: 'Create queue' }).click();
  await ui.dialog.getByLabel('Start from').selectOption(name);
  await ui.dialog.getByLabel('Name', { exact: true }).fill(copy);
  await ui.dialog.getByLabel('Namespaces', { exact: true }).fill(team.name);
  const create = ui.dialog.getByRole('button', { name: 'Create queue' });
  const consent = ui.dialog.getByRole('checkbox', { name: /no quota for memory/ });
  await expect(consent).toBeVisible();
  await expect(create).toBeDisabled();
  await consent.check();
  await expect(create).toBeInViewport({ ratio: 1 });
  await ui.expectAccessible();
  await create.click();
  await expect(ui.dialog).toContainText(/It is open, and can admit work.*kind: Job/s);

  await ui.visit(`/queues/clusterqueue:${name}`);
  await page.getByRole('button', { name: 'Change quota' }).click();
  await ui.dialog.getByRole('radio', { name: 'Move quota' }).check();
  await ui.dialog.getByLabel('Amount').fill('500m');
  await ui.dialog.getByLabel('Other queue').selectOption(copy);
  await ui.confirm('Move quota');
  const quota = page.getByRole('region', { name: 'Quota' });
  await expect(quota).toContainText('0 / 1.5');
  await page.getByRole('button', { name: 'Undo' }).click();
  await ui.confirm('Undo change');
  await expect(quota).toContainText('0 / 2');

  await ui.visit('/capacity');
  const pool = page.getByRole('region', { name: `Flavor ${name}, Kueue` });
  await expect(pool.getByRole('row', { name: /^CPU 4 20,000/ })).toBeVisible();
  await ui.expectAccessible();
  await pool.getByRole('button', { name: 'Clear for maintenance' }).click();
  await expect(ui.dialog).toContainText('Hold 2 queues?');
});
