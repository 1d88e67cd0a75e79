import { jsonAnswer } from '@penstock/testkit';
import { collector, downloadAs, expectResult, numbered } from './support/results.ts';
import { expect, test } from './support/test.ts';

test('a source with nothing new says so, and can be previewed and downloaded in full', async ({
  editor,
  page,
  mock,
}) => {
  const api = await mock(({ method }) => jsonAnswer(method === 'GET' ? numbered(250) : {}));
  await editor.open({
    nodes: [
      collector('source', api.url, { incremental: { field: 'id' } }),
      { id: 'send', type: 'http-exporter', url: api.url, maxLength: 250 },
    ],
    pipes: [{ from: 'source', to: 'send' }],
  });
  await editor.button('Run').click();
  await expect(page.getByLabel('Notifications')).toContainText('The run finished');
  await editor.preview('source');
  await expect(editor.results).toContainText('Nothing is new since the mark, 250.');
  await editor.button('Preview in full').click();
  await expectResult(editor, '200 rows', 'First rows only');
  expect(JSON.parse((await downloadAs(editor, 'All rows as JSON')).text)).toHaveLength(250);
});

test('a preview of a sync shows its plan and the changed cells', async ({ editor, page, mock }) => {
  let tier = 'plain';
  const api = await mock(({ method }) =>
    jsonAnswer(
      method === 'GET'
        ? [
            { id: 1, tier },
            { id: 2, tier: 'none' },
          ]
        : {},
    ),
  );
  const sync = { update: { method: 'PATCH', url: `${api.url}/$in.id` } };
  await editor.open({
    nodes: [collector('source', api.url), { id: 'crm', type: 'http-exporter', url: api.url, key: ['id'], sync }],
    pipes: [{ from: 'source', to: 'crm' }],
  });
  await editor.button('Run').click();
  await expect(page.getByLabel('Notifications')).toContainText('The run finished');
  tier = 'gold';
  await editor.preview('crm');
  await expect(editor.node('crm')).toContainText('1 changed, 1 unchanged');
  await editor.results.getByText('The 1 changed row').click();
  await expect(editor.results.locator('.plan-changes td')).toHaveText([/1/, 'tier', '"plain"', '"gold"']);
});
