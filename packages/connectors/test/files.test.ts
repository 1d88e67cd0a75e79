import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { chain, numbered, table, test } from './rig.ts';

const save = (file) => ({ id: 'save', type: 'file-exporter', path: file });
const read = (file, settings) => ({ id: 'read', type: 'file-collector', path: file, ...settings });

test('a path that depends on the row parts the rows, and reads them back in order', async ({ rig }) => {
  const rows = [
    { site: 'a', n: 1 },
    { site: 'b', n: 2 },
    { site: 'a', n: 3 },
  ];
  await rig.run(chain(table('rows', rows), save('out/$in.site.parquet')));
  const { rows: back } = await rig.run(
    chain(table('sites', [{ site: 'b' }, { site: 'a' }]), read('out/$in.site.parquet')),
  );
  expect(back.map(({ n }) => n)).toEqual([2, 1, 3]);
});

test.for(['replace', 'append', 'merge'])(
  'in %s, rows reach the files and formats that they name',
  async (mode, { rig }) => {
    const rows = ['a.csv', 'b.jsonl', './a.csv', 'c.csv', 'b.jsonl'].map((name, id) => ({ id, name }));
    const save = {
      id: 'save',
      type: 'file-exporter',
      path: '$in.name',
      mode,
      ...(mode === 'merge' && { key: ['id'] }),
    };
    for (const _ of [1, 2]) await rig.run(chain(table('rows', rows), save));
    const idsIn = async (name) =>
      (await rig.run(chain({ id: 'read', type: 'file-collector', path: name }), { identity: name })).rows.map(
        ({ id }) => id,
      );
    const times = (ids) => (mode === 'append' ? [...ids, ...ids] : ids);
    expect([await idsIn('a.csv'), await idsIn('b.jsonl'), await idsIn('c.csv')]).toEqual(
      [[0, 2], [1, 4], [3]].map(times),
    );
  },
);

test.for([[['a.csv', 'a.csv/b.csv']], [['a.csv/b.csv', 'a.csv']]])(
  'a name that is both file and folder is said: %j',
  async ([names], { rig }) => {
    const model = chain(
      table(
        'rows',
        names.map((name) => ({ name })),
      ),
      { id: 'save', type: 'file-exporter', path: '$in.name' },
    );
    for (const _ of [1, 2]) expect((await rig.run(model)).error).toMatch(/"a.csv.*cannot be written.*change path/);
  },
);

test('neither dots, a link nor a value leads out of the files folder', async ({ rig }) => {
  symlinkSync(rig.scratch.dir, path.join(rig.files, 'door'));
  for (const file of ['../x.json', 'door/x.json', path.join(rig.scratch.dir, 'x.json'), 'a/$in.up/x.json']) {
    expect((await rig.run(chain(table('rows', [{ up: '..' }]), save(file)))).node.error).toMatchObject({
      field: 'path',
    });
  }
  expect(readdirSync(rig.scratch.dir)).not.toContain('x.json');
});

test('a write that fails leaves the old file, and no draft', async ({ rig }) => {
  writeFileSync(path.join(rig.files, 'a.xlsx'), 'old');
  const { status } = await rig.run(chain(table('rows', [{ text: 'x'.repeat(40_000) }]), save('a.xlsx')));
  expect([status, readdirSync(rig.files), readFileSync(path.join(rig.files, 'a.xlsx'), 'utf8')]).toEqual([
    'failed',
    ['a.xlsx'],
    'old',
  ]);
});

test('a missing file and an unknown extension name the setting', async ({ rig }) => {
  expect((await rig.run(chain(read('gone.csv')))).error).toMatch(/no file "gone.csv"/);
  expect((await rig.run(chain(table('rows', numbered(1)), save('a.dat')))).node.error).toMatchObject({
    field: 'format',
  });
});

test('a replaced file keeps its permissions, and a resume reads a corrected one', async ({ rig }) => {
  const [source, target] = ['in.csv', 'out.json'].map((name) => path.join(rig.files, name));
  const casting = chain(
    read('in.csv'),
    { id: 'cast', type: 'sql', query: 'SELECT n::INT AS n FROM read' },
    save('out.json'),
  );
  writeFileSync(target, '', { mode: 0o600 });
  writeFileSync(source, 'n\nmany\n');
  expect((await rig.run(casting)).status).toBe('failed');
  writeFileSync(source, 'n\n1\n');
  expect([(await rig.run(casting, { resume: true })).rows, statSync(target).mode & 0o777]).toEqual([
    numbered(1),
    0o600,
  ]);
});
