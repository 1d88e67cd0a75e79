import { columnsRead, definitionOf, hashOfStep, parseStep, type StepDraft } from '@penstock/connectors';
import type { Column, NodeReport, StepReport } from '@penstock/model';
import { findNode } from '../document/nodes.ts';
import { enteringPipes } from '../document/pipes.ts';
import { useDocument } from '../document/store.ts';
import { useResults } from '../runs/store.ts';
import { stepsOf } from './store.ts';

export interface StepPart {
  step: number;
  faults?: boolean;
}

/** A table on the server: a node's, or that of one of its steps. */
export interface KeptTable {
  runId: string;
  nodeId: string;
  columns: Column[];
  part?: StepPart;
}

/** What the node's last run or preview says of its steps as they are now. */
export interface StepResults {
  drafts: StepDraft[];
  runId: string | undefined;
  report: NodeReport | undefined;
  /** The reports of the steps up to the first that has changed since. */
  current: StepReport[];
  /** The step at which the node failed, unless it has changed since. */
  failedAt: number | undefined;
  input: { from: string; table: KeptTable | undefined; rows: number | undefined } | undefined;
  /** The rows after a step, whether or not it has changed since. */
  tableAfter(place: number): KeptTable | undefined;
  /** The rows that come to a step. */
  tableBefore(place: number): KeptTable | undefined;
}

function hashOf(draft: StepDraft | undefined): string | undefined {
  const step = parseStep(draft);
  return step && hashOfStep(step);
}

export function stepResultsOf(nodeId: string): StepResults {
  const { document } = useDocument.getState();
  const { reports, nodes } = useResults.getState();
  const drafts = stepsOf(findNode(document, nodeId));
  const ids = [nodeId, nodes.get(nodeId)?.report.id];
  // The last that ended stands in while the next is made.
  const hasEnded = ({ id, status, steps }: NodeReport) =>
    ids.includes(id) && steps !== undefined && (status === 'done' || status === 'failed');
  const run = reports.find((each) => each.nodes.some(hasEnded));
  const report = run?.nodes.find(hasEnded);
  const steps = report?.steps ?? [];
  const changed = steps.findIndex(({ hash }, place) => hash !== hashOf(drafts[place]));
  const current = changed < 0 ? steps : steps.slice(0, changed);
  const from = enteringPipes(document, nodeId).find(({ kind }) => kind === 'push')?.from;
  const source = from === undefined ? undefined : nodes.get(from);
  const rows = reports
    .find(({ id }) => id === source?.table?.runId)
    ?.nodes.find(({ id }) => id === source?.table?.nodeId)?.rows;
  const tableAfter = (step: number): KeptTable | undefined => {
    const columns = steps[step]?.columns;
    return run && report && columns && { runId: run.id, nodeId: report.id, columns, part: { step } };
  };
  return {
    ...{ drafts, runId: run?.id, report, current, tableAfter },
    failedAt: report?.error && changed < 0 ? steps.length - 1 : undefined,
    input: from === undefined ? undefined : { from, table: source?.table, rows },
    tableBefore: (place) => (place === 0 ? source?.table : tableAfter(place - 1)),
  };
}

export function useStepResults(nodeId: string): StepResults {
  useDocument(({ document }) => document);
  useResults(({ reports }) => reports);
  useResults(({ nodes }) => nodes);
  return stepResultsOf(nodeId);
}

/** The first column that a step has made or changed, or else the one that it is about. */
export function columnMade(
  { drafts, current, failedAt, tableBefore }: StepResults,
  place: number,
  faults?: boolean,
): string | undefined {
  const [step, report] = [parseStep(drafts[place]), current[place]];
  if (report?.faultColumns && (faults || failedAt === place)) return report.faultColumns[0]?.name;
  const before = new Set(tableBefore(place)?.columns.map(({ name }) => name));
  const added = report?.columns?.find(({ name }) => !before.has(name))?.name;
  return added ?? (step && (definitionOf(step).gives?.(step)[0] ?? columnsRead(step)[0]));
}
