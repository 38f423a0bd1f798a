import { startSandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { MultiKueueApi } from '@/sandbox/kueue/multikueue/objects';
import { contextsOf } from '@/test/support/clusters';
import { Console } from './support/console';
import { expect, test } from './support/fixtures';
import { Team } from './support/team';

test('a manager shows its workers, and work that is draining on one', async ({
  ui,
  team,
  page,
  sandbox,
  sluice,
}) => {
  const api = new MultiKueueApi(team.kueue);
  const [well, down] = [`${team.name}-well`, `${team.name}-down`];
  await sandbox.kube.create(api.clusters, api.cluster(well, 1));
  await sandbox.kube.create(api.clusters, api.cluster(down, 0));
  await sandbox.kube.create(api.configs, api.config(team.name, [well, down]));
  await sandbox.kube.create(team.kueue.admissionChecks, api.check(team.name));
  const { name } = await team.kueueQueue('a', { checks: [team.name] });
  await ui.visit(`/queues/localqueue:${team.name}:${name}`);
  await expect(page.getByRole('status', { name: 'State' })).toHaveText('Open');
  await expect(page.getByRole('region', { name: 'Dispatches to' }).getByRole('listitem')).toHaveText([
    `${down} Inactive`,
    `${well} Active`,
  ]);
  await team.submitJobs(name, 1, { script: { stopSeconds: 3600 } });
  const job = page.getByRole('row', { name: /job-1/ });
  await expect(job).toContainText(`running on ${well}`, { ignoreCase: true });
  await expect.poll(async () => (await team.list(JOBS))[0]?.status?.active).toBe(1);

  await team.setStopPolicy(name, 'HoldAndDrain');
  await expect(job).toContainText(`draining on ${well}`);
  await expect(job).not.toContainText('Admitted');

  await ui.visit(`/workloads?worker=${down}`);
  await expect(page.getByRole('heading', { name: 'No workload matches' })).toBeVisible();
  await ui.button('Clear filters').first().click();
  await ui.button('Worker').click();
  await page.getByRole('menuitemcheckbox', { name: well }).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: /^job-/ })).toHaveCount(1);
  const csv = await (await sluice.api.fetch(`/api/v1/workloads.csv?worker=${well}`)).text();
  expect(
    csv
      .trim()
      .split('\r\n')
      .map((line) => line.split(',').at(-2)),
  ).toEqual(['worker', well]);
  await job.getByRole('link', { name: 'job-1' }).click();
  for (const tab of ['pods', 'logs']) {
    await page.getByRole('tab', { name: tab }).click();
    await expect(page.getByRole('tabpanel')).toContainText(`Its ${tab} are on the worker ${well}`);
  }

  await ui.visit('/clusters');
  const workers = page
    .getByRole('list', { name: 'Workers' })
    .getByRole('listitem')
    .filter({ hasText: team.name });
  await expect(workers).toContainText([/Inactive.*connection refused/, /Active 1 draining.*Takes work from/]);
  await ui.expectAccessible();
});

test('of two clusters, the one that is down goes stale alone', async ({ team, page, sandbox, serve }) => {
  const far = await startSandbox({ kueue: true });
  try {
    const other = new Team(far, team.name);
    const [near, distant] = [await team.kueueQueue('near'), await other.kueueQueue('far')];
    await other.submitJobs(distant.name, 3);
    const ui = new Console(page, (await serve(contextsOf({ home: sandbox, away: far }))).url);
    await ui.list(team.name);
    await ui.expectRow(near.name, { State: 'Open' });

    await page.getByRole('button', { name: 'Cluster', exact: true }).click();
    await page.getByRole('menuitemcheckbox', { name: 'away' }).click();
    await page.keyboard.press('Escape');
    await expect(ui.names).toHaveText([distant.name, distant.local]);
    await expect(page.getByRole('region', { name: 'Totals' })).toContainText(/Queues2.*Pending1.*Admitted2/);
    await ui.list(team.name);

    await far.stop();
    await expect(page.getByRole('main').getByRole('alert')).toHaveText(/^Data of Kueue in away is from/);
    await expect(ui.connection).toHaveText('Partly stale');
    await expect(page.getByRole('row', { name: /away/ })).toContainText('Stale');
    await ui.expectRow(distant.name, { Pending: 1, Admitted: 2 });
    await ui.act('Hold', near.name);
    await ui.expectRow(near.name, { State: 'Held' });
  } finally {
    await far.stop();
  }
});
