import { Console } from './support/console';
import { expect, test } from './support/fixtures';

test(
  'a change made outside appears in two browsers',
  { tag: '@main' },
  async ({ ui, team, browser, sluice }) => {
    const { name } = await team.kueueQueue('a');
    const other = new Console(await browser.newPage(), sluice.url);
    await ui.list(team.name);
    await other.visit(`/queues/clusterqueue:${name}`);
    await ui.expectRow(name, { State: 'Open', Admitted: 0 });
    await expect(other.page.getByRole('heading', { name: 'No workloads' })).toBeVisible();
    await ui.button(`Actions for ${name}`).click();

    await team.submitJobs(name, 3);
    await ui.expectRow(name, { Pending: 1, Admitted: 2 });
    await team.setStopPolicy(name, 'Hold');
    await ui.expectRow(name, { State: 'Held', Pending: 1, Admitted: 2 });
    await expect(ui.menuItem('Hold'), 'the open menu follows, and stays open').toContainText('already held');
    await expect(other.page.getByRole('region', { name: 'Status' })).toContainText(
      'Stopped outside Sluice by kubectl-patch',
    );
    await expect(other.page.getByRole('row', { name: /job-\d/ })).toHaveCount(3);
    await other.page.close();
  },
);

test('an API server restart ends in correct counts without a reload', async ({ ui, team, page, sandbox }) => {
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1);
  await ui.list(team.name);
  await ui.expectRow(name, { Pending: 0, Admitted: 1 });

  await sandbox.apiServer.stop();
  try {
    await expect(page.getByRole('main').getByRole('alert').first()).toContainText(
      /Data of .* is from .*\d\d:\d\d:\d\d/,
    );
    await expect(ui.connection).toHaveText('Stale');
    await ui.expectRow(name, { Pending: 0, Admitted: 1 });
    await ui.expectAccessible();
  } finally {
    await sandbox.apiServer.start();
  }
  await team.submitJobs(name, 4);
  await ui.expectRow(name, { Pending: 3, Admitted: 2 });
  await expect(ui.connection).toHaveText('Live');
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
});

test('a dropped stream keeps the rows, dates them, and catches up', async ({
  team,
  page,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/, /status of 503/);
  const { name } = await team.kueueQueue('a');
  const server = await serve();
  const ui = new Console(page, server.url);
  await ui.list(team.name);
  await ui.expectRow(name, { State: 'Open' });

  await server.stop();
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    /Reconnecting\. Data is from .*\d\d:\d\d:\d\d/,
  );
  await team.setStopPolicy(name, 'Hold');
  await ui.expectRow(name, { State: 'Open' });

  await serve({ args: ['--port', new URL(server.url).port] });
  await ui.expectRow(name, { State: 'Held' });
  await expect(ui.connection).toHaveText('Live');
});

test('rows hold still while their numbers change', async ({ ui, team }) => {
  const [a, b] = [await team.kueueQueue('a'), await team.kueueQueue('b')];
  await ui.visit(`/?q=${team.name}&kind=clusterqueue&sort=-admitted`);
  await expect(ui.names).toHaveText([a.name, b.name]);
  await team.submitJobs(b.name, 1);
  await ui.expectRow(b.name, { Admitted: 1 });
  await expect(ui.names).toHaveText([a.name, b.name]);
  await ui.button('Sort again').click();
  await expect(ui.names).toHaveText([b.name, a.name]);
});
