import { expectResult } from './support/results.ts';
import { expect, test } from './support/test.ts';

test('a file node with a connection reads from the bucket, and offers nothing of the files folder', async ({
  editor,
  mock,
  sandbox,
}) => {
  const store = await mock(({ path }) => (path === '/lake/raw/a.csv' ? { body: 'n\n1\n2\n' } : { status: 404 }));
  await sandbox.run(['connections', 'set', 'lake'], {
    stdin: JSON.stringify({ url: 's3://lake/raw', endpoint: store.url }),
  });
  await editor.open({
    nodes: [
      { id: 'source', type: 'file-collector', path: 'a.csv' },
      { id: 'save', type: 'file-exporter', connection: 'lake', path: 'b.csv' },
    ],
    pipes: [{ from: 'source', to: 'save' }],
  });
  await editor.select('source');
  const upload = editor.inspector.getByRole('button', { name: /^Upload/ });
  await expect(upload).toBeVisible();
  await editor.field('Connection').selectOption('lake');
  await expect(upload).toBeHidden();
  await editor.preview('source');
  await expectResult(editor, '2 rows');
  await editor.select('save');
  await expect(editor.field('Path')).toHaveValue('b.csv');
  await expect(editor.inspector.getByRole('button', { name: 'Download' })).toBeHidden();
});
