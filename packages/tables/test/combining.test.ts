import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { parseJson } from '@penstock/model';
import { describe, expect, test } from 'vitest';
import { writeCombinedFile } from '../src/combining/combine.ts';
import { query } from '../src/database/database.ts';
import { literal } from '../src/database/sql-text.ts';
import { FIXED_PARTS, SHEET_END, SHEET_PATH, SHEET_START } from '../src/writing/xlsx-parts.ts';
import { freshPath, newContext, read, sql, tableOf } from './kit.ts';
import { zipOf } from './zip.ts';

const MERGE = { mode: 'merge', key: ['id'] };

function fileWith(format, content) {
  const existing = freshPath(`.${format}`);
  if (content !== undefined) writeFileSync(existing, content);
  const context = newContext();
  const file = {
    existing,
    warnings: context.warnings,
    text: () => readFileSync(existing, 'utf8'),
    read: () => read(`a.${format}`, [readFileSync(existing)]),
    rows: async () => (await file.read()).rows,
    async add(rows, options = {}) {
      const table = Array.isArray(rows) ? await tableOf(rows) : rows;
      const draft = freshPath();
      await writeCombinedFile(
        table,
        { existing, draft },
        { format, escapeFormulas: true, mode: 'append', ...options },
        context,
      );
      renameSync(draft, existing);
      return file;
    },
  };
  return file;
}

describe.each(['csv', 'json', 'jsonl', 'parquet', 'xlsx'])('%s', (format) => {
  test('append takes columns by name, grows new ones, and keeps the file when there are no rows', async () => {
    const file = fileWith(format, '');
    for (const rows of [[], [{ id: 1, a: 'x' }], [{ id: 2, a: 'y' }], [{ a: 'z', id: 3 }], [], [{ id: 4, b: true }]])
      await file.add(rows);
    expect(await file.rows()).toEqual([
      { id: 1, a: 'x', b: null },
      { id: 2, a: 'y', b: null },
      { id: 3, a: 'z', b: null },
      { id: 4, a: null, b: true },
    ]);
  });

  test('merge keeps places, and the last row of a key wins', async () => {
    const file = fileWith(format);
    await file.add(
      [
        { id: 2, v: 'a' },
        { id: 1, v: 'b' },
        { id: 2, v: 'c' },
      ],
      MERGE,
    );
    await file.add(
      [
        { id: 9, v: 'd' },
        { id: 1, v: 'e' },
        { id: 0, v: 'f' },
      ],
      MERGE,
    );
    expect((await file.rows()).map(({ id, v }) => id + v)).toEqual(['2c', '1e', '9d', '0f']);
  });

  test('the highest `newest` wins, the stored row included', async () => {
    const at = (hour) => `2024-03-01T${hour}:00:00.000Z`;
    const file = await fileWith(format).add([
      { id: 1, at: at('10'), v: 'a' },
      { id: 2, at: at('00'), v: 'b' },
    ]);
    const rows = [
      { id: 1, at: at('09'), v: 'c' },
      { id: 2, at: at('12'), v: 'd' },
      { id: 2, at: at('11'), v: 'e' },
    ];
    await file.add(rows, { ...MERGE, newest: 'at' });
    expect((await file.rows()).map(({ v }) => v)).toEqual(['a', 'd']);
  });

  test("a row is the whole record, but columns that are not the source's stay", async () => {
    const file = await fileWith(format).add([
      { id: 1, a: 'x', b: 'y', note: 'mine' },
      { id: 2, a: 'p', b: 'q', note: 'r' },
    ]);
    await file.add([{ id: 1 }, { id: 3, a: 'z' }], { ...MERGE, sourceColumns: ['id', 'a', 'b', 'never'] });
    expect(await file.rows()).toEqual([
      { id: 1, a: null, b: null, note: 'mine' },
      { id: 2, a: 'p', b: 'q', note: 'r' },
      { id: 3, a: 'z', b: null, note: null },
    ]);
  });

  test('with `partial`, only what a row states is written', async () => {
    const partial = { ...MERGE, partial: true, sourceColumns: ['id', 'a', 'b', 'c'] };
    const file = await fileWith(format).add([{ id: 1, a: 'x', b: 'y', c: 'z' }]);
    await file.add(
      [
        { id: 1, a: null },
        { id: 2, b: 'p' },
        { id: 2, a: 'q' },
      ],
      partial,
    );
    await file.add([{ id: 2, b: null }], { ...partial, nullsAreAbsent: true });
    await file.add((await sql('SELECT 1 AS id, NULL::VARCHAR AS c')).table, partial);
    expect(await file.rows()).toEqual([
      { id: 1, a: null, b: 'y', c: 'z' },
      { id: 2, a: 'q', b: 'p', c: null },
    ]);
  });

  test('a key that is null or missing is an error', async () => {
    const file = fileWith(format);
    await expect(file.add([{ id: 1 }, { id: null }], MERGE)).rejects.toThrow('Row 2 has no value in "id"');
    await expect(file.add([{ a: 1 }], MERGE)).rejects.toThrow('lack the `key` column');
    expect(existsSync(file.existing)).toBe(false);
  });

  test('values of every kind read as they do from a file written at once, and match as keys', async () => {
    const json = `[{"id":"007","n":12345678901234567890123,"d":0.10000000000000000001,"f":1e-7,"t":"=1+1","day":"2024-03-02","at":"2024-03-01T09:00:00.5Z","j":{"a":[1.10]}},
      {"id":"7","n":1,"d":2.5,"f":1e300,"t":"a\\t\\"b\\"\\r\\n\\u0000é","day":"2024-03-01","at":"2024-03-01T00:00:00.000Z","ok":false},
      {"id":"=A1","n":-3,"d":3,"f":2,"t":"Total","day":"1850-01-01","at":"2024-03-01T08:00:00.123456789Z","ok":true}]`;
    const { table: odd } = await read('a.json', json, { columns: { day: 'date', at: 'timestamp' } });
    const whole = await fileWith(format).add(odd);
    const expected = (await whole.read()).texts;
    for (const key of ['id', 'n', 'd', 'f', 't', 'day', 'at']) await whole.add(odd, { mode: 'merge', key: [key] });
    expect((await whole.read()).texts).toEqual(expected);
    await whole.add([{ id: 'new', more: 1 }], MERGE);
    expect((await whole.read()).texts.slice(0, 3)).toEqual(expected.map((text) => text.replace(/}$/, ',"more":null}')));
  });

  test('seeded merges over many chunks agree with a map', async () => {
    let seed = 11;
    const random = (below) => {
      seed = (seed * 48271) % 2147483647;
      return seed % below;
    };
    const [file, expected] = [fileWith(format), new Map()];
    for (const size of [5000, 20, 5000]) {
      const rows = Array.from({ length: size }, () => ({
        id: random(900),
        part: random(9),
        at: random(12),
        v: random(1e6),
      }));
      for (const row of rows)
        if (!(expected.get(`${row.id} ${row.part}`)?.at > row.at)) expected.set(`${row.id} ${row.part}`, row);
      await file.add(rows, { mode: 'merge', key: ['id', 'part'], newest: 'at' });
    }
    expect(await file.rows()).toEqual([...expected.values()]);
  });
});

describe('a CSV file', () => {
  test('keeps its cells as they stood', async () => {
    const file = fileWith('csv', `id,a,b\n007,1.10,""\n'=x,'=y,\n,keyless,\nTotal,1.10,\n`);
    await file.add(
      [
        { id: '=x', c: '=z' },
        { id: '7', c: '' },
      ],
      MERGE,
    );
    expect(file.text()).toBe(`id,a,b,c\n007,1.10,"",\n'=x,'=y,,'=z\n,keyless,,\nTotal,1.10,,\n7,,,""\n`);
    expect(file.warnings).toEqual([expect.stringContaining("Put a ' before 2 values")]);
  });

  test.each([
    ['\ufeffid;v\r\n1;a,b', [{ v: 'c;d', id: 2 }], {}, '\ufeffid;v\r\n1;a,b\r\n2;"c;d"\r\n'],
    ['\ufeffid;v\r\n1;1,5\r\n', [{ id: 2, v: 2.25, w: 'x' }], {}, '\ufeffid;v;w\r\n1;1,5;\r\n2;2,25;x\r\n'],
    ['sep=|\nID|v\n1|a\n\n2\n', [{ id: 1, v: 'b', w: 3 }], MERGE, 'sep=|\nID|v|w\n1|b|3\n\n2||\n'],
    ['id,v\n1,a\n2,b\n1,c\n2,d\n', [{ id: 1, v: 'e' }], MERGE, 'id,v\n1,e\n2,b\n2,d\n'],
    ['v\n""\n', [{ v: null }, { v: 'a' }], {}, 'v\n""\n""\na\n'],
    ['\n', [{ id: 1 }], {}, 'id\n1\n'],
  ])('is extended in its own dialect: %j', async (before, rows, options, after) => {
    expect((await fileWith('csv', before).add(rows, options)).text()).toBe(after);
  });

  test('whose times were respelled is not merged by guesswork', async () => {
    const merging = fileWith('csv', 'id,at\n1,01.03.2024\n').add([{ id: 1, at: '2024-02-01' }], {
      ...MERGE,
      newest: 'at',
    });
    await expect(merging).rejects.toThrow('which is newer');
  });
});

test('JSON keeps stored rows and untouched members as they were spelled', async () => {
  const lines = await fileWith('jsonl', '{"id": 1, "n": 1.10}\r\n{"id":2,"n":1e2,"v":""}').add([{ id: 3 }]);
  await lines.add([{ id: 2, w: 1 }], MERGE);
  expect(lines.text()).toBe('{"id": 1, "n": 1.10}\n{"id":2,"n":1e2,"v":"","w":1}\n{"id":3}\n');
  const list = await fileWith('json', '\ufeff[ {"id": 1.10} , { } ]').add([{ id: 3 }]);
  expect(list.text()).toBe('[\n{"id": 1.10},\n{ },\n{"id":3}\n]\n');
});

test.each([
  ['[1]', '[2.125]', 'decimal'],
  ['[0.5]', '[12345678901234567890.25]', 'decimal'],
  ['[1]', '[1e+300]', 'float'],
  ['[9007199254740993]', '[1e+300]', 'json'],
  ['[7]', '["007"]', 'json'],
  ['[null]', '[true]', 'boolean'],
  ['["2024-03-01"]', '["soon"]', 'text'],
])('a Parquet column of %s that is given %s holds both, as %s', async (first, second, type) => {
  const [before, after] = [first, second].map((text) => parseJson(text).map((v) => ({ v })));
  const { rows, types } = await (await (await fileWith('parquet').add(before)).add(after)).read();
  expect({ rows, types }).toEqual({ rows: [...before, ...after], types: { v: type } });
});

test('a Parquet column of times takes finer ones', async () => {
  const file = fileWith('parquet');
  for (const time of [`TIMESTAMP '2024-03-01 08:00:00'`, `TIMESTAMP_NS '2024-03-01 08:00:00.123456789'`])
    await file.add((await sql(`SELECT ${time} AS "at"`)).table);
  expect(await file.read()).toMatchObject({
    rows: [{ at: '2024-03-01T08:00:00.000Z' }, { at: '2024-03-01T08:00:00.123456789Z' }],
    types: { at: 'timestamp' },
  });
});

test('a Parquet file of another program keeps its types, or is refused', async () => {
  const made = async (select) => {
    const file = fileWith('parquet');
    await query(`COPY (SELECT 1::BIGINT AS id, ${select}) TO ${literal(file.existing)} (FORMAT parquet)`);
    return file.add([{ id: 2 }]);
  };
  const file = await made(`1.1::FLOAT AS f, TIMESTAMP '2024-03-01 08:00:00' AS at`);
  expect((await file.rows())[0]).toEqual({ id: 1, f: 1.1, at: '2024-03-01T08:00:00.000Z' });
  await expect(made('[1] AS list')).rejects.toThrow('its column "list" is of the type INTEGER[]');
});

const HEADER = '<row><c t="inlineStr"><is><t>id</t></is></c></row>';
const workbookOf = (rows, more = {}) =>
  zipOf({ ...FIXED_PARTS, [SHEET_PATH]: SHEET_START + rows + SHEET_END, ...more });

test('a workbook that was saved again keeps its values, with a warning about its formatting', async () => {
  const strings = { 'xl/sharedStrings.xml': '<sst><si><t>007</t></si></sst>' };
  const file = fileWith('xlsx', workbookOf(`${HEADER}<row><c t="s"><v>0</v></c></row>`, strings));
  expect(await (await file.add([{ id: '7' }, { id: '007' }], MERGE)).rows()).toEqual([{ id: '007' }, { id: '7' }]);
  expect(file.warnings).toEqual([expect.stringContaining('formatting')]);
});

test.each([
  ['csv', 'not text in UTF-8', Buffer.from('id\n\xe9\n', 'latin1')],
  ['csv', 'not text in UTF-8', Buffer.from('\ufeffid\n', 'utf16le')],
  ['csv', 'never closed', 'id,v\n1,"a\n'],
  ['csv', 'line 2 has more cells', 'Orders\nid,v\n'],
  ['csv', 'lines above its header', 'Orders,\nid,v\n'],
  ['csv', 'a row, not a header', '1,a\n'],
  ['csv', 'two columns named "id"', 'id,id\n'],
  ['json', 'not one JSON list', '{"rows":[]}'],
  ['json', 'cut short', '[{"id":1}'],
  ['jsonl', 'not JSON Lines', '[{"id":1}]\n'],
  ['jsonl', 'cut short', '{"id":1}\n{"id":'],
  ['parquet', 'damaged', 'id\n1\n'],
  ['xlsx', 'damaged', 'id\n1\n'],
  ['xlsx', 'formulas', workbookOf(`${HEADER}<row><c><f>1+1</f><v>2</v></c></row>`)],
  ['xlsx', 'other sheets', workbookOf(HEADER, { 'xl/worksheets/sheet2.xml': SHEET_START + SHEET_END })],
])('a %s file is refused, and left as it was: %s', async (format, cause, content) => {
  for (const options of [{}, MERGE]) {
    const file = fileWith(format, content);
    await expect(file.add([{ id: 2 }], options)).rejects.toThrow(new RegExp(`^Rows cannot be added to .*${cause}`));
    expect(readFileSync(file.existing)).toEqual(Buffer.from(content));
  }
});
