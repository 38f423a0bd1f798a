import type { Page } from '@playwright/test';
import { Console } from './support/console';
import { expect, test } from './support/fixtures';
import { startNginx } from '@/test/support/nginx';

/** A headless browser calls every tab visible. */
function setHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

test('changes pass a buffering nginx, and the page moves to another replica at SIGTERM', async ({
  team,
  page,
  sandbox,
  sluice,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/, /status of 502/);
  const first = await serve();
  const nginx = await startNginx(sandbox.workspace, [first.url, sluice.url]);
  test.skip(!nginx, 'It needs nginx on PATH, or micromamba, mamba or conda to install it.');
  const { name } = await team.kueueQueue('a');
  const ui = new Console(page, nginx!.url);
  await ui.list(team.name);
  await ui.expectRow(name, { State: 'Open', Admitted: 0 });
  await team.submitJobs(name, 1);
  await ui.expectRow(name, { Admitted: 1 });

  expect(await first.stop()).toBe(0);
  await team.submitJobs(name, 2);
  await ui.expectRow(name, { Pending: 1, Admitted: 2 });
  await expect(ui.connection).toHaveText('Live');
  await page.close();
  await nginx!.stop();
});

test('a viewer that was offline or asleep is told so, and catches up', async ({
  ui,
  team,
  page,
  context,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  const { name } = await team.kueueQueue('a');
  await page.clock.install();
  await ui.list(team.name);
  await ui.expectRow(name, { State: 'Open', Admitted: 0 });

  await context.setOffline(true);
  // As a laptop's lid does: time jumps, and the old connection says nothing.
  await page.clock.fastForward('01:00:00');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/Reconnecting\. Data is from/);
  await team.submitJobs(name, 3);
  await ui.expectRow(name, { Admitted: 0 });

  await context.setOffline(false);
  await ui.expectRow(name, { Pending: 1, Admitted: 2 });
  await expect(ui.connection).toHaveText('Live');
});

test('ten tabs do not use up the six connections, and each catches up when shown', async ({
  team,
  context,
  sluice,
}) => {
  const { name } = await team.kueueQueue('a');
  const tabs: Console[] = [];
  while (tabs.length < 10) {
    if (tabs.length > 0) await setHidden(tabs.at(-1)!.page, true);
    tabs.push(new Console(await context.newPage(), sluice.url));
    await tabs.at(-1)!.list(team.name);
    await tabs.at(-1)!.expectRow(name, { State: 'Open' });
  }
  await tabs[9]!.act('Hold', name);
  await expect(tabs[0]!.connection).not.toHaveText('Live');
  await setHidden(tabs[0]!.page, false);
  await tabs[0]!.expectRow(name, { State: 'Held' });
});

test('a hold is not known while the API server is paused, and then done', async ({
  ui,
  team,
  page,
  sandbox,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 504/);
  const { name } = await team.kueueQueue('a');
  await ui.list(team.name);
  await ui.choose('Hold', name);
  await expect(ui.button('Hold queue')).toBeEnabled();

  process.kill(sandbox.apiServer.pid, 'SIGSTOP');
  try {
    await ui.confirm('Hold queue');
    await expect(ui.notifications).toContainText(`Holding ${name}: the outcome is not known`);
    await page.getByRole('link', { name: 'Activity' }).click();
    await expect(
      page.getByRole('table', { name: 'Activity' }).getByRole('row').filter({ hasText: name }),
    ).toContainText('Not known');
  } finally {
    process.kill(sandbox.apiServer.pid, 'SIGCONT');
  }
  await expect(ui.notifications).toContainText(`Held ${name}`);
  await expect(
    page.getByRole('table', { name: 'Activity' }).getByRole('row').filter({ hasText: name }),
  ).toContainText('Done');
});

test('a mistyped link fails its own view, and the tab stays live', async ({ ui, page, sluice }) => {
  await page.goto(`${sluice.url}/activity?phase=dnoe`);
  await expect(page.getByRole('main').getByRole('alert')).toContainText('phase');
  await expect(ui.connection).toHaveText('Live');
});
