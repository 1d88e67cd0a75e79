import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { RequestLog, readRequests } from '../src/runs/request-log.ts';

const header = (name, value) => ({ name, value, source: 'added' });
const requestOf = (row) => ({
  url: '/',
  headers: [
    header('Host', 'shop.example'),
    header('Content-Length', String(row)),
    ...(row % 2 ? [header('X', '')] : []),
  ],
  ...{ firstRow: row, rowCount: 1 },
});

test('headers that repeat are stored once and read back whole, also after whole lines and a torn one', async () => {
  const { dir, remove } = scratchFolder();
  onTestFinished(remove);
  const file = path.join(dir, 'requests.jsonl');
  const read = async () => (await readRequests(dir, { offset: 1, limit: 9 })).requests;
  for (const row of [0, 1]) appendFileSync(file, `${JSON.stringify({ number: row + 1, ...requestOf(row) })}\n`);
  expect(await read()).toEqual([{ number: 2, ...requestOf(1) }]);
  for (const row of [2, 3]) {
    appendFileSync(file, '{"number":');
    const log = new RequestLog(dir);
    await log.carryOver(() => true);
    log.add(requestOf(row));
    log.flush();
  }
  expect(await read()).toEqual([1, 2, 3].map((row) => ({ number: row + 1, ...requestOf(row) })));
  expect(readFileSync(file, 'utf8').match(/shop.example/g)).toHaveLength(1);
});
