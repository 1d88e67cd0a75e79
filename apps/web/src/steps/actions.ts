import { catalog, parseStep, type StepDraft, shape, spliceStep, sql } from '@penstock/connectors';
import { downstreamOf, escapeTemplate, type FieldPath, type ModelDocument, pipeName } from '@penstock/model';
import { placed } from '../document/layout.ts';
import { asPipeName } from '../document/names.ts';
import {
  addNode,
  findNode,
  freeNodeId,
  freePosition,
  mapNodes,
  moveNodes,
  NODE_GAP,
  NODE_SIZE,
  rightOf,
  updateNode,
} from '../document/nodes.ts';
import { connect, enteringPipes, settledPipes, updatePipe } from '../document/pipes.ts';
import { currentDocument, edit } from '../document/store.ts';
import { patched } from '../document/values.ts';
import { revealField, revealNodes, useNavigation } from '../navigation/navigation.ts';
import { showTab } from '../runs/store.ts';
import { toast } from '../ui/index.ts';
import { previewSteps } from './previewing.ts';
import { stepResultsOf } from './reports.ts';
import { hasSteps, type Picked, stepsOf, useSteps } from './store.ts';

/** Opens a step, and shows its rows. */
export function pickStep(picked: Picked): void {
  useSteps.setState({ picked });
  showTab('rows', { shownNode: picked.nodeId, pastRun: undefined });
  previewSteps(picked.nodeId);
}

export const closeStep = (): void => useSteps.setState({ picked: undefined });

export const setSteps = (nodeId: string, steps: StepDraft[]): void =>
  edit((document) => updateNode(document, nodeId, { steps }));

const namesBefore = (nodeId: string, place: number): string[] =>
  stepResultsOf(nodeId)
    .tableBefore(place)
    ?.columns.map(({ name }) => name) ?? [];

/** The model with another step, or with none, in the place of one. */
export function withStep(
  document: ModelDocument,
  nodeId: string,
  place: number,
  step: StepDraft | undefined,
): ModelDocument {
  const steps = spliceStep(stepsOf(findNode(document, nodeId)), place, true, step, namesBefore(nodeId, place));
  return updateNode(document, nodeId, { steps });
}

export const changeStep = (nodeId: string, place: number, step: StepDraft | undefined): void =>
  edit((document) => withStep(document, nodeId, place, step));

/** Puts a node into the one pipe that leaves a source, if there is just one, and moves what is below out of its way. */
function withNodeAfter(document: ModelDocument, sourceId: string, id: string): ModelDocument {
  const wanted = rightOf(findNode(document, sourceId)?.position ?? { x: 0, y: 0 });
  const node = { id, type: shape.type, steps: [] };
  const [pipe, other] = settledPipes(document).filter(({ from, kind }) => from === sourceId && kind !== 'after');
  if (!pipe || other)
    return connect(addNode(document, { ...node, position: freePosition(document, wanted) }), sourceId, id);
  const below = [...downstreamOf(sourceId, document.pipes ?? [])].flatMap((each) => findNode(document, each) ?? []);
  const moved = moveNodes(
    document,
    new Map(below.flatMap(({ id, position }) => (position ? [[id, rightOf(position)]] : []))),
  );
  const keepsName = pipe.name !== pipeName({ from: id }, catalog.find(findNode(document, pipe.to)));
  const added = addNode(moved, { ...node, position: freePosition(moved, wanted) });
  toast(`${pipe.to} now gets its rows from ${id}.`);
  return connect(updatePipe(added, pipe.index, { from: id, name: keepsName ? pipe.name : undefined }), sourceId, id);
}

/** The node whose steps are the first thing that happens to the rows of this one. */
function stepsBelow(document: ModelDocument, id: string): string | undefined {
  const [pipe, other] = settledPipes(document).filter(({ from, kind }) => from === id && kind !== 'after');
  return !other && pipe?.kind === 'push' && hasSteps(findNode(document, pipe.to)) ? pipe.to : undefined;
}

interface Adding {
  /** The end by default. */
  place?: number | undefined;
  /** The field of the step that is to be filled in. */
  focus?: FieldPath | undefined;
}

/** Adds steps to a node, or to the one that shapes its rows, which is made if there is none. */
export function addSteps(shownId: string, added: StepDraft[], { place: wanted, focus }: Adding = {}): void {
  const before = placed(currentDocument());
  const isOwn = hasSteps(findNode(before, shownId));
  const existing = isOwn ? shownId : stepsBelow(before, shownId);
  const nodeId = existing ?? freeNodeId(before, `${asPipeName(shownId).slice(0, 50)}_shaped`);
  const document = existing ? before : withNodeAfter(before, shownId, nodeId);
  const drafts = stepsOf(findNode(document, nodeId));
  const first = isOwn ? (wanted ?? drafts.length) : 0;
  // A step that waits to be filled in is filled in by pointing, too.
  const isAwaited =
    drafts[first]?.step === added[0]?.step && !parseStep(drafts[first]) && wanted !== undefined && parseStep(added[0]);
  const steps = added.reduce(
    (all, step, at) => spliceStep(all, first + at, at === 0 && Boolean(isAwaited), step, namesBefore(nodeId, first)),
    drafts,
  );
  const place = first + added.length - 1;
  edit(() => updateNode(document, nodeId, { steps }), { nodes: [nodeId] });
  useNavigation.setState({ tab: '' });
  if (focus) revealField({ nodeId, path: ['steps', place, ...focus] });
  else revealNodes([nodeId]);
  pickStep({ nodeId, place });
}

/** The model with a lookup pipe from a node, unless a pipe comes from it already; and that pipe's name. */
export function withLookup(document: ModelDocument, from: string, to: string) {
  const pipeIn = (model: ModelDocument) => enteringPipes(model, to).find((pipe) => pipe.from === from);
  const wired = pipeIn(document) ? document : connect(placed(document), from, to, 'lookup');
  return { document: wired, pipe: pipeIn(wired)?.name ?? from };
}

/** The model with a node that reads a file, below and before the node that is to look it up. */
export function withFileNode(
  given: ModelDocument,
  path: string,
  nearId: string,
): { document: ModelDocument; id: string } {
  const document = placed(given);
  const reader = catalog.definitions.find(({ reads }) => reads === 'files');
  const id = freeNodeId(document, asPipeName(path.replace(/^.*\/|\..*$/g, '')).slice(0, 50));
  const { x, y } = findNode(document, nearId)?.position ?? { x: 0, y: 0 };
  const position = freePosition(document, { x: x - NODE_SIZE.width - NODE_GAP.x, y });
  return { document: addNode(document, { id, type: reader?.type ?? '', path: escapeTemplate(path), position }), id };
}

/** Its pipes are tables of the same names in both kinds of node. */
export function convertToSql(nodeId: string, query: string): void {
  closeStep();
  edit((document) =>
    mapNodes(document, (node) =>
      node.id === nodeId ? patched(node, { type: sql.type, steps: undefined, query }) : node,
    ),
  );
}
