import { gzipSync } from 'node:zlib';
import { jsonAnswer as json } from '@penstock/testkit';
import { describe, expect } from 'vitest';
import { zipOf } from '../../../tables/test/zip.ts';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';

const ROWS = things(3);
const [ONE] = ROWS;
const typed = (type, body) => ({ headers: type ? { 'content-type': type } : {}, body });
const lines = (separator) => ROWS.map(({ id, name }) => `${id}${separator}${name}\n`).join('');
const asXml = (rows) => rows.map(({ id, name }) => `<thing><id>${id}</id><name>${name}</name></thing>`).join('');
const ORDER = { id: 7, total: 4599, items: things(2) };

describe('format and rows', () => {
  test.for([
    ['JSON with no type', typed(undefined, JSON.stringify(ROWS)), ROWS],
    ['JSON typed as HTML', typed('text/html', JSON.stringify({ data: ROWS })), ROWS],
    ['JSON typed as CSV', typed('text/csv', JSON.stringify(ROWS)), ROWS],
    ['JSON Lines', typed('text/plain', ROWS.map((row) => JSON.stringify(row)).join('\n')), ROWS],
    ['CSV typed as JSON', typed('application/json', `id,name\n${lines(',')}`), ROWS],
    ['tabs', typed('application/octet-stream', `id\tname\n${lines('\t')}`), ROWS],
    ['gzipped CSV', typed('application/gzip', gzipSync(`id;name\n${lines(';')}`)), ROWS],
    [
      'a zip with notes beside its data',
      typed('application/zip', zipOf({ 'notes.txt': 'Hello', 'all.csv': `id,name\n${lines(',')}` })),
      ROWS,
    ],
    ['CSV under a title', typed('text/plain', `All things\n\nid,name\n${lines(',')}`), ROWS],
    [
      'CSV without a header',
      typed('text/csv', lines(',')),
      ROWS.map(({ id, name }) => ({ column1: id, column2: name })),
    ],
    ['CSV with years as columns', typed('text/csv', 'land,2019,2020\nA,1,2\n'), [{ land: 'A', 2019: 1, 2020: 2 }]],
    ['CSV from Windows', typed('text/csv', Buffer.from('id,name\n1,Zo\xeb\n', 'latin1')), [{ id: 1, name: 'Zoë' }]],
    ['XML with no type', typed('text/plain', `<?xml version="1.0"?><a><things>${asXml(ROWS)}</things></a>`), ROWS],
    ['XML with one row', typed('text/xml', `<things>${asXml([ONE])}</things>`), [ONE]],
    ['rows beside a longer list', json({ data: ROWS, included: things(30), errors: [] }), ROWS],
    ['rows beside columns', json({ columns: things(9), stuff: ROWS, tags: ['a', 'b'] }), ROWS],
    ['no rows, beside other lists', json({ results: [], facets: things(4) }), []],
    ['an envelope with an id', json({ id: 'request-1', items: ROWS }), ROWS],
    ['a map by id', json(Object.fromEntries(ROWS.map((row) => [row.id, row]))), ROWS],
    [
      'a map whose keys are the ids',
      json({ a1: { n: 1 }, b2: { n: 2 } }),
      [
        { key: 'a1', n: 1 },
        { key: 'b2', n: 2 },
      ],
    ],
    ['wrapped rows', json(ROWS.map((thing) => ({ thing }))), ROWS],
    ['the one result of a batch', json({ results: [{ hits: ROWS, query: '' }] }), ROWS],
    ['a record in an envelope', json({ data: ONE, meta: { took: 1 } }), [ONE]],
    ['a record with lists', json({ ...ONE, addresses: things(2) }), [{ ...ONE, addresses: things(2) }]],
    ['a record asked for by its id', json(ORDER), [ORDER], '/orders/7'],
    ['a list of numbers', json([4, 5]), [{ value: 4 }, { value: 5 }]],
    ['plain text', typed('text/plain', 'pong'), [{ text: 'pong' }]],
  ])('%s', async ([, answer, expected, target = '/export'], { rig }) => {
    const { api, detect, rows } = await sourceOf(rig, () => answer);
    expect(await rows((await detect(api.url + target)).document)).toEqual(expected);
  });

  test('finds the Accept header that gives data', async ({ rig }) => {
    const page = typed('text/html', '<!doctype html><title>API</title>');
    const { detect, rows } = await sourceOf(rig, ({ headers }) =>
      headers.accept === 'application/json' ? json(ROWS) : page,
    );
    expect(await rows((await detect()).document)).toEqual(ROWS);
  });

  test('says which other list the rows could be', async ({ rig }) => {
    const { detect } = await sourceOf(rig, () => json({ cats: ROWS, dogs: ROWS }));
    expect((await detect()).findings).toContainEqual(
      expect.objectContaining({ certain: false, evidence: expect.stringContaining('"dogs"') }),
    );
  });

  test.for([
    ['a web page', typed('text/html', '<html>Sign in</html>'), /web page/],
    ['a refusal', json({}, {}, 401), /401.*credentials/],
    ['an error with status 200', json({ ok: false, error: 'not_authed' }), /not_authed/],
    ['GraphQL errors', json({ errors: [{ message: 'No such field' }] }), /No such field/],
    ['broken JSON', typed('application/json', '{"a": [1,'), /JSON/],
    ['a long wait', json({}, { 'retry-after': '600' }, 429), /asks to wait/],
  ])('refuses %s', async ([, answer, message], { rig }) => {
    await expect((await sourceOf(rig, () => answer)).detect()).rejects.toThrow(message);
  });
});

describe('where it cannot tell', () => {
  const from = (query) => Number(query.wherefrom ?? 0);
  test.for([
    ['a total', (rows) => json({ total: 23, rows })],
    ['a total in a header', (rows) => json(rows, { 'x-total-count': '23' })],
    ['a flag', (rows) => json({ has_more: true, rows })],
    ['a flag that it is not the last', (rows) => json({ done: false, rows })],
    ['a page count', (rows) => json(rows, { 'x-total-pages': '3' })],
    ['a cursor', (rows) => json({ next_cursor: 'abc', rows })],
    ['a link that fails', (rows) => json({ next: '/broken', rows })],
  ])('a run does not pass off a first page with %s', async ([, answer], { rig }) => {
    const { detect } = await sourceOf(rig, ({ query, path }) =>
      path === '/broken' ? json({}, {}, 404) : answer(things(23).slice(from(query), from(query) + 10)),
    );
    const { document, doubts } = await detect();
    expect(doubts).toContain('paging');
    expect((await rig.run(document)).status).toMatch(/failed|partial/);
  });

  test('doubts a round number of rows, and no other', async ({ rig }) => {
    expect((await (await sourceOf(rig, () => json(things(50)))).detect()).doubts).toEqual(['paging']);
    expect((await (await sourceOf(rig, () => json(things(47)))).detect()).doubts).toEqual([]);
  });

  test('raises a limit where there is no paging, and guards it', async ({ rig }) => {
    let all = things(23);
    const { api, detect, rows } = await sourceOf(rig, ({ query }) => json(all.slice(0, Number(query.limit))));
    const { document } = await detect(`${api.url}/things?limit=5`);
    expect(await rows(document)).toEqual(all);
    all = things(1200);
    expect((await rig.run(document)).status).toBe('failed');
  });

  test('takes rows that differ on every request for no paging', async ({ rig }) => {
    const { detect } = await sourceOf(rig, ({ number }) => json([{ id: 2 * number }, { id: 2 * number + 1 }]));
    expect((await detect()).node.paging).toEqual({ type: 'link', guard: true });
  });

  test('keeps a filter that looks like a place in the list', async ({ rig }) => {
    const { api, detect, rows } = await sourceOf(rig, ({ query: { from = 0, page = 1 } }) =>
      json(
        things(40)
          .filter(({ id }) => id >= from)
          .slice((page - 1) * 10, page * 10),
      ),
    );
    expect(await rows((await detect(`${api.url}/things?from=531`)).document)).toEqual(things(40).slice(10));
  });

  test('pages back through a log that shows its latest rows', async ({ rig }) => {
    const { detect, rows } = await sourceOf(rig, ({ query }) =>
      json(
        things(23)
          .filter(({ id }) => id < (query.before ?? 1e9))
          .slice(-10),
      ),
    );
    expect((await rows((await detect()).document)).sort((one, other) => one.id - other.id)).toEqual(things(23));
  });

  test('counts redirects and retries against its requests', async ({ rig }) => {
    const { detect } = await sourceOf(rig, ({ path, target, number }) => {
      if (number === 2) return json({}, { 'retry-after': '0' }, 503);
      return path.startsWith('/to')
        ? json(things(10))
        : { status: 302, headers: { location: `/to?signed=${number}&was=${encodeURIComponent(target)}` } };
    });
    expect(await detect()).toMatchObject({ requests: 16, doubts: ['paging'] });
  });
});
