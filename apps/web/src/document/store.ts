import { MODEL_VERSION, type ModelDocument, type NodeDocument, renamedNodes } from '@penstock/model';
import { temporal } from 'zundo';
import { create } from 'zustand';
import { mergeChange } from './merge.ts';
import { findNode } from './nodes.ts';

export interface Selection {
  nodes: string[];
  /** Places in the document's list of pipes. */
  pipes: number[];
}

interface DocumentState {
  /** Names the open model in the API. */
  key: string | undefined;
  document: ModelDocument;
  selection: Selection;
}

const UNDO_STEPS = 200;
const NOTHING: Selection = { nodes: [], pipes: [] };

export const emptyDocument = (name = 'Untitled'): ModelDocument => ({
  penstock: MODEL_VERSION,
  name,
  onNodeError: 'continue',
  nodes: [],
  pipes: [],
});

export const useDocument = create<DocumentState>()(
  temporal((): DocumentState => ({ key: undefined, document: emptyDocument(), selection: NOTHING }), {
    partialize: ({ document, selection }) => ({ document, selection }),
    equality: (past, current) => past.document === current.document,
    limit: UNDO_STEPS,
  }),
);

export const currentDocument = (): ModelDocument => useDocument.getState().document;

let gesture: 'none' | 'begun' | 'recorded' = 'none';

/** From now until `endGesture`, all edits make one undo step. */
export function beginGesture(): void {
  gesture = 'begun';
}

export function endGesture(): void {
  gesture = 'none';
}

/** Applies a pure operation, as one undo step or as part of the current gesture. */
export function edit(operation: (document: ModelDocument) => ModelDocument, selection?: Partial<Selection>): void {
  const state = useDocument.getState();
  const document = operation(state.document);
  const history = useDocument.temporal.getState();
  if (gesture === 'recorded') history.pause();
  useDocument.setState({
    document,
    selection: selection ? { ...NOTHING, ...selection } : stillThere(state.selection, state.document, document),
  });
  history.resume();
  if (gesture === 'begun' && document !== state.document) gesture = 'recorded';
}

function stillThere(selection: Selection, before: ModelDocument, after: ModelDocument): Selection {
  const ids = new Set(after.nodes.map(({ id }) => id));
  const pipes = before.pipes?.length === after.pipes?.length ? selection.pipes : [];
  if (selection.nodes.every((id) => ids.has(id)) && pipes.length === selection.pipes.length) return selection;
  const renames = renamedNodes(before.nodes, after.nodes);
  return { nodes: selection.nodes.map((id) => renames.get(id) ?? id).filter((id) => ids.has(id)), pipes };
}

type Step = Partial<Pick<DocumentState, 'document' | 'selection'>>;

/** Steps of the history, nearest last, as they lead away from `now` in place of `base`. They end at one that clashes. */
function rebased(steps: Step[], base: ModelDocument, now: ModelDocument): Step[] {
  const [nearest] = steps.slice(-1);
  if (!nearest?.document) return [];
  const { document, isClean } = mergeChange({ base, changed: nearest.document, now });
  if (!isClean) return [];
  const selection = stillThere(nearest.selection ?? NOTHING, nearest.document, document);
  return [...rebased(steps.slice(0, -1), nearest.document, document), { document, selection }];
}

/** Takes a version that was edited elsewhere. Undo and redo go on to move over this tab's own edits only. */
export function followDocument(document: ModelDocument): void {
  const { document: base, selection } = useDocument.getState();
  const { pastStates, futureStates } = useDocument.temporal.getState();
  if (gesture === 'recorded') gesture = 'begun';
  useDocument.setState({ document, selection: stillThere(selection, base, document) });
  useDocument.temporal.setState({
    pastStates: rebased(pastStates, base, document),
    futureStates: rebased(futureStates, base, document),
  });
}

export function travel(direction: 'undo' | 'redo'): void {
  if (gesture === 'recorded') gesture = 'begun';
  useDocument.temporal.getState()[direction]();
}

/** Shows another model, with a history of its own. */
export function openDocument(key: string | undefined, document: ModelDocument): void {
  useDocument.setState({ key, document, selection: NOTHING });
  useDocument.temporal.getState().clear();
  endGesture();
}

export const select = (selection: Partial<Selection>): void =>
  useDocument.setState({ selection: { ...NOTHING, ...selection } });

/** The node that is selected, if only one is. */
export function selectedNode({ document, selection }: DocumentState): NodeDocument | undefined {
  return selection.nodes.length === 1 ? findNode(document, selection.nodes[0]) : undefined;
}
