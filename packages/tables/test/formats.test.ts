import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { query } from '../src/database/database.ts';
import { literal } from '../src/database/sql-text.ts';
import { freshPath, pageOf, read } from './kit.ts';
import { zipOf } from './zip.ts';

describe('the format', () => {
  test.each([
    ['http://a.test/x.xml#csv', 'application/json', 'csv'],
    ['http://a.test/x.xml', 'application/problem+json; charset="utf-8"', 'json'],
    ['http://a.test/X.NDJSON?as=.csv', 'text/plain', 'jsonl'],
    ['http://a.test/x.tsv#top', 'not a type', 'csv'],
    ['/files/no#1.xml', undefined, 'xml'],
  ])('of %s as %s is %s', async (name, contentType, format) => {
    expect((await pageOf(name, '1', { contentType })).format).toBe(format);
  });

  test('is asked for when nothing names it', () => expect(pageOf('x.bin', 'a,b')).rejects.toThrow('Set `format`'));

  test('an HTML page is refused, unless text is wanted', async () => {
    const html = '\n<!DOCTYPE html><p>Sign in';
    await expect(pageOf('x.csv', html)).rejects.toThrow('Accept');
    await expect(pageOf('x.xlsx', html)).rejects.toThrow('Accept');
    expect((await read('x', html, { format: 'text' })).rows).toEqual([{ text: html }]);
    expect((await pageOf('x.json', html, { fallbackFormat: 'text' })).format).toBe('text');
  });

  test('an empty body has none, and no rows', async () => {
    const page = await pageOf('x', ' \n', { rootPath: 'data' });
    expect([page.format, await page.rowCount(), await page.body()]).toEqual([undefined, 0, null]);
  });
});

describe('charsets', () => {
  const latin = Buffer.from('p\n\x80\xe9', 'latin1');
  test('a mark beats `encoding`, which beats the Content-Type', async () => {
    const contentType = 'text/csv; charset=koi8-r';
    expect((await read('x', latin, { contentType, encoding: 'windows-1252' })).rows).toEqual([{ p: '€é' }]);
    expect(
      (await read('x', Buffer.from('\uFEFFp\n€é', 'utf16le').swap16(), { contentType, encoding: 'latin1' })).rows,
    ).toEqual([{ p: '€é' }]);
  });

  test('a charset of ASCII does not garble UTF-8', async () => {
    expect((await read('x', 'p\né', { contentType: 'text/csv; charset=us-ascii' })).rows).toEqual([{ p: 'é' }]);
  });

  test('XML may declare its own', async () => {
    const body = Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><r><p>\xe9</p></r>', 'latin1');
    expect((await read('x.xml', body)).rows).toEqual([{ p: 'é' }]);
  });

  test('bytes that do not decode name `encoding`', async () => {
    await expect(read('x.csv', latin)).rejects.toThrow('`encoding`');
    await expect(read('x.csv', 'a', { encoding: 'klingon' })).rejects.toThrow('klingon');
    await expect(read('x.csv', Buffer.from('a,b\n1,2\n', 'utf16le'))).rejects.toThrow('`encoding`');
  });
});

describe('packed files', () => {
  test('gzip and zip are undone, one inside the other too', async () => {
    const zip = zipOf({ 'd/a.csv.gz': gzipSync('n\n1'), '__MACOSX/d/._a.csv.gz': 'x', 'd/': '' });
    expect((await read('x.zip', gzipSync(zip))).rows).toEqual([{ n: 1 }]);
  });

  test('zipEntry picks among several files', async () => {
    const zip = zipOf({ 'd/a.csv': 'n\n1', 'b.csv': 'n\n2' });
    expect((await read('x.zip', zip, { zipEntry: 'a.*' })).rows).toEqual([{ n: 1 }]);
    await expect(read('x.zip', zip)).rejects.toThrow(/"b.csv".*zipEntry/);
    await expect(read('x.zip', zip, { zipEntry: '*.xml' })).rejects.toThrow('matches no file');
  });

  test('damage is an error', async () => {
    const zip = zipOf({ 'a.csv': 'n\n1111' });
    await expect(read('x.zip', zip.subarray(0, -9))).rejects.toThrow('cut short');
    await expect(read('x.zip', Buffer.from(zip).fill('2', 38, 39))).rejects.toThrow('checksum');
    await expect(read('x.csv.gz', gzipSync('n\n1').subarray(0, -3))).rejects.toThrow('cut short');
  });

  test('maxResponseBytes counts them unpacked', async () => {
    await expect(read('x.csv.gz', gzipSync('1\n'.repeat(9000)), { maxResponseBytes: 9000 })).rejects.toThrow(
      'maxResponseBytes',
    );
  });
});

describe('XML', () => {
  const xml = (bodies, rootPath = 'r.i') => read('x.xml', bodies, { rootPath });

  test('attributes, text, nil and prefixes', async () => {
    const body = '<n:r xmlns:n="u" xmlns:x="v"><n:i n:id="7"><p cur="EUR">5</p><q x:nil="true"/><e/> hi </n:i></n:r>';
    expect((await xml(body)).rows).toEqual([
      { '@id': 7, p: { '@cur': 'EUR', '#text': '5' }, q: null, e: null, '#text': '5 hi' },
    ]);
  });

  test('a child that repeats on a later page is a list on all, at any depth', async () => {
    const { rows } = await xml([
      '<r><i><t>1</t><a><b>x</b></a></i><i/></r>',
      '<r><i><t>2</t><t>3</t><a><b>y</b><b>z</b></a></i></r>',
    ]);
    expect(rows).toEqual([
      { t: ['1'], a: { b: ['x'] } },
      { t: null, a: null },
      { t: ['2', '3'], a: { b: ['y', 'z'] } },
    ]);
  });

  test('an empty list has no rows, and a wrong path lists the names', async () => {
    expect((await xml('<r>\n</r>')).rows).toEqual([]);
    await expect(xml('<r><item/></r>')).rejects.toThrow('The keys at "r" are "item"');
    await expect(xml('<root/>')).rejects.toThrow('"root"');
    expect((await xml('<r><a>1</a><b>2</b><b>3</b></r>', 'r.b.1')).rows).toEqual([{ value: 3 }]);
  });

  test('the envelope has what paging needs', async () => {
    const page = await pageOf('x.xml', '<r next="b"><i>1</i></r>', { rootPath: 'r.i' });
    expect(await page.envelope()).toEqual({ r: { '@next': 'b', i: '1' } });
  });

  test('entities, deep nesting and broken documents are refused', async () => {
    await expect(xml('<!DOCTYPE r [<!ENTITY e "x">]><r><i>&e;</i></r>')).rejects.toThrow('never expanded');
    await expect(xml('<a>'.repeat(300))).rejects.toThrow('256');
    await expect(xml('<r>\n<i>1</i>')).rejects.toThrow('line 2');
  });
});

describe('xlsx', () => {
  const text = (address, value) => `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const workbook = (rows, properties = '') =>
    zipOf({
      'xl/workbook.xml': `<workbook>${properties}<sheets><sheet name="Lists" state="hidden" r:id="a"/><sheet name="Data" r:id="b"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels':
        '<Relationships><Relationship Id="b" Target="/xl/worksheets/s.xml"/></Relationships>',
      'xl/styles.xml': `<s><numFmts><numFmt numFmtId="164" formatCode="0 &quot;days&quot;"/></numFmts><cellXfs>${[0, 22, 21, 164].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></s>`,
      'xl/sharedStrings.xml': '<sst><si><r><t>a_x000D_</t></r><r><t>b</t></r><rPh><t>aid</t></rPh></si></sst>',
      'xl/worksheets/s.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    });
  const cell = async (xml, properties) =>
    (await read('x', workbook(`<row>${text('A1', 'v')}</row><row>${xml}</row>`, properties))).texts[0];

  test.each([
    ['<c><v>19.899999999999999</v></c>', '19.9'],
    ['<c><v>12345678901234567891</v></c>', '12345678901234567891'],
    ['<c><f>1+1</f><v>2</v></c>', '2'],
    ['<c s="1"><v>45352</v></c>', '"2024-03-01"'],
    ['<c s="1"><v>45352.333333333328</v></c>', '"2024-03-01T08:00:00.000Z"'],
    ['<c s="2"><v>0.75</v></c>', '"18:00:00"'],
    ['<c s="3"><v>3</v></c>', '3'],
    ['<c t="e"><v>#N/A</v></c>', '"#N/A"'],
    ['<c t="b"><v>0</v></c>', 'false'],
    ['<c t="s"><v>0</v></c>', '"a\\rb"'],
  ])('%s is %s', async (xml, value) => expect(await cell(xml)).toBe(`{"v":${value}}`));

  test('days may count from 1904', async () => {
    expect(await cell('<c s="1"><v>43890</v></c>', '<workbookPr date1904="1"/>')).toBe('{"v":"2024-03-01"}');
  });

  test('titles, gaps and empty columns are dropped', async () => {
    const rows = `<row r="1">${text('B1', 'Stock')}</row><row r="3">${text('B3', 'a')}${text('C3', ' b')}</row><row r="5">${text('C5', 'x')}</row>`;
    const result = await read('x', workbook(rows));
    expect(result.rows).toEqual([{ a: null, b: 'x' }]);
    expect(result.warnings).toMatch(/Stock.*2 blank rows/s);
    await expect(read('x', workbook(rows), { sheet: 'Other' })).rejects.toThrow('"Lists", "Data"');
  });
});

describe('Parquet', () => {
  async function parquet(select) {
    const file = freshPath();
    await query(`COPY (${select}) TO ${literal(file)} (FORMAT parquet)`);
    return readFileSync(file);
  }

  test('every type keeps its value', async () => {
    const body =
      await parquet(`SELECT 18446744073709551615::UBIGINT AS u, 1.1::FLOAT AS f, 'hi'::BLOB AS s, '\\xFF'::BLOB AS b,
      UUID 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' AS id, MAP {1: [0.10]} AS m, TIMESTAMP_NS '1969-12-31 23:59:59.000000001' AS t`);
    const row =
      '{"u":18446744073709551615,"f":1.1,"s":"hi","b":"/w==","id":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","m":{"1":[0.1]},"t":"1969-12-31T23:59:59.000000001Z"}';
    const [one, two] = [await read('x.parquet', body), await read('x.parquet', [body, body])];
    expect([one.texts, two.texts]).toEqual([[row], [row, row]]);
    expect(two.types).toEqual(one.types);
    expect(one.warnings).toContain('Base64');
  });

  test('a cut file, or another kind, is named as such', async () => {
    await expect(read('x.parquet', (await parquet('SELECT 1')).subarray(0, -9))).rejects.toThrow('cut short');
    await expect(read('x.parquet', 'a,b')).rejects.toThrow('no parquet file');
  });
});
