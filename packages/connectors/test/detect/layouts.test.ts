import { jsonAnswer as json } from '@penstock/testkit';
import { describe, expect } from 'vitest';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';
import { elements, page, xml } from './serving.ts';

const ROWS = things(3);
const NAMES = ['id', 'name'];
const LISTS = ROWS.map(Object.values);
const typed = (type, body) => ({ headers: { 'content-type': type }, body });
const html = (body) => typed('text/html', `<!doctype html><html><body>${body}</body></html>`);
const table = (rows) =>
  `<table><tr><th>id<th>name${rows.map(({ id, name }) => `<tr><td>${id}<td>${name}`).join('')}</table>`;
const series = (host, values) => ({ name: 'cpu', tags: { host }, columns: NAMES, values });

test.for([
  [
    'parallel lists',
    json({ site: 1, daily: { id: ROWS.map(({ id }) => id), name: ROWS.map(({ name }) => name) } }),
    ROWS,
  ],
  ['a header first', json([NAMES, ...LISTS]), ROWS],
  [
    'a sheet with short rows',
    json({ majorDimension: 'ROWS', values: [['a', 'b'], ['x', 'y'], ['z']] }),
    [
      { a: 'x', b: 'y' },
      { a: 'z', b: null },
    ],
  ],
  [
    'lists without names',
    json([
      [1, 2],
      [3, 4],
    ]),
    [{ value: [1, 2] }, { value: [3, 4] }],
  ],
  ['names beside the rows', json({ columns: NAMES, rows: LISTS }), ROWS],
  ['names as objects', json({ meta: NAMES.map((name) => ({ name, type: 'x' })), data: LISTS, rows: 3 }), ROWS],
  ['names deeper down', json({ meta: { view: { columns: NAMES.map((name) => ({ name })) } }, data: LISTS }), ROWS],
  ['a list of one table', json({ tables: [{ name: 'Result', columns: NAMES, rows: LISTS }] }), ROWS],
  [
    'series with tags',
    json({ results: [{ statement_id: 0, series: [series('a', LISTS.slice(0, 2)), series('b', LISTS.slice(2))] }] }),
    ROWS.map((row, at) => ({ host: at < 2 ? 'a' : 'b', ...row })),
  ],
  [
    'lists under ids',
    json({ result: [{ 901: [{ n: 1 }] }, { 902: [{ n: 2 }] }] }),
    [
      { key: '901', n: 1 },
      { key: '902', n: 2 },
    ],
  ],
  [
    'values under dates',
    json({ '2024-01-01': 5, '2024-01-02': 6 }),
    [
      { key: '2024-01-01', value: 5 },
      { key: '2024-01-02', value: 6 },
    ],
  ],
  ['a record with two equally long lists', json({ id: 1, a: [1, 2], b: [3, 4] }), [{ id: 1, a: [1, 2], b: [3, 4] }]],
  ['no series', json({ results: [{ statement_id: 0 }] }), []],
  [
    'many like lists under names',
    json({ data: Object.fromEntries([...'abcde'].map((key) => [key, [{ n: 1 }]])) }),
    [...'abcde'].map((key) => ({ key, n: 1 })),
  ],
  ['a few names, alone in an object', json({ repositories: ['a', 'b'] }), [{ value: 'a' }, { value: 'b' }]],
  [
    'the list whose length is stated',
    json({ found: { count: '11', ids: [...'abcdefghijk'], terms: [{ from: 'x' }] } }),
    [...'abcdefghijk'].map((value) => ({ value })),
  ],
  ['JSONP', typed('application/javascript', `/**/ cb(${JSON.stringify({ data: ROWS })});`), ROWS],
  ['a guarding prefix', typed('application/json', `)]}'\n${JSON.stringify(ROWS)}`), ROWS],
  ['a table in a web page', html(table(ROWS)), ROWS],
])('reads %s', async ([, answer, expected], { rig }) => {
  const { detect, rows } = await sourceOf(rig, () => answer);
  const { document, doubts } = await detect();
  expect(await rows(document), JSON.stringify(document)).toEqual(expected);
  expect(doubts).toEqual([]);
});

describe('a web page', () => {
  test('gives way to data under another Accept header', async ({ rig }) => {
    const { detect, rows } = await sourceOf(rig, ({ headers }) =>
      headers.accept === 'application/json' ? json(things(7)) : html(table(ROWS)),
    );
    expect(await rows((await detect()).document)).toEqual(things(7));
  });

  test('gives way to the data that it links to', async ({ rig }) => {
    const link = '<link rel="alternate" type="application/json" href="/v1/things.json">';
    const { detect, rows } = await sourceOf(rig, ({ path }) =>
      path.endsWith('.json') ? json(things(7)) : html(link + table(ROWS)),
    );
    expect(await rows((await detect()).document)).toEqual(things(7));
  });

  test.for(['<a href="URL" rel="next">2</a>', '<a class="n" href="URL"><span>Next</span></a>'])(
    'is followed by %s',
    async (anchor, { rig }) => {
      const { detect, rows } = await sourceOf(rig, ({ query }) => {
        const p = page(things(23), query.sheet);
        return html(
          `<a href="/">Home</a>${table(p.rows)}${p.more ? anchor.replace('URL', `?a=1&amp;sheet=${p.at + 1}`) : ''}`,
        );
      });
      expect(await rows((await detect()).document)).toEqual(things(23));
    },
  );

  test('that lays out a sign-in form in a table is refused', async ({ rig }) => {
    const { detect } = await sourceOf(rig, () => html(`${table(ROWS)}<input type="password">`));
    await expect(detect()).rejects.toThrow('sign-in');
  });
});

describe('an empty listing', () => {
  const bucket = (rows) =>
    xml(
      `<ListBucketResult><KeyCount>${rows.length}</KeyCount><IsTruncated>false</IsTruncated>${elements('Contents', rows)}</ListBucketResult>`,
    );

  test.for([
    ['a bucket', bucket],
    [
      'an element for the list',
      (rows) => xml(`<Results><Blobs>${elements('Blob', rows)}</Blobs><NextMarker/></Results>`),
    ],
    ['nothing but its outer element', (rows) => xml(`<things>${elements('thing', rows)}</things>`)],
  ])('of %s gives no rows, before or after it has some', async ([, answer], { rig }) => {
    let all = [];
    const { detect, rows } = await sourceOf(rig, () => answer(all));
    const seenEmpty = (await detect()).document;
    expect(await rows(seenEmpty)).toEqual([]);
    all = ROWS;
    expect(await rows(seenEmpty)).toEqual(ROWS);
    const seenFull = (await detect()).document;
    all = [];
    expect(await rows(seenFull)).toEqual([]);
  });

  test.for([
    ['XML', (rows) => xml(`<Listing><Count>${rows.length}</Count>${elements('Piece', rows)}</Listing>`)],
    ['JSON', (rows) => json({ resultSizeEstimate: rows.length, messages: rows.length ? rows : undefined })],
  ])('in %s that shows no place for rows stops a run once there are some', async ([, answer], { rig }) => {
    let all = [];
    const { detect, rows } = await sourceOf(rig, () => answer(all));
    const { document } = await detect();
    expect(await rows(document)).toEqual([]);
    all = ROWS;
    expect(JSON.stringify((await rig.run(document)).error)).toContain('has rows now');
  });
});
