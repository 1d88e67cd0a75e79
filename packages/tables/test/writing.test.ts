import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { csvOfRows, tableFromText, writeCopyText, writeTableFile } from '../src/index.ts';
import { freshPath, newContext, read, sql, tableOf, textsOf, typesOf } from './kit.ts';

async function written(table, format, options = {}, context = newContext()) {
  const file = freshPath('.gz');
  await writeTableFile(table, file, { format, escapeFormulas: true, ...options }, context);
  return readFileSync(file);
}

test.each(['csv', 'json', 'jsonl', 'parquet', 'xlsx'])('%s reads back as it was written', async (format) => {
  const { table, texts } = await read(
    'a.json',
    `[{"id":12345678901234567891,"n":-0.5,"ok":true,"a;b":" \\"x\\",\\r\\n\\u0001_x0041_<&]]>\\ud83d\\ude00"},
    {"id":1,"n":null,"ok":false,"a;b":"007"}]`,
  );
  // A workbook holds long numbers as text.
  const settings = format === 'xlsx' ? { columns: { id: 'decimal' } } : {};
  expect((await read(`a.${format}`, await written(table, format), settings)).texts).toEqual(texts);
  expect((await read(`a.${format}`, await written(await tableOf([]), format))).texts).toEqual([]);
});

test.each(['parquet', 'xlsx'])('%s keeps dates and timestamps', async (format) => {
  const { table, texts, types } = await sql("SELECT DATE '2024-03-01' AS d, TIMESTAMP '2024-03-01 08:00:00.001' AS t");
  expect(await read(`a.${format}`, await written(table, format))).toMatchObject({ texts, types });
});

test('xlsx refuses what it cannot hold', async () => {
  await expect(written(await tableOf([{ s: 'x'.repeat(32_768) }]), 'xlsx')).rejects.toThrow(/"s".*32,767/);
  await expect(written((await sql('FROM range(1048576)')).table, 'xlsx')).rejects.toThrow('1,048,575 rows');
});

test('CSV keeps formulas from running, and counts them', async () => {
  const table = await tableOf(['=A1', '-2+3', '+44 (20) 7946-0000', '-1.5e3', '\t@x', 'a=b'].map((v) => ({ '@v': v })));
  const context = newContext();
  expect(String(await written(table, 'csv', {}, context))).toBe(
    `'@v\n'=A1\n'-2+3\n+44 (20) 7946-0000\n-1.5e3\n"'\t@x"\na=b\n`,
  );
  expect(context.warnings.join()).toContain('4 values');
  expect(String(await written(table, 'csv', { escapeFormulas: false }))).not.toContain("'");
});

test('a view picks and orders the rows of a file', async () => {
  const view = { sort: [{ column: 'n', descending: true }], filters: [{ column: 'n', op: 'at-most', value: '2' }] };
  const table = await tableOf([{ n: 1 }, { n: 3 }, { n: 2 }]);
  expect((await read('a.parquet', await written(table, 'parquet', { view }))).rows).toEqual([{ n: 2 }, { n: 1 }]);
});

test('CSV is the same from a table and from rows', async () => {
  const rows = [{ a: '=x', b: { c: 1 } }, { a: '', b: 'y' }, { a: null }];
  const lines = ['a,b', '=x,"{""c"":1}"', '"",y', ',', ''];
  expect(csvOfRows(rows)).toBe(lines.join('\r\n'));
  expect(String(await written(await tableOf(rows), 'csv', { escapeFormulas: false }))).toBe(lines.join('\n'));
});

describe('PostgreSQL', () => {
  async function copyOf(rows, options = {}) {
    const file = freshPath();
    await writeCopyText(await tableOf(rows), file, options, newContext());
    return readFileSync(file, 'utf8');
  }

  test('a NUL is refused or replaced, inside JSON too', async () => {
    await expect(copyOf([{ n: 1, o: ['\0'] }])).rejects.toThrow(/"o".*replaceNul/);
    expect(await copyOf([{ s: 'a\0', o: ['\0\\u0000'], e: '', n: null }], { replaceNul: '?' })).toBe(
      'a?\t["?\\\\\\\\u0000"]\t\t\\N\n',
    );
  });

  test('no text is taken for a null, a separator or the end of the data', async () => {
    const texts = ['\\.', null, '', '\\N', 'a\tb\r\n', '"#,'];
    expect(await copyOf(texts.map((s) => ({ s })))).toBe('\\\\.\n\\N\n\n\\\\N\na\\tb\\r\\n\n"#,\n');
  });

  test('its CSV is read exactly, whatever does not fit', async () => {
    const csvPath = freshPath();
    writeFileSync(
      csvPath,
      '1.50,NaN,t,2024-03-01 08:00:00.000001+05:30,infinity,"{""a"":\n1}","a\r\nb"\n,1.5,,,0044-03-15 BC,,""\n',
    );
    const types = { a: 'decimal', b: 'decimal', c: 'boolean', d: 'timestamp', e: 'date', f: 'json', g: 'text' };
    const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
    const table = await tableFromText(freshPath(), { csvPath, columns }, newContext());
    expect(typesOf(table)).toEqual({ ...types, b: 'json' });
    expect(await textsOf(table)).toEqual([
      '{"a":1.5,"b":"NaN","c":true,"d":"2024-03-01T02:30:00.000001Z","e":"infinity","f":{"a":1},"g":"a\\r\\nb"}',
      '{"a":null,"b":1.5,"c":null,"d":null,"e":"0044-03-15 (BC)","f":null,"g":""}',
    ]);
  });
});

test('a null in a CSV of one column is not a blank line', async () => {
  const rows = [{ n: 1 }, { n: null }, { n: 2 }];
  expect((await read('a.csv', await written(await tableOf(rows), 'csv'))).rows).toEqual(rows);
  expect((await read('a.csv', csvOfRows(rows))).rows).toEqual(rows);
});

test('a CSV body keeps the order of the columns', () => {
  expect(csvOfRows([{ name: 'a', 2024: 1, more: 2 }], ['name', 'gone', '2024'])).toBe('name,2024,more\r\na,1,2\r\n');
});
