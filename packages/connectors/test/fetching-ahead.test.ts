import { jsonAnswer } from '@penstock/testkit';
import { expect, test as plainTest } from 'vitest';
import { outlineOf } from '../src/http/paging/outline.ts';
import { chain, collector, test } from './rig.ts';

/** Rows that look like paging, and are enough for a large page. */
const rowsOf = (page) =>
  Array.from({ length: 100 }, (_, n) => ({ id: page * 100 + n, next: 99, note: `],"next":98}${'x'.repeat(700)}` }));
const bytesOf = (body) => ({
  buffer: Buffer.from(JSON.stringify(body)),
  size: Buffer.byteLength(JSON.stringify(body)),
});
const CURSOR = { type: 'cursor', param: 'c', path: 'next' };

plainTest.each([
  [{ data: rowsOf(0), next: 1 }, 'data', { data: [], next: 1 }],
  [{ meta: { next: 1 }, at: { data: rowsOf(0) } }, 'at.data?', { meta: { next: 1 }, at: { data: [] } }],
  [rowsOf(0), undefined, []],
  [{ data: rowsOf(0), next: 1, errors: [] }, 'data', { data: [] }],
  [{ tags: ['a'], data: rowsOf(0), next: 1 }, 'data', undefined],
  [{ data: rowsOf(0), next: 'a]b' }, 'data', undefined],
  [{ data: rowsOf(0), next: 'Müller' }, 'data', undefined],
  [{ data: rowsOf(0).slice(0, 3), next: 1 }, 'data', undefined],
])('an outline has nothing that lay elsewhere in the page (%#)', (body, rootPath, outline) => {
  expect(outlineOf(bytesOf(body), rootPath)).toEqual(outline);
});

async function paged(rig, pageAt, settings = {}) {
  const api = await rig.serve(({ query }) => jsonAnswer(pageAt(Number(query.c ?? 0))));
  const run = await rig.run(chain(collector(api.url, { rootPath: 'data', paging: CURSOR, ...settings })));
  return { ...run, api, asked: api.requests.map(({ query }) => Number(query.c ?? 0)) };
}

const endless = (page) => ({ data: rowsOf(page), next: page + 1 });

test.for([
  ['the cursor ends', (page) => ({ ...endless(page), next: page < 3 ? page + 1 : null }), {}],
  ['a flag ends it', (page) => ({ ...endless(page), more: page < 3 }), { paging: { ...CURSOR, hasMorePath: 'more' } }],
  ['the limit is reached', endless, { limit: 400 }],
])('large pages are each asked for once, and none after %s', async ([, pageAt, settings], { rig }) => {
  const { status, asked, rows } = await paged(rig, pageAt, settings);
  expect([status, asked, rows]).toEqual(['done', [0, 1, 2, 3], [0, 1, 2, 3].flatMap(rowsOf)]);
});

test('the page after one that reports a failure is not asked for', async ({ rig }) => {
  const { error, asked } = await paged(rig, (page) => ({ ok: page < 2, ...endless(page) }));
  expect([error, asked]).toEqual([expect.stringContaining('reports an error'), [0, 1, 2]]);
});

test('a page that was fetched ahead of a faulty one is not taken, and a resume has every row once', async ({ rig }) => {
  let isBroken = true;
  const api = await rig.serve(({ query }) => {
    const page = Number(query.c ?? 0);
    const body = JSON.stringify({ ...endless(page), next: page < 3 ? page + 1 : null });
    return {
      headers: { 'content-type': 'application/json' },
      body: isBroken ? body.replace('"id":250', '"id"') : body,
    };
  });
  const model = chain(collector(api.url, { rootPath: 'data', paging: CURSOR }));
  expect((await rig.run(model)).error).toMatch(/expected a colon/);
  isBroken = false;
  expect((await rig.run(model, { resume: true })).rows).toEqual([0, 1, 2, 3].flatMap(rowsOf));
});
