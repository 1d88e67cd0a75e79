import { collectorFrom, type PastedRequest, parsePaste } from '@penstock/connectors/importers/curl';
import type { ApiOperations } from '@penstock/connectors/importers/openapi';
import { decodeModelFile, type ModelDocument, messageOf } from '@penstock/model';
import type { Detection } from '@penstock/model/api';
import { create } from 'zustand';
import { api } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { withoutPastedCredentials } from '../credentials/move.ts';
import { shareCommonSettings } from '../document/defaults.ts';
import { insertFragment } from '../document/fragments.ts';
import { placed } from '../document/layout.ts';
import type { Point } from '../document/nodes.ts';
import { currentDocument, edit, useDocument } from '../document/store.ts';
import { withHead } from '../document/values.ts';
import { revealNodes } from '../navigation/navigation.ts';
import { preview } from '../runs/store.ts';
import { toastError } from '../ui/index.ts';
import { addImported, nameFromUrl, sourceColumn } from './adding.ts';

export { isOpenApi, isStartText } from './adding.ts';

interface StartState {
  isOpen: boolean;
  text: string;
  connection: string;
  position: Point | undefined;
  /** Set while the source is probed. */
  probing: AbortController | undefined;
  error: string | undefined;
  /** What the last probe found, and the node that came of it. */
  found: (Detection & { model: string | undefined; nodeId: string }) | undefined;
  described: ApiOperations | undefined;
}

const BLANK = { isOpen: false, text: '', connection: '', position: undefined, probing: undefined, error: undefined };

export const useStart = create<StartState>(() => ({ ...BLANK, found: undefined, described: undefined }));

export function requestIn(text: string): PastedRequest | undefined {
  try {
    return parsePaste(text);
  } catch {
    return undefined;
  }
}

export const openStartDialog = (): void => useStart.setState({ isOpen: true });

export function closeStart(): void {
  useStart.getState().probing?.abort();
  useStart.setState(BLANK);
}

/** A request that may change something waits for a go-ahead, since a paste can be a slip of the hand. */
export function startFromPaste(text: string, position?: Point): void {
  closeStart();
  useStart.setState({ isOpen: true, text: text.trim(), position });
  if ((requestIn(text)?.method ?? 'GET') === 'GET') void probe();
}

/** A model that is still blank takes the name of what comes into it. */
function named(document: ModelDocument, name: string): ModelDocument {
  const isBlank = document.nodes.length === 0 && /^Untitled( \d+)?$/.test(document.name ?? 'Untitled');
  return isBlank ? { ...document, name } : document;
}

function add(nodes: Parameters<typeof addImported>[1][], title: string): string[] {
  const before = placed(currentDocument());
  const place = useStart.getState().position ?? sourceColumn(before);
  let document = named(before, title);
  const ids = nodes.map((node) => {
    const added = addImported(document, node, place);
    document = added.document;
    return added.id;
  });
  edit(() => document, { nodes: ids });
  revealNodes(ids);
  closeStart();
  return ids;
}

export async function probe(): Promise<void> {
  const { text, connection } = useStart.getState();
  const { key: model } = useDocument.getState();
  const probing = new AbortController();
  useStart.setState({ probing, error: undefined });
  try {
    const detection = await api('detect', { body: { input: text, connection: connection || undefined } }, probing);
    if (detection.savedConnection) void refresh('listConnections');
    const { nodes, params, name } = detection.document;
    if (useDocument.getState().key !== model) return closeStart();
    const id = nameFromUrl(requestIn(text)?.url ?? `http://host/${text}`);
    const [nodeId = id] = add(
      nodes.map((node) => ({ node: { ...node, id }, params })),
      name ?? id,
    );
    useStart.setState({ found: { ...detection, model, nodeId } });
    void preview(nodeId);
  } catch (error) {
    if (!probing.signal.aborted) useStart.setState({ probing: undefined, error: messageOf(error) });
  }
}

/** For a source that cannot be probed now: the request as it was pasted, to be finished by hand. */
export async function addUnprobed(request: PastedRequest): Promise<void> {
  const id = nameFromUrl(request.url);
  const { connection } = useStart.getState();
  const { key: model } = useDocument.getState();
  // Takes the button away, so that a second click adds no second node.
  useStart.setState({ error: undefined });
  const node = await withoutPastedCredentials({ ...collectorFrom(request, id), ...(connection && { connection }) });
  if (useDocument.getState().key === model) add([{ node }], id);
}

export async function importOpenApi(file: Blob): Promise<void> {
  try {
    const text = decodeModelFile(new Uint8Array(await file.arrayBuffer()));
    const { openApiOperations } = await import('@penstock/connectors/importers/openapi');
    useStart.setState({ described: openApiOperations(text), isOpen: false });
  } catch (error) {
    toastError(error);
  }
}

/** Adds a model of imported operations below the open one, and moves what its nodes share into the defaults. */
export function addOperations(imported: ModelDocument, title: string): void {
  const before = placed(currentDocument());
  const corner = useStart.getState().position ?? sourceColumn(before);
  const { document, ids } = insertFragment(named(before, title), imported, corner);
  const description = [before.description, imported.description].filter(Boolean).join('\n') || undefined;
  const types = imported.nodes.map(({ type }) => type);
  const nodes = [...ids.values()];
  edit(() => shareCommonSettings(withHead(document, { description }), types), { nodes });
  revealNodes(nodes);
  closeStart();
  useStart.setState({ described: undefined });
}
