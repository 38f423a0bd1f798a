import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { type Job, JOBS } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { expect, test } from './support/fixtures';
import { Team } from './support/team';

const names = (page: Page) =>
  page.getByRole('table', { name: 'Workloads' }).getByRole('link', { name: /^(job|bulk)-\d+$/ });

test('the list spans both schedulers, says why, and filters, sorts and exports @main', async ({
  ui,
  team,
  page,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1, { requests: { cpu: 2 } });
  await team.waitForRunningPods(1);
  await ui.visit(`/workloads?namespace=${team.name}&sort=name`);
  await team.submitJobs(name, 1, { podLabels: { user: 'grace' } });
  await team.submitJobs(name, 1, { requests: { cpu: 3 } });
  await team.submitVolcanoJobs(await team.volcanoQueue('v'), 1);
  await expect(names(page)).toHaveText(['job-1', 'job-2', 'job-3', 'job-4']);
  await expect(ui.row('job-2')).toContainText(`Needs 1 cpu in flavor ${name}, none is free.`);
  await expect(ui.row('job-2')).toContainText('by grace');
  await expect(ui.row('job-3')).toContainText('It can never fit');
  await expect(ui.row('job-4')).toContainText('Admitted');
  await ui.expectAccessible();

  await ui.button('Name').click();
  await page.getByRole('search').getByRole('button', { name: 'State' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Pending' }).click();
  await page.keyboard.press('Escape');
  await expect(names(page)).toHaveText(['job-3', 'job-2']);
  const download = page.waitForEvent('download');
  await ui.button('Export CSV').click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv.match(/(?<=,Job,)job-\d/g)).toEqual(['job-3', 'job-2']);

  const selection = page.getByRole('region', { name: 'Selection' });
  await page.getByRole('checkbox', { name: 'Select job-3' }).check();
  await expect(selection).toBeVisible();
  await page.getByRole('searchbox').fill('job-2');
  await expect(names(page)).toHaveText(['job-2']);
  await expect(selection, 'a new filter clears the ticks').toBeHidden();
  await page.getByRole('checkbox', { name: 'Select job-2' }).check();
  await sandbox.kube.delete(JOBS, { namespace: team.name, name: 'job-1' });
  await expect(selection, 'an admitted job is no longer in the list').toBeHidden();
  await page.getByRole('searchbox').fill('no-such-job');
  await expect(page.getByRole('heading', { name: 'No workload matches' })).toBeVisible();

  await ui.visit('/workloads?waitingLongerThan=soon');
  await expect(page.getByRole('tabpanel')).toContainText(/Could not list the workloads.*waitingLongerThan/);
  await expect(ui.connection).toHaveText('Live');
});

test("a workload's page explains it, and acts on it @main", async ({ ui, team, page }) => {
  const { name } = await team.kueueQueue('a');
  const other = await team.kueueQueue('b');
  await team.submitJobs(name, 1, { requests: { cpu: 2 } });
  await team.waitForRunningPods(1);
  await team.submitJobs(name, 1);
  await ui.visit(`/workloads?namespace=${team.name}`);
  await page.getByRole('link', { name: 'job-2' }).click();
  const why = page.getByRole('region', { name: 'Why' });
  const state = page.getByRole('status', { name: 'State' });
  await expect(why).toContainText(/none is free.*The scheduler last said.*1 more needed/);
  await ui.expectAccessible();

  await ui.button('Prioritize').click();
  await ui.dialog.getByLabel('New priority').fill('1,5');
  await expect(ui.dialog.getByRole('alert')).toContainText('"1,5" is not a whole number');
  await expect(ui.button('Prioritize workload')).toBeDisabled();
  await ui.dialog.getByLabel('New priority').fill('70');
  await ui.confirm('Prioritize workload');
  await expect(ui.notifications).toContainText('Prioritized job-2');
  await expect(page.getByRole('main')).toContainText(/Priority\s*70/);

  await ui.button('Move').click();
  await ui.dialog.getByLabel('New queue').fill(other.name);
  await ui.confirm('Move workload');
  await expect(state).toHaveText('Admitted');
  await expect(ui.button('Move')).toBeDisabled();
  await expect(page.getByRole('list', { name: 'Timeline' })).toContainText(/Submitted.*reserved.*Admitted/);
  await team.waitForRunningPods(2);
  await page.getByRole('tab', { name: 'Pods' }).click();
  await page.getByRole('button', { name: /^Log of job-2/ }).click();
  await expect(page.getByRole('tabpanel')).toContainText('Started main of job-2');
  await page.getByRole('tab', { name: 'Events' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('QuotaReserved');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await expect(page.getByRole('tabpanel')).toContainText(`queueName: ${other.name}`);

  await ui.button('Suspend').click();
  await ui.dialog.getByLabel('Reason').fill('<b>bad</b> data');
  await ui.confirm('Suspend workload', 'job-2');
  await expect(why).toContainText('Suspended by admin: <b>bad</b> data.');
  await ui.button('Resume').click();
  await ui.confirm('Resume workload');
  await expect(state).toHaveText('Admitted');

  await ui.button('Cancel').click();
  await ui.confirm('Cancel workload', 'job-2');
  await expect(state).toHaveText('Deleted');
  expect(await team.read(JOBS, 'job-2', team.name)).toBeUndefined();
});

test("a job's open page keeps its name when the job is deleted, also without a ledger", async ({
  serve,
  sandbox,
  team,
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 404/);
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1);
  const { url, api } = await serve({ args: ['--database=none'] });
  const { uid } = await waitFor(
    'the job',
    async () => (await api.workloads({ namespace: team.name })).workloads[0],
  );
  await page.goto(`${url}/workloads/${uid}`);
  const title = page.getByRole('heading', { level: 1 });
  await expect(title).toHaveText('job-1');

  await sandbox.kube.delete(JOBS, { namespace: team.name, name: 'job-1' });
  await expect(page.getByRole('main')).toContainText('This workload is gone');
  await expect(title).toHaveText('job-1');
  await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);
});

test("a pool's work is suspended, and resumed as a set", async ({ ui, team, page, sluice, sandbox }) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 2);
  await team.waitForRunningPods(2);
  await ui.visit(`/workloads?flavor=${name}`);
  await expect(names(page)).toHaveCount(2);
  await ui.button('Act on all that match').click();
  await ui.menuItem('Suspend').click();
  await ui.dialog.getByLabel('Reason').fill(`upgrade of ${name}`);
  await ui.expectKubectl('kubectl patch workloads.kueue.x-k8s.io');
  await ui.expectAccessible();
  await ui.confirm('Suspend 2 workloads', 'suspend');
  await expect(ui.dialog).toContainText('2 of 2 done');
  await ui.confirm('Done');
  await team.waitForRunningPods(0);

  // Another set folds both into one line, and a job that was suspended alone is no set.
  const other = new Team(sandbox, `${team.name}-other`);
  await other.submitJobs((await other.kueueQueue('a', { stopPolicy: 'Hold' })).name, 3);
  const waiting = async () =>
    (await sluice.api.workloads({ namespace: other.name })).workloads.map(({ uid }) => uid);
  await expect.poll(waiting).toHaveLength(3);
  const uids = await waiting();
  for (const [reason, workloads] of [
    ['alone', uids.slice(0, 1)],
    ['pair', uids.slice(1)],
  ] as const)
    await sluice.api.post('/api/v1/workload-actions', {
      action: 'suspend',
      workloads,
      reason,
      waitSeconds: 60,
    });
  const sets = page.getByRole('region', { name: 'Suspended sets' });
  await sets.getByText(/suspended in \d+ sets/).click();
  await expect(sets).toContainText('“pair”');
  await expect(sets).not.toContainText('“alone”');

  const set = page.getByRole('listitem').filter({ hasText: `upgrade of ${name}` });
  await set.getByRole('button', { name: 'Resume this set' }).click();
  await ui.confirm('Resume 2 workloads');
  await ui.confirm('Done');
  await expect(set).toBeHidden();
  await team.waitForRunningPods(2);

  for (const one of ['job-1', 'job-2']) await page.getByRole('checkbox', { name: `Select ${one}` }).check();
  await page.getByRole('region', { name: 'Selection' }).getByRole('button', { name: 'Cancel' }).click();
  await ui.confirm('Cancel 2 workloads', 'cancel');
  await expect(ui.dialog).toContainText('2 of 2 done');
  expect(await team.list(JOBS)).toEqual([]);
});

test('a flood is scrolled through, traced to its user, and cancelled with a stop on the way', async ({
  ui,
  team,
  page,
  sandbox,
  expectedErrors,
}) => {
  const FLOOD = 200;
  const { workloads, apiVersion } = team.kueue;
  const { template } = job(team.name, 'bulk').spec as Job['spec'];
  await ensureNamespace(sandbox.kube, team.name);
  for (let made = 0; made <= FLOOD; made++) {
    const labels = { user: made < FLOOD ? 'ada' : 'bo', listed: 'yes' };
    await sandbox.kube.create(workloads, {
      apiVersion,
      kind: 'Workload',
      metadata: { namespace: team.name, name: `bulk-${1000 + made}`, labels },
      spec: { queueName: 'absent', podSets: [{ name: 'main', count: 1, template }] },
    });
  }
  await ui.visit(`/workloads?namespace=${team.name}&label=listed&sort=name`);
  await expect(page.getByText('201 workloads')).toBeVisible();
  for (const one of ['bulk-1000', 'bulk-1001'])
    await page.getByRole('checkbox', { name: `Select ${one}` }).check();
  await page.keyboard.press('End');
  await expect(names(page).last()).toHaveText('bulk-1200');
  expect(await names(page).count()).toBeLessThan(50);

  // Rows that are scrolled away keep their ticks for as long as they match.
  const selected = page.getByRole('region', { name: 'Selection' }).getByRole('status');
  await expect(selected).toHaveText('2 selected');
  await sandbox.kube.patch(
    workloads,
    { namespace: team.name, name: 'bulk-1000' },
    { metadata: { labels: { listed: null } } },
  );
  await expect(selected).toHaveText('1 selected');

  await names(page).last().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('bulk-1200');
  // The list's rows are then no longer at hand, as after some seconds on another page.
  await page.reload();
  await expect(ui.connection).toHaveText('Live');
  await page.goBack();
  await expect(ui.row('bulk-1200')).toBeInViewport();

  await ui.button('Remove the filter listed').click();
  await page.getByRole('tab', { name: 'Groups' }).click();
  await page.getByLabel('Group by').selectOption('label:user');
  await expect(ui.row('ada').getByRole('cell').nth(1)).toHaveText('200');
  await ui.expectAccessible();

  // The first run is slow enough to stop, and its first stop meets a replica that does not know it.
  await ui.button('Actions for ada').click();
  await ui.menuItem('Cancel').click();
  await ui.dialog.getByLabel('Type cancel to confirm').fill('cancel');
  await page.route(/workload-actions(\?|$)/, (route) => {
    const body = route.request().postDataJSON();
    return route.continue(body ? { postData: { ...body, perSecond: 0.1 } } : {});
  });
  expectedErrors.push(/404/);
  await page.route(
    /\/stop$/,
    (route) => route.continue({ url: route.request().url().replace('/stop', 'x/stop') }),
    {
      times: 1,
    },
  );
  await ui.confirm('Cancel 200 workloads');
  await expect(ui.dialog).toContainText(/[1-9]\d* of 200 done/);
  await ui.confirm('Go on in the background');
  await ui.button('Follow or stop').click();
  await ui.confirm('Stop');
  await expect(ui.dialog).toContainText(/not reached.*Stopped by admin/);
  await ui.confirm('Done');
  await page.unrouteAll();

  await ui.button('Actions for ada').click();
  await ui.menuItem('Cancel').click();
  await ui.dialog.getByLabel('Type cancel to confirm').fill('cancel');
  await ui.dialog.getByRole('button', { name: /^Cancel \d+ workloads$/ }).click();
  await expect(ui.dialog.getByRole('status')).toHaveText(/^(\d+) of \1 done$/);
  expect((await team.list(workloads)).map(({ metadata }) => metadata.name)).toEqual(['bulk-1200']);
  await sandbox.kube.delete(workloads, { namespace: team.name, name: 'bulk-1200' });
});
