import { readFile } from 'node:fs/promises';
import { parseAllDocuments } from 'yaml';
import { JOBS } from '@/sandbox/kubernetes/types';
import { KUEUE } from '@/sandbox/kueue/objects';
import { expect, test } from './support/fixtures';

test(
  'a maintenance: drain a cohort, watch it finish, undo',
  { tag: '@main' },
  async ({ ui, team, sandbox }) => {
    const cohort = team.name;
    const busy = await team.kueueQueue('busy', { cohort });
    const held = await team.kueueQueue('held', { cohort, stopPolicy: 'Hold' });
    const outside = await team.kueueQueue('outside');
    await team.submitJobs(busy.name, 2, { script: { stopSeconds: 'never' } });
    await team.waitForRunningPods(2);
    await ui.list(team.name);
    await ui.expectRow(busy.name, { Admitted: 2 });
    const policies = () => Promise.all([busy, held, outside].map(({ name }) => team.stopPolicy(name)));

    await ui.choose('Drain', `cohort ${cohort}`);
    await ui.expectEffect(2, 'Evicted');
    await ui.expectKubectl(`kubectl patch clusterqueues.kueue.x-k8s.io ${busy.name}`);
    await ui.expectAccessible();
    await ui.confirm('Drain 2 queues', cohort);
    await expect(ui.dialog).toContainText('1 of 2 done');
    await expect(ui.dialog.getByRole('heading')).toHaveText('Draining 2 queues');
    expect(await policies()).toEqual(['HoldAndDrain', 'HoldAndDrain', 'None']);
    await ui.expectAccessible();

    await ui.confirm('Continue in the background');
    await ui.expectRow(busy.name, { State: 'Draining' });
    await sandbox.nodes.release({ namespace: team.name });
    await expect(ui.notifications).toContainText('Drained 2 queues');
    await ui.expectRow(busy.name, { State: 'Drained', Pending: 2, Admitted: 0 });

    await ui.notifications.getByRole('button', { name: 'Undo' }).click();
    await ui.confirm('Restore 2 queues');
    await expect(ui.dialog.getByRole('heading')).toHaveText('Restored 2 queues');
    await ui.confirm('Done');
    await ui.expectRow(busy.name, { State: 'Open', Admitted: 2 });
    await ui.expectRow(held.name, { State: 'Held' });
    expect(await policies()).toEqual(['None', 'Hold', 'None']);
  },
);

test('acts on all that match, gives a result per queue, and retries a failure', async ({
  ui,
  team,
  page,
}) => {
  const [first, second] = [await team.kueueQueue('a'), await team.kueueQueue('b')];
  await ui.visit(`/?q=${team.name}&kind=clusterqueue`);
  await expect(ui.names).toHaveText([first.name, second.name]);
  await page.getByRole('checkbox', { name: 'Select all that match' }).check();
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('2 selected');
  await ui.expectAccessible();
  await ui.button('Hold').click();
  await expect(ui.button('Hold 2 queues')).toBeEnabled();

  const lift = await team.forbidChanges(second.name, 'Frozen for the audit');
  await ui.confirm('Hold 2 queues');
  await expect(ui.dialog.getByRole('heading')).toHaveText('Held 1 of 2 queues');
  await expect(ui.dialog.getByRole('listitem').filter({ hasText: second.name })).toContainText(
    'Frozen for the audit',
  );

  await lift();
  await ui.confirm('Retry 1 failure');
  await ui.confirm('Hold 1 queue');
  await expect(ui.dialog.getByRole('heading')).toHaveText('Held 1 queue');
  expect([await team.stopPolicy(first.name), await team.stopPolicy(second.name)]).toEqual(['Hold', 'Hold']);

  // The undo outlives the page, and covers the retry too.
  await ui.visit(`/queues/clusterqueue:${first.name}?tab=history`);
  await ui.button('Undo its batch').click();
  await ui.confirm('Restore 2 queues');
  await expect(ui.dialog.getByRole('heading')).toHaveText('Restored 2 queues');
  expect([await team.stopPolicy(first.name), await team.stopPolicy(second.name)]).toEqual(['None', 'None']);
});

test('deletes many queues, names the busy one, and offers their manifests', async ({ ui, team, page }) => {
  const [idle, busy] = [await team.kueueQueue('a'), await team.kueueQueue('b')];
  await team.submitJobs(busy.name, 1);
  await ui.visit(`/?q=${team.name}&kind=localqueue`);
  await ui.expectRow(idle.local, { Admitted: 0 });
  await ui.expectRow(busy.local, { Admitted: 1 });
  await page.getByRole('checkbox', { name: 'Select all that match' }).check();
  await ui.button('Delete').click();
  await expect(ui.dialog.getByRole('list', { name: 'Queues that cannot be changed' })).toContainText(
    busy.local,
  );
  await expect(ui.button('Delete 1 queue')).toBeVisible();

  await ui.dialog.getByRole('radio', { name: /Cancel the work/ }).check();
  await ui.expectEffect(1, 'Cancelled');
  await expect(ui.button('Delete 2 queues')).toBeDisabled();
  await ui.confirm('Delete 2 queues', '2 queues');
  await expect(ui.dialog.getByRole('heading')).toHaveText('Deleted 2 queues');
  await expect(ui.button('Undo')).toBeHidden();
  for (const { name } of [idle, busy]) expect(await team.stopPolicy(name, 'local')).toBe('gone');
  expect(await team.list(JOBS)).toEqual([]);

  const download = page.waitForEvent('download');
  await ui.dialog.getByRole('button', { name: /^Save manifest/ }).click();
  const manifests = parseAllDocuments(await readFile(await (await download).path(), 'utf8'));
  expect(manifests.map((one) => one.getIn(['metadata', 'name']))).toEqual([idle.name, busy.name]);
});

test('a batch goes on while its dialog is closed', async ({ ui, team, page, sandbox }) => {
  const [first, second] = [await team.kueueQueue('a'), await team.kueueQueue('b')];
  await ui.visit(`/?q=${team.name}&kind=localqueue`);
  for (const { local } of [first, second]) await ui.expectRow(local, { State: 'Open' });
  await page.getByRole('checkbox', { name: 'Select all that match' }).check();
  await ui.button('Hold').click();

  // The request stays open for as long as it waits for Kueue's answer.
  await sandbox.backend('kueue').stopController();
  try {
    await ui.confirm('Hold 2 queues');
    await ui.confirm('Continue in the background');
    await expect(ui.dialog).toBeHidden();
    await expect(page.getByRole('region', { name: 'Selection' })).toBeHidden();
    await page.getByRole('link', { name: 'Quota', exact: true }).click();
    await expect(ui.notifications).toContainText(/Holding 2 queues.*0 of 2 done/);
  } finally {
    await sandbox.backend('kueue').startController();
  }
  await expect(ui.notifications).toContainText(/Held 2 queues.*2 of 2 done.*Undo/);
  await ui.notifications.getByRole('button', { name: 'Details' }).click();
  await expect(ui.dialog.getByRole('listitem')).toHaveText([`${first.local} Held`, `${second.local} Held`]);
});

test('a tick takes only rows that the filter shows', async ({ ui, team, page }) => {
  const cohort = team.name;
  const [a, b] = [await team.kueueQueue('a', { cohort }), await team.kueueQueue('b', { cohort })];
  const selection = page.getByRole('region', { name: 'Selection' });
  const ofCohort = page.getByRole('checkbox', { name: `Select cohort ${cohort}` });
  await ui.visit(`/?q=${team.name}&kind=clusterqueue&state=open`);
  await expect(ui.names).toHaveText([a.name, b.name]);
  await ofCohort.check();
  await ui.button(`Queues under cohort ${cohort}`).click();
  await expect(selection).toContainText('2 selected, 2 folded away');

  await page.getByRole('searchbox').fill(a.name);
  await expect(ui.names).toHaveText([a.name]);
  await expect(selection.getByRole('status')).toHaveText('1 selected');
  await ofCohort.uncheck();
  await ofCohort.check();
  await expect(selection.getByRole('status')).toHaveText('1 selected');
  await team.setStopPolicy(a.name, 'Hold');
  await expect(selection).toBeHidden();
});

test('a queue that is opened by hand overtakes the drain of its batch', async ({ ui, team, sandbox }) => {
  const cohort = team.name;
  const busy = await team.kueueQueue('busy', { cohort });
  const idle = await team.kueueQueue('idle', { cohort });
  await team.submitJobs(busy.name, 1, { script: { stopSeconds: 'never' } });
  await team.waitForRunningPods(1);
  await ui.list(team.name);
  await ui.expectRow(busy.name, { Admitted: 1 });
  await ui.choose('Drain', `cohort ${cohort}`);
  await ui.confirm('Drain 2 queues', cohort);
  await expect(ui.dialog).toContainText('1 of 2 done');

  await sandbox.kube.patch(
    KUEUE.clusterQueues,
    busy,
    { spec: { stopPolicy: 'None' } },
    { fieldManager: 'kubectl-patch' },
  );
  await expect(ui.dialog.getByRole('heading')).toHaveText('Drained 1 of 2 queues');
  await expect(ui.dialog.getByRole('listitem').filter({ hasText: busy.name })).toContainText(
    'The drain was overtaken by another change, by kubectl-patch.',
  );
  await ui.confirm('Undo');
  await expect(ui.dialog).toContainText('Changes 1 queue; 1 needs no change');
  await ui.confirm('Restore 2 queues');
  await expect(ui.dialog.getByRole('heading')).toHaveText('Restored 2 queues');
  expect([await team.stopPolicy(busy.name), await team.stopPolicy(idle.name)]).toEqual(['None', 'None']);
  await sandbox.nodes.release({ namespace: team.name });
});
