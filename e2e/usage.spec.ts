import { JOBS } from '@/sandbox/kubernetes/types';
import { expect, test } from './support/fixtures';

test.use({ timezoneId: 'Asia/Kathmandu' });

test('a preempted job is found from the usage, and keeps its page once deleted', async ({
  ui,
  team,
  page,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a', { preemption: { withinClusterQueue: 'LowerPriority' } });
  await sandbox.kube.create(team.kueue.priorityClasses, team.kueue.priorityClass(name, 100));
  await team.submitJobs(name, 1, { pods: 2 });
  await team.waitForRunningPods(2);
  await team.submitJobs(name, 1, { priorityClass: name });
  await team.waitForRunningPods(1);

  await ui.visit(`/queues/clusterqueue:${name}?range=7d`);
  await expect(page.getByRole('radio', { name: '7 days' })).toBeChecked();
  await page.getByRole('link', { name: 'See its usage' }).click();
  await page.getByLabel('Resource').selectOption('cpu');
  await expect(page.getByRole('main')).toContainText(/in Asia\/Kat.*of this period was not recorded/);
  await expect(page.getByRole('region', { name: 'Totals' })).toContainText(/CPU-hours held.*jobs?/);
  await ui.expectAccessible();
  const exported = async (button: string) => {
    const download = page.waitForEvent('download');
    await ui.button(button).click();
    return String(Buffer.concat(await (await (await download).createReadStream()).toArray()));
  };
  expect(await exported('Export CSV')).toContain(team.name);
  expect(await exported('Export jobs')).toContain(`job-2,${team.name},`);

  await page.getByRole('table').getByRole('link', { name: team.name }).click();
  await expect(ui.row('job-2')).toContainText('Admitted');
  await page.goBack();
  await expect(page.getByRole('table', { name: 'Usage by namespace' })).toBeVisible();

  await page.getByRole('navigation', { name: 'Reports' }).getByText('Preemptions').click();
  await expect(ui.row('job-1')).toContainText(/job-1.*job-2.*Prioritization/);
  await page.setViewportSize({ width: 390, height: 900 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await ui.expectAccessible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.getByRole('link', { name: 'job-1' }).click();
  const note = page.getByRole('region', { name: 'Preemptions' });
  await expect(note).toContainText(`for ${team.name}/job-2 in queue ${name}`);
  await sandbox.kube.delete(JOBS, { namespace: team.name, name: 'job-1' });
  await expect(page.getByRole('status', { name: 'State' })).toHaveText('Deleted');
  await expect(page.getByRole('list', { name: 'Timeline' })).toContainText(/Admitted.*Evicted.*Deleted/);
  await expect(note).toBeVisible();
  await ui.expectAccessible();

  await ui.visit(`/workloads?q=${team.name}/job-1`);
  await ui.button('Look among deleted jobs').click();
  await expect(ui.row('job-1')).toContainText('Deleted');
});

test("a parent queue's usage is that of the queues below it", async ({ ui, team, page }) => {
  const parent = await team.volcanoQueue('parent');
  const child = await team.volcanoQueue('child', { parent });
  await team.submitVolcanoJobs(child, 1);
  await team.waitForRunningPods(1);
  await ui.visit(`/usage?queue=volcano:${parent}&resource=cpu`);
  await expect(ui.row(child)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Totals' })).toContainText('1 job');
});
