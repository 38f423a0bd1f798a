import { readFile } from 'node:fs/promises';
import { expect, test } from './support/fixtures';

test('the activity page shows actions and outside changes as they happen', async ({
  page,
  ui,
  team,
  sluice,
}) => {
  const { name } = await team.kueueQueue('log');
  const id = `clusterqueue:${name}`;
  await expect.poll(async () => (await sluice.api.queue(id))?.state).toBe('open');
  await ui.visit(`/activity?q=${name}`);
  await expect(page.getByText('No action matches')).toBeVisible();

  await sluice.api.act(id, { action: 'hold', reason: '<b>driver</b> upgrade', waitSeconds: 60 });
  await team.setStopPolicy(name, 'None');
  await expect(ui.row(name)).toHaveText([
    /Open.*kubectl-patch.*Outside Sluice/,
    /Hold.*API.*<b>driver<\/b> upgrade/,
  ]);
  await ui.expectAccessible();

  await ui.button(`Hold ${name}: details`).click();
  await expect(page).toHaveURL(/record=/);
  await page.reload();
  await expect(ui.dialog).toContainText('From open to hold');
  await ui.expectKubectl('kubectl get queueactions.sluice.dev');
  await ui.expectAccessible();
  await page.keyboard.press('Escape');

  await ui.button('Via').click();
  await page.getByRole('menuitemcheckbox', { name: 'Outside Sluice' }).click();
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(/via=outside/);
  await expect(ui.row(name)).toHaveCount(1);

  const download = page.waitForEvent('download');
  await ui.button('Export CSV').click();
  const lines = (await readFile(await (await download).path(), 'utf8')).split('\r\n');
  expect(lines).toEqual([
    expect.stringMatching(/^\uFEFFtime,/),
    expect.stringContaining(`${id},open,kubectl-patch,outside`),
    '',
  ]);
});
