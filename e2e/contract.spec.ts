import { execFileSync } from 'node:child_process';
import { expect, test } from './support/test.ts';

const COMMAND = new URL('../dist/penstock.js', import.meta.url).pathname;

/** Each type of node, with the titles of the settings that a person fills in. */
function definitions() {
  const schema = JSON.parse(execFileSync(process.execPath, [COMMAND, 'schema'], { encoding: 'utf8' }));
  return schema.properties.nodes.items.anyOf.map(({ title, properties: { type, ...settings } }) => ({
    type: type.const,
    title,
    settings: Object.values(settings).flatMap((spec) => (spec.widget === 'hidden' ? [] : spec.title)),
  }));
}

test('each type of node has a card, and a form with all of its settings', async ({ editor }) => {
  test.slow();
  const all = definitions();
  const nodes = all.map(({ type }, index) => ({
    type,
    id: type,
    position: { x: (index % 4) * 230, y: Math.floor(index / 4) * 150 },
  }));
  await editor.open({ nodes });
  for (const definition of all) {
    await editor.select(definition.type);
    await expect(editor.inspector).toContainText(definition.title);
    let shown = '';
    for (const tab of await editor.inspector.getByRole('tab').filter({ hasNotText: 'Audit' }).all()) {
      await tab.click();
      const panel = editor.inspector.getByRole('tabpanel');
      const fold = panel.getByRole('button', { name: 'More settings', expanded: false });
      if (await fold.count()) await fold.last().click();
      shown += await panel.ariaSnapshot();
    }
    expect(definition.settings.filter((title) => !shown.toLowerCase().includes(title.toLowerCase()))).toEqual([]);
  }
});
