import { catalog } from '@penstock/connectors';
import type { ModelDocument } from '@penstock/model';
import { duplicate, insertFragment } from '../document/fragments.ts';
import { placed, tidy } from '../document/layout.ts';
import { addNode, findNode, freePosition, newNode, type Point, remove } from '../document/nodes.ts';
import { connect, refusalOf } from '../document/pipes.ts';
import { currentDocument, edit, select, selectedNode, useDocument } from '../document/store.ts';
import { revealField, revealNodes, useNavigation } from '../navigation/navigation.ts';
import { toast } from '../ui/index.ts';
import type { NodeKind } from './kinds.ts';
import { placeFor } from './placing.ts';

export const NODE_DRAG_TYPE = 'application/x-penstock-node';

/** Where the pointer is on the canvas, while it is over it. */
export const pointer: { position?: Point } = {};

/** Adds a node and puts the focus in its first field. One that needs rows gets them from the selected node. */
export function add({ type, starter }: NodeKind, { from, position }: { from?: string; position?: Point } = {}): void {
  const document = placed(currentDocument());
  const selected = findNode(document, selectedNode(useDocument.getState())?.id);
  const follows =
    !position && selected && catalog.of({ type }).role !== 'source' && catalog.of(selected).role !== 'destination';
  const source = from ?? (follows ? selected.id : undefined);
  const last = findNode(document, source) ?? selected ?? document.nodes.at(-1);
  const wanted = position ?? placeFor(document, type, last, source !== undefined);
  const node = { ...newNode(document, type, starter), position: freePosition(document, wanted) };
  const added = addNode(document, node);
  edit(() => (source === undefined ? added : connect(added, source, node.id)), { nodes: [node.id] });
  useNavigation.setState({ tab: '' });
  revealField({ nodeId: node.id, path: [] });
}

/** Adds a pipe, or says why there can be none. */
export function wire(from: string, to: string): void {
  const refusal = refusalOf(currentDocument(), from, to);
  if (refusal) toast(refusal, { tone: 'warning' });
  else edit((document) => connect(placed(document), from, to));
}

export function removeSelection(): void {
  const { selection } = useDocument.getState();
  edit((document) => remove(placed(document), selection), {});
}

function insert({ document, ids, params }: ReturnType<typeof duplicate>): void {
  const nodes = [...ids.values()];
  edit(() => document, { nodes });
  revealNodes(nodes);
  for (const [name, given] of params)
    toast(`This model's parameter "${name}" has another value, so the pasted nodes read theirs as "${given}".`);
}

export const duplicateSelection = (): void =>
  insert(duplicate(currentDocument(), useDocument.getState().selection.nodes));

export const pasteFragment = (fragment: ModelDocument): void =>
  insert(insertFragment(currentDocument(), fragment, pointer.position));

export function tidyUp(): void {
  edit(tidy);
  revealNodes([]);
}

/** Widens the selection to all nodes of the types in it. */
export function selectAlike(): void {
  const { document, selection } = useDocument.getState();
  const types = selection.nodes.map((id) => findNode(document, id)?.type);
  select({ nodes: document.nodes.filter(({ type }) => types.includes(type)).map(({ id }) => id) });
}
