import { beforeAll, expect, test } from 'vitest';
import { read, rowsOf, sql } from './kit.ts';

const INPUTS = {
  a: '[{"k":1,"p":19.5,"i":5,"s":"5.4"},{"k":2,"p":0.5,"i":9007199254740993,"s":"7"}]',
  b: '[{"k":1,"p":0.04},{"k":2,"p":19.504}]',
  far: '[{"long":123456789012345678901234567890,"fine":0.12345678901234567891}]',
  m: '[{"id":1,"code":7},{"id":2,"code":"A7"},{"id":3,"code":"12"},{"id":4,"code":12}]',
  words: '[{"code":"12"},{"code":"B"}]',
  numbers: '[{"code":7}]',
  nested: '[{"o":{"n":1.4,"s":"Al"}},{"o":null}]',
  sparse: '[{"id":1,"email":"a"},{"id":2},{"id":3,"email":null}]',
};
const tables = {};
beforeAll(async () => {
  for (const [name, text] of Object.entries(INPUTS)) tables[name] = (await read('a.json', text)).table;
});

const run = (query, values = []) =>
  sql(
    query,
    Object.fromEntries(Object.entries(tables).filter(([name]) => new RegExp(`\\b${name}\\b`).test(query))),
    values,
  );
/** The values of each row, as JSON text. */
const valuesOf = async (query, values = []) =>
  (await run(query, values)).texts.map((text) => text.slice(1, -1).replace(/(^|,)"\w+":/g, '$1')).join(' ');
const SUMS = '(SELECT sum(p) AS p FROM a) x FULL JOIN (SELECT sum(p) AS p FROM b) y';

test.each([
  ['SELECT sum(p) v FROM a UNION ALL SELECT sum(p) FROM b', '20 19.544'],
  ['SELECT sum(p) v FROM a UNION ALL BY NAME SELECT sum(p) v FROM b', '20 19.544'],
  ['SELECT sum(p) v FROM a EXCEPT SELECT 20.04', '20'],
  ['SELECT sum(p) + 1 v FROM a UNION SELECT sum(p) FROM b ORDER BY v', '19.544 21'],
  ['SELECT if(false, sum(p), 0.001) v, least(sum(p), 0.001) w, nullif(sum(p), 20.004) x FROM a', '0.001,0.001,20'],
  ['SELECT coalesce(NULL, CASE WHEN false THEN sum(p) ELSE 0.125 END, sum(p) * 0.5) v FROM a', '0.125'],
  ['SELECT lag(p, 1, 0.04) OVER (ORDER BY k) v, lead(k, 1, 0.4) OVER (ORDER BY k) w FROM a', '0.04,2 19.5,0.4'],
  [
    'SELECT [sum(p), 0.04] v, list_append([sum(p)], 0.04) w, [sum(p)] || [0.04] x FROM a',
    '[20,0.04],[20,0.04],[20,0.04]',
  ],
  ['SELECT sum(p) IN (SELECT 20.04) v, 20.04 IN [sum(p)] w, (sum(p), 1) = (20.04, 1) x FROM a', 'false,false,false'],
  ['SELECT CASE WHEN false THEN {x: sum(p)} ELSE {x: 0.04} END v FROM a', '{"x":0.04}'],
  [
    'WITH RECURSIVE r(n, v) USING KEY (n) AS (SELECT 1, 1 UNION ALL SELECT n + 1, v + 0.5 FROM recurring.r WHERE n = 1 AND (SELECT max(n) FROM r) = 1) SELECT max(v) v FROM r',
    '1.5',
  ],
  ['SELECT sum(p) % 0.03 v FROM a', '0.02'],
  ['SELECT median(p) v FROM (VALUES (0.1), (0.2)) t(p)', '0.15'],
  ['SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY p) v FROM (VALUES (0.04), (19.9)) t(p)', '5.005'],
  ['FROM (VALUES (0.25), ((SELECT sum(p) FROM a))) t(v)', '0.25 20'],
  [`SELECT * FROM ${SUMS} USING (p) ORDER BY p`, '19.544 20'],
  [`SELECT p FROM ${SUMS.replace('FULL', 'NATURAL FULL')} ORDER BY 1`, '19.544 20'],
  ["SELECT k FROM a WHERE p = '19.54' OR i = '5.4' OR s = 5", ''],
  ['SELECT k FROM a WHERE s = 5.4', '1'],
  ['SELECT coalesce(p, 1 / 4) v, i = 9007199254740992e0 w FROM a', '19.5,false 0.5,false'],
  ["SELECT (o->'n') > 1 v, (o->>'n') = 1 w FROM nested LIMIT 1", 'true,false'],
  [
    'WITH RECURSIVE r(n, v) AS (SELECT 1, 100 UNION ALL SELECT n + 1, v * 1.05 FROM r WHERE n < 4) SELECT max(v) v FROM r',
    '115.7625',
  ],
  [
    'WITH RECURSIVE r(n, v) AS (SELECT 1, 0 UNION ALL SELECT n + 1, v + p FROM r JOIN b ON k = n) SELECT max(v) v FROM r',
    '19.544',
  ],
  ['SELECT value FROM (UNPIVOT (SELECT (SELECT sum(p) FROM a) x, (SELECT sum(p) FROM b) y) ON x, y)', '20 19.544'],
  ["PIVOT (SELECT 'x' t, sum(p) s FROM a UNION ALL SELECT 'y', sum(p) FROM b) ON t USING sum(s)", '20,19.544'],
  ['SELECT coalesce(NULL, sum(p), 0.001) v FROM a USING SAMPLE 100%', '20'],
  ['SELECT p::DECIMAL(38, 0) v, round(p) w FROM a LIMIT 1', '20,20'],
])('no digit is dropped unasked: %s', async (query, values) => {
  expect(await valuesOf(query)).toBe(values);
});

test('a parameter keeps its places, as a number or as text', async () => {
  const query = 'SELECT sum(p) = $1 v, coalesce(NULL, $2, sum(p)) w FROM a';
  expect(await valuesOf(query, ['20.04', 0.125])).toBe('false,0.125');
});

test('a rewritten expression keeps its name', async () => {
  expect(Object.keys((await run('SELECT least(sum(p), 0.001) FROM a')).types)).toEqual(['least(sum(p), 0.001)']);
});

test.each([
  ['SELECT long FROM far UNION ALL SELECT fine FROM far', 'no one type holds'],
  ['SELECT coalesce(i, 1 / 4) FROM a', '9007199254740993 would be rounded'],
  [`SELECT 0.${'1'.repeat(40)}`, 'more than 38 digits'],
  ['WITH RECURSIVE r(v) AS (SELECT 1 UNION ALL SELECT v * 1.05 FROM r WHERE v < 9) FROM r', 'Round it in each step'],
])('what no type holds is refused: %s', async (query, words) => {
  await expect(run(query)).rejects.toThrow(words);
});

test.each([
  ["SELECT * FROM m WHERE code = 'A7' OR code LIKE '1%' ORDER BY code, id", '3,"12" 4,12 2,"A7"'],
  ["SELECT code || '!' v, length(code) w, code::VARCHAR x, code->>'$' y FROM m WHERE id = 2", '"A7!",2,"A7","A7"'],
  ["SELECT code[1:1] v, m.code.lower() w, code COLLATE nocase = 'a7' x FROM m WHERE id = 2", '"A","a7",true'],
  ["SELECT array_to_string(list(code), '|') v FROM m", '"7|A7|12|12"'],
  ['SELECT id FROM m WHERE code IN (7, 12)', '1 3 4'],
  ['SELECT id FROM m WHERE code IN (FROM words) ORDER BY id', '3 4'],
  ["SELECT coalesce(nullif(code, 'A7'), 'none') v FROM m", '7 "none" "12" 12'],
  ['SELECT * FROM m JOIN words USING (code) ORDER BY id', '3,"12" 4,12'],
  ['SELECT id FROM m JOIN numbers USING (code)', '1'],
  ['SELECT * FROM words FULL JOIN m USING (code) ORDER BY id', '7,1 "A7",2 "12",3 "12",4 "B",null'],
  ['SELECT code, count(*) n FROM m GROUP BY code ORDER BY code', '"12",2 7,1 "A7",1'],
  ['SELECT upper(m.code) v FROM m GROUP BY upper(code) ORDER BY 1', '"12" "7" "A7"'],
  ['SELECT count(DISTINCT code) n, list(code ORDER BY id) l FROM m', '3,[7,"A7","12",12]'],
  ['SELECT code FROM m UNION ALL FROM words', '7 "A7" "12" 12 "12" "B"'],
  ['SELECT code FROM m INTERSECT FROM words', '"12"'],
  ["WITH c AS (SELECT code AS z FROM m) SELECT z FROM c WHERE z LIKE 'A%'", '"A7"'],
  ["SELECT coalesce(o, '{}') v, (o->'s') = '\"Al\"' w FROM nested LIMIT 1 OFFSET 1", '{},null'],
])('a mixed column is read as text, and passes with its types: %s', async (query, values) => {
  expect(await valuesOf(query)).toBe(values);
});

test('a PIVOT names its columns by that text', async () => {
  expect((await run('PIVOT (SELECT code FROM m) ON code USING count(*)')).rows).toEqual([{ 12: 2, 7: 1, A7: 1 }]);
});

test.each([
  ['FROM sparse WHERE id > 1', [{ id: 2 }, { id: 3, email: null }]],
  [
    'WITH c AS (SELECT id, email AS mail FROM sparse) SELECT c.*, upper(mail) u FROM c JOIN a ON k < id AND k = 1 ORDER BY ALL',
    [
      { id: 2, u: null },
      { id: 3, mail: null, u: null },
    ],
  ],
  ['SELECT * REPLACE (lower(email) AS email) FROM sparse WHERE id = 2', [{ id: 2, email: null }]],
  ['SELECT to_json(sparse) j FROM sparse WHERE id = 2', [{ j: { id: 2, email: null } }]],
  ['SELECT count(*) n FROM (SELECT DISTINCT email FROM sparse)', [{ n: 2 }]],
])('a column that only passes through knows which rows had it: %s', async (query, rows) => {
  expect(await rowsOf((await run(query)).table, { omitAbsent: true })).toEqual(rows);
});
