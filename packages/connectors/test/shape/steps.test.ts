import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { numberFrom, validateModel } from '@penstock/model';
import { describe, expect } from 'vitest';
import { catalog } from '../../src/index.ts';
import { columnBefore } from '../../src/shape/lineage.ts';
import { describeStep, parseStep } from '../../src/shape/steps.ts';
import { chain, collector, exporter, numbered, test } from '../rig.ts';
import { modelOf, PREVIEW, shaping, where } from './kit.ts';

const RATE = numberFrom('0.12345678901234567891');
const json = (body) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
const shape = (...steps) => ({ id: 'out', type: 'shape', steps });
const compute = (expression, column = 'v') => ({ step: 'compute', column, expression });
const type = (columns) => ({ step: 'type', columns });
const cells = (...values) => values.map((v) => ({ v }));
const sortBy = (column) => ({ step: 'sort', by: [{ column }] });
const measure = (of) => ({ step: 'group', values: [{ name: 'v', of, column: 'v' }] });
const [EARLY, FINE, LATE] = ['2024-03-02T01:00:00Z', '2024-03-02T01:00:00.000000001Z', '2024-03-01T23:30:00-05:00'];
const valuesOf = ({ rows, error }, name = 'v') => error ?? rows.map((row) => row[name]);

describe('values', () => {
  test.for([
    [
      'a product of flattened decimals',
      [{ o: { p: 123456789.123, q: 987654321.5 } }],
      [{ step: 'flatten', column: 'o' }, compute('o_p * o_q')],
      [numberFrom('121932631295845145.0445')],
    ],
    [
      'decimals of different places',
      [
        { a: null, b: RATE },
        { a: 19.5, b: 1 },
      ],
      [compute('coalesce(a, b)')],
      [RATE, 19.5],
    ],
    [
      'a long nested fraction',
      [{ a: { r: RATE } }],
      [{ step: 'rename', columns: { a: 'b' } }, compute("b->'r'")],
      [RATE],
    ],
    ['a mixed column in a formula', [{ a: 7 }, { a: 'A7' }], [compute('lower(a)')], ['7', 'a7']],
    ['a formula over a column without values', [{ a: null, b: 2 }], [compute('a * b')], [null]],
    [
      'a sum beyond 64 bits',
      [1, 2].map(() => ({ a: numberFrom('9223372036854775807') })),
      [{ step: 'group', values: [{ name: 'v', of: 'sum', column: 'a' }] }],
      [numberFrom('18446744073709551614')],
    ],
    [
      'a sum of numbers in text',
      [{ a: '0.10' }, { a: '0.2' }],
      [{ step: 'group', values: [{ name: 'v', of: 'sum', column: 'a' }] }],
      [0.3],
    ],
    [
      'keys that differ by case',
      [{ o: { id: 1, ID: 2 } }],
      [{ step: 'flatten', column: 'o' }, compute('[o_id, o_ID_2]')],
      [[1, 2]],
    ],
    [
      'a type after the misfits are filtered out',
      [{ v: 'n/a' }, { v: '07' }],
      [where('v', '!=', 'n/a'), type({ v: 'integer' }), where('v', '>', 5)],
      [7],
    ],
    [
      'times against a zone',
      [{ v: '2024-03-01T08:00:00Z' }, { v: '2024-03-01T10:00:00Z' }],
      [type({ v: 'timestamp' }), where('v', '>', '2024-03-01T10:30+02:00')],
      ['2024-03-01T10:00:00.000Z'],
    ],
    [
      'a day filled into dates',
      [{ v: '2024-03-01' }, { v: null }],
      [type({ v: 'date' }), { step: 'fill', column: 'v', value: '2024-01-31' }, compute('v + 1')],
      ['2024-03-02', '2024-02-01'],
    ],
    ['a null in a list', [{ v: [null, {}] }], [{ step: 'expand', column: 'v' }, where('v', 'not-empty')], [{}]],
    [
      'numbers in text, sorted',
      cells('10', null, '', '9.50', '-1', '9'),
      [sortBy('v')],
      ['-1', '9', '9.50', '10', '', null],
    ],
    ['numbers in text, against text', cells('10', '9', ' 12 '), [where('v', '>', '9')], ['10', ' 12 ']],
    ['the least of numbers in text', cells('10', '', '9'), [measure('min')], ['9']],
    ['the greatest of numbers in text', cells('10', '', '9'), [measure('max')], ['10']],
    ['words, sorted', cells('b', '9', '10', 'A'), [sortBy('v')], ['10', '9', 'A', 'b']],
    [
      'times in text, sorted',
      cells(LATE, '9999-12-31', EARLY, '0001-01-01'),
      [sortBy('v')],
      ['0001-01-01', EARLY, LATE, '9999-12-31'],
    ],
    [
      'times in text, against a day',
      cells(LATE, 'n/a', '2024-03-01', '2024-04'),
      [where('v', '>=', '2024-03-02')],
      [LATE, '2024-04'],
    ],
    ['times in text, a nanosecond apart', cells(EARLY, FINE), [where('v', '>', EARLY)], [FINE]],
    ['the latest of times in text', cells(LATE, EARLY), [measure('max')], [LATE]],
    ['a total in each row', cells(1, 2), [compute('sum(v) OVER ()')], [3, 3]],
    ['a step that is off', [{ v: 1 }], [{ ...where('v', '=', 2), enabled: false }], [1]],
  ])('stay exact: %s', async ([, rows, steps, expected], { rig }) => {
    expect(valuesOf(await rig.run(shaping(rows, steps)))).toEqual(expected);
  });

  test('parameters are bound, and stay references in the SQL', async ({ rig }) => {
    const steps = [where('n', '>', '$params.least'), where('n', 'in', '$params.some'), compute('n * $params.rate')];
    const run = await rig.run(
      { ...shaping(numbered(1, 5), steps), params: { least: 2, some: [2, 3, 5], rate: 0.1 } },
      PREVIEW,
    );
    expect(valuesOf(run)).toEqual([0.3, 0.5]);
    expect(run.node.sql).toMatch(/"n" > \$params.least.*n \* \$params.rate/s);
    expect(run.node.steps.map(({ rows }) => rows)).toEqual([3, 2, 2]);
  });

  test('the SQL of steps refuses later rows that its types would round', async ({ rig }) => {
    const { node } = await rig.run(shaping([{ o: { p: 1.5 } }], [{ step: 'flatten', column: 'o' }]), PREVIEW);
    const { error } = await rig.run(modelOf([{ o: { p: 1.55 } }], { type: 'sql', query: node.sql }));
    expect(error).toContain('1.55 does not fit');
  });

  test('a key that a row never had stays unsent, unless a step writes its column', async ({ rig }) => {
    const box = await rig.serve(() => json({}));
    const steps = [
      { step: 'rename', columns: { a: 'z' } },
      { step: 'clean', columns: ['b'] },
      { step: 'append', pipe: 'more' },
      { step: 'sort', by: [{ column: 'id' }] },
    ];
    const document = shaping([{ id: 1, a: null, b: 'x' }, { id: 2 }], steps, { more: [{ id: 3, c: null }] });
    document.nodes.push(exporter(box.url, { concurrency: 1 }));
    document.pipes.push({ from: 'out', to: 'send' });
    await rig.run(document);
    expect(box.requests.map(({ text }) => JSON.parse(text))).toEqual([
      { id: 1, z: null, b: 'x' },
      { id: 2, b: null },
      { id: 3, c: null },
    ]);
  });

  test('a key that a flattened object never had stays unsent', async ({ rig }) => {
    const box = await rig.serve(() => json({}));
    const rows = [{ o: { a: 1, b: { c: null } } }, { o: { b: { d: 2 } } }, { o: null }, { id: 4 }];
    const steps = shape({ step: 'flatten', column: 'o' }, sortBy('id'));
    await rig.run(chain({ id: 'rows', type: 'table', rows }, steps, exporter(box.url, { concurrency: 1 })));
    expect(box.requests.map(({ text }) => JSON.parse(text))).toEqual([
      { id: 4 },
      { o_a: 1, o_b_c: null },
      { o_b_d: 2 },
      { o_a: null, o_b_c: null, o_b_d: null },
    ]);
  });

  test('a number in a mixed column is one key, however it is spelled', async ({ rig }) => {
    writeFileSync(path.join(rig.files, 'v.json'), '[{"v":10},{"v":10.0},{"v":"10"},{"v":1},{"v":"x"},{"v":"1.0"}]');
    const file = { id: 'file', type: 'file-collector', path: 'v.json' };
    expect(valuesOf(await rig.run(chain(file, shape({ step: 'dedupe' }))))).toEqual([10, 1, 'x', '1.0']);
  });

  test('a timestamp joins its moment in text', async ({ rig }) => {
    const steps = [type({ at: 'timestamp' }), { step: 'join', pipe: 'more', on: { at: 'at' } }];
    const run = await rig.run(shaping([{ at: LATE }], steps, { more: [{ at: '2024-03-02T04:30:00Z', v: 1 }] }));
    expect(valuesOf(run)).toEqual([1]);
  });

  test('many rows keep their order through sorts, lists and unions', async ({ rig }) => {
    const count = 150_000;
    writeFileSync(path.join(rig.files, 'n.csv'), `n\n${Array.from({ length: count }, (_, n) => n).join('\n')}`);
    const steps = [
      { step: 'sort', by: [{ column: 'n', descending: true }] },
      { step: 'append', pipe: 'file' },
      compute('n', 'm'),
      { step: 'unpivot', columns: ['m'] },
      { step: 'dedupe', key: ['n'], keep: 'last' },
    ];
    const { texts } = await rig.run(chain({ id: 'file', type: 'file-collector', path: 'n.csv' }, shape(...steps)));
    expect([texts.length, texts.findIndex((text, n) => !text.startsWith(`{"n":${n},`))]).toEqual([count, -1]);
  });
});

describe('errors', () => {
  test.for([
    [[compute('a::INTEGER'), { step: 'limit', rows: 5 }], /^Step 1 \(compute\): .*'x'/],
    [[{ step: 'limit', rows: 5 }, compute('nope + 1')], /^Step 2 \(compute\): There is no column "nope"/],
    [[compute('1), (2')], /one expression/],
    [[compute('sum(n)')], /Use a Group step/],
    [[compute('a * 2')], /uses \* on text or mixed values \("a"\)/],
    [[compute('a::HUGEINT')], /^Step 1 \(compute\): .*'x'/],
    [[compute("'$1,200.50'"), where('v', '>', 5)], /"\$1,200.50" in the column "v" cannot be compared with a number/],
    [[compute("'25/04/2024'"), where('v', '>', '2024-05-01')], /"25\/04\/2024" .* cannot be compared with a time/],
    [[compute('n +')], /not finished/],
    [[{ step: 'rename', columns: { a: 'N' } }], /Two columns would be called/],
    [[where('n', '<', 'soon')], /"n" cannot be compared with "soon"/],
    [[{ step: 'group', values: [{ name: 'v', of: 'sum', column: 'a' }] }], /"x" in the column "a" cannot be added up/],
  ])('name the step and the cause: %j', async ([steps, expected], { rig }) => {
    const error = await rig.run(shaping([{ a: 'x', n: 1 }], steps)).then(
      (run) => run.error,
      ({ message }) => message,
    );
    expect(error).toMatch(expected);
  });
});

describe('a missing column', () => {
  const steps = [
    { step: 'flatten', column: 'o' },
    where('coupon', 'empty'),
    { step: 'select', columns: ['id', 'o_city'] },
  ];
  const WHOLE = { id: 1, coupon: '', o: { city: 'Pau', zip: 1 } };

  async function runs(rig, settings, ...replies) {
    const api = await rig.serve(({ number }) => json(replies[number - 1]));
    const ended = [];
    for (const _ of replies) ended.push(await rig.run(chain(collector(api.url, settings), shape(...steps))));
    return ended;
  }

  test('is null if the last run had it, and then an error', async ({ rig }) => {
    const [, empty, lacking, again] = await runs(
      rig,
      {},
      [WHOLE],
      [],
      [{ id: 2, o: { zip: 2 } }],
      [{ id: 3, o: { zip: 3 } }],
    );
    expect([empty.status, empty.node.columns.map(({ name }) => name)]).toEqual(['done', ['id', 'o_city']]);
    expect(lacking.rows).toEqual([{ id: 2, o_city: null }]);
    expect(lacking.node.warnings[0]).toMatch(/^Step 2 .*"coupon", which the last run had/);
    expect(again.error).toMatch(/^Step 2 \(filter\): There is no column "coupon"/);
  });

  test('stays known below an incremental source', async ({ rig }) => {
    const ended = await runs(rig, { incremental: { field: 'id' } }, [WHOLE], [{ id: 2 }], [{ id: 3 }]);
    expect(ended[2].rows).toEqual([{ id: 3, o_city: null }]);
  });

  test('is an error if an earlier step took it away', async ({ rig }) => {
    await rig.run(shaping([WHOLE], steps));
    expect((await rig.run(shaping([WHOLE], [{ step: 'drop', columns: ['coupon'] }, ...steps]))).error).toContain(
      'no column "coupon"',
    );
  });
});

describe('a check that drops rows', () => {
  const check = shape({ step: 'check', rules: [{ column: 'kg', is: '>', value: 0 }], otherwise: 'drop' });

  test('lets a file be replaced, and leaves nothing to resume', async ({ rig }) => {
    const api = await rig.serve(({ number }) => json([{ kg: number }, { kg: 0 }]));
    const document = chain(collector(api.url), check, { id: 'file', type: 'file-exporter', path: 'kg.csv' });
    const first = await rig.run(document);
    expect([first.status, first.rows, first.node.dropped]).toEqual([
      'partial',
      [{ kg: 1 }],
      'a check in "out" left out 1 row',
    ]);
    expect((await rig.run(document, { resume: true })).rows).toEqual([{ kg: 2 }]);
  });

  test('makes a sync remove nothing', async ({ rig }) => {
    const box = await rig.serve(() => json({}));
    const sync = {
      update: { method: 'PUT', url: `${box.url}/$in.id` },
      remove: { method: 'DELETE', url: `${box.url}/$in.id` },
    };
    const syncing = (rows) =>
      chain({ id: 'rows', type: 'table', rows }, check, exporter(box.url, { key: ['id'], sync }));
    const others = numbered(2, 20).map(({ n }) => ({ id: n, kg: 1 }));
    await rig.run(syncing([{ id: 1, kg: 1 }, ...others]));
    expect((await rig.run(syncing([{ id: 1, kg: 0 }, ...others]))).node.plan.removed).toBe(0);
    expect((await rig.run(syncing(others))).node.plan.removed).toBe(1);
  });
});

test('a sum of an incremental source that is merged by its key counts the old rows too', async ({ rig }) => {
  const sales = [
    { id: 1, shop: 'a', n: 1 },
    { id: 2, shop: 'b', n: 2 },
  ];
  const api = await rig.serve(() => json(sales));
  const document = chain(
    collector(api.url, { incremental: { field: 'id' } }),
    shape(
      { step: 'rename', columns: { shop: 'store' } },
      { step: 'group', by: ['store'], values: [{ name: 'n', of: 'sum', column: 'n' }] },
    ),
    { id: 'file', type: 'file-exporter', path: 'sums.jsonl', mode: 'merge', key: ['store'] },
  );
  await rig.run(document);
  sales.push({ id: 3, shop: 'a', n: 10 });
  expect((await rig.run(document)).rows).toEqual([{ store: 'a', n: 11 }]);
});

describe('the definition', () => {
  test.for([
    [['given', 'more'], { step: 'join', pipe: 'more', on: { id: 'id' }, keep: 'matched' }, /both incremental/],
    [['more'], { step: 'join', pipe: 'more', on: { id: 'id' } }, /"more" is incremental/],
    [['more'], { step: 'join', pipe: 'more', on: { id: 'id' }, keep: 'matched' }, /^$/],
    [['given'], { step: 'join', pipe: 'more', on: { id: 'id' } }, /^$/],
    [['given', 'more'], { step: 'append', pipe: 'more' }, /^$/],
    [['given'], { step: 'dedupe', key: ['email'] }, /sees only the new rows/],
    [['given'], { step: 'check', rules: [{ unique: ['email'] }] }, /sees only the new rows/],
    [['given'], { step: 'dedupe', key: ['id'] }, /^$/],
    [[], where('id', '=', '$params.nope'), /does not declare/],
  ])('with %j incremental judges %j', ([incremental, step, expected]) => {
    const document = shaping([], [step], { more: [] });
    document.nodes = document.nodes.map((node) =>
      incremental.includes(node.id)
        ? collector(`http://localhost/${node.id}`, { id: node.id, incremental: { field: 'id' } })
        : node,
    );
    expect(
      validateModel(document, catalog)
        .problems.map(({ message }) => message)
        .join(),
    ).toMatch(expected);
  });

  test('traces a column back through the steps', () => {
    const steps = [
      { step: 'rename', columns: { a: 'b', b: 'a', c: 'd' } },
      compute('1', 'e'),
      { step: 'group', by: ['a', 'd', 'e', 'f'], values: [{ name: 'n', of: 'count' }] },
    ].map(parseStep);
    expect(['a', 'd', 'e', 'f', 'n', 'b'].map((name) => columnBefore(steps, name))).toEqual([
      'b',
      'c',
      undefined,
      'f',
      undefined,
      undefined,
    ]);
  });

  test('words a step, also one that is half made', () => {
    expect([where('status', 'in', ['paid', 3]), { step: 'join' }, null].map(describeStep)).toEqual([
      'Keep rows where status is one of “paid” or 3',
      'Join…',
      'Unknown step…',
    ]);
  });
});
