import { JOBS, QUEUES } from '@/sandbox/volcano/kinds';
import { Console } from './support/console';
import { expect, test } from './support/fixtures';

test('closes, opens and deletes a Volcano queue', { tag: '@main' }, async ({ ui, team, page }) => {
  const name = await team.volcanoQueue('a');
  await ui.list(team.name);
  await ui.expectRow(name, { State: 'Open', Pending: 0, Admitted: 0 });

  await ui.button(`Actions for ${name}`).click();
  await expect(ui.menuItem('Hold')).toBeDisabled();
  await expect(ui.menuItem('Hold')).toContainText('Volcano cannot hold a queue');
  await page.keyboard.press('Escape');

  await ui.act('Close', name);
  await ui.expectRow(name, { State: 'Closed' });
  expect(await team.volcanoState(name)).toBe('Closed');

  await ui.act('Open', name);
  await ui.expectRow(name, { State: 'Open' });
  expect(await team.volcanoState(name)).toBe('Open');

  await ui.act('Delete', name);
  await expect(ui.notifications).toContainText(`Deleted ${name}`);
  expect(await team.volcanoState(name)).toBe('gone');
});

test('shows Closing while a Volcano queue has work', { tag: '@main' }, async ({ ui, team, sandbox }) => {
  const name = await team.volcanoQueue('a');
  await team.submitVolcanoJobs(name, 1);
  await team.waitForRunningPods(1);
  await ui.list(team.name);
  await ui.expectRow(name, { Admitted: 1 });

  await ui.act('Close', name);
  await expect.poll(() => team.volcanoState(name)).toBe('Closing');
  await ui.expectRow(name, { State: 'Closing', Admitted: 1 });
  await expect(ui.notifications).toContainText(`${name} refuses new submissions`);

  await sandbox.kube.delete(JOBS, { namespace: team.name, name: 'job-1' });
  await ui.expectRow(name, { State: 'Closed', Admitted: 0 });
});

test('drains a Volcano queue, and Open resumes its jobs', { tag: '@main' }, async ({ ui, team }) => {
  const name = await team.volcanoQueue('a');
  await team.submitVolcanoJobs(name, 2);
  await expect.poll(() => team.volcanoPhases()).toEqual(['Running', 'Running']);
  await ui.list(team.name);
  await ui.expectRow(name, { Admitted: 2 });

  await ui.choose('Drain', name);
  await ui.expectEffect(2, 'Evicted');
  await ui.confirm('Drain queue', name);
  await ui.expectRow(name, { State: 'Drained', Admitted: 0 });
  await expect.poll(() => team.volcanoPhases()).toEqual(['Aborted', 'Aborted']);

  await ui.choose('Open', name);
  await ui.expectEffect(2, 'Resumed');
  await ui.confirm('Open queue');
  await ui.expectRow(name, { State: 'Open', Admitted: 2 });
  await expect.poll(() => team.volcanoPhases()).toEqual(['Running', 'Running']);
});

test('aborts a job that cannot be resumed only with consent', async ({ ui, team }) => {
  const name = await team.volcanoQueue('a');
  await team.submitVolcanoJobs(name, 1);
  await team.submitVolcanoJobs(name, 1, 1);
  await expect.poll(() => team.volcanoPhases()).toEqual(['Running', 'Running']);
  await ui.list(team.name);
  await ui.expectRow(name, { Admitted: 2 });

  await ui.choose('Drain', name);
  const consent = ui.dialog.getByRole('checkbox', { name: 'Also abort 1 job that cannot be resumed' });
  await expect(consent).not.toBeChecked();
  await ui.expectEffect(1, 'In the way');
  await consent.check();
  await ui.expectEffect(1, 'Lost for good');
  await ui.expectAccessible();
  await consent.uncheck();
  await ui.expectEffect(1, 'In the way');
  await ui.confirm('Drain queue', name);
  await expect(ui.notifications).toContainText('Stalled. See why');
  await ui.expectRow(name, { State: 'Draining', Admitted: 1 });
  await expect.poll(() => team.volcanoPhases()).toEqual(['Aborted', 'Running']);

  await ui.choose('Drain', name);
  await consent.check();
  await ui.expectEffect(1, 'Lost for good');
  await ui.confirm('Drain queue', name);
  await ui.expectRow(name, { State: 'Drained', Admitted: 0 });
  await expect.poll(() => team.volcanoPhases()).toEqual(['Aborted', 'Aborted']);
});

test('names who locked a queue by patching its status, and repairs it', async ({
  ui,
  team,
  page,
  sandbox,
}) => {
  const name = await team.volcanoQueue('a');
  const state = page.getByRole('status', { name: 'State' });
  await ui.visit(`/queues/volcano:${name}`);
  await expect(state).toHaveText('Open');
  await expect(ui.button('Repair')).toBeHidden();

  const closed = { status: { state: 'Closed' } };
  await sandbox.kube.patch(QUEUES, { name, subresource: 'status' }, closed, { fieldManager: 'by-hand' });
  await ui.button('Repair').click();
  await expect(ui.dialog).toContainText('by-hand');
  await ui.expectAccessible();
  await ui.confirm('Repair queue');
  await expect(ui.notifications).toContainText(`Repaired ${name}`);
  await expect(ui.button('Repair')).toBeHidden();
  expect(await team.volcanoState(name)).toBe('Closed');

  await ui.button('Open').click();
  await ui.confirm('Open queue');
  await expect(state).toHaveText('Open');
  expect(await team.volcanoState(name)).toBe('Open');
});

test('never reports success when no controller takes the request', async ({ team, sandbox, serve, page }) => {
  const name = await team.volcanoQueue('a');
  const ui = new Console(page, (await serve({ args: ['--command-timeout', '8'] })).url);
  await ui.list(team.name);
  await sandbox.backend('volcano').stopController();
  try {
    await ui.act('Close', name);
    await expect(ui.notifications).toContainText(`Could not close ${name}`);
    await expect(ui.notifications).toContainText(/withdr/);
    await ui.expectRow(name, { State: 'Open' });
  } finally {
    await sandbox.backend('volcano').startController();
  }
  expect(await team.volcanoState(name)).toBe('Open');
});
