import { readFileSync } from 'node:fs';
import { fingerprints, formatModelFile, LIMITS, paramFromText, parseModelFile, validateModel } from '@penstock/model';
import { expect, test } from 'vitest';
import { catalog } from '../../src/index.ts';

const bytes = readFileSync(new URL('fixtures/model-v1.json', import.meta.url));
const text = bytes.toString();
const document = parseModelFile(bytes);

test('a version 1 model is valid and is written back as it was', () => {
  expect(validateModel(document, catalog).problems).toEqual([]);
  expect(formatModelFile(document, catalog)).toBe(text);
});

test('the order of fields does not change the file', () => {
  const reversed = (object) => Object.fromEntries(Object.entries(object).reverse());
  expect(formatModelFile(reversed({ ...document, nodes: document.nodes.map(reversed) }), catalog)).toBe(text);
});

test('a model reads the same as Windows saves it', () => {
  for (const encoding of ['utf8', 'utf16le']) {
    expect(parseModelFile(Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, encoding))).toEqual(document);
  }
});

test('another encoding, and a file past the limit, are refused by name', () => {
  expect(() => parseModelFile(Buffer.from('{"name":"café"}', 'latin1'))).toThrow(/UTF-8/);
  expect(() => parseModelFile(new Uint8Array(LIMITS.modelBytes + 1))).toThrow(/32 MiB/);
});

test('a fingerprint follows settings and parameters downstream, and ignores looks', () => {
  const changed = (index, settings, params) => {
    const nodes = document.nodes.with(index, { ...document.nodes[index], ...settings });
    const [before, after] = [fingerprints(document, catalog), fingerprints({ ...document, nodes }, catalog, params)];
    return [...after.keys()].filter((id) => before.get(id) !== after.get(id));
  };
  expect(changed(0, { position: { x: 9, y: 9 }, label: 'A' })).toEqual([]);
  expect(changed(0, { rows: [] })).toEqual(['accounts', 'stock', 'load']);
  expect(changed(0, {}, { site: 'south' })).toEqual(['stock', 'load']);
});

test("a typed parameter takes its default's kind", () => {
  expect([
    paramFromText('7', 1),
    paramFromText('007', 1),
    paramFromText('7', 'a'),
    paramFromText('true', false),
  ]).toEqual([7, '007', '7', true]);
});

test('a key given twice is refused at its line', () => {
  expect(() => parseModelFile(Buffer.from('{"name": "a",\n"name": "b"}'))).toThrow(/line 2.*"name" is given twice/);
});

test.each([
  [' \n', 'empty'],
  ['```json\n{}\n```', 'Markdown'],
  ['{\r\n  // note\r\n  "a": 1}', 'no comments'],
  ['{\n"a": NaN}', 'no NaN'],
  ['{“a”: 1}', 'double quotes'],
  ['{"a": 1,\n}', 'the comma'],
  ['{"a": [1,\n]}', 'the comma'],
])('the slip in %j is named', (text, cause) => {
  expect(() => parseModelFile(Buffer.from(text))).toThrow(cause);
});
