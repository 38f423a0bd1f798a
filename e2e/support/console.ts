import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** The console as an operator uses it: by roles, names and column headings. */
export class Console {
  constructor(
    readonly page: Page,
    private readonly url: string,
  ) {}

  get dialog() {
    return this.page.getByRole('dialog');
  }

  get notifications() {
    return this.page.getByRole('region', { name: 'Notifications' });
  }

  get connection() {
    return this.page.getByRole('status', { name: 'Connection' });
  }

  async visit(path: string) {
    await this.page.goto(this.url + path);
  }

  /** The list, searched for `words`. */
  list(words: string) {
    return this.visit(`/?q=${words}`);
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  row(name: string) {
    return this.page.getByRole('row').filter({ has: this.page.getByRole('link', { name, exact: true }) });
  }

  /** The queues on screen, from the top. */
  get names() {
    return this.page.getByRole('table', { name: 'Queues' }).getByRole('link');
  }

  /** A state is its badge's word, and a count its last figure: a note may stand beside either. */
  async expectRow(name: string, expected: { State?: string; Pending?: number; Admitted?: number }) {
    const read = async () => {
      const headings = await this.page.getByRole('columnheader').allInnerTexts();
      const cells = await this.row(name).getByRole('cell').allInnerTexts();
      const words = (heading: string) =>
        cells[headings.findIndex((text) => text.trim() === heading)]?.trim().split(/[\s·]+/);
      return {
        State: words('State')?.[0],
        Pending: Number(words('Pending')?.at(-1)),
        Admitted: Number(words('Admitted')?.at(-1)),
      };
    };
    await expect.poll(read, { message: `the row of ${name}`, intervals: [100] }).toMatchObject(expected);
  }

  menuItem(verb: string) {
    return this.page.getByRole('menuitem', { name: new RegExp(`^${verb}`) });
  }

  /** Opens the dialog of an action from a row's menu. */
  async choose(verb: string, name: string) {
    await this.button(`Actions for ${name}`).click();
    await this.menuItem(verb).click();
    await expect(this.dialog.getByRole('heading')).toHaveText(`${verb} ${name}?`);
  }

  async expectEffect(count: number, effect: string) {
    await expect(this.dialog.getByRole('group', { name: 'Effect on workloads' })).toContainText(
      new RegExp(`(?<!\\d)${count} ${effect}`),
    );
  }

  /** Unfolds the dialog's commands, and resolves to them. */
  async expectKubectl(part: string) {
    await this.dialog.getByText('The same with kubectl').click();
    await expect(this.dialog.locator('pre')).toContainText(part);
    return this.dialog.locator('pre').innerText();
  }

  /** Types into the palette. */
  async jump(text: string) {
    await expect(this.connection).toHaveText('Live');
    await this.page.keyboard.press('ControlOrMeta+k');
    await this.page.keyboard.type(text);
  }

  /** Presses Tab until `target` has the focus. */
  async tabTo(target: Locator) {
    await expect(target).toBeEnabled();
    await expect(async () => {
      await this.page.keyboard.press('Tab');
      expect(await target.evaluate((element) => element === document.activeElement)).toBe(true);
    }).toPass({ intervals: [0], timeout: 90_000 });
  }

  async confirm(button: string, typed?: string) {
    if (typed) await this.dialog.getByLabel(`Type ${typed} to confirm`).fill(typed);
    await this.dialog.getByRole('button', { name: button, exact: true }).click();
  }

  /** An action that needs nothing typed, from the menu to the dialog's end. */
  async act(verb: string, name: string) {
    await this.choose(verb, name);
    await this.confirm(`${verb} queue`);
    await expect(this.dialog).toBeHidden();
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    ).toEqual([]);
  }
}
