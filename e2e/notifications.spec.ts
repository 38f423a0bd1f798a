import { Console } from './support/console';
import { expect, test } from './support/fixtures';

test('a hidden tab tells of a job and of a drain, once, after the tab that asked has closed', async ({
  ui,
  team,
  page,
  context,
  sandbox,
  sluice,
}) => {
  const told: string[] = [];
  await context.exposeFunction('tell', (title: string) => told.push(title));
  // A headless browser shows no notification and hides no tab.
  await context.addInitScript(`
    window.Notification = class {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(title) { tell(title); }
    };
    if (location.pathname === '/quota') Object.defineProperty(document, 'hidden', { value: true });
  `);
  const { name } = await team.kueueQueue('a');
  await team.submitJobs(name, 1, { pods: 2 });
  await team.waitForRunningPods(2);
  await team.submitJobs(name, 1);
  const hidden = [await context.newPage(), await context.newPage()];
  for (const tab of hidden) await new Console(tab, sluice.url).visit('/quota');

  await ui.visit(`/workloads?namespace=${team.name}`);
  await page.getByRole('link', { name: 'job-2', exact: true }).click();
  await ui.button('Tell me when it starts or ends').click();
  await expect(ui.button('You will be told when it starts or ends')).toBeVisible();
  await ui.expectAccessible();
  await page.goto('about:blank');

  const finish = (job: string) => sandbox.nodes.finish({ namespace: team.name, owner: job });
  await finish('job-1');
  await expect.poll(() => told).toEqual([`Job ${team.name}/job-2 has started`]);
  await hidden[0]!.close();
  await expect.poll(() => finish('job-2')).toBe(1);
  await expect.poll(() => told.slice(1)).toEqual([`Job ${team.name}/job-2 has succeeded`]);

  await team.submitJobs(name, 1, { script: { stopSeconds: 'never' } });
  await team.waitForRunningPods(1);
  await ui.list(team.name);
  await ui.choose('Drain', name);
  await ui.confirm('Drain queue', name);
  await expect(ui.button('You will be told when it ends')).toBeVisible();
  await page.goto('about:blank');
  await sandbox.nodes.release({ namespace: team.name });
  await expect.poll(() => told.slice(2)).toEqual([`Drained ${name}`]);
});
