import { parseJson, stringifyJson } from '@penstock/model';
import { afterAll, expect, test } from 'vitest';
import { Evaluator } from '../src/expressions/evaluator.ts';

const evaluator = new Evaluator();
afterAll(() => evaluator.close());

const INPUT = parseJson(
  '{"big":18446744073709551617,"twin":18446744073709551617.0,"edge":9007199254740992,"at":1709280000.123456,"small":5}',
);
const evaluate = async (source) => stringifyJson(await evaluator.evaluate({ field: 'filter', source }, INPUT));

test.each([
  ['{"id": big, "all": [big]}', '{"id":18446744073709551617,"all":[18446744073709551617]}'],
  ['"#" & big & "/" & at', '"#18446744073709551617/1709280000.123456"'],
  ['$string({"a": big})', '"{\\"a\\":18446744073709551617}"'],
  ['[big = 18446744073709551617, big = 18446744073709551616, big = twin, big in [1, big]]', '[true,false,true,true]'],
  ['[big > small, big > 18446744073709551616, big <= 18446744073709551616, "a" < "b"]', '[true,true,false,true]'],
  ['[$type(big), $type(small), $number("2.50") + small]', '["number","number",7.5]'],
  ['"18446744073709551617" & missing', '"18446744073709551617"'],
  [
    `$eval('[{"id": -9007199254740993, "s": "9007199254740993", "r": 0.12345678901234567891, "n": 2.50}]')`,
    '[{"id":-9007199254740993,"s":"9007199254740993","r":0.12345678901234567891,"n":2.5}]',
  ],
  [
    '($n := 2; $eval("[small + $n, big = 18446744073709551617, 18446744073709551616]"))',
    '[7,true,18446744073709551616]',
  ],
  ['$ ~> |$|{"small": 6}|', stringifyJson({ ...INPUT, twin: INPUT.big, small: 6 })],
])('%s is exact', async (source, result) => {
  expect(await evaluate(source)).toBe(result);
});

test.each(['big + 1', 'edge + 1', '$sum([big, 1])', '$number("18446744073709551617")', 'small > "a"', '1/0'])(
  '%s is an error, not a wrong answer',
  async (source) => {
    await expect(evaluate(source)).rejects.toThrow(/The filter expression failed/);
  },
);

test('a runaway pattern is stopped, and the next expression still runs', async () => {
  const impatient = new Evaluator(undefined, 2);
  const runaway = { field: 'check', source: `$match("${'a'.repeat(60)}!", /^(a+)+$/)` };
  await expect(impatient.evaluate(runaway, null)).rejects.toThrow(/check expression was stopped.*2 s/);
  expect(await impatient.evaluate({ field: 'check', source: '1 + 1' }, null)).toBe(2);
  await impatient.close();
});
