import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import type { Serving } from '@penstock/testkit';
import { expect, type Locator, type Page } from '@playwright/test';
import { downloadInto } from './firefox.ts';

/** What a person does in the editor, in steps that many tests share. */
export class Editor {
  readonly inspector: Locator;
  readonly results: Locator;
  readonly saveStatus: Locator;

  constructor(
    readonly page: Page,
    readonly server: Serving,
    /** Where the browser saves files, if it does not report them. */
    private readonly downloads?: string,
  ) {
    this.inspector = page.getByRole('region', { name: 'Inspector' });
    this.results = page.getByRole('region', { name: 'Results', exact: true });
    this.saveStatus = page.getByLabel('Save status');
  }

  /** Signs in and opens a new model of these fields, or without them the workspace's first model. Gives its key. */
  async open(model?: object): Promise<string> {
    if (model) {
      const document = { penstock: 1, name: 'Test', nodes: [], ...model };
      const headers = { 'content-type': 'application/json' };
      const reply = await this.server.fetch('/api/models', {
        method: 'POST',
        headers,
        body: JSON.stringify({ document }),
      });
      const { key } = await reply.json();
      await this.page.request.get(this.server.url);
      await this.page.goto(`${this.server.origin}/?model=${key}`);
    } else {
      await this.page.goto(this.server.url);
    }
    await expect(this.saveStatus).toHaveText('Saved');
    return this.key;
  }

  get key(): string {
    return new URL(this.page.url()).searchParams.get('model') ?? '';
  }

  /** The open model as the server has it, once it is saved. */
  async saved() {
    await expect(this.saveStatus).toHaveText('Saved');
    return (await (await this.server.fetch(`/api/models/${this.key}`)).json()).document;
  }

  node(id: string): Locator {
    return this.page.getByTestId(`rf__node-${id}`);
  }

  pipe(from: string, to: string): Locator {
    return this.page.getByLabel(new RegExp(`pipe from ${from} to ${to}$`));
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(label: string): Locator {
    return this.inspector.getByLabel(label, { exact: true }).and(this.page.locator(':not(fieldset, [role=tabpanel])'));
  }

  /** Selects a node, and opens one of its tabs. */
  async select(id: string, tab?: string): Promise<void> {
    await this.node(id).locator('.node-title').click();
    if (tab) await this.tab(tab);
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole('tab', { name: new RegExp(`^${name}(?![a-z])`) }).click();
  }

  async preview(id: string): Promise<void> {
    await this.button(`Preview ${id}`).click();
  }

  async doubleClick(target: Locator): Promise<void> {
    await target.dblclick();
    // A driven Firefox counts them as two single clicks.
    if (this.page.context().browser()?.browserType().name() === 'firefox') await target.dispatchEvent('dblclick');
  }

  /** Drags a wire from one node onto another. */
  async dragWire(from: string, to: string): Promise<void> {
    await this.node(from).locator('.source').dragTo(this.node(to), { steps: 4 });
  }

  /** The view follows a new node, so the handle may have moved between aiming at it and pressing. */
  async wire(from: string, to: string): Promise<void> {
    await expect(async () => {
      if ((await this.pipe(from, to).count()) === 0) await this.dragWire(from, to);
      await expect(this.pipe(from, to)).toBeAttached({ timeout: 3000 });
    }).toPass({ timeout: 20_000 });
  }

  /** Picks from the command palette, or from another list that a key opens. */
  async command(search: string, key = 'Control+k'): Promise<void> {
    await this.page.keyboard.press(key);
    await this.page.getByRole('dialog').getByRole('combobox').fill(search);
    await expect(this.page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(search);
    await this.page.keyboard.press('Enter');
  }

  /** Pastes text into whatever has the focus. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('ControlOrMeta+v');
  }

  /** Clicks, and gives the file that the browser then downloads. */
  async download(trigger: Locator): Promise<{ path: string; text: string }> {
    const path = this.downloads
      ? await downloadInto(this.downloads, trigger)
      : await Promise.all([this.page.waitForEvent('download'), trigger.click()]).then(([file]) => file.path());
    return { path, text: await readFile(path, 'utf8') };
  }

  /** Clicks, and chooses these files in the dialog that opens. */
  async upload(trigger: Locator, files: Record<string, string | Buffer>): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), trigger.click()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
    );
  }

  /** Fails on a serious or critical axe-core finding, in either theme. */
  async expectAccessible(): Promise<void> {
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ['violations'] });
      // Only the colours differ between the themes.
      const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(
        serious.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`),
        ),
      ).toEqual([]);
    }
  }
}
