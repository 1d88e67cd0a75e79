import { numberFrom, stringifyJson } from '@penstock/model';
import fc from 'fast-check';
import { expect } from 'vitest';
import { STEPS } from '../../src/shape/steps.ts';
import { test } from '../rig.ts';
import { modelOf, PREVIEW, shaping } from './kit.ts';
import { applyStep, isNumber, tableOf } from './reference.ts';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 40);

const number = fc.constantFrom(
  ...['1', '2', '-3', '0.1', '-0.25', '9007199254740992', '9007199254740993', '0.12345678901234567891'].map(numberFrom),
);
const text = fc.constantFrom('p', 'Q', ' r.s.t ', '007', '1', '', "it's");
const scalar = fc.oneof(number, text, fc.boolean());
const orNull = (value) => fc.option(value, { freq: 5 });
const object = fc.record({ x: orNull(number), y: fc.oneof(text, fc.record({ z: scalar })) }, { requiredKeys: [] });
const cells = {
  n: number,
  'a "b"': text,
  mixed: scalar,
  nested: object,
  list: fc.array(fc.oneof(number, object), { maxLength: 3 }),
};
const rows = (kinds) =>
  fc.array(fc.record(Object.fromEntries(Object.entries(kinds).map(([name, value]) => [name, orNull(value)]))), {
    minLength: 1,
    maxLength: 7,
    size: 'max',
  });

/** Each kind of step, made to fit the table from a few random choices. */
function stepOf(kind, { names, rows }, { picks, value, size, flag }, place) {
  const pick = (among, which = 0) => among[picks[which] % among.length];
  const [column, second] = [
    pick(names),
    pick(
      names.filter((name) => name !== pick(names)),
      1,
    ),
  ];
  const [name, otherName] = [`new ${place}`, `more ${place}`];
  const areAll = (test) => rows.every((row) => row[column] === null || test(row[column]));
  const is = pick(['=', '!=', '<', '>=', 'in', 'contains', 'empty', 'not-empty'], 2);
  const isOrder = is === '<' || is === '>=';
  const condition =
    isOrder && rows.some((row) => typeof row[column] === 'boolean')
      ? { column, is: 'empty' }
      : { column, is, value: isOrder ? size : is === 'in' ? [value, size] : value };
  const of = pick(['count', 'distinct', 'first', 'list', 'min', areAll(isNumber) ? 'sum' : 'list'], 2);
  const nestedOf = (wanted) => names.find((each) => each.startsWith(wanted)) ?? column;
  const fields = {
    filter: {
      where: flag ? [condition, { column: second ?? column, is: 'empty' }] : [condition],
      match: pick(['all', 'any'], 1),
    },
    select: second && { columns: [second, column] },
    drop: second && { columns: [column] },
    rename: { columns: flag && second ? { [column]: second, [second]: column } : { [column]: name } },
    type: { columns: { [column]: 'text' } },
    compute: { column: name, expression: 'row_number() OVER ()' },
    flatten: { column: flag ? column : nestedOf('nested') },
    expand: { column: flag ? column : nestedOf('list') },
    split: { column, by: '.', into: [name, otherName] },
    replace: { column, values: { 1: value, p: size, '007': null } },
    clean: { columns: [column], case: 'upper' },
    fill: flag ? { column, down: true } : { column, value },
    dedupe: { ...(picks[1] % 3 > 0 && { key: [column] }), keep: flag ? 'last' : 'first' },
    sort: { by: [{ column, descending: flag }] },
    limit: { rows: picks[0] % 6 },
    group: { by: flag && second ? [second] : [], values: [{ name, of, column }] },
    join: {
      pipe: 'other',
      on: { [column]: pick(['n', 'key'], 1) },
      keep: pick(['all', 'matched', 'unmatched'], 2),
      many: flag,
    },
    append: { pipe: 'other' },
    pivot: second && { names: column, values: second },
    unpivot: second && { columns: [column, second], names: name, values: otherName },
    check: {
      rules: [pick([condition, { unique: [column] }, { column, in: { pipe: 'other', column: 'key' } }], 1)],
      otherwise: flag || picks[0] % 2 ? 'drop' : 'fail',
    },
  }[kind];
  return fields !== undefined && fields !== '' ? { step: kind, ...fields } : undefined;
}

const choice = fc.record({
  kind: fc.constantFrom(...STEPS.map(({ step }) => step)),
  picks: fc.array(fc.nat(59), { minLength: 3, maxLength: 3 }),
  value: scalar,
  size: number,
  flag: fc.boolean(),
});

/** Names that clash get suffixes, and the order of a row's keys is lost where some are numbers. Neither is modelled. */
const isPlain = ({ names }) =>
  names.length > 0 && !names.includes('') && new Set(names.map((name) => name.toLowerCase())).size === names.length;

test('random steps over random tables give what the reference gives, and so does their SQL', {
  timeout: 600_000,
}, async ({ rig }) => {
  const tables = [rows(cells), rows({ n: number, key: scalar })];
  let runs = 0;
  const property = fc.asyncProperty(
    ...tables,
    fc.array(choice, { minLength: 2, maxLength: 6, size: 'max' }),
    async (given, other, choices) => {
      const steps = [];
      let expected = tableOf(given);
      for (const { kind, ...chosen } of choices) {
        const step = expected && stepOf(kind, expected, chosen, steps.length);
        const next = step && applyStep(expected, step, tableOf(other));
        if (!step || (next && !isPlain(next))) continue;
        steps.push(step);
        expected = next;
      }
      const isPreview = runs++ % 2 === 0;
      const options = { identity: `run ${runs}` };
      const got = await rig.run(shaping(given, steps, { other }), { ...options, ...(isPreview && PREVIEW) });
      const story = stringifyJson({ steps, given, other, error: got.error });
      if (!expected)
        return void expect(got.error, story).toMatch(
          new RegExp(`^Step ${steps.length} .*(match|two values|the check)`),
        );
      expect(
        got.node.columns?.map(({ name }) => name),
        story,
      ).toEqual(expected.names);
      expect(got.rows, story).toEqual(expected.rows);
      if (!isPreview) return;
      const asSql = await rig.run(modelOf(given, { type: 'sql', query: got.node.sql }, { other }), options);
      expect(asSql.rows, `${story}\n${got.node.sql}\n${asSql.error}`).toEqual(expected.rows);
    },
  );
  await fc.assert(property, { seed: Number(process.env.PROPERTY_SEED ?? 15), numRuns: RUNS, endOnFailure: true });
});
