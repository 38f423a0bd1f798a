import { readFile } from 'node:fs/promises';
import { SCHEDULES_RESOURCE } from '@/lib/stops/resource/schedule-definition';
import { expect, test } from './support/fixtures';

test.use({ timezoneId: 'Asia/Tokyo' });

test('picks a repeat in words, and skips, exports, edits, suspends and deletes it', async ({
  ui,
  team,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a');
  const { page, dialog } = ui;
  await ui.list(team.name);
  await ui.choose('Hold', name);
  await ui.button('Repeat…').click();
  await expect(dialog.getByRole('checkbox', { name: `${name} ClusterQueue` })).toBeChecked();
  await expect(ui.button('Create schedule')).toBeDisabled();
  await dialog.getByLabel('Reason').fill('<b>patches</b>');
  await dialog.getByLabel('Repeats').selectOption('Every month, on a weekday');
  await dialog.getByLabel('On the', { exact: true }).selectOption('second');
  await dialog.getByLabel('Starting at').fill('6pm');
  await dialog.getByLabel('Drain at').fill('22:00');
  await dialog.getByLabel('Until').fill('6');
  await expect(dialog.getByLabel('Until')).toHaveAccessibleDescription(/no unit/);
  await dialog.getByLabel('Until').fill('06:00');
  await dialog.getByLabel('Name', { exact: true }).fill(name);
  const five = Array<RegExp>(5).fill(/^Tue ([89]|1[0-4]) \w+ \d{4} 18:0022:00Wed \d+ \w+ 06:00$/);
  await expect(dialog.getByRole('table', { name: 'Next windows' }).locator('tbody tr')).toHaveText(five);
  await ui.expectAccessible();
  await ui.confirm('Create schedule');
  await expect(ui.notifications).toContainText(`Schedule ${name} created`);
  const stored = () => sandbox.kube.get(SCHEDULES_RESOURCE, { name });
  expect((await stored()).spec).toMatchObject({
    schedule: '0 18 * * 2#2',
    timeZone: 'Asia/Tokyo',
    duration: '12h',
    drainAfter: '4h',
  });

  await ui.visit(`/schedule?schedule=${name}`);
  const row = page.getByRole('region', { name: 'Repeating' }).getByRole('listitem', { name });
  await expect(row).toContainText('<b>patches</b>');
  await row.getByRole('button', { name: 'Skip next' }).click();
  await ui.confirm('Skip stop');
  await expect(row.locator('tbody tr')).toHaveText([/Skipped$/, ...five]);

  const month = page.getByRole('region', { name: 'Month' });
  for (let turns = 0; turns < 2; turns++) {
    const title = await month.getByRole('heading').innerText();
    await month.getByRole('button', { name: 'Next month' }).click();
    await expect(month.getByRole('heading')).not.toHaveText(title);
  }
  await month.getByRole('button', { name: /^Tuesday ([89]|1[0-4]) / }).click();
  await expect(month.getByRole('listitem').filter({ hasText: name })).toContainText(
    /18:00, draining at .*Planned/,
  );
  await ui.expectAccessible();
  const [download] = await Promise.all([page.waitForEvent('download'), ui.button('iCalendar').click()]);
  expect(await readFile(await download.path(), 'utf8')).toMatch(/^BEGIN:VCALENDAR\r\n[^]*T090000Z/);

  await row.getByRole('button', { name: 'Edit' }).click();
  await expect(dialog.getByLabel('Until')).toHaveValue('06:00');
  await dialog.getByLabel('Drain at').fill('');
  await ui.confirm('Save schedule');
  await expect(row).toContainText(/\(Asia\/Tokyo\), for 12h(?!,)/);
  await row.getByRole('button', { name: 'Suspend' }).click();
  await ui.confirm('Suspend schedule');
  await expect(row).toContainText('Suspended');
  await row.getByRole('button', { name: 'Delete' }).click();
  await ui.confirm('Delete schedule');
  // An open dialog hides the row too.
  await expect(dialog).toBeHidden();
  await expect(row).toBeHidden();
  await expect(stored()).rejects.toThrow('not found');
});
