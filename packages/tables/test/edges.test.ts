import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openPage, TableBuilder } from '../src/index.ts';
import { fileOf, freshPath, newContext, pageOf, read, rowsOf, typesOf } from './kit.ts';

const csv = (bodies, settings) => read('a.csv', bodies, settings);

describe('a last row of totals', () => {
  test.each([
    'id,qty\n1,5\n2,6\nTotal,11',
    'id;qty;sum\n1;5;1.000,1\n2;6;0,2\nSumme:;11;1.000,3\n\n',
    'id,qty,paid\n1,5,$5\n2,6,$6\nGrand total,,$11',
    'id,qty,note\n1,5,\n2,6,\n,11,in total',
  ])('is dropped, and has no say in the types: %j', async (body) => {
    const { rows, warnings } = await csv(body);
    expect(rows.map(({ id }) => id)).toEqual([1, 2]);
    expect(warnings).toContain('`keepTotals`');
    expect((await csv(body, { keepTotals: true })).rows).toHaveLength(3);
  });

  test.each([
    'a,b\nx,5\ny,6\nTotal,9',
    'a,b\nx,5\ny,6\nShell,11',
    'a,b\nx,CH\ny,US\nTotal,FR',
    'a,b,c\nx,5,1\ny,6,1\nTotal,11,3',
    'a,b\nx,5\nTotal,5\ny,6',
    'a,b\nx,5\ny,6\nTotally,11',
    'a,b\nx,0\ny,0\ntotal_time,0',
  ])('is a row if it is not all of that: %j', async (body) => expect((await csv(body)).rows).toHaveLength(3));

  test('is judged alike under a limit', async () => {
    const counts = async (body) => {
      const { content } = await pageOf('a.csv', body);
      return Promise.all([2, 3, 4].map(async (limit) => (await content.read(limit)).rowCount));
    };
    expect(await counts('a,b\nx,5\ny,6\nTotal,11')).toEqual([2, 2, 2]);
    expect(await counts('a,b\nx,5\ny,6\nTotal,11\nz,1')).toEqual([2, 3, 4]);
  });
});

describe('a file too large for memory', () => {
  const COUNT = 90_000;
  async function readLarge(head, line, tail, settings = {}) {
    const context = newContext();
    const bytes = fileOf(head + `${line}${'x'.repeat(100)}\n`.repeat(COUNT) + tail);
    const builder = new TableBuilder(freshPath(), settings, context);
    await builder.addPage(await openPage({ bytes, name: 'a.csv' }, settings, context));
    const table = await builder.finish();
    return { count: table.rowCount, types: typesOf(table), first: (await rowsOf(table))[0] };
  }

  test('loses its totals too', async () => {
    expect(await readLarge('id,n,t\n', '1,0.1,', 'Total,9000,\n')).toMatchObject({ count: COUNT, first: { id: 1 } });
  });

  test('takes its decimal mark from its last row', async () => {
    expect((await readLarge('n;p;t\n', '2.500;1;', '7;19,47;x\n')).first).toMatchObject({ n: 2500, p: 1 });
  });

  test('keeps 3.1 and 3.10 apart, and quotes plain', async () => {
    const { first } = await readLarge('n,q,t\n', '3.1,"a,', '3.10,b",x\n', { quote: 'none' });
    expect(first).toMatchObject({ n: '3.1', q: '"a' });
  });
});

describe('lines above the header', () => {
  test.each([
    'Exported by:,Bob,\nid,name,qty\n1,a,5\n2,b,6',
    'Stock\nExported by:,Bob\nDate:,2024-03-01\n\nid,name,qty\n1,a,5\n2,b,6',
    'Report,Sales,\nid,name,qty\n1,a,5\n2,b,6',
  ])('are captions in %j', async (body) => {
    const { rows, warnings } = await csv(body);
    expect(rows[0]).toEqual({ id: 1, name: 'a', qty: 5 });
    expect(warnings).toMatch(/title.*(Exported by: Bob|Report Sales)/);
  });

  test.each([
    'Name:,Age:\nAl,old\nBo,3',
    'Question:,Answer\nWhy,Because\nHow,So',
    'name,city,\nAl,Bern,x\nBo,Rome,y',
    'id,qty,\n1,5,x\n2,6,y',
  ])('are not made of the header of %j', async (body) => expect((await csv(body)).rows).toHaveLength(2));

  test('header=absent makes the first line a row, unless the format is set', async () => {
    const contentType = 'text/csv; header=absent';
    expect((await read('x', 'a,b', { contentType })).rows).toEqual([{ column1: 'a', column2: 'b' }]);
    expect((await read('x', 'a,b', { contentType, format: 'csv' })).rows).toEqual([]);
  });
});

describe('quotes', () => {
  const fixed = async (name, body) => {
    const { field, fixes } = await read(name, body).catch((error) => error);
    expect(field).toBe('quote');
    return (await read(name, body, fixes[0].set)).rows.map(({ t }) => t);
  };

  test('stray ones in a TSV are an error, whose fix reads each line', async () => {
    const body = 'n\tt\n1\t"Big deal\n2\tplain\n3\tPipe 12"\n4\tlast\n';
    expect(await fixed('a.tsv', body)).toEqual(['"Big deal', 'plain', 'Pipe 12"', 'last']);
    expect((await read('a.tsv', body, { quote: 'double' })).rows).toHaveLength(2);
    expect(await fixed('a.tsv', 'n\tt\n1\t"Big" deal\n')).toEqual(['"Big" deal']);
  });

  test('so are stray ones between commas, where numbers run through the lines', async () => {
    const body = 'n,t,m\n1,"Big deal,3\n2,plain,4\n3,Pipe 12",5\n';
    expect(await fixed('a.csv', body)).toEqual(['"Big deal', 'plain', 'Pipe 12"']);
    const { rows } = await read('a.csv', 'n,t,m\n1,"Main St, 5\nBern, CH",x\n');
    expect(rows).toEqual([{ n: 1, t: 'Main St, 5\nBern, CH', m: 'x' }]);
  });

  test('a line break in a TSV cell is no such case', async () => {
    expect((await read('a.tsv', 'n\tt\tm\n1\t"a\nb"\t2\n')).rows).toEqual([{ n: 1, t: 'a\nb', m: 2 }]);
  });

  test('after a backslash they are recognised in the fix', async () => {
    expect(await fixed('a.csv', 'n,t\n1,"say \\"hi\\", Al"\n2,C:\\temp\n')).toEqual(['say "hi", Al', 'C:\\temp']);
  });

  test('any text survives backslash quoting, and no quoting', async () => {
    const texts = (units) => fc.array(fc.string({ unit: fc.constantFrom(...units) }), { minLength: 2, maxLength: 5 });
    const survives = (units, quote, spell) =>
      fc.asyncProperty(texts(units), async (values) => {
        const body = `a,b\n${values.map((value) => `${spell(`x${value}`)},${spell(`${value}y`)}`).join('\n')}`;
        const { rows } = await csv(body, { quote, separator: ',', skipLines: 0 });
        expect(rows).toEqual(values.map((value) => ({ a: `x${value}`, b: `${value}y` })));
      });
    const options = { seed: 11, numRuns: 25 };
    await fc.assert(
      survives('"\\,\n é', 'backslash', (text) => `"${text.replace(/["\\]/g, '\\$&')}"`),
      options,
    );
    await fc.assert(
      survives('"\\, é', 'backslash', (text) => text.replace(/["\\,]/g, '\\$&')),
      options,
    );
    await fc.assert(
      survives('"\\ é', 'none', (text) => text),
      options,
    );
  });
});
