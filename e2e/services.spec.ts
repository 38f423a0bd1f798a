import { manifestsOf, submit } from '@/sandbox/owners';
import { expect, test } from './support/fixtures';

test('a Deployment is one row, and each action says what becomes of all its replicas', async ({
  ui,
  team,
  page,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a');
  const outline = { namespace: team.name, name: 'chat', queue: name, replicas: 3, requests: { cpu: 1 } };
  await submit(sandbox.kube, manifestsOf('Deployment', outline));
  await team.waitForRunningPods(2);

  await ui.list(team.name);
  await ui.expectRow(name, { Pending: 1, Admitted: 2 });
  await ui.choose('Hold', name);
  await expect(ui.dialog).toContainText(/Deployment \S*chat/);

  await ui.visit(`/workloads?namespace=${team.name}`);
  await expect(ui.row('chat')).toContainText(/Deployment in \S+ · 3 replicas.*2 of 3.*1 replica pending/);
  await page.getByRole('link', { name: 'chat', exact: true }).click();
  await page.getByRole('tab', { name: 'Replicas' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('3 replicas: 2 admitted and 1 pending');
  await expect(ui.button('Suspend')).toBeDisabled();
  await ui.expectAccessible();

  await ui.button('Cancel').click();
  await expect(ui.dialog).toContainText('chat Deployment, 3 replicas');
  await expect(ui.dialog.getByText('Only this replica')).toBeHidden();
  await ui.confirm('Cancel 3 replicas', 'chat');
  await expect(ui.notifications).toContainText('Cancelled chat');
  await team.waitForRunningPods(0);
});
