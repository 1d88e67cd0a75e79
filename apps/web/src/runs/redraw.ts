import { catalog } from '@penstock/connectors';
import { fingerprints, type ModelDocument, readingFields, resolveDefaults, upstreamOf } from '@penstock/model';
import { findNode, updateNode } from '../document/nodes.ts';
import { slipRefusal } from '../document/slips.ts';
import { useDocument } from '../document/store.ts';
import { runningDocument } from '../navigation/environment.ts';
import { blockersOf } from './blockers.ts';
import { EDITED } from './staleness.ts';
import { start, useResults } from './store.ts';

const PAUSE_MILLISECONDS = 400;
const NO_READING = Object.fromEntries(Object.keys(readingFields).map((name) => [name, undefined]));

/** Is the same for two versions of a model in which the node asks the same, however it reads the replies. */
const questionOf = (document: ModelDocument, id: string) =>
  fingerprints(updateNode(resolveDefaults(document), id, NO_READING), catalog).get(id);

/** `previewed` is the model as it was when the node's rows were last current. */
function redraw(id: string, previewed: ModelDocument): void {
  const { nodes, starting, pastRun, lastPreview } = useResults.getState();
  const document = runningDocument();
  const isPreviewed = (node: string) => nodes.get(node)?.mode === 'preview' && !nodes.get(node)?.active;
  const definition = catalog.find(findNode(document, id));
  if (starting || pastRun || !isPreviewed(id) || nodes.get(id)?.stale !== EDITED) return;
  if (!definition?.requests || definition.role !== 'source' || definition.waits) return;
  // What feeds it would be fetched again, unless its preview still holds.
  if (![...upstreamOf(id, document.pipes ?? [])].every((node) => isPreviewed(node) && !nodes.get(node)?.stale)) return;
  if (questionOf(document, id) !== questionOf(previewed, id)) return;
  const { full, preview } = lastPreview?.preview?.target === id ? lastPreview : {};
  const request = { mode: 'preview', full, preview: { target: id, limit: preview?.limit, stored: true } } as const;
  if (!slipRefusal() && blockersOf(document, request).length === 0) void start(request);
}

/** Reads the stored replies of the node in view again when its way of reading changes, until the returned function is called. */
export function watchReading(): () => void {
  const previewed = new Map<string, ModelDocument>();
  let timer: number | undefined;
  const consider = () => {
    const { nodes, shownNode } = useResults.getState();
    if (nodes.size === 0) previewed.clear();
    for (const [id, { stale, report }] of nodes) if (!stale && report.fingerprint) previewed.set(id, runningDocument());
    clearTimeout(timer);
    const before = shownNode === undefined ? undefined : previewed.get(shownNode);
    if (shownNode !== undefined && before) timer = window.setTimeout(redraw, PAUSE_MILLISECONDS, shownNode, before);
  };
  const stops = [
    useResults.subscribe(
      (now, before) => (now.nodes !== before.nodes || now.shownNode !== before.shownNode) && consider(),
    ),
    useDocument.subscribe(consider),
  ];
  return () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}
