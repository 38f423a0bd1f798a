import { expect, test } from './support/fixtures';

test('the quota page shows who borrows, and a queue shows who holds its quota', async ({
  ui,
  team,
  page,
}) => {
  const cohort = `${team.name}-pool`;
  const { name } = await team.kueueQueue('eager', { cohort });
  await team.kueueQueue('idle', {
    cohort,
    quota: { [name]: { cpu: { nominalQuota: 1, borrowingLimit: 0 } } },
  });
  await ui.visit(`/queues/clusterqueue:${name}`);
  await team.submitJobs(name, 4);
  const card = page.getByRole('region', { name: 'Quota' });
  await expect(card).toContainText('3 / 2');
  await expect(card).toContainText('1 borrowed · 1 waiting · no limit');
  await expect(card).toContainText(`Booked by ${team.name} 3`);

  await card.getByRole('link', { name: 'See who shares it' }).click();
  const figures = (row: string) =>
    page
      .getByRole('row')
      .filter({ hasText: row })
      .getByRole('cell')
      .filter({ hasText: /^(\d+|Unlimited)$/ });
  // Used, reserved, nominal, borrowed, lendable, limit, free and waiting.
  await expect(figures(`${name} ClusterQueue`)).toHaveText(['3', '0', '2', '1', '0', 'Unlimited', '0', '1']);
  await expect(figures(`${team.name}-idle`)).toHaveText(['0', '0', '1', '0', '1', '1', '0', '0']);
  await expect(figures(`${cohort} Cohort, by name only`)).toHaveText([
    '3',
    '0',
    '3',
    '0',
    '0',
    '3',
    '0',
    '1',
  ]);
  await ui.expectAccessible();

  await page.getByRole('searchbox').fill('no-such-queue');
  await expect(page.getByRole('heading', { name: 'No quota matches' })).toBeVisible();
});

test('a queue has a chart with its stops, and its row a sparkline', async ({ ui, team, page }) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 3);
  await team.waitForRunningPods(2);
  await team.setStopPolicy(name, 'Hold');
  await ui.visit(`/queues/clusterqueue:${name}`);
  const card = page.getByRole('region', { name: 'Recent use' });
  await expect(card).toContainText(/Recording began at .*\d\d:\d\d:\d\d/);
  const time = card.getByRole('slider', { name: 'Time' });
  await expect(time).toHaveAttribute('aria-valuetext', /Pending \d, Admitted 2, Fullest quota 100%$/);
  await expect(card.getByRole('list', { name: 'Stops and outages' })).toContainText('Held');
  await expect(card).toContainText(/Held · Peak of the 15s from/);
  await ui.expectAccessible();
  // It is checked only once the URL has changed, which `check` does not wait for.
  await card.getByRole('radio', { name: '6 hours' }).click();
  await expect(card.getByRole('radio', { name: '6 hours' })).toBeChecked();
  await expect(page).toHaveURL(/range=6h/);

  await ui.list(team.name);
  await expect(ui.row(name).getByRole('img')).toHaveAccessibleName(/up to \d pending and 2 admitted$/);
});

test('what needs attention leads to its cause', async ({ ui, team, page, sandbox }) => {
  // Its name sorts first, whatever other tests have left behind.
  const name = `0-${team.name}`;
  const { clusterQueues } = team.kueue;
  await ui.list(team.name);
  await sandbox.kube.create(clusterQueues, team.kueue.clusterQueue(name, { quota: { [name]: { cpu: 1 } } }));
  const entry = page
    .getByRole('region', { name: 'Needs attention' })
    .getByRole('link', { name: new RegExp(name) });
  await expect(entry).toContainText(/Inactive.*missing ResourceFlavor/);
  await ui.expectAccessible();
  await entry.click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  await sandbox.kube.delete(clusterQueues, { name });
});
