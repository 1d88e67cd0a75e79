import { type NodeReport, type RunReport, type RunStatus, refusedRows } from '@penstock/model';

/** Those of a sync are not the run's to keep: every later run takes them up. */
const hasOpenRows = (node: NodeReport): boolean =>
  !node.plan && node.doubtfulRows + (node.withheldRows ?? 0) + refusedRows(node) > 0;

/** Whether the run is unfinished, and has delivered rows that a new run would send again. */
export const wouldDouble = (report: RunReport): boolean =>
  report.delivered &&
  !report.dismissed &&
  report.status !== 'done' &&
  (report.status !== 'partial' || report.repeats === true);

/** The report of a run that is over: no node is left running, and it says whether anything remains to be settled. */
export function endReport(report: RunReport, status: RunStatus): RunReport {
  const nodes = report.nodes.map(
    (node): NodeReport => (node.status === 'running' ? { ...node, status: 'cancelled', waiting: undefined } : node),
  );
  const ended = { ...report, status, nodes, endedAt: new Date().toISOString() };
  // A failed node, like any other run that stopped, has moved no mark past its open rows, so the next run takes them.
  const standing = nodes.filter((node) => report.superseded || node.status !== 'failed');
  const keepsRows = status === 'partial' ? standing.some(hasOpenRows) : status !== 'done' && report.superseded === true;
  const unresolved = wouldDouble(ended) || (keepsRows && !report.dismissed);
  return { ...ended, unresolved: report.mode === 'run' && unresolved };
}
