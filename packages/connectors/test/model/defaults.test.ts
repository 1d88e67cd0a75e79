import {
  fieldSource,
  fingerprints,
  MASK,
  maskCredentials,
  resolveDefaults,
  resolveNode,
  rewriteReferences,
  validateModel,
  whereWritten,
  withoutInherited,
} from '@penstock/model';
import { changesBetween } from '@penstock/workspace';
import { expect, test } from 'vitest';
import { catalog } from '../../src/index.ts';

const pairs = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
const node = (id, settings = {}) => ({ id, type: 'http-collector', url: `https://shop.test/${id}`, ...settings });
const model = (shared, ...nodes) => ({ penstock: 1, defaults: { 'http-collector': shared }, nodes });
const problemsOf = (document) => validateModel(document, catalog).problems;

const shared = {
  rootPath: 'data',
  retries: 1,
  headers: pairs({ A: '1', B: '2' }),
  query: pairs({ size: '9', s: 'all' }),
};

test('a field of the node wins whole, null unsets, and headers and query merge by name', () => {
  const own = node('a', { url: '/a?s=open', rootPath: null, retries: 2, headers: pairs({ a: null, b: '3', C: '4' }) });
  const document = model(shared, own);
  const resolved = resolveNode(document, own);
  expect(resolved).toEqual(
    node('a', { url: '/a?s=open', retries: 2, headers: pairs({ b: '3', C: '4' }), query: pairs({ size: '9' }) }),
  );
  expect(['url', 'rootPath', 'retries', 'headers', 'query'].map((name) => fieldSource(document, own, name))).toEqual([
    ...['own', 'unset', 'overridden', 'merged', 'inherited'],
  ]);
  expect(whereWritten(document, own, ['headers', 0, 'value'])).toEqual({ from: 'node', path: ['headers', 1, 'value'] });
  expect(resolveNode(document, withoutInherited(document, resolved))).toEqual(resolved);
  expect(withoutInherited(document, node('b', shared))).toEqual(node('b'));
});

test('a problem in a default is told once, at the default, also where no node takes it', () => {
  const places = (...given) => problemsOf(model(...given)).map(({ place }) => place);
  expect(places({ retrys: 1 }, node('a'), node('b'))).toEqual(['model, defaults.http-collector.retrys']);
  expect(places({ retries: -1, id: 'x' })).toHaveLength(2);
  const reading = { headers: pairs({ A: '$params.gone' }) };
  expect(places(reading, node('a'), node('b', { headers: pairs({ A: '', B: '$params.too' }) }))).toEqual([
    'model, defaults.http-collector.headers[0].value (in "a")',
    'node "b", headers[1].value',
  ]);
  expect(problemsOf({ penstock: 1, nodes: [], defaults: { tabel: {} } })[0].message).toMatch(/no node type "tabel"/);
});

test('moving a setting into the defaults keeps the fingerprint, and changing it there does not', () => {
  const document = model(shared, node('a'));
  const of = (one) => fingerprints(one, catalog).get('a');
  expect(of(document)).toBe(of(resolveDefaults(document)));
  expect(of(document)).not.toBe(of(model({ ...shared, rootPath: 'rows' }, node('a'))));
});

test('a credential in a default is masked in exports and in the audit', () => {
  const [before, after] = ['f3Zq81LmA0x7Tn2V', 'k9Xw27PbR4c1Hs8D'].map((key) =>
    model({ headers: pairs({ 'X-Api-Key': key }) }, node('a')),
  );
  expect(maskCredentials(before, catalog).defaults['http-collector'].headers[0].value).toBe(MASK);
  expect(changesBetween(before, after, catalog)).toEqual([
    { kind: 'changed', field: 'defaults of http-collector: header X-Api-Key', before: MASK, after: MASK },
  ]);
});

test('a rename reaches the defaults, and one for a single node leaves the others as they were', () => {
  const document = model({ headers: pairs({ A: '$in.id', B: '2' }) }, node('a'), node('b'));
  const rename = (only) => rewriteReferences(document, catalog, (read) => ({ ...read, source: 'row' }), only);
  expect(rename().defaults['http-collector'].headers[0].value).toBe('$row.id');
  expect(rename('a')).toEqual({ ...document, nodes: [node('a', { headers: pairs({ A: '$row.id' }) }), node('b')] });
});

test('no value in defaults or environments makes validation, masking or the audit throw', () => {
  const odd = [null, 1, 'x', [], [null], [{ name: 1 }], {}, { name: null }];
  const drafts = odd.flatMap((value) => [
    { defaults: value },
    { defaults: { 'http-collector': value } },
    ...['headers', 'query', 'url', 'paging', 'connection'].map((name) => ({
      defaults: { 'http-collector': { [name]: value } },
    })),
    { environments: value },
    { environments: { a: value } },
    { environments: { a: { params: value, connections: value } } },
  ]);
  const plain = model({}, node('a', { headers: pairs({ A: '1' }) }), node('b'));
  for (const draft of drafts.map((changes) => ({ ...plain, ...changes }))) {
    expect(() => [
      problemsOf(draft),
      problemsOf({ ...draft, nodes: odd }),
      changesBetween(plain, draft, catalog),
    ]).not.toThrow();
    expect(fingerprints(draft, catalog).size).toBe(2);
  }
});
