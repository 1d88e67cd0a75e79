import { catalog } from '@penstock/connectors';
import {
  leaveOut,
  MODEL_VERSION,
  type ModelDocument,
  messageOf,
  type NodeDocument,
  typedCredentials,
} from '@penstock/model';
import { api } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { currentDocument, edit, useDocument } from '../document/store.ts';
import { toast, toastError } from '../ui/index.ts';
import { planMove } from './plan.ts';

/** Saves the connections, and gives the model that reads them. */
async function moved(document: ModelDocument, nodeId: string | undefined) {
  const plan = planMove(document, nodeId, await api('listConnections', {}));
  for (const [connection, settings] of plan.connections) {
    await api('saveConnection', { params: { connection }, body: { settings } });
  }
  await refresh('listConnections');
  const names = [...plan.connections.keys()].map((name) => `"${name}"`).join(' and ');
  return { document: plan.document, where: `the connection${plan.connections.size > 1 ? 's' : ''} ${names}` };
}

export async function moveToConnection(nodeId: string | undefined): Promise<void> {
  const { key, document: before } = useDocument.getState();
  try {
    const { document, where } = await moved(before, nodeId);
    if (useDocument.getState().key !== key) return;
    // What was typed while the connection was saved must not be written over.
    if (currentDocument() !== before) return await moveToConnection(nodeId);
    edit(() => document);
    toast(`Moved to ${where}, which is stored encrypted.`, { tone: 'success' });
  } catch (error) {
    toastError(error);
  }
}

/** A pasted node as it may enter a model: its credentials are in a connection or, failing that, left to fill in. */
export async function withoutPastedCredentials(node: NodeDocument): Promise<NodeDocument> {
  let document: ModelDocument = { penstock: MODEL_VERSION, nodes: [node] };
  if (typedCredentials(document, catalog).length === 0) return node;
  try {
    const done = await moved(document, node.id);
    if (done.document !== document) toast(`The pasted credentials are in ${done.where}.`, { tone: 'success' });
    document = done.document;
  } catch (error) {
    toast(`The pasted credentials were left out. ${messageOf(error)}`, { tone: 'warning' });
  }
  return leaveOut(document, typedCredentials(document, catalog)).nodes[0] ?? node;
}
