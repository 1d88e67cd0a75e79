import { jsonAnswer } from '@penstock/testkit';
import { expect } from 'vitest';
import { chain, collector, test } from './rig.ts';

const previewing = (target, limit?) => ({ mode: 'preview', preview: { target, limit } });
const query = { id: 'query', type: 'sql', query: 'SELECT * FROM get' };

test.for([
  ['a preview with another limit', previewing('get', 5)],
  ['a run', { mode: 'run' }],
])('no preview brings back rows that %s has replaced', async ([, between], { rig }) => {
  const api = await rig.serve(({ number }) => jsonAnswer([{ number }]));
  const model = chain(collector(api.url), query);
  await rig.run(model, previewing('query'));
  await rig.run(model, between);
  expect((await rig.run(model, previewing('query'))).rows).toEqual([{ number: 3 }]);
});

test('a table is as old as the oldest rows behind it, also when those are reused', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer([{ n: 1 }]));
  const model = chain(collector(api.url), query);
  const { fetchedAt } = (await rig.run(model, previewing('get'))).nodeOf('get');
  expect(Date.parse(fetchedAt)).not.toBeNaN();
  expect((await rig.run(model, previewing('query'))).nodeOf('query').fetchedAt).toBe(fetchedAt);
});

test('another way of reading redraws the rows from the replies in hand, and asks only for pages that it lacks', async ({
  rig,
}) => {
  const api = await rig.serve(({ query: { page = '1' } }) =>
    jsonAnswer(Number(page) > 3 ? { a: [], b: [] } : { a: [{ n: page }, { n: `${page}0` }], b: [{ n: page }] }),
  );
  const preview = (settings, options = {}) =>
    rig.run(
      chain(
        collector(`${api.url}?at=$run.started`, { paging: { type: 'page', param: 'page', start: 1 }, ...settings }),
      ),
      {
        mode: 'preview',
        preview: { target: 'get', limit: 3, ...options },
      },
    );
  const pages = () => api.requests.splice(0).map(({ query }) => query.page);
  const first = await preview({ rootPath: 'a', concurrency: 1 });
  expect(pages()).toEqual(['1', '2']);
  expect((await preview({ rootPath: 'wrong' })).status).toBe('failed');
  const typed = await preview({ rootPath: 'a', columns: { n: 'integer' } });
  expect([typed.rows, typed.node.requests, pages()]).toEqual([[{ n: 1 }, { n: 10 }, { n: 2 }], 0, []]);
  expect(typed.node.fetchedAt <= first.report.endedAt).toBe(true);
  const { rows, node } = await preview({ rootPath: 'b', nullValues: ['-'] }, { stored: true });
  expect([node.error, rows.length, node.cut, node.incomplete, pages()]).toEqual([undefined, 2, true, undefined, []]);
  expect([(await preview({ rootPath: 'b' })).rows.length, pages()]).toEqual([3, ['3', '4']]);
  await preview({ rootPath: 'b' });
  expect(pages()).toContain('1');
  await preview({ rootPath: 'a' }, { fresh: true });
  expect(pages()).toContain('1');
  expect((await preview({ url: api.url }, { stored: true })).node.error.code).toBe('not-stored');
});

test('a large reply is read again too, but not once the connection has changed', async ({ rig }) => {
  const api = await rig.serve(() => jsonAnswer({ a: [{ n: 1 }], b: [{ n: 2 }], padding: 'x'.repeat(9 << 20) }));
  const preview = (rootPath, token) =>
    rig.run(chain(collector('/', { connection: 'shop', rootPath })), {
      ...previewing('get'),
      connections: { shop: { url: api.url, auth: { type: 'bearer', token } } },
    });
  await preview('a', 'first');
  expect([(await preview('b', 'first')).rows, api.requests.length]).toEqual([[{ n: 2 }], 1]);
  await preview('a', 'second');
  expect(api.requests).toHaveLength(2);
});
