import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { chain, numbered, table, test } from './rig.ts';

const saving = (rows, more) =>
  chain(table('rows', rows), { id: 'save', type: 'file-exporter', path: 'a.csv.gz', ...more });

test('a name that ends in .gz is packed, in each mode', async ({ rig }) => {
  await rig.run(saving([{ n: 1, v: 'a' }]));
  await rig.run(saving([{ n: 2, v: 'b' }], { mode: 'append' }));
  await rig.run(saving([{ n: 1, v: 'c' }], { mode: 'merge', key: ['n'] }));
  expect(gunzipSync(readFileSync(path.join(rig.files, 'a.csv.gz'))).toString()).toBe('n,v\n1,c\n2,b\n');
});

test('each file of a path made from rows is packed, and counted', async ({ rig }) => {
  const { node } = await rig.run(saving(numbered(1, 2), { path: '$in.n.jsonl.gz', mode: 'append' }));
  expect(node.fileCount).toBe(2);
  expect(gunzipSync(readFileSync(path.join(rig.files, '2.jsonl.gz'))).toString()).toBe('{"n":2}\n');
});

test('a file that is cut short is left as it is', async ({ rig }) => {
  const [file, cut] = [path.join(rig.files, 'a.csv.gz'), gzipSync('n\n1\n').subarray(0, -4)];
  writeFileSync(file, cut);
  expect((await rig.run(saving(numbered(2), { mode: 'append' }))).error).toMatch('its gzip is damaged');
  expect(readFileSync(file)).toEqual(cut);
});
