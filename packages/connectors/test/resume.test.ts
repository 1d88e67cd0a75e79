import { findPostgres, jsonAnswer, startPostgres } from '@penstock/testkit';
import { expect, onTestFinished, vi } from 'vitest';
import { chain, collector, exporter, numbered, table, test } from './rig.ts';

const RESUME = { resume: true };
const sentRows = (api) => api.requests.flatMap(({ text }) => JSON.parse(text));
const refusing = (rig, refused) => rig.serve(({ number }) => ({ status: number === refused ? 400 : 200 }));

test('a collector goes on at the page that failed, unless its settings changed', async ({ rig }) => {
  const api = await rig.serve(({ number, query: { p = 1 } }) =>
    number === 3 || number === 6
      ? { status: 400 }
      : jsonAnswer(numbered(+p), p < 3 ? { link: `<?p=${+p + 1}>; rel=next` } : {}),
  );
  await rig.run(chain(collector(api.url)));
  await rig.run(chain(collector(api.url, { format: 'json' })), RESUME);
  expect((await rig.run(chain(collector(api.url, { format: 'json', retries: 1 })), RESUME)).rows).toEqual(
    numbered(1, 3),
  );
  expect(api.requests.map(({ query }) => +(query.p ?? 1))).toEqual([1, 2, 3, 1, 2, 3, 3]);
});

test('a reply that could not be made a table is fetched again', async ({ rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer([{ n: number === 1 ? 'many' : 1 }]));
  const typed = chain(collector(api.url, { columns: { n: 'integer' } }));
  expect([(await rig.run(typed)).status, (await rig.run(typed, RESUME)).rows]).toEqual(['failed', numbered(1)]);
});

test("a collector's POST in doubt waits for resend", async ({ rig }) => {
  const api = await rig.serve(({ number }) => (number === 1 ? { status: 500 } : jsonAnswer(numbered(1))));
  const starting = chain(collector(api.url, { method: 'POST' }));
  await rig.run(starting);
  expect([(await rig.run(starting, RESUME)).status, api.requests.length]).toEqual(['partial', 1]);
  expect((await rig.run(starting, { resend: true })).rows).toEqual(numbered(1));
});

test('a run that delivered rows blocks a plain one, unless repeats are harmless or it is dismissed', async ({
  rig,
}) => {
  const put = chain(table('rows', numbered(1, 2)), exporter((await refusing(rig, 2)).url, { method: 'PUT' }));
  expect([(await rig.run(put)).status, (await rig.run(put)).status]).toEqual(['failed', 'done']);
  const post = chain(table('rows', numbered(1, 2)), exporter((await refusing(rig, 2)).url));
  const { report } = await rig.run(post);
  await expect(rig.run(post)).rejects.toMatchObject({ reason: 'would-double' });
  await rig.store.dismiss(report.id);
  expect((await rig.run(post)).status).toBe('done');
});

test.for([
  [
    'fixes the refused row and adds one above',
    [
      { id: 0, v: 'new' },
      { id: 1, v: 'a' },
      { id: 2, v: 'fixed' },
    ],
    'send',
    [0, 2],
    'done',
  ],
  [
    'adds a column',
    [
      { id: 1, v: 'a', w: 1 },
      { id: 2, v: 'b', w: 2 },
    ],
    'send',
    [2],
    'partial',
  ],
  [
    'changes every value but the id',
    [
      { id: 1, v: 'A' },
      { id: 2, v: 'B' },
    ],
    'send',
    [2],
    'partial',
  ],
  [
    'renames the exporter',
    [
      { id: 1, v: 'a' },
      { id: 2, v: 'b' },
    ],
    'renamed',
    [2],
    'done',
  ],
])('an edit that %s resends no acknowledged row', async ([, rows, id, sentAgain, status], { rig }) => {
  const api = await refusing(rig, 2);
  await rig.run(
    chain(
      table('rows', [
        { id: 1, v: 'a' },
        { id: 2, v: 'b' },
      ]),
      exporter(api.url),
    ),
  );
  expect((await rig.run(chain(table('rows', rows), exporter(api.url, { id })), RESUME)).status).toBe(status);
  expect(
    sentRows(api)
      .slice(2)
      .map((row) => row.id),
  ).toEqual(sentAgain);
});

test('rows that may be sent ones beyond recognition wait to be resent', async ({ rig }) => {
  const api = await refusing(rig, 2);
  await rig.run(chain(table('rows', numbered(1, 2)), exporter(api.url)));
  const edited = chain(table('rows', [...numbered(11), ...numbered(2)]), exporter(api.url));
  const { node, rows, report } = await rig.run(edited, RESUME);
  expect([report.status, report.unresolved, node.withheldRows]).toEqual(['partial', true, 1]);
  expect(rows.map(({ _error }) => _error)).toEqual([expect.stringMatching(/not sent.*--resend/), null]);
  expect((await rig.run(edited, { resend: true })).status).toBe('done');
  expect(sentRows(api).map(({ n }) => n)).toEqual([1, 2, 2, 11]);
});

test('an unanswered batch goes again whole under its key, though maxLength changed', async ({ rig }) => {
  const api = await rig.serve(({ number }) => ({ status: number === 1 ? 500 : 200 }));
  const sending = (maxLength) =>
    chain(table('rows', numbered(1, 4)), exporter(api.url, { maxLength, retries: 0, idempotencyKey: 'Key' }));
  await rig.run(sending(3));
  await rig.run(sending(2), RESUME);
  const [first, again, rest] = api.requests.map(({ text, headers }) => [text, headers.key]);
  expect([again, rest[0]]).toEqual([first, '[{"n":4}]']);
});

test('a resumed run keeps its parameters', async ({ rig }) => {
  const api = await refusing(rig, 1);
  const document = { ...chain(exporter(`${api.url}/$params.site`)), params: { site: 'north' } };
  await rig.run(document, { params: { site: 'south' } });
  await rig.run(document, RESUME);
  expect(api.requests.map(({ path }) => path)).toEqual(['/south', '/south']);
});

test.skipIf(!findPostgres().path)('a resume appends only the rows that the database has not had', async ({ rig }) => {
  const database = await startPostgres();
  onTestFinished(() => database.stop());
  vi.stubEnv('PENSTOCK_CONN_DB', database.url);
  const api = await rig.serve(({ number, path }) =>
    path === '/2' && number <= 3 ? { status: 400 } : jsonAnswer({ n: +path.slice(1) }),
  );
  const load = (mode) => ({ id: 'load', type: 'postgres-exporter', connection: 'db', table: 'seen', mode });
  const loading = (mode) =>
    chain(table('rows', numbered(1, 3)), collector(`${api.url}/$in.n`, { onError: 'continue' }), load(mode));
  expect([(await rig.run(loading('append'))).status, (await rig.run(loading('append'), RESUME)).status]).toEqual([
    'partial',
    'done',
  ]);
  expect(database.query('SELECT array_agg(n ORDER BY n) FROM seen')).toBe('{1,2,3}');
});

test('a sent row that is missing for one attempt is not sent again when it is back', async ({ rig }) => {
  const api = await rig.serve(({ number }) => ({ status: number === 2 || number === 3 ? 400 : 200 }));
  for (const rows of [numbered(1, 2), numbered(2), numbered(1, 2)])
    await rig.run(chain(table('rows', rows), exporter(api.url)), RESUME);
  expect(sentRows(api).map(({ n }) => n)).toEqual([1, 2, 2, 2]);
});

test('another destination gets every row, and another parameter is refused', async ({ rig }) => {
  const api = await refusing(rig, 2);
  const sending = (id) => ({
    ...chain(table('rows', numbered(1, 2)), exporter(`${api.url}/${id}`, { id })),
    params: { site: 'a' },
  });
  await rig.run(sending('crm'));
  await expect(rig.run(sending('crm'), { ...RESUME, params: { site: 'b' } })).rejects.toThrow(/site = "a"/);
  await rig.run(sending('billing'), RESUME);
  expect(api.requests.map(({ path }) => path)).toEqual(['/crm', '/crm', '/billing', '/billing']);
});

test('resend finds open rows behind a later, clean run', async ({ rig }) => {
  const api = await refusing(rig, 1);
  const sending = chain(table('rows', numbered(1)), exporter(api.url, { onError: 'continue' }));
  const { report } = await rig.run(sending);
  await rig.run(sending);
  expect((await rig.run(sending, { resend: true })).report).toMatchObject({ id: report.id, status: 'done' });
});
