import { PODS } from '@/lib/kube/types';
import { expect, test } from './support/fixtures';

test('a waiting job gets a forecast once jobs have ended, wherever it is shown', async ({
  ui,
  team,
  page,
}) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1);
  await team.waitForRunningPods(1);
  await team.submitJobs(name, 1, { pods: 2 });
  await ui.visit(`/tenant?namespace=${team.name}`);
  const waiting = page.getByRole('region', { name: 'Waiting' });
  await expect(waiting).toContainText('No forecast. Sluice has seen fewer than 3 jobs end here');

  await team.submitJobs(name, 3, { script: { runSeconds: 1 } });
  await expect
    .poll(async () => (await team.list(PODS)).filter(({ status }) => status?.phase === 'Succeeded').length)
    .toBe(3);
  const estimate = /Admission likely in .*min/;
  await expect(waiting).toContainText(estimate);

  await ui.visit(`/queues/clusterqueue:${name}`);
  await expect(ui.row('job-2')).toContainText(estimate);
  await expect(page.getByRole('region', { name: 'Forecasts' })).toContainText(/No start|recent start/);
  await ui.button('Hold').click();
  await expect(ui.dialog).toContainText(/Nothing left running, estimatedLikely in/);
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'job-2', exact: true }).click();
  const why = page.getByRole('region', { name: 'Why' });
  await expect(why).toContainText(
    /Admission likely in .*behind about 1 running workload.*pods may start later/,
  );
  await ui.expectAccessible();
  await team.setStopPolicy(name, 'Hold');
  await expect(why).toContainText('No forecast. Its queue is stopped, with no end planned.');
});
