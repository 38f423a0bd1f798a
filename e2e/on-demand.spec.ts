// Menus, tooltips and the palette are not in the first script, so their code may come late, or never.

import type { Page, Route } from '@playwright/test';
import { expect, test } from './support/fixtures';

/** Texts that only the code of a menu, a tooltip or the palette has. */
const ON_DEMAND = /menuitemradio|TooltipContent|Find a page, a queue or a job/;

async function intercept(page: Page, handle: (route: Route) => Promise<void>) {
  await page.route('**/_next/static/**/*.js', async (route) => {
    const code = await (await route.fetch()).text();
    await (ON_DEMAND.test(code) ? handle(route) : route.continue());
  });
}

/** Resolves to the function that lets the code through. */
async function holdBack(page: Page) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await intercept(page, (route) => released.then(() => route.continue()));
  return release;
}

test('keys pressed before a menu has come still choose from it', async ({ ui, team, page }) => {
  const { name } = await team.kueueQueue('a');
  const release = await holdBack(page);
  await ui.list(name);
  await ui.expectRow(name, { State: 'Open' });
  await ui.button(`Actions for ${name}`).focus();
  for (const key of ['Enter', 'd', 'r', 'Enter']) await page.keyboard.press(key);
  await expect(ui.button(`Actions for ${name}`)).toHaveAttribute('aria-busy', 'true');
  release();
  await expect(ui.dialog.getByRole('heading')).toHaveText(`Drain ${name}?`);
});

test('what is typed before the palette has come is kept', async ({ ui, team, page }) => {
  const { name } = await team.kueueQueue('a');
  const palette = page.getByRole('combobox');
  let release = await holdBack(page);
  await ui.list(name);
  await ui.expectRow(name, { State: 'Open' });
  await page.getByRole('searchbox').focus();
  await ui.jump('hold ');
  await expect(palette).toBeHidden();
  release();
  await expect(palette).toBeFocused();
  await page.keyboard.type(name);
  await expect(palette).toHaveValue(`hold ${name}`);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('searchbox')).toBeFocused();

  release = await holdBack(page);
  await ui.list(name);
  await ui.expectRow(name, { State: 'Open' });
  await ui.jump(name);
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  release();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`${team.name}/${name}`);
});

test('code that does not load is reported, and the list stays', async ({
  ui,
  team,
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  const { name } = await team.kueueQueue('a');
  await intercept(page, (route) => route.abort());
  await ui.list(name);
  await ui.button('State').first().click();
  await expect(ui.notifications).toContainText('Could not open the menu');
  await ui.jump('');
  await expect(ui.notifications).toContainText('Could not open the palette');
  await expect(ui.dialog).toBeHidden();
  await ui.expectRow(name, { State: 'Open' });
});

test('a tooltip follows the pointer, and describes its button', async ({ ui, team, page }) => {
  const { name } = await team.kueueQueue('a');
  await ui.list(name);
  await page.getByRole('checkbox', { name: `Select ${name}`, exact: true }).check();
  await ui.button('Hold').hover();
  await expect(ui.button('Hold')).toHaveAccessibleDescription(/\w/);
  await expect(page.getByRole('tooltip')).toHaveCount(1);
  await page.mouse.move(0, 0, { steps: 5 });
  await expect(page.getByRole('tooltip')).toHaveCount(0);
  await expect(ui.button('Hold')).toHaveAccessibleDescription('');
});
