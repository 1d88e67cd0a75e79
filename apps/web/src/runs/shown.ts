import { catalog } from '@penstock/connectors';
import type { NodeDocument, NodeReport, RunReport } from '@penstock/model';
import { findNode } from '../document/nodes.ts';
import { currentDocument, useDocument } from '../document/store.ts';
import { type NodeResult, preview, useResults } from './store.ts';

/** The node that the panel shows, and what it did. */
export interface Shown extends Pick<NodeResult, 'stale' | 'table'> {
  /** The node's id now, which after a renaming is not its report's. */
  id: string;
  run: RunReport;
  report: NodeReport;
  /** As it is in the model now; an old run may have nodes that are gone. */
  node: NodeDocument | undefined;
  isPast: boolean;
}

/** Until a node is picked, the last one that has rows of its own to show. */
function useShownId(): string | undefined {
  const { shownNode, pastRun, nodes } = useResults();
  const isInModel = useDocument(({ document }) => findNode(document, shownNode) !== undefined);
  if (pastRun) return (pastRun.nodes.find(({ id }) => id === shownNode) ?? pastRun.nodes[0])?.id;
  if (isInModel) return shownNode;
  const reports = [...nodes].map(([id, { report }]) => ({ ...report, id }));
  return (
    reports.find(({ error }) => error) ??
    reports.findLast((report) => catalog.find(report)?.role !== 'destination') ??
    reports[0]
  )?.id;
}

export function useShown(): { nodeId: string | undefined; shown: Shown | undefined } {
  const nodeId = useShownId();
  const { pastRun, nodes, reports } = useResults();
  const node = useDocument(({ document }) => findNode(document, nodeId));
  const latest = pastRun || nodeId === undefined ? undefined : nodes.get(nodeId);
  const run = pastRun ?? reports.find(({ id }) => id === latest?.runId);
  const report = latest?.report ?? run?.nodes.find(({ id }) => id === nodeId);
  if (nodeId === undefined || !run || !report) return { nodeId, shown: undefined };
  const table = latest ? latest.table : report.columns && { runId: run.id, nodeId, columns: report.columns };
  return {
    nodeId,
    shown: { id: nodeId, run, report, node, table, stale: latest?.stale, isPast: pastRun !== undefined },
  };
}

/** Previews the node again, to its last row. Where no mark narrowed what is shown, none narrows this. */
export function previewAllRows({ id, run }: Shown): Promise<RunReport | undefined> {
  const sources = run.nodes.filter((report) => 'incremental' in (findNode(currentDocument(), report.id) ?? {}));
  return preview(id, { all: true, full: sources.length > 0 && sources.every(({ mark }) => !mark) });
}
