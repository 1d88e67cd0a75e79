import { expect } from 'vitest';
import { chain, exporter, numbered, table, test } from './rig.ts';

async function requestsOf(rig, settings) {
  const api = await rig.serve(() => ({ status: 204 }));
  const { error } = await rig.run(
    chain(table('rows', numbered(1, 3)), exporter(api.url, { maxLength: 2, ...settings })),
  );
  expect(error).toBeUndefined();
  return api.requests;
}

const formOf = ({ text, headers }) =>
  new Response(text, { headers: { 'content-type': headers['content-type'] } }).formData();
const LINES = `$join($.('n="' & n & '"'), '\\n')`;

test.for([
  [{ format: 'csv' }, 'rows.csv', ['n\n1\n2\n', 'n\n3\n']],
  [{ wrap: 'a' }, 'rows.json', ['{"a":[{"n":1},{"n":2}]}', '{"a":[{"n":3}]}']],
  [{ expression: LINES }, 'rows.txt', ['n="1"\nn="2"', 'n="3"']],
])('upload with %j sends each batch as a file', async ([settings, filename, texts], { rig }) => {
  const requests = await requestsOf(rig, { ...settings, upload: { field: 'data', filename } });
  const files = await Promise.all(requests.map(async (request) => (await formOf(request)).get('data')));
  expect(files.map(({ name }) => name)).toEqual([filename, filename]);
  expect(await Promise.all(files.map(async (file) => (await file.text()).replaceAll('\r', '')))).toEqual(texts);
});

test("a multipart body gives an upload's other fields", async ({ rig }) => {
  const body = { multipart: [{ name: 'purpose', value: 'import' }] };
  const [request] = await requestsOf(rig, { maxLength: 1, body, upload: { field: 'data', filename: 'a.json' } });
  const form = await formOf(request);
  expect([form.get('purpose'), await form.get('data').text()]).toEqual(['import', '{"n":1}']);
});

test.for([
  ['text/plain', 'n="3"'],
  ['application/x-ndjson', 'n="3"'],
  ['application/vnd.api+json; charset=utf-8', '"n=\\"3\\""'],
  [undefined, '"n=\\"3\\""'],
])('a string from an expression under the Content-Type %s', async ([value, text], { rig }) => {
  const headers = value ? [{ name: 'Content-Type', value }] : [];
  expect((await requestsOf(rig, { expression: LINES, headers }))[1].text).toBe(text);
});
