import { describeColumns, describeRows, parseJson } from '@penstock/model';
import { jsonAnswer } from '@penstock/testkit';
import { describe, expect } from 'vitest';
import { collector, table, test } from '../rig.ts';
import { exporterOf, runOn } from './runs.ts';

const order = (id, ...skus) => ({ id, items: skus.map((sku) => ({ sku })) });
const accounts = (tables) => tables.map((each) => `${each.table}: ${describeRows(each)}`);

export function loads(db) {
  const nested = (name, rows, more) => db.merge(name, rows, { nested: 'tables', ...more });
  const namesOf = async (name) => String((await db.columnsOf(name)).map((column) => column.name));

  describe('child tables', () => {
    test('take objects and lists at any depth, with every digit, by types that all rows prove', async () => {
      const filler = Array.from({ length: 3000 }, (_, id) => `{"id":${id + 2},"to":{"zip":"1","geo":{"lat":1}}}`);
      const row = `{"id":9007199254740993,"to":{"zip":"00501","geo":{"lat":0.1234567890123456789012}},"tags":["x",null],
        "items":[{"n":12345678901234.567891,"taxes":[{"rate":7},{"rate":2.5}],"size":{"cm":9}}],"grid":[[1],[2,3]]}`;
      await nested('deep', `[${filler},${row}]`);
      const id = '9007199254740993';
      expect(await namesOf('deep')).toBe('id,to__zip,to__geo__lat');
      expect(await db.lines('SELECT * FROM deep WHERE id > 5000')).toEqual([`${id}|00501|0.1234567890123456789012`]);
      expect(await db.lines('deep__items')).toEqual([`${id}|0|12345678901234.567891|9`]);
      expect(await namesOf('deep__items__taxes')).toBe('_parent_id,_position,_position_2,rate');
      expect(await db.lines('deep__items__taxes')).toEqual([`${id}|0|0|7`, `${id}|0|1|2.5`]);
      expect(await db.lines('deep__tags')).toEqual([`${id}|0|x`, `${id}|1|`]);
      expect(await db.lines('deep__grid__value')).toEqual([`${id}|0|0|1`, `${id}|1|0|2`, `${id}|1|1|3`]);
    });

    test('follow the row that wins, and its key when that is widened', async () => {
      const attempt = { newest: 't' };
      const at = (t, row) => ({ ...row, t });
      await nested('won', [at(5, order(1, 'new')), at(4, order(1, 'old', 'older')), at(5, order(2, 'b'))], { attempt });
      await nested('won', [at(3, order(1, 'late')), at(3, { id: 'x' })], { attempt });
      await nested('won', [at(6, { id: 2, items: null })], { attempt });
      expect([await db.lines('won__items'), await namesOf('won')]).toEqual([['1|0|new'], 'id,t']);
    });

    test('under partial keep what a row leaves out, and lose what it sets to null', async () => {
      const full = (id) => ({ ...order(id, 'a'), to: { city: 'Bern', zip: 'Z', tags: ['t'] } });
      const settings = { partial: true, attempt: { sourceColumns: ['id', 'items', 'to'] } };
      await nested('part', [1, 2, 3, 4].map(full), settings);
      await nested('part', [{ id: 1, to: { city: 'Lyon' } }, { id: 2, to: null }, order(3, 'b'), { id: 3 }], settings);
      await nested('part', [{ id: 4, to: null, items: [] }], settings);
      expect(await db.lines('part')).toEqual(['1|Lyon|Z', '2||', '3|Bern|Z', '4||']);
      expect(await db.lines('part__items')).toEqual(['1|0|a', '2|0|a', '3|0|b']);
      expect(await db.lines('part__to__tags')).toEqual(['1|0|t', '3|0|t']);
    });

    test('are never a table that only has such a name, and lose no value to a name', async () => {
      await db.exec(
        'CREATE TABLE own__items (_parent_id bigint, _position bigint); INSERT INTO own__items VALUES (1, 0)',
      );
      await nested('own', [{ id: 1 }]);
      await expect(nested('own', [order(1, 'a')])).rejects.toThrow('was not made for it');
      expect(await db.lines('own__items')).toEqual(['1|0']);
      for (const row of [
        { a__b: 1, a: { b: 2 } },
        { a__b: [1], a: { b: [2] } },
        { l: [{ _parent_id: 1 }] },
        { l: [{ _position: 1 }] },
      ])
        await expect(nested('own', [{ id: 1, ...row }])).rejects.toThrow(/Rename/);
      await nested('own', [{ id: 1, a: { url: 'small', URL: 'big' } }]);
      expect(await db.lines('own')).toEqual(['1|small|big']);
    });

    test('are not left out of date by a load that is not nested', async () => {
      await nested('unnested', [order(1, 'a')]);
      await expect(db.merge('unnested', [order(1, 'b')])).rejects.toThrow('has child tables ("unnested__items")');
      await db.exec('DROP TABLE unnested__items');
      await db.merge('unnested', [order(1, 'b')]);
      expect(await namesOf('unnested')).toBe('id,items');
    });

    test('change with their parent or not at all', async () => {
      await db.exec("CREATE TABLE atomic__items (_parent_id bigint, _position bigint, sku text CHECK (sku <> 'bad'))");
      await nested('atomic', [{ ...order(1, 'a'), state: 'open' }]);
      await expect(nested('atomic', [{ ...order(1, 'bad'), state: 'paid', notes: ['n'] }])).rejects.toThrow(
        'Nothing was loaded',
      );
      expect([await db.lines('atomic'), await db.lines('atomic__items'), await namesOf('atomic__notes')]).toEqual([
        ['1|open'],
        ['1|0|a'],
        '',
      ]);
    });
  });

  test('deleteWhen deletes for any value but null, false, 0 and empty', async () => {
    const marks = [null, false, 0, '', [], true, 1, '2024-01-01', { by: 'me' }];
    await nested(
      'marked',
      marks.map((_, id) => order(id, 'a')),
      { deleteWhen: 'gone', evolve: false },
    );
    await nested('marked', [{ id: 8, gone: true }], { deleteWhen: 'gone', evolve: false });
    await db.merge(
      'flagged',
      marks.map((_, id) => ({ id })),
    );
    await db.merge(
      'flagged',
      marks.map((gone, id) => ({ id, gone })),
      { deleteWhen: 'gone' },
    );
    expect(String(await db.lines('SELECT id FROM flagged'))).toBe('0,1,2,3,4');
    expect([await db.lines('marked'), await db.lines('marked__items')]).toMatchObject([{ length: 8 }, { length: 8 }]);
  });

  test('deleteWhen keeps a row that says no, or has a time that was never set', async () => {
    const marks = [
      'N',
      'no',
      'f',
      '0000-00-00 00:00:00',
      '0001-01-01T00:00:00Z',
      '1970-01-01',
      'Y',
      '1970-01-01T00:00:01Z',
    ];
    await db.merge(
      'unset',
      marks.map((gone, id) => ({ id, gone })),
      { deleteWhen: 'gone' },
    );
    expect(String(await db.lines('SELECT id FROM unset'))).toBe('0,1,2,3,4,5');
  });

  if (db.name !== 'mysql') {
    test('keys in another order are no new version, and a far digit is', async () => {
      const night = async (day, text) => {
        const settings = { mode: 'history', attempt: { startedAt: new Date(`2024-03-0${day}`) } };
        return String(accounts((await db.merge('shuffled', [{ id: 1, to: parseJson(text) }], settings)).tables));
      };
      await night(1, '{"a": 0.12345678901234567890123, "b": [1, 2]}');
      expect(await night(2, '{"b": [1, 2], "a": 0.12345678901234567890123}')).toBe('shuffled: 1 unchanged');
      expect(await night(3, '{"b": [1, 2], "a": 0.12345678901234567890124}')).toBe('shuffled: 1 changed');
      expect(await night(4, '{"b": [2, 1], "a": 0.12345678901234567890124}')).toBe('shuffled: 1 changed');
    });
  }

  test('deleteMissing empties a table only when that is allowed', async () => {
    const settings = { deleteMissing: true, attempt: { isWhole: true } };
    await nested('drained', [], settings);
    await nested('drained', [order(1, 'a')], settings);
    await expect(nested('drained', [], settings)).rejects.toMatchObject({ field: 'allowEmpty' });
    await nested('drained', [], { ...settings, allowEmpty: true });
    expect([await db.lines('drained'), await db.lines('drained__items')]).toEqual([[], []]);
  });

  test('a history keeps each version from the start of one run to that of another', async () => {
    const night = async (day, rows, isWhole = false) => {
      const attempt = { startedAt: new Date(`2024-03-0${day}`), isWhole, sourceColumns: ['tier', 'note'] };
      const settings = { mode: 'history', deleteWhen: 'left', deleteMissing: true, attempt };
      return String(accounts((await db.merge('plans', rows, settings)).tables));
    };
    expect(
      await night(
        1,
        [1, 2, 3, 4].map((id) => ({ id, tier: 'free', note: id === 4 ? 'n' : null })),
      ),
    ).toBe('plans: 4 added');
    expect(
      await night(2, [
        { id: 1, tier: 'oops' },
        { id: 2, tier: 'free' },
        { id: 3, left: true },
        { id: 4, tier: 'free' },
      ]),
    ).toBe('plans: 2 changed, 1 deleted, 1 unchanged');
    // The same run, resumed with a corrected row.
    await night(2, [{ id: 1, tier: 'Free' }]);
    expect(
      await night(
        3,
        [
          { id: 1, tier: 'Free' },
          { id: 3, tier: 'team' },
        ],
        true,
      ),
    ).toBe('plans: 1 added, 2 deleted, 1 unchanged');
    const days = (await db.lines('plans')).map((line) => line.replace(/2024-03-0(\d)T00:00:00.000Z/g, '$1'));
    expect(days).toEqual([
      '1|Free||2|',
      '1|free||1|2',
      '2|free||1|3',
      '3|free||1|2',
      '3|team||3|',
      '4|free|n|1|2',
      '4|free||2|3',
    ]);
  });

  test('without evolve, a new or wider column is an error, and a missing table is made', async () => {
    const load = (rows) => db.load('fixed', rows, { evolve: false });
    for (const price of [1.5, 2.125]) await load([{ qty: 1, price }]);
    await expect(load([{ colour: 'red' }])).rejects.toMatchObject({
      field: 'evolve',
      message: expect.stringContaining('colour'),
    });
    await expect(load([{ qty: 6.5 }])).rejects.toThrow(/"qty".*"6.5".*evolve/);
    expect(await db.lines('fixed')).toEqual(['1|1.5', '1|2.125']);
  });

  describe('a run', () => {
    test.for([
      ['append', {}, '3 added'],
      ['replace', {}, '3 added, 3 deleted'],
      ['replace', { key: ['id'] }, '3 added, 2 deleted'],
      ['merge', { key: ['id'], deleteMissing: true }, '1 added, 1 changed, 1 deleted, 1 unchanged'],
      ['history', { key: ['id'] }, '1 added, 1 changed, 1 unchanged'],
    ])('of mode %s %j counts what its dry run has counted', async ([mode, settings, expected], { rig }) => {
      const name = `dry_${mode}${Object.keys(settings).length}`;
      const run = async (rows, how) => {
        const { node, error } = await runOn(
          db,
          rig,
          [table('rows', rows), exporterOf(db, name, { mode, ...settings })],
          { mode: how },
        );
        expect([error, how === 'run' ? [] : node.warnings]).toEqual([undefined, []]);
        return node.load;
      };
      const first = [1, 2, 3].map((id) => ({ id, on: true, qty: 1 }));
      const [plan] = await run(first, 'dry-run');
      expect([plan.isNew, await db.columnsOf(name)]).toEqual([true, []]);
      expect(await run(first, 'run')).toEqual([plan]);
      const before = await db.lines(name);
      const second = [{ id: 1, on: 'true', qty: 1 }, { id: 2, on: 'no', qty: 1.5, note: 'n' }, { id: 4 }];
      const planned = await run(second, 'dry-run');
      expect([describeRows(planned[0]), await db.lines(name)]).toEqual([expected, before]);
      expect(describeColumns(planned[0])).toMatch(/^new column note \(\w+\); on from .+; qty from /);
      expect(await run(second, 'run')).toEqual(planned);
    });

    test('takes its table from a parameter', async ({ rig }) => {
      const nodes = [table('rows', [{ n: 1 }]), exporterOf(db, 'by_$params.t', { mode: 'append' })];
      await runOn(db, rig, nodes, { params: { t: 'x"; DROP TABLE y; --' } });
      expect((await db.look((session) => session.tables())).map(({ name }) => name)).toContain(
        'by_x"; DROP TABLE y; --',
      );
    });

    // The rest is the same code for every database.
    if (db.name !== 'sqlite') return;

    const mirror = (name) => exporterOf(db, name, { mode: 'merge', key: ['id'], deleteMissing: true });

    test('deletes nothing that is missing after a check has dropped rows', async ({ rig }) => {
      await db.merge('checked_ids', [{ id: 1 }, { id: 2 }]);
      const steps = [{ step: 'check', rules: [{ column: 'id', is: '<', value: 2 }], otherwise: 'drop' }];
      const nodes = [
        table('rows', [{ id: 1 }, { id: 2 }]),
        { id: 'check', type: 'shape', steps },
        mirror('checked_ids'),
      ];
      const { node } = await runOn(db, rig, nodes);
      expect([await db.lines('checked_ids'), String(node.warnings)]).toEqual([
        ['1', '2'],
        expect.stringContaining('deletes nothing'),
      ]);
    });

    test('is refused where it would delete what a limit or window leaves out, or names a table by a row', async ({
      rig,
    }) => {
      const window = { start: '2024-01-01', step: '1d' };
      for (const settings of [{ limit: 5 }, { window }]) {
        const nodes = [
          collector(`http://127.0.0.1:1/${settings.window ? '$window.start' : ''}`, settings),
          mirror('t'),
        ];
        await expect(runOn(db, rig, nodes)).rejects.toThrow('would be deleted');
      }
      await expect(runOn(db, rig, [table('rows', []), mirror('t_$in.id')])).rejects.toThrow('Only parameters');
    });

    test('offers in a preview to type the times of a new table', async ({ rig }) => {
      const api = await rig.serve(() =>
        jsonAnswer([{ id: 1, at: '2024-03-01T10:00:00+02:00', local: '2024-03-01 10:00:00' }]),
      );
      const preview = async (settings) =>
        (
          await runOn(db, rig, [collector(api.url, settings), mirror('timed')], {
            mode: 'preview',
            preview: { target: 'load', limit: 10 },
          })
        ).node;
      const { fixes } = await preview({ columns: { id: 'integer' } });
      expect(fixes).toMatchObject([{ node: 'get', set: { columns: { id: 'integer', at: 'timestamp' } } }]);
      const { load, fixes: none } = await preview(fixes[0].set);
      expect([load[0].columns.map(({ type }) => type), none]).toEqual([['INTEGER', 'TIMESTAMP', 'TEXT'], undefined]);
    });
  });
}
