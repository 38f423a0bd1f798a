import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import { expect, test } from './support/fixtures';

for (const kind of ['cluster', 'local'] as const) {
  test(`holds, opens and drains a Kueue ${kind} queue`, { tag: '@main' }, async ({ ui, team }) => {
    const { name, local } = await team.kueueQueue('a');
    const label = kind === 'cluster' ? name : local;
    await team.submitJobs(name, 3);
    await ui.list(team.name);
    await ui.expectRow(label, { State: 'Open', Pending: 1, Admitted: 2 });

    await ui.choose('Hold', label);
    await ui.expectEffect(2, 'Keep running');
    await ui.expectEffect(1, 'Keep waiting');
    await ui.dialog.getByLabel('Reason').fill('<b>Driver</b> upgrade');
    await ui.confirm('Hold queue');
    await expect(ui.notifications).toContainText(`Held ${label}`);
    expect(await team.stopPolicy(name, kind)).toBe('Hold');
    await expect(ui.row(label)).toContainText('<b>Driver</b> upgrade');
    await team.submitJobs(name, 1);
    await ui.expectRow(label, { State: 'Held', Pending: 2, Admitted: 2 });
    await ui.expectRow(local, { State: 'Held' });

    await ui.act('Open', label);
    await ui.expectRow(label, { State: 'Open' });
    expect(await team.stopPolicy(name, kind)).toBe('None');

    await ui.choose('Drain', label);
    await ui.expectEffect(2, 'Evicted');
    await expect(ui.button('Drain queue')).toBeDisabled();
    await ui.confirm('Drain queue', name);
    await expect(ui.notifications).toContainText(`Drained ${label}`);
    await ui.expectRow(label, { State: 'Drained', Pending: 4, Admitted: 0 });
    expect(await team.stopPolicy(name, kind)).toBe('HoldAndDrain');
    expect((await team.list(JOBS)).map(({ spec }) => spec?.suspend)).toEqual([true, true, true, true]);
  });
}

test(
  'closes a ClusterQueue, which refuses jobs and finishes its backlog',
  { tag: '@main' },
  async ({ ui, team, sandbox }) => {
    const { name } = await team.kueueQueue('a');
    await team.submitJobs(name, 1);
    await ui.list(team.name);
    await ui.expectRow(name, { State: 'Open', Admitted: 1 });

    await ui.choose('Close', name);
    await ui.dialog.getByLabel('Reason').fill('Moving to the new pool');
    await ui.confirm('Close queue');
    await ui.expectRow(name, { State: 'Closing', Admitted: 1 });
    const submit = () =>
      sandbox.kube
        .create(JOBS, job(team.name, 'late', { queue: name }), { dryRun: true })
        .then(() => 'accepted', String);
    await expect.poll(submit).toContain('Moving to the new pool');

    await expect.poll(() => sandbox.nodes.finish({ namespace: team.name })).toBe(1);
    await ui.expectRow(name, { State: 'Closed', Admitted: 0 });
    await ui.act('Open', name);
    await expect.poll(submit).toBe('accepted');
  },
);

test('deletes empty queues, and offers their manifest', { tag: '@main' }, async ({ ui, team, page }) => {
  const { name, local } = await team.kueueQueue('a');
  await ui.list(team.name);
  await ui.expectRow(local, { State: 'Open' });
  await ui.act('Delete', local);
  await expect(ui.row(local)).toBeHidden();
  expect(await team.stopPolicy(name, 'local')).toBe('gone');

  const download = page.waitForEvent('download');
  await ui.notifications.getByRole('button', { name: 'Save manifest' }).click();
  const manifest = parse(await readFile(await (await download).path(), 'utf8'));
  expect(manifest).toMatchObject({ kind: 'LocalQueue', metadata: { name }, spec: { clusterQueue: name } });

  await ui.act('Delete', name);
  await expect(ui.notifications).toContainText(`Deleted ${name}`);
  expect(await team.stopPolicy(name)).toBe('gone');
});

test(
  'refuses to delete a busy queue, names its work, and cancels it when told to',
  { tag: '@main' },
  async ({ ui, team }) => {
    const { name } = await team.kueueQueue('a');
    await team.submitJobs(name, 3);
    await ui.list(team.name);
    await ui.expectRow(name, { Pending: 1, Admitted: 2 });

    await ui.choose('Delete', name);
    await expect(ui.dialog.getByRole('listitem').filter({ hasText: `${team.name}/job-3` })).toBeVisible();
    await expect(ui.button('Delete queue')).toBeDisabled();
    await ui.expectAccessible();

    await ui.dialog.getByRole('radio', { name: /Cancel the work/ }).check();
    await ui.expectEffect(3, 'Cancelled');
    await ui.confirm('Delete queue', name);
    await expect(ui.notifications).toContainText(`Deleted ${name}`);
    expect(await team.stopPolicy(name)).toBe('gone');
    expect(await team.list(JOBS)).toEqual([]);
  },
);

test('deletes a queue from under its work, which a drain then stops only with consent', async ({
  ui,
  team,
  page,
}) => {
  const { name, local } = await team.kueueQueue('a');
  const suspended = async () => (await team.list(JOBS)).map(({ spec }) => spec?.suspend);
  await team.submitJobs(name, 2);
  await team.waitForRunningPods(2);
  await team.submitJobs(name, 1);
  await ui.list(team.name);
  await ui.expectRow(local, { Pending: 1, Admitted: 2 });

  await ui.choose('Delete', local);
  await ui.dialog.getByRole('radio', { name: /Leave the work behind/ }).check();
  await ui.expectEffect(1, 'Stranded');
  await ui.expectEffect(2, 'Keep running');
  await expect(ui.button('Delete queue')).toBeDisabled();
  await ui.confirm('Delete queue', name);
  await expect(ui.notifications).toContainText(`Deleted ${local}`);
  expect(await team.stopPolicy(name, 'local')).toBe('gone');
  expect(await suspended()).toEqual([false, false, true]);

  await ui.choose('Drain', name);
  await ui.expectEffect(2, 'In the way');
  await page.getByRole('checkbox', { name: 'Also suspend 2 workloads whose LocalQueue is gone' }).check();
  await ui.expectEffect(2, 'Evicted');
  await ui.confirm('Drain queue', name);
  await ui.expectRow(name, { State: 'Drained', Admitted: 0 });
  expect(await suspended()).toEqual([true, true, true]);
});

test('follows a drain on the queue page until the last pod has ended', async ({
  ui,
  team,
  page,
  sandbox,
}) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 2, { script: { stopSeconds: 'never' } });
  await team.waitForRunningPods(2);
  await ui.visit(`/queues/clusterqueue:${name}`);
  await ui.button('Drain').click();
  await ui.dialog.getByLabel('Reason').fill('New firmware');
  await ui.confirm('Drain queue', name);

  const status = page.getByRole('region', { name: 'Status' });
  await expect(status).toContainText('2 pods still terminating');
  await expect(status).toContainText('“New firmware”');
  await expect(ui.notifications).toContainText(`Draining ${name}`);
  await ui.expectAccessible();

  await sandbox.nodes.release({ namespace: team.name, owner: 'job-1' });
  await page.reload();
  await expect(status).toContainText('1 pod still terminating');
  await sandbox.nodes.release({ namespace: team.name });
  await expect(page.getByRole('status', { name: 'State' })).toHaveText('Drained');
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('list', { name: 'History' })).toContainText(
    /Drain by .* via UI.*New firmware.*Evicted: 2/,
  );
});
