import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { jsonAnswer, Sandbox, startServer } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';

const pairs = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJraW0ifQ.HIDE0jwt';
const RANDOM_SKU = 'B08N5WRWNW7x';

/** Every file of the workspace but the models, which hold what was typed into them. */
function storedText({ workspace }) {
  const files = readdirSync(workspace, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files
    .filter(({ parentPath }) => parentPath !== path.join(workspace, 'models'))
    .map(({ parentPath, name }) => `${name}: ${readFileSync(path.join(parentPath, name), 'latin1')}`)
    .join('\n');
}

async function setUp(handler) {
  const box = new Sandbox();
  const api = await startServer(handler);
  onTestFinished(() => Promise.all([box.close(), api.close()]));
  const server = await box.serve();
  const ask = async (route, body, method = body ? 'POST' : 'GET') => {
    const init = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await server.fetch(`/api${route}`, init)).json();
  };
  /** Runs a model, and gives its report and all that the API says about it. */
  async function run(model, params) {
    const { key } = await ask('/models', { document: { penstock: 1, ...model } });
    const report = await ask(`/runs/${(await ask(`/models/${key}/runs`, { params })).id}?wait=30`);
    const logs = await Promise.all(model.nodes.map(({ id }) => ask(`/runs/${report.id}/nodes/${id}/requests`)));
    const more = await Promise.all(['audit', 'marks', 'runs'].map((part) => ask(`/models/${key}/${part}`)));
    return { report, logs: JSON.stringify(logs), said: JSON.stringify([report, logs, more]) };
  }
  return { box, api, run };
}

const leaksIn = (text) => text.match(/.{0,60}HIDE.{0,20}/g) ?? [];

test.each([
  ['JSON', { json: { a: [{ login: { password: 'HIDE "json"' } }], pass: '$params.word' } }, 'application/json'],
  ['a form', { form: pairs({ pwd: 'HIDE&form', partner_key: '$params.word' }) }],
  ['multipart', { multipart: pairs({ secret: 'HIDE-part', token: '$params.word' }) }],
  ['XML', { text: '<a><Password>HIDE&amp;xml</Password><b apiKey="$params.word"/></a>' }, 'text/xml'],
])('a server that echoes a request with %s gives away none of its credentials', async (_, body, type) => {
  const { box, api, run } = await setUp(({ path: asked, target, headers, text }) =>
    asked === '/hook'
      ? {}
      : jsonAnswer(
          { text, target, headers },
          { 'x-auth-token': 'HIDE-reply', 'x-next': '/b?access_token=HIDE-link', 'x-context': JWT },
          400,
        ),
  );
  const node = {
    id: 'out',
    type: 'http-collector',
    description: `From curl -H 'Authorization: Bearer HIDE-1note'`,
    method: 'POST',
    url: `${api.url.replace('//', '//kim:HIDE-user@')}/?key=HIDE-url&category_key=$params.kind`,
    query: pairs({ context: JWT }),
    headers: pairs({ 'X-Up': 'Bearer HIDE-2up', 'X-Auth': 'HIDE-auth', ...(type && { 'Content-Type': type }) }),
    body,
  };
  const model = {
    params: { word: 'HIDE-9x7Default', kind: 'shoes' },
    onFailure: { url: `${api.url}/hook?token=HIDE-hook` },
  };
  const { report, logs, said } = await run({ ...model, nodes: [node] }, { word: 'HIDE-7q3Zgiven' });

  expect(report.status).toBe('failed');
  expect(report.params.kind).toBe('shoes');
  expect(logs).toContain('category_key=shoes');
  await expect.poll(() => api.requests.at(-1).path).toBe('/hook');
  expect(leaksIn(said + api.requests.at(-1).text + storedText(box))).toEqual([]);
});

test("the log shows a row's value under a name like a key, and masks a login's ticket", async () => {
  const { api, run } = await setUp(({ path: asked, text }) =>
    asked === '/login' ? jsonAnswer({ value: 'HIDE-4t9Zticket', other: 'HIDE-8u2Ybody' }) : { status: 400, body: text },
  );
  const nodes = [
    { id: 'login', type: 'http-collector', url: `${api.url}/login` },
    { id: 'rows', type: 'table', rows: [{ sku: RANDOM_SKU }] },
    {
      id: 'out',
      type: 'http-exporter',
      url: `${api.url}/?product_key=$in.sku`,
      headers: pairs({ 'X-Shop-Token': '$login.value', 'X-Item-Key': '$in.sku' }),
      body: { json: { shop_key: '$login.other', product_key: '$in.sku' } },
    },
  ];
  const pipes = [
    { from: 'rows', to: 'out' },
    { from: 'login', to: 'out', kind: 'lookup', name: 'login' },
  ];
  const { logs, said } = await run({ nodes, pipes });
  expect(logs).toContain(`?product_key=${RANDOM_SKU}`);
  expect(logs).toContain(`"name":"X-Item-Key","value":"${RANDOM_SKU}"`);
  expect(logs).toContain(`\\"product_key\\":\\"${RANDOM_SKU}`);
  expect(leaksIn(said)).toEqual([]);
});
