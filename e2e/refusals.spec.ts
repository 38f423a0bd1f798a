import { startSandbox } from '@/sandbox';
import { Console } from './support/console';
import { expect, test } from './support/fixtures';

test("shows a refusal in the cluster's words, and keeps what was typed", async ({
  ui,
  team,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 4\d\d/);
  const { name } = await team.kueueQueue('a');
  await ui.list(team.name);
  await ui.choose('Hold', name);
  await ui.dialog.getByLabel('Reason').fill('Upgrade');
  await team.forbidChanges(name, 'Frozen for the audit');
  await ui.confirm('Hold queue');
  await expect(ui.dialog.getByRole('alert')).toContainText(
    new RegExp(`Could not hold ${name}:.*Frozen for the audit`),
  );
  await expect(ui.dialog.getByLabel('Reason')).toHaveValue('Upgrade');
  await ui.expectAccessible();
  expect(await team.stopPolicy(name)).toBe('None');
});

test('asks again when the harm has grown since the preview', async ({
  ui,
  team,
  context,
  sluice,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 409/);
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1);
  await ui.list(team.name);
  await ui.expectRow(name, { Admitted: 1 });
  await ui.choose('Drain', name);
  await ui.expectEffect(1, 'Evicted');

  await team.submitJobs(name, 1);
  const witness = new Console(await context.newPage(), sluice.url);
  await witness.list(team.name);
  await witness.expectRow(name, { Admitted: 2 });
  await ui.confirm('Drain queue', name);
  await expect(ui.dialog.getByRole('alert')).toContainText('Nothing was done');
  await ui.expectEffect(2, 'Evicted');
  await expect(ui.button('Drain queue')).toBeDisabled();
  expect(await team.stopPolicy(name)).toBe('None');

  await ui.confirm('Drain queue', name);
  await ui.expectRow(name, { State: 'Drained' });
});

test('never deletes a newer queue of the same name', async ({ ui, team, sandbox, expectedErrors }) => {
  expectedErrors.push(/status of 409/);
  const { name, local } = await team.kueueQueue('a');
  await ui.list(team.name);
  await ui.choose('Delete', local);
  await expect(ui.button('Delete queue')).toBeEnabled();
  await sandbox.kube.delete(team.kueue.localQueues, { namespace: team.name, name });
  await sandbox.kube.create(team.kueue.localQueues, team.kueue.localQueue(team.name, name, name, 'Hold'));
  await expect(ui.page.locator('tr', { hasText: local })).toContainText('Held');
  await ui.confirm('Delete queue');
  await expect(ui.dialog.getByRole('alert')).toContainText(`Could not delete ${local}`);
  expect(await team.stopPolicy(name, 'local')).toBe('Hold');
});

test('a read-only console has no buttons', async ({ team, page, serve }) => {
  const { name } = await team.kueueQueue('a');
  const ui = new Console(page, (await serve({ args: ['--read-only'] })).url);
  await ui.list(team.name);
  await expect(ui.button('Read-only')).toBeVisible();
  await ui.expectRow(name, { State: 'Open' });
  await expect(page.getByRole('button', { name: /^Actions for/ })).toHaveCount(0);
  await expect(page.getByRole('checkbox')).toHaveCount(0);
  await page.getByRole('link', { name, exact: true }).click();
  await expect(page.getByRole('status', { name: 'State' })).toHaveText('Open');
  await expect(page.getByRole('group', { name: 'Actions' })).toHaveCount(0);
});

test('missing rights are not shown as an empty cluster', async ({ page, serve, sandbox }) => {
  const ui = new Console(page, (await serve({ kubeconfig: sandbox.user('nobody').kubeconfig })).url);
  await ui.visit('/');
  await expect(page.getByRole('heading', { name: 'You cannot list queues' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Totals' })).toBeHidden();
  await ui.expectAccessible();
});

test('says that no scheduler is installed, and notices one that is added', async ({ page, serve }) => {
  const bare = await startSandbox();
  try {
    const ui = new Console(page, (await serve({ kubeconfig: bare.kubeconfig })).url);
    for (const path of ['/workloads', '/quota', '/']) {
      await ui.visit(path);
      await expect(page.getByRole('heading', { name: 'No batch scheduler is installed' })).toBeVisible();
    }
    await ui.expectAccessible();
    await bare.install('kueue');
    await expect(page.getByRole('heading', { name: 'No queues yet' })).toBeVisible();
    await expect(page.getByText('Volcano is not installed')).toBeVisible();
  } finally {
    await bare.stop();
  }
});

test('says so when a queue or a page does not exist', async ({ ui, team, page, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  await ui.visit('/nowhere');
  await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible();
  await ui.visit(`/queues/clusterqueue:${team.name}-a`);
  await expect(page.getByRole('heading', { name: `There is no queue ${team.name}-a` })).toBeVisible();
  await ui.expectAccessible();
  await team.kueueQueue('a');
  await expect(page.getByRole('status', { name: 'State' })).toHaveText('Open');
});
