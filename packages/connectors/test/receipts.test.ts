import { expect } from 'vitest';
import { chain, exporter, numbered, table, test } from './rig.ts';

async function send(rig, body, settings = {}) {
  const api = await rig.serve(() => ({ status: 201, headers: { 'content-type': 'text/plain' }, body }));
  return rig.run(chain(table('rows', numbered(1, 2)), exporter(api.url, { maxLength: 2, ...settings })));
}

test.for(['[{"ok":true},{"error":"conflict"}]', '<?xml version="1.0"?><reply><error>conflict</error></reply>'])(
  'the refusal %s counts though it is labelled as text',
  async (body, { rig }) => {
    expect((await send(rig, body)).error).toMatch(/reports an error.*conflict/);
  },
);

test('replyPath reads results that are labelled as text', async ({ rig }) => {
  expect((await send(rig, '[{"ok":true},{"ok":true}]', { replyPath: '*' })).status).toBe('done');
});

test('text that only starts like JSON stays text', async ({ rig }) => {
  expect((await send(rig, '[ok] saved', { check: 'body = "[ok] saved"' })).status).toBe('done');
});
