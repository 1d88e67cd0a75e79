import { readdirSync } from 'node:fs';
import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

const previewing = (target, rest = {}) => ({ mode: 'preview', preview: { target, ...rest } });
const endless = ({ number }) => jsonAnswer(numbered(number * 3 - 2, number * 3), { link: `<?p=${number}>; rel=next` });

test('a preview stops at its limit, and what derives from it says so', async ({ rig }) => {
  const api = await rig.serve(endless);
  const { rows, node } = await rig.run(
    chain(collector(api.url), { id: 'count', type: 'sql', query: 'SELECT count(*) AS c FROM get' }),
    previewing('count', { limit: 4 }),
  );
  expect([rows, node.cut, api.requests.length]).toEqual([[{ c: 4 }], true, 2]);
});

test("an exporter's preview lists its requests, masked, and makes none", async ({ rig }) => {
  const api = await rig.serve(() => ({}));
  const headers = [
    { name: 'Authorization', value: 'Bearer typed-4711' },
    { name: 'Host', value: 'other' },
  ];
  const { report } = await rig.run(
    chain(table('rows', numbered(1, 3)), exporter(api.url, { maxLength: 2, headers })),
    previewing('send'),
  );
  const { requests } = await rig.store.requests(report.id, 'send', { offset: 0, limit: 9 });
  expect(requests.map(({ held, body }) => [held, body])).toEqual([
    [true, '[{"n":1},{"n":2}]'],
    [true, '[{"n":3}]'],
  ]);
  expect(requests[0].headers).toContainEqual(expect.objectContaining({ name: 'Host', source: 'ignored' }));
  expect([api.requests, rig.stored().includes('typed-4711')]).toEqual([[], false]);
});

test('upstream results are reused until a setting changes', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer(numbered(1)));
  const preview = (settings, options) =>
    rig.run(chain(collector(api.url, settings), exporter(api.url)), previewing('send', options));
  await preview({});
  const { report, nodeOf } = await preview({ label: 'Renamed' });
  expect([nodeOf('get').reused, api.requests.length, await rig.textsOf(report, 'get')]).toEqual([true, 1, ['{"n":1}']]);
  await preview({ url: `${api.url}/other` });
  await preview({ url: `${api.url}/other` }, { fresh: true });
  expect(api.requests).toHaveLength(3);
});

test('a lookup is read whole, and a broken node elsewhere is no obstacle', async ({ rig }) => {
  const api = await rig.serve(({ path }) => jsonAnswer(path === '/all' ? numbered(1, 9) : { path }));
  const nodes = [
    collector('', { id: 'draft' }),
    collector(`${api.url}/all`, { id: 'all' }),
    collector(`${api.url}/$in.n`),
  ];
  const document = { penstock: 1, nodes, pipes: [{ from: 'all', to: 'get', kind: 'lookup', match: { n: '9' } }] };
  expect((await rig.run(document, previewing('get', { limit: 2 }))).rows).toEqual([{ path: '/9' }]);
});

test('a dry run makes no POST, writes no file and is not the last run', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer(numbered(1)));
  const saving = (settings) =>
    chain(collector(api.url, { method: 'POST', ...settings }), { id: 'save', type: 'file-exporter', path: 'a.csv' });
  expect([(await rig.run(saving({}), { mode: 'dry-run' })).node.status, api.requests]).toEqual(['skipped', []]);
  expect((await rig.run(saving({ readOnly: true }), { mode: 'dry-run' })).rows).toEqual(numbered(1));
  expect([readdirSync(rig.files), await rig.store.list('test')]).toEqual([[], []]);
});
