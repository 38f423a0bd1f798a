import { PODS } from '@/lib/kube/types';
import { plainPod } from '@/sandbox/volcano/objects';
import { expect, test } from './support/fixtures';

test('a search finds jobs that have no workload, each with its reason', async ({
  ui,
  team,
  page,
  sandbox,
}) => {
  const { name: queue } = await team.kueueQueue('a');
  const priorityClass = `${team.name}-hihg`;
  await team.submitJobs(queue, 1, { priorityClass });
  const pod = { namespace: team.name, name: `${team.name}-lost`, queue: 'nowhere', requests: { cpu: '1' } };
  await sandbox.kube.create(PODS, plainPod(pod));

  await ui.visit(`/workloads?q=${team.name}`);
  const card = page.getByRole('region', { name: 'Jobs without a workload' });
  await expect(card.getByRole('listitem')).toContainText([
    new RegExp(`job-1.*${priorityClass}, which does not exist.*Create that class`),
    /-lost.*Its queue nowhere does not exist/,
  ]);
  await ui.expectAccessible();

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Jump to' }).fill(pod.name);
  await page.getByRole('option', { name: /Its queue is missing/ }).click();
  await expect(card.getByRole('heading', { level: 3 })).toHaveText([pod.name]);
});

test('a search for such jobs that fails is not shown as finding none', async ({
  ui,
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/Failed to load resource/);
  await page.route('**/api/v1/jobs?*', (route) => route.abort());
  await ui.visit('/workloads?q=anything');
  await expect(page.getByText('Could not look for jobs that have no workload')).toBeVisible();
});
