import { setTimeout as sleep } from 'node:timers/promises';
import { canonicalJson, ExactNumber, numberFrom, parseJson, stringifyJson } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import fc from 'fast-check';
import { expect } from 'vitest';
import { chain, collector, exporter, numbered, test } from './rig.ts';

/** For each type: its setting, and where a request's page starts, given the starts of all pages. */
const TYPES = {
  link: [{ type: 'link' }, ({ at }, starts) => starts[at ?? 0]],
  'next-url': [{ type: 'next-url', path: 'url' }, ({ at }, starts) => starts[at ?? 0]],
  cursor: [{ type: 'cursor', param: 'at', path: 'cursor' }, ({ at }, starts) => starts[at ?? 0]],
  expression: [
    { type: 'expression', next: 'body.cursor ? {"query": {"at": body.cursor}}' },
    ({ at }, starts) => starts[at ?? 0],
  ],
  page: [{ type: 'page', param: 'at', start: 1 }, ({ at }, starts) => starts[at - 1]],
  offset: [{ type: 'offset', param: 'at' }, ({ at }) => Number(at)],
  field: [{ type: 'field', param: 'at', field: 'n' }, ({ at }) => Number(at ?? 0)],
};

test.for(Object.keys(TYPES))(
  '%s paging gives every row once, in order, for any page sizes and reply order',
  async (type, { rig }) => {
    const [paging, startOf] = TYPES[type];
    const mayBeEmpty = !['page', 'offset', 'field'].includes(type);
    const sizes = fc.array(fc.oneof(fc.constant(3), fc.integer({ min: mayBeEmpty ? 0 : 1, max: 5 })), {
      minLength: 1,
      maxLength: 12,
    });
    const delays = fc.array(fc.nat(8), { minLength: 5, maxLength: 5 });
    const property = fc.asyncProperty(
      sizes,
      delays,
      fc.integer({ min: 1, max: 8 }),
      async (pageSizes, waits, concurrency) => {
        const starts = [0];
        for (const size of pageSizes) starts.push(starts.at(-1) + size);
        const total = starts.at(-1);
        const api = await rig.serve(async ({ query, number }) => {
          await sleep(waits[number % waits.length]);
          const start = startOf(query, starts) ?? total;
          const page = mayBeEmpty ? Number(query.at ?? 0) : starts.lastIndexOf(start);
          const rows = numbered(1, total).slice(start, start + (pageSizes[page] ?? 2));
          const cursor = page + 1 < pageSizes.length ? page + 1 : null;
          return jsonAnswer(
            { rows, cursor, url: cursor && `?at=${cursor}` },
            cursor ? { link: `<?at=${cursor}>; rel=next` } : {},
          );
        });
        const { status, rows } = await rig.run(chain(collector(api.url, { rootPath: 'rows', paging, concurrency })));
        expect([status, rows]).toEqual(['done', numbered(1, total)]);
      },
    );
    await fc.assert(property, { seed: 21, numRuns: 12 });
  },
);

test('any JSON rows pass from a collector to an exporter unchanged', async ({ rig }) => {
  const number = fc.stringMatching(/^-?[1-9]\d{0,30}(\.\d{0,20}[1-9])?$/).map(numberFrom);
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2, stringUnit: 'grapheme' }),
    number,
    fc.array(number, { maxLength: 2 }),
    fc.constant(new ExactNumber('1e400')),
  );
  const row = fc.record({ a: value, 'b c': value, '"': value, 7: value });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 6 }), async (rows) => {
    const api = await rig.serve(({ method }) => ({
      headers: { 'content-type': 'application/json' },
      body: method === 'GET' ? stringifyJson(rows) : '',
    }));
    await rig.run(chain(collector(api.url), exporter(api.url, { maxLength: 4 })));
    expect(canonicalJson(api.requests.slice(1).flatMap(({ text }) => parseJson(text)))).toBe(canonicalJson(rows));
  });
  await fc.assert(property, { seed: 22, numRuns: 40 });
});
