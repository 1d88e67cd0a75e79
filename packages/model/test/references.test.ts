import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeTemplate, formatReference, mapReferences, parseSqlTemplate, parseTemplate } from '../src/index.ts';

const ref = (source, attribute) => ({ source, attribute });

test.each([
  ['$in.id.xml', [ref('in', 'id'), '.xml']],
  ['a${in.Unit Price}b', ['a', ref('in', 'Unit Price'), 'b']],
  ['$größe.wert', [ref('größe', 'wert')]],
  ['$$in.id costs $9.99 $top', ['$in.id costs $9.99 $top']],
  ['$$$in.id', ['$', ref('in', 'id')]],
  ['${nodot} ${in.}', ['${nodot} ${in.}']],
])('%s', (text, parts) => {
  expect(parseTemplate(text)).toEqual(parts);
});

test('escaped text comes back as it was', () => {
  const text = fc.string({ unit: fc.constantFrom('$', '{', '}', '.', 'a', '1', ' ') });
  fc.assert(
    fc.property(text, (given) => parseTemplate(escapeTemplate(given)).join('') === given),
    { seed: 3, numRuns: 1000 },
  );
});

test('a written reference reads back, whatever follows it', () => {
  const attribute = fc.stringMatching(/^[a-z .é-]{1,6}$/);
  fc.assert(
    fc.property(attribute, fc.stringMatching(/^[a-z./]{0,3}$/), (name, following) => {
      expect(parseTemplate(formatReference(ref('in', name), following) + following)[0]).toEqual(ref('in', name));
    }),
    { seed: 3 },
  );
});

test('renaming touches references alone', () => {
  const renamed = mapReferences('$in.a/$$in.a/${in.b c}/$inn.a', (found) =>
    found.source === 'in' ? { ...found, source: 'up' } : found,
  );
  expect(renamed).toBe('$up.a/$$in.a/${up.b c}/$inn.a');
});

test('in SQL, strings and comments hold no references', () => {
  const query = `SELECT '$params.a', "$params.b", $$ $params.c $$, E'\\'$params.d' /* $params.e */, $params.f -- $params.g`;
  expect(parseSqlTemplate(query).filter((part) => typeof part === 'object')).toEqual([ref('params', 'f')]);
});

test.each([
  ['mysql', "# it's $params.no\nSELECT $params.yes, 'x'"],
  ['mysql', String.raw`SELECT 'it\'s $params.no', $params.yes, 'x'`],
  ['mysql', "SELECT `it's`, 1--$params.yes, 'x' -- $params.no"],
  ['sqlite', "SELECT [it's], `$params.no`, $params.yes, 'x'"],
])('reads the quotes and comments of %s in %s', (syntax, query) => {
  expect(parseSqlTemplate(query, syntax).filter((part) => typeof part === 'object')).toEqual([ref('params', 'yes')]);
});
