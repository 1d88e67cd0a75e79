import { defaultsOf, isJsonObject, type Json, type ModelDocument, type NodeDocument } from '@penstock/model';
import { stateSettings } from '../../document/defaults.ts';
import { listOf } from '../../form/texts.ts';

/** An entry that switches the default's entry of its name off. */
export const isUnsetting = (entry: unknown): boolean => isJsonObject(entry) && entry.value === null;

/** Whether a node's entries are added to those of a default. Its field then edits only the node's own. */
export const addsToDefault = (document: ModelDocument, node: NodeDocument, name: string): boolean =>
  (name === 'headers' || name === 'query') && Array.isArray(defaultsOf(document, node.type)[name]);

/** A node's list as it is written. A null, which switches the whole default off, is spelled out. */
export function writtenEntries(document: ModelDocument, { id, type }: NodeDocument, name: string): Json[] {
  const written = document.nodes.find((node) => node.id === id)?.[name];
  if (written !== null) return listOf(written) as Json[];
  return listOf(defaultsOf(document, type)[name])
    .filter(isJsonObject)
    .map((entry) => ({ name: entry.name ?? '', value: null }));
}

export function changeEntries(
  document: ModelDocument,
  node: NodeDocument,
  name: string,
  change: (written: Json[]) => Json[],
): ModelDocument {
  const entries = change(writtenEntries(document, node, name));
  // With these last, the others have the same places in the field as in the file.
  const sorted = [...entries.filter((entry) => !isUnsetting(entry)), ...entries.filter(isUnsetting)];
  return stateSettings(document, [node.id], { [name]: sorted.length > 0 ? sorted : undefined });
}
