import { expect, test } from './support/test.ts';

test('every setting of every node type has a field with a label and help', async ({ editor, sandbox }) => {
  const specs = JSON.parse((await sandbox.run(['schema'])).stdout).properties.nodes.items.anyOf;
  const types = specs.map(({ properties }) => properties.type.const);
  await editor.open({
    nodes: types.map((type, index) => ({
      id: type,
      type,
      position: { x: (index % 3) * 264, y: Math.floor(index / 3) * 150 },
    })),
  });
  for (const [index, type] of types.entries()) {
    await editor.select(type);
    const shown = [];
    for (const tab of await editor.inspector.getByRole('tab').filter({ hasNotText: 'Audit' }).all()) {
      await tab.press('Enter');
      for (const fold of await editor.inspector.getByRole('button', { name: 'More settings' }).all())
        await fold.press('Enter');
      const explained = (fields) =>
        fields
          .filter((field) => ['.field-label', '.field-help'].every((part) => field.querySelector(part)?.textContent))
          .map(({ dataset }) => dataset.field);
      shown.push(...(await editor.inspector.locator('[data-field]').evaluateAll(explained)));
    }
    const missing = Object.entries(specs[index].properties).filter(
      ([name, { widget }]) => widget !== 'hidden' && !shown.includes(name),
    );
    expect(missing.map(([name]) => name)).toEqual(['type']);
  }
});
