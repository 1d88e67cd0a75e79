import { jsonAnswer, Sandbox, startServer } from '@penstock/testkit';
import { afterAll, beforeAll, expect, test } from 'vitest';

const ROWS = [{ id: 1 }, { id: 2 }, { id: 3 }];
const box = new Sandbox();
let api: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  api = await startServer(({ query, headers }) => {
    const from = Number(query.offset ?? 0);
    const isLetIn = headers['x-api-key'] === 'hush-4Q7Z9X';
    return isLetIn ? jsonAnswer({ total: 3, data: ROWS.slice(from, from + 2) }) : jsonAnswer({}, {}, 401);
  });
});
afterAll(() => Promise.all([api.close(), box.close()]));

test('prints a model that runs, with its evidence on stderr and the key in neither', async () => {
  const found = await box.run(['detect', '-'], { stdin: `curl ${api.url}/things -H 'X-Api-Key: hush-4Q7Z9X'\n` });
  expect(found.code).toBe(0);
  expect(found.stderr).toContain('Page 2 gave 1 new row.');
  expect(found.stdout + found.stderr).not.toContain('4Q7Z9X');
  box.write('found.json', found.stdout);
  const { stdout } = await box.run(['run', 'found.json', '--print', 'source']);
  expect(stdout).toBe(ROWS.map((row) => `${JSON.stringify(row)}\n`).join(''));
});

test('reaches the sample API with no server running', async () => {
  const { stdout } = await box.run(['detect', '--connection', 'sample', '/products']);
  expect(JSON.parse(stdout).nodes).toMatchObject([{ connection: 'sample', paging: { type: 'page' } }]);
});

test('exits with 2 for what is no request, and with 1 for one that fails', async () => {
  expect(await box.run(['detect', 'some words'])).toMatchObject({ code: 2, stdout: '' });
  expect(await box.run(['detect', api.url])).toMatchObject({ code: 1, stdout: '' });
});
