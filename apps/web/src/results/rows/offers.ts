import { catalog, sql } from '@penstock/connectors';
import type { Column, NodeDocument } from '@penstock/model';
import { hasSetting } from '@penstock/model';
import type { ColumnProfile } from '@penstock/model/api';
import { CalendarClock, Columns3, Rows3 } from 'lucide-react';
import { placed } from '../../document/layout.ts';
import { asPipeName } from '../../document/names.ts';
import { addNode, findNode, freeNodeId, freePosition, rightOf, updateNode } from '../../document/nodes.ts';
import { connect, nameFor } from '../../document/pipes.ts';
import { currentDocument, edit } from '../../document/store.ts';
import { revealNodes } from '../../navigation/navigation.ts';
import type { Shown } from '../../runs/shown.ts';
import { preview, useResults } from '../../runs/store.ts';
import type { ColumnOffer } from '../grid/table.ts';
import { expand, flatten, type Reshaping, retype } from './reshaping.ts';

/** Adds an SQL node after `source`, and previews it. */
function addQuery(source: NodeDocument, wantedId: string, reshape: (table: string) => Reshaping): void {
  const before = placed(currentDocument());
  const id = freeNodeId(before, asPipeName(wantedId).slice(0, 60));
  const position = freePosition(before, rightOf(findNode(before, source.id)?.position ?? { x: 0, y: 0 }));
  const added = addNode(before, { id, type: sql.type, query: '', position });
  const { query, column } = reshape(nameFor(added, source.id, id, 'push'));
  edit(() => connect(updateNode(added, id, { query }), source.id, id), { nodes: [id] });
  revealNodes([id]);
  void preview(id);
  useResults.setState({ soughtColumn: column });
}

function setType(node: NodeDocument, column: string, type: 'date' | 'timestamp'): void {
  if (hasSetting(catalog.of(node), 'columns')) {
    edit((document) =>
      updateNode(document, node.id, { columns: { ...(node.columns as object | undefined), [column]: type } }),
    );
    void preview(node.id);
  } else {
    addQuery(node, `${column}_typed`, (table) => retype(table, column, type));
  }
}

/** The step that a column's values invite, if any. */
export function offerFor(
  { node, report, isPast }: Shown,
  { name }: Column,
  profile: ColumnProfile,
): ColumnOffer | undefined {
  // What follows an exporter cannot be previewed, since a preview sends nothing.
  if (!node || isPast || report.held) return undefined;
  const { suggestedType, shape } = profile;
  if (suggestedType) {
    return {
      label: `Read as ${suggestedType}`,
      help: `Every value here is a ${suggestedType}.`,
      icon: CalendarClock,
      take: () => setType(node, name, suggestedType),
    };
  }
  if (shape === 'list') {
    return {
      label: 'Expand to rows',
      help: 'Adds an SQL node that gives a row for each item.',
      icon: Rows3,
      take: () => addQuery(node, `${name}_rows`, (table) => expand(table, name)),
    };
  }
  const keys = profile.keys?.map((key) => key.name) ?? [];
  if (shape !== 'object' || keys.length === 0) return undefined;
  const reshape = (table: string) => flatten(table, report.columns ?? [], name, keys, report.cut === true);
  return {
    label: 'Flatten',
    help: 'Adds an SQL node that gives a column for each key.',
    icon: Columns3,
    take: () => addQuery(node, `${name}_flat`, reshape),
  };
}
