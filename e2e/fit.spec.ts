import { stringify } from 'yaml';
import { job } from '@/sandbox/kueue/objects';
import { expect, test } from './support/fixtures';

test('a job is checked by keyboard on a phone, by its requests or its manifest', async ({
  ui,
  team,
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 400/);
  const { name: queue } = await team.kueueQueue('a');
  await page.setViewportSize({ width: 390, height: 800 });
  await ui.visit(`/queues/localqueue:${team.name}:${queue}`);
  await expect(page.getByRole('status', { name: 'State' })).toHaveText('Open');
  const open = page.getByRole('button', { name: 'Would it fit?' });
  const dialog = page.getByRole('dialog', { name: 'Would it fit?' });
  const answer = dialog.getByRole('status', { name: 'Answer' });

  await open.press('Enter');
  const requests = dialog.getByLabel('Requests of one pod');
  await requests.fill('cpu=two');
  await requests.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('requests.cpu must be a quantity');
  await requests.fill('cpu=2');
  await requests.press('Enter');
  await expect(answer).toContainText(new RegExp(`Fits now.*Flavor${queue}`));
  await ui.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(open).toBeFocused();

  await ui.visit(`/tenant?namespace=${team.name}`);
  await open.press('Enter');
  await dialog.getByRole('radio', { name: 'Requests' }).press('ArrowRight');
  await page.keyboard.press('Tab');
  await page.keyboard.insertText(stringify(job(team.name, 'train', { queue, pods: 3 })));
  await page.keyboard.press('Control+Enter');
  await expect(answer).toContainText(/train3 pods: 3 CPU.*Never fits/);
  await expect(answer.getByText('Never fits')).toBeInViewport({ ratio: 1 });
});
