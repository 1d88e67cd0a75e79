import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { zipOf } from '../../tables/test/zip.ts';
import { chain, table, test } from './rig.ts';

const read = (file, settings) => ({
  id: 'read',
  type: 'file-collector',
  path: file,
  sourceColumn: 'from',
  ...settings,
});

function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

const ONE = 'n\n1';
const sourcesOf = async (rig, ...nodes) => (await rig.run(chain(...nodes))).rows.map(({ from }) => from);

test('a glob reads all that match, in order of name', async ({ rig }) => {
  const names = ['in/b.csv', 'in/a.csv', 'in/.draft.csv', 'in/~$a.csv', 'in/x (1)/c.csv', 'in/x (1)/y/d.csv', 'e.csv'];
  write(rig.files, Object.fromEntries(names.map((name) => [name, ONE])));
  expect(await sourcesOf(rig, read('in/*.csv'))).toEqual(['in/a.csv', 'in/b.csv']);
  expect(await sourcesOf(rig, read('*/x (1)/?.csv'))).toEqual(['in/x (1)/c.csv']);
  expect(await sourcesOf(rig, read('**/{d,e}.csv'))).toEqual(['e.csv', 'in/x (1)/y/d.csv']);
  expect(await sourcesOf(rig, read('e.csv'))).toEqual(['e.csv']);
  expect((await rig.run(chain(read('in/*.json')))).error).toMatch(/no file that matches "in\/\*.json"/);
});

test('a file of exactly the name wins, and a value is never a pattern', async ({ rig }) => {
  write(rig.files, { 'a[1].csv': ONE, 'a1.csv': ONE, '[x]/a1-1.txt': ONE, '[x]/a[1]-2.txt': ONE });
  expect(await sourcesOf(rig, read('a[1].csv'))).toEqual(['a[1].csv']);
  const values = table('rows', [{ dir: '[x]', name: 'a[1]', star: '*' }]);
  expect(await sourcesOf(rig, values, read('$in.dir/$in.name-*.txt#csv'))).toEqual(['[x]/a[1]-2.txt']);
  expect((await rig.run(chain(values, read('$in.star.csv')))).error).toMatch(/no file "\*.csv"/);
});

test('a glob does not lead out of the files folder', async ({ rig }) => {
  const outside = path.join(rig.scratch.dir, 'outside');
  write(outside, { 'a.csv': ONE });
  symlinkSync(outside, path.join(rig.files, 'door'));
  symlinkSync(path.join(outside, 'a.csv'), path.join(rig.files, 'link.csv'));
  for (const glob of ['../outside/*.csv', '*/*.csv', '*.csv', `${outside}/*`])
    expect((await rig.run(chain(read(glob)))).error).toMatch(/leaves the files folder/);
});

test('a fault names its file', async ({ rig }) => {
  write(rig.files, { 'a.csv': 'a,b\n1,2', 'b.csv': 'a,b\n1,2\n3' });
  const { node } = await rig.run(chain(read('*.csv')));
  expect([node.error.message, node.fixes.length]).toEqual([expect.stringContaining('In "b.csv": Line 3'), 1]);
});

test('each entry of each zip is a source, and a filter sees one at a time', async ({ rig }) => {
  const entries = { 'p.json': '{"d":[{"n":1},{"n":2}]}', 'q.json': '{"d":[{"n":3}]}' };
  write(rig.files, { 'a.zip': zipOf(entries), 'b.zip': zipOf({ 'r.json': '{"d":[{"n":4}]}' }) });
  const sources = await sourcesOf(rig, read('*.zip', { zipEntry: '*.json', rootPath: 'd' }));
  expect(sources).toEqual(['a.zip/p.json', 'a.zip/p.json', 'a.zip/q.json', 'b.zip/r.json']);
  const { rows } = await rig.run(chain(read('*.zip', { zipEntry: '*.json', filter: 'body.d[n > 1]' })));
  expect(rows).toEqual([
    { n: 2, from: 'a.zip/p.json' },
    { n: 3, from: 'a.zip/q.json' },
    { n: 4, from: 'b.zip/r.json' },
  ]);
});
