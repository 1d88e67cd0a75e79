import type { Catalog } from '@penstock/model';
import { type ModelDocument, textOf, withNodeId } from '@penstock/model';
import type { AuditEntry } from '@penstock/model/api';

const renamesIn = ({ changes }: AuditEntry): { from: string; to: string }[] =>
  changes.flatMap(({ nodeId, pipe, field, before }) =>
    field === 'id' && nodeId !== undefined && pipe === undefined && before
      ? [{ from: textOf(before), to: nodeId }]
      : [],
  );

/** From entries that come newest first, the changes to one node, back through its renames. */
export function historyOf(entries: AuditEntry[], nodeId: string): AuditEntry[] {
  let id: string | undefined = nodeId;
  return entries.flatMap((entry) => {
    const renames = renamesIn(entry);
    // Before another node gave this id up, the id meant that node.
    if (renames.some(({ from }) => from === id)) id = undefined;
    const changes = entry.changes.filter((change) => id !== undefined && change.nodeId === id);
    id = renames.find(({ to }) => to === id)?.from ?? id;
    return changes.length > 0 || entry.action === 'created' ? [{ ...entry, changes }] : [];
  });
}

/** An earlier version with the ids that its nodes got in the entries since, which come newest first. */
export function withLaterIds(earlier: ModelDocument, since: AuditEntry[], catalog: Catalog): ModelDocument {
  return since
    .toReversed()
    .flatMap(renamesIn)
    .reduce(
      (document, { from, to }) =>
        withNodeId(withNodeId(document, catalog, to, `${to} (the former one)`), catalog, from, to),
      earlier,
    );
}
