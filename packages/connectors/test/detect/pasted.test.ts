import { stringifyJson } from '@penstock/model';
import { jsonAnswer as json } from '@penstock/testkit';
import { ConnectionStore } from '@penstock/workspace';
import { describe, expect } from 'vitest';
import { catalog } from '../../src/catalog.ts';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';

const ALL = things(23);
const SECRET = 'hush-4Q7Z9X';
const BASIC = `Basic ${Buffer.from(`me:${SECRET}`).toString('base64')}`;
const slice = (from = 0) => ALL.slice(Number(from ?? 0), Number(from ?? 0) + 10);
const nextOf = (from = 0) => (Number(from ?? 0) < 20 ? `${Number(from ?? 0) + 10}.0` : null);
const post = (url, body) => `curl ${url} --json '${JSON.stringify(body)}'`;

describe('credentials', () => {
  test.for([
    [
      'a bearer token',
      (url) => `curl ${url} -H 'Authorization: Bearer ${SECRET}'`,
      (r) => r.headers.authorization === `Bearer ${SECRET}`,
    ],
    ['-u', (url) => `curl -u me:${SECRET} ${url}`, (r) => r.headers.authorization === BASIC],
    ['a user in the URL', (url) => url.replace('//', `//me:${SECRET}@`), (r) => r.headers.authorization === BASIC],
    [
      'a cookie and a header',
      (url) => `curl ${url} -b 's=${SECRET}' -H 'X-Auth: $a.b${SECRET}'`,
      (r) => r.headers.cookie === `s=${SECRET}` && r.headers['x-auth'] === `$a.b${SECRET}`,
    ],
    ['a key in the query', (url) => `${url}?q=$a.b&api_key=${SECRET}`, (r) => r.query.api_key === SECRET],
    [
      'two keys and a user',
      (url) => `curl -u me:${SECRET} '${url}?key=${SECRET}&$q.a=1&token=a%2B${SECRET}'`,
      (r) => r.query.key === SECRET && r.query.token === `a+${SECRET}` && r.headers.authorization === BASIC,
    ],
    [
      'a secret in the body',
      (url) => post(url, { client_secret: SECRET }),
      (r) => JSON.parse(r.text).client_secret === SECRET,
    ],
  ])('%s goes into a connection', async ([, paste, isLetIn], { rig }) => {
    const { api, detect, rows } = await sourceOf(rig, (request) => {
      const { from, token } = request.query;
      const next = nextOf(from) && `/things?from=${nextOf(from)}${token ? `&token=${encodeURIComponent(token)}` : ''}`;
      return isLetIn(request) ? json({ data: slice(from), next }) : json({}, {}, 401);
    });
    const detection = await detect(paste(`${api.url}/things`));
    expect(detection.savedConnection).toBe(detection.node.connection);
    expect(stringifyJson(detection) + rig.stored()).not.toContain('4Q7Z9X');
    expect(await rows(detection.document)).toEqual(ALL);
  });

  test('never overwrite another connection, and are saved once', async ({ rig }) => {
    const { api, detect } = await sourceOf(rig, () => json({ id: 1 }));
    const saved = async (token) =>
      (await detect(`curl ${api.url} -H 'Authorization: Bearer ${token}'`)).savedConnection;
    const names = [await saved('first-token'), await saved('second-token'), await saved('first-token')];
    expect(names).toEqual(['127-0-0-1', '127-0-0-1-2', '127-0-0-1']);
    expect((await new ConnectionStore(rig.workspace, catalog).get('127-0-0-1')).auth.token).toBe('first-token');
  });

  test('that are refused are neither saved nor shown', async ({ rig }) => {
    const { api, detect } = await sourceOf(rig, ({ target }) => json({ message: `Bad key in ${target}` }, {}, 403));
    const error = await detect(`${api.url}/?apikey=${SECRET}`).catch((thrown) => thrown);
    expect(error.message).toContain('403');
    expect(error.message).not.toContain(SECRET);
    expect(await new ConnectionStore(rig.workspace, catalog, {}).list()).toEqual([]);
  });

  test('of a named connection serve a path', async ({ rig }) => {
    const { api, detect, rows } = await sourceOf(rig, ({ headers, path, query }) =>
      headers.authorization === `Bearer ${SECRET}` && path === '/v2/things'
        ? json(slice(query.offset))
        : json({}, {}, 401),
    );
    await new ConnectionStore(rig.workspace, catalog).save('shop', {
      url: `${api.url}/v2`,
      auth: { type: 'bearer', token: SECRET },
    });
    const { document, node } = await detect('things', { connection: 'shop' });
    expect(node).toMatchObject({ url: '/things', connection: 'shop' });
    expect(await rows(document)).toEqual(ALL);
  });
});

describe('a pasted POST', () => {
  test('that offers nothing is sent once, as it is, and not called read-only', async ({ rig }) => {
    const { api, detect } = await sourceOf(rig, () => json({ id: 9, token: 'abc', items: things(2) }, {}, 201));
    const { node, doubts } = await detect(post(`${api.url}/notes`, { page: 3, text: 'Hello' }));
    expect(api.requests.map(({ text }) => text)).toEqual(['{"page":3,"text":"Hello"}']);
    expect(node.readOnly).toBeUndefined();
    expect(doubts).toContain('readOnly');
  });

  test('is not retried', async ({ rig }) => {
    const { api, detect } = await sourceOf(rig, () => json({}, {}, 500));
    await expect(detect(post(api.url, {}))).rejects.toThrow('500');
    expect(api.requests).toHaveLength(1);
  });

  test('to a search is repeated to prove its offset, from the start', async ({ rig }) => {
    const { api, detect, rows } = await sourceOf(rig, ({ text }) =>
      json({ total: 23, hits: slice(JSON.parse(text).from) }),
    );
    const { document, node, doubts } = await detect(post(`${api.url}/_search`, { from: 20, size: 10 }));
    expect({ doubts, readOnly: node.readOnly }).toEqual({ doubts: [], readOnly: true });
    expect(await rows(document)).toEqual(ALL);
  });

  test.for([
    [
      'start_cursor',
      {},
      (body) => json({ object: 'list', results: slice(body.start_cursor), next_cursor: nextOf(body.start_cursor) }),
    ],
    [
      'a pasted cursor',
      { cursor: '10.0' },
      (body) => json({ rows: slice(body.cursor), next_cursor: nextOf(body.cursor) }),
    ],
    [
      'a nested cursor',
      { paging: { limit: 10 } },
      ({ paging }) => json({ rows: slice(paging.cursor), nextCursor: nextOf(paging.cursor) }),
    ],
    [
      'a key as its cursor',
      {},
      ({ ExclusiveStartKey: key }) =>
        json({ Items: slice(key?.at), ...(nextOf(key?.at) && { LastEvaluatedKey: { at: nextOf(key?.at) } }) }),
    ],
  ])('follows %s', async ([, body, answer], { rig }) => {
    const { api, detect, rows } = await sourceOf(rig, ({ text }) => answer(JSON.parse(text)));
    const { document, node, requests } = await detect(post(`${api.url}/things`, body));
    expect({ requests, readOnly: node.readOnly }).toEqual({ requests: 2, readOnly: true });
    expect(await rows(document)).toEqual(ALL);
  });

  test.for([
    [
      'a variable',
      'query Things($c: String) { shop { things(first: 10, after: $c) { edges { node { id } } } } }',
      { c: '20.0' },
    ],
    ['no variable', '{ shop { things(first: 10) { edges { node { id } } } } }'],
    ['a cursor written in', 'query ($n: Int) { shop { things(after: "10.0", first: $n) { edges { node { id } } } } }'],
    ['cursors on its edges alone', 'query { shop { things { edges { cursor node { id } } } } }'],
  ])('pages a GraphQL query with %s', async ([, query, variables], { rig }) => {
    const { api, detect, rows } = await sourceOf(rig, ({ text }) => {
      const body = JSON.parse(text);
      const [, name, written] = /after: (?:\$(\w+)|"(.*?)")/.exec(body.query) ?? [];
      if (name && !new RegExp(`^query[^{]*\\(.*\\$${name}: String.*\\) *\\{ shop`).test(body.query))
        return json({ errors: ['Undeclared'] });
      const from = Number(written ?? body.variables?.[name] ?? 0);
      const edges = slice(from).map((node, at) => ({ cursor: `${from + at + 1}.0`, node }));
      const pageInfo = { hasNextPage: from < 20, ...(!query.includes('cursor') && { endCursor: edges.at(-1).cursor }) };
      return json({ data: { shop: { things: { edges, pageInfo } } } });
    });
    const { document, node } = await detect(post(`${api.url}/graphql`, { query, variables }));
    expect(node.readOnly).toBe(true);
    expect(await rows(document)).toEqual(ALL);
  });

  test('that is a mutation is not read-only, and a DELETE is not sent', async ({ rig }) => {
    const { api, detect } = await sourceOf(rig, () => json({ data: { add: { id: 1 } } }));
    expect((await detect(post(`${api.url}/query`, { query: 'mutation{ add { id } }' }))).node.readOnly).toBeUndefined();
    await expect(detect(`curl -X DELETE ${api.url}`)).rejects.toThrow('not sent');
    expect(api.requests).toHaveLength(1);
  });
});
