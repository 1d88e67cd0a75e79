import { jsonAnswer as json } from '@penstock/testkit';
import fc from 'fast-check';
import { expect } from 'vitest';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';

const xmlOf = (rows) => rows.map(({ id, name }) => `<thing><id>${id}</id><name>${name}</name></thing>`).join('');

/** Each gives the index of the page's first row, and the reply that holds the page. */
const STYLES = {
  'pages from 1': [(q, size) => (Math.max(1, q.page ?? 1) - 1) * size, (rows) => json(rows)],
  'pages from 0': [(q, size) => (q.page ?? 0) * size, (rows) => json({ data: rows })],
  'offsets from 0': [(q) => Number(q.offset ?? 0), (rows) => json(rows)],
  'offsets from 1': [
    (q) => Math.max(1, q.startIndex ?? 1) - 1,
    (rows, from, total) => json({ startIndex: from + 1, total, rows }),
  ],
  ids: [
    (q) => (q.after ? (q.after - 501) / 3 + 1 : 0),
    (rows, from, total) => json({ rows, has_more: from + rows.length < total }),
  ],
  cursors: [
    (q) => Number(q.cursor?.slice(1) ?? 0),
    (rows, from, total) => json({ rows, next_cursor: from + rows.length < total ? `c${from + rows.length}` : null }),
  ],
  XML: [
    (q, size) => ((q.page ?? 1) - 1) * size,
    (rows) => ({ headers: { 'content-type': 'text/xml' }, body: `<things>${xmlOf(rows)}</things>` }),
  ],
};

test.for(Object.keys(STYLES))('%s give every row once, whatever the sizes', async (style, { rig }) => {
  const [startOf, answer] = STYLES[style];
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 12 }),
    fc.integer({ min: 1, max: 30 }),
    async (size, total) => {
      const all = things(total);
      const { detect, rows } = await sourceOf(rig, ({ query }) => {
        const from = startOf(query, size);
        return answer(all.slice(from, from + size), from, total);
      });
      const { document } = await detect();
      expect(await rows(document), JSON.stringify(document)).toEqual(all);
    },
  );
  await fc.assert(property, {
    seed: 11,
    numRuns: 6,
    examples: [
      [1, 3],
      [2, 3],
      [5, 1],
    ],
  });
});
