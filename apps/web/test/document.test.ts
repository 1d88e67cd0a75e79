import { catalog } from '@penstock/connectors';
import { validateModel } from '@penstock/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { duplicate, fragmentOf, insertFragment } from '../src/document/fragments.ts';
import { placed, tidy } from '../src/document/layout.ts';
import { addNode, NODE_SIZE, newNode, remove, updateNode } from '../src/document/nodes.ts';
import { connect, refusalOf, setPipeKind } from '../src/document/pipes.ts';
import { pipeNameRefusal, renameNode, renamePipe } from '../src/document/renaming.ts';
import { differences, isDrawable } from '../src/document/shape.ts';
import {
  beginGesture,
  currentDocument,
  edit,
  endGesture,
  openDocument,
  select,
  travel,
  useDocument,
} from '../src/document/store.ts';

const table = (id) => ({ id, type: 'table', rows: [{ a: 1 }] });
const collector = (id, settings = {}) => ({ id, type: 'http-collector', url: 'https://a.test/', ...settings });
const model = (nodes, pipes = [], head = {}) => ({ penstock: 1, ...head, nodes, pipes });

function overlaps({ nodes }) {
  const near = (a, b) => Math.abs(a.x - b.x) < NODE_SIZE.width && Math.abs(a.y - b.y) < NODE_SIZE.height;
  return nodes.some((node, index) => nodes.slice(0, index).some((other) => near(node.position, other.position)));
}

describe('wiring', () => {
  test('the first pipe pushes, and later ones are lookups named after their source', () => {
    const start = model([table('a'), table('2 prices'), table('params'), collector('c')]);
    const { pipes } = ['a', '2 prices', 'params'].reduce((document, from) => connect(document, from, 'c'), start);
    expect(pipes).toEqual([
      { from: 'a', to: 'c' },
      { from: '2 prices', to: 'c', kind: 'lookup', name: '_2_prices' },
      { from: 'params', to: 'c', kind: 'lookup', name: 'params_2' },
    ]);
  });

  test('a pipe takes the name that a reference waits for', () => {
    const start = model([table('a'), collector('c', { url: 'https://a.test/$shop.a' })]);
    expect(connect(start, 'a', 'c').pipes[0].name).toBe('shop');
  });

  test('no pipe takes over $page or $remote', () => {
    const paged = collector('c', { url: 'https://a.test/$page.value' });
    const sync = { id: 'e', type: 'http-exporter', sync: { remove: { url: '/$remote.id' } } };
    const wired = connect(connect(model([table('a'), paged, sync]), 'a', 'c'), 'c', 'e');
    expect(wired.pipes.map(({ name }) => name)).toEqual([undefined, undefined]);
    expect(pipeNameRefusal(wired, 0, 'page')).toContain('reserved');
    expect(pipeNameRefusal(wired, 1, 'remote')).toContain('reserved');
  });

  test('an empty SQL node gets a query, and a written one keeps its own', () => {
    const wired = connect(model([table('order'), table('b'), { id: 's', type: 'sql' }]), 'order', 's');
    expect(connect(wired, 'b', 's').nodes[2].query).toBe('SELECT *\nFROM "order"');
  });

  test('a cycle is refused with its path', () => {
    const document = model([collector('a'), collector('b')], [{ from: 'a', to: 'b' }]);
    expect(refusalOf(document, 'b', 'a')).toContain('a → b → a');
    expect(refusalOf(document, 'a', 'a')).toContain('itself');
    expect(refusalOf(document, 'a', 'b')).toContain('already');
  });

  test('a changed kind drops its match and avoids a taken name', () => {
    const pipes = [
      { from: 'a', to: 'c', kind: 'lookup', match: { a: '1' } },
      { from: 'b', to: 'c', kind: 'after' },
    ];
    const document = model([table('a'), table('b'), collector('c')], pipes);
    expect(setPipeKind(document, 0, 'push').pipes[0]).toStrictEqual({ from: 'a', to: 'c' });
    expect(setPipeKind(document, 1, 'lookup').pipes[1]).toMatchObject({ kind: 'lookup', name: 'b' });
  });

  test('whatever is wired, renamed, duplicated or removed, the pipes stay valid', () => {
    const types = ['table', 'http-collector', 'sql', 'postgres-collector', 'http-exporter'];
    const step = fc.tuple(
      fc.constantFrom('wire', 'wire', 'wire', 'add', 'rename', 'duplicate', 'remove'),
      fc.nat(),
      fc.nat(),
    );
    const property = fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      let document = types.reduce((built, type) => addNode(built, newNode(built, type)), model([]));
      for (const [index, [action, first, second]] of steps.entries()) {
        const [a, b] = [first, second].map((n) => document.nodes[n % document.nodes.length].id);
        if (action === 'add') document = addNode(document, newNode(document, types[first % types.length]));
        if (action === 'wire' && !refusalOf(document, a, b)) document = connect(document, a, b);
        if (action === 'rename') document = renameNode(document, a, `${second % 2 ? 'my node ' : 'n'}${index}`);
        if (action === 'duplicate') document = duplicate(document, [a, b]).document;
        if (action === 'remove' && document.nodes.length > 2) document = remove(document, { nodes: [a], pipes: [] });
      }
      expect(isDrawable(document)).toBe(true);
      expect(validateModel(document, catalog).problems.filter(({ pipeIndex }) => pipeIndex !== undefined)).toEqual([]);
      expect(overlaps(placed(document))).toBe(false);
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });
});

describe('renaming', () => {
  test('a pipe takes its references along, and nothing else', () => {
    const settings = {
      url: 'https://a.test/$in.a/$$in.a/$inner.a',
      headers: [{ name: 'X', value: '${in.Order No}', enabled: false }],
      body: { json: { list: ['$in.a'] } },
    };
    const pipes = [
      { from: 'a', to: 'c' },
      { from: 'b', to: 'c', kind: 'lookup', name: 'inner', match: { a: '$in.a' } },
      { from: 'a', to: 'd' },
    ];
    const document = model([table('a'), table('b'), collector('c', settings), collector('d', settings)], pipes);
    const renamed = renamePipe(document, 0, 'row');
    expect(renamed.nodes[2]).toMatchObject({
      url: 'https://a.test/$row.a/$$in.a/$inner.a',
      headers: [{ value: '${row.Order No}' }],
      body: { json: { list: ['$row.a'] } },
    });
    expect(renamed.pipes[1].match).toEqual({ a: '$row.a' });
    expect(renamed.nodes[3]).toBe(document.nodes[3]);
    expect(['inner', 'params', '1st', 'row'].map((name) => Boolean(pipeNameRefusal(document, 0, name)))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  test('a node takes its pipes, marks and SQL table along', () => {
    const source = collector('a', { url: 'https://a.test/?since=$marks.a', incremental: { field: 'id' } });
    const document = model([source, { id: 's', type: 'sql', query: 'SELECT id FROM a' }], [{ from: 'a', to: 's' }]);
    const renamed = renameNode(document, 'a', 'b');
    expect(renamed.nodes.map(({ url, query }) => url ?? query)).toEqual([
      'https://a.test/?since=$marks.b',
      'SELECT id FROM b',
    ]);
    expect(renamed.pipes).toStrictEqual([{ from: 'b', to: 's' }]);
    expect(renameNode(document, 'a', 'my orders').pipes).toEqual([{ from: 'my orders', to: 's', name: 'a' }]);
  });
});

describe('copies and layout', () => {
  const document = model(
    [table('a'), collector('c', { url: 'https://a.test/$params.used' }), { id: 's', type: 'sql', query: 'FROM c' }],
    [
      { from: 'a', to: 'c' },
      { from: 'c', to: 's' },
    ],
    { params: { used: 1, unused: 2 } },
  );

  test('pasted nodes get free ids, read each other, and keep their parameters beside those that were there', () => {
    const fragment = fragmentOf(document, ['c', 's']);
    expect(fragment.params).toEqual({ used: 1 });
    const { document: merged } = insertFragment({ ...document, params: { used: 5 } }, fragment);
    expect(merged.nodes.at(-1)).toMatchObject({ id: 's_2', query: 'FROM c_2' });
    expect(merged.pipes.slice(2)).toEqual([{ from: 'c_2', to: 's_2' }]);
    expect(merged.params).toEqual({ used: 5, used_2: 1 });
    expect(merged.nodes.at(-2).url).toBe('https://a.test/$params.used_2');
    expect(insertFragment(merged, fragment).document.params).toEqual(merged.params);
    expect(insertFragment(document, fragment).document.params).toEqual(document.params);
  });

  test('rows flow from left to right, also with a cycle or odd ids, and given positions stay', () => {
    const xs = tidy(document).nodes.map(({ position }) => position.x);
    expect(xs).toEqual([...new Set(xs)].sort((a, b) => a - b));
    const ring = model(
      [collector('constructor'), collector('__proto__')],
      [
        { from: 'constructor', to: '__proto__' },
        { from: '__proto__', to: 'constructor' },
        { from: 'gone', to: 'constructor' },
      ],
    );
    expect(overlaps(placed(ring))).toBe(false);
    const [first, second] = placed(updateNode(document, 'a', { position: { x: 900, y: 40 } })).nodes;
    expect(first.position).toEqual({ x: 900, y: 40 });
    expect(second.position.x).toBeGreaterThan(900);
  });

  test('differences name the nodes and fields', () => {
    const other = updateNode(remove(document, { nodes: ['s'], pipes: [] }), 'c', { url: 'x' });
    expect(differences(document, other)).toEqual(['pipes', 'c (url)', 's (only in yours)']);
  });
});

test('a gesture is one undo step, and selecting is none', () => {
  const name = (text) => edit((document) => ({ ...document, name: text }));
  openDocument('key', model([table('a')], [], { name: 'start' }));
  beginGesture();
  for (const text of ['a', 'ab', 'abc']) name(text);
  endGesture();
  select({ nodes: ['a'] });
  edit((document) => remove(document, useDocument.getState().selection));
  expect(useDocument.getState().selection.nodes).toEqual([]);
  travel('undo');
  expect(useDocument.getState()).toMatchObject({ document: { name: 'abc' }, selection: { nodes: ['a'] } });
  travel('undo');
  expect(currentDocument().name).toBe('start');
  travel('redo');
  expect(currentDocument().name).toBe('abc');
});
