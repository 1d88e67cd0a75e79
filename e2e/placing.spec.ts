import { collector } from './support/results.ts';
import { expect, test } from './support/test.ts';

test('a long error keeps clear of the node below it', async ({ editor, mock }) => {
  const api = await mock(() => ({ status: 400, body: 'That is wrong. '.repeat(30) }));
  const at = (y: number) => ({ position: { x: 0, y } });
  await editor.open({ nodes: [collector('upper', api.url, at(0)), collector('lower', api.url, at(110))] });
  await editor.preview('upper');
  const note = editor.node('upper').locator('.node-note');
  await expect(note).toContainText('That is wrong.');
  const [above, below] = [await note.boundingBox(), await editor.node('lower').boundingBox()];
  expect(above && below && below.y - above.y - above.height).toBeGreaterThanOrEqual(0);
});

test('new sources stand one under another, with what they feed to their right', async ({ editor, page }) => {
  await editor.open({ nodes: [{ id: 'first', type: 'table', rows: [], position: { x: 0, y: 0 } }] });
  for (const name of ['HTTP Collector', 'File Collector', 'SQL'])
    await page.locator('.palette').getByRole('button', { name, exact: true }).click();
  const places = (await editor.saved()).nodes.map(({ position }) => position);
  expect(places.map(({ x }) => x > 0)).toEqual([false, false, false, true]);
  expect(new Set(places.slice(0, 3).map(({ y }) => y)).size).toBe(3);
});
