import { expect, test } from 'vitest';
import { mergeChange } from '../src/document/merge.ts';
import { addNode, moveNodes, remove, updateNode } from '../src/document/nodes.ts';
import { connect } from '../src/document/pipes.ts';
import { renameNode } from '../src/document/renaming.ts';
import { currentDocument, edit, followDocument, openDocument, travel } from '../src/document/store.ts';

const collector = (id) => ({ id, type: 'http-collector', url: `https://${id}.test/`, rootPath: id });
const start = { penstock: 1, nodes: ['a', 'b', 'c'].map(collector), pipes: [{ from: 'a', to: 'b' }] };

const EDITS = {
  'set a.url': (model) => updateNode(model, model.nodes[0].id, { url: 'x' }),
  'set a.limit': (model) => updateNode(model, model.nodes[0].id, { limit: 1 }),
  'rename a': (model) => renameNode(model, 'a', 'z'),
  'move a': (model) => moveNodes(model, new Map([[model.nodes[0].id, { x: 1, y: 2 }]])),
  'remove c': (model) => remove(model, { nodes: ['c'], pipes: [] }),
  'add d': (model) => addNode(model, collector('d')),
  'wire d': (model) => connect(model, 'b', 'd'),
  'name it': (model) => ({ ...model, name: 'Named' }),
};
const undone = (first, later) => {
  const base = EDITS[first](start);
  return mergeChange({ base, changed: start, now: later(base) });
};

test('any edit can be taken back from under any other that does not build on it', () => {
  const names = Object.keys(EDITS).filter((name) => name !== 'wire d');
  for (const first of names)
    for (const later of names.filter((name) => name !== first))
      expect([first, later, undone(first, EDITS[later])]).toEqual([
        first,
        later,
        { document: EDITS[later](start), isClean: true },
      ]);
});

test.each([
  ['set a.url', (model) => updateNode(model, 'a', { url: 'y' })],
  ['add d', (model) => updateNode(model, 'd', { url: 'y' })],
  ['add d', EDITS['wire d']],
  ['rename a', (model) => addNode(model, collector('a'))],
  ['rename a', (model) => renameNode(model, 'z', 'y')],
])('%s is not taken back from under an edit that builds on it', (first, later) => {
  expect(undone(first, later).isClean).toBe(false);
});

test("undo and redo move over this tab's edits, and stop at one that another tab built on", () => {
  openDocument('key', start);
  edit(EDITS['set a.url']);
  edit(EDITS['name it']);
  const elsewhere = (model) => updateNode(model, 'a', { url: 'theirs' });
  followDocument(structuredClone(elsewhere(currentDocument())));
  travel('undo');
  travel('undo');
  expect(currentDocument()).toEqual(elsewhere(start));
  travel('redo');
  expect(currentDocument()).toEqual({ ...elsewhere(start), name: 'Named' });
});
