import { catalog } from '@penstock/connectors';
import {
  type ErrorReport,
  gaveUpWaiting,
  hasGaps,
  isActive,
  type NodeReport,
  type RunReport,
  refusedRows,
  workingTime,
} from '@penstock/model';
import type { Issue, RunSummary } from '@penstock/model/api';

/** The little that the overview keeps of a report. */
export interface RunFacts extends Pick<RunReport, 'unresolved' | 'endedAt'> {
  summary: RunSummary;
  /** What it needs, unless a later run has put that right. */
  issue?: Issue | undefined;
  /** The connection that had no consent, or whose refresh token was refused. */
  refusedConnection: string | undefined;
  /** The nodes that failed or have gaps. */
  troubled: string[];
  /** The nodes that it ran, if that was not the whole model. */
  part?: string[] | undefined;
}

const sum = (nodes: NodeReport[], count: (node: NodeReport) => number): number =>
  nodes.reduce((total, node) => total + count(node), 0);

function rowsOf({ nodes }: RunReport): number {
  const having = (role: string) => nodes.filter((node) => catalog.find(node)?.role === role);
  const destinations = having('destination');
  return sum(destinations.length > 0 ? destinations : having('source'), ({ rows }) => rows);
}

const errorOf = (message: string | undefined): ErrorReport | undefined => (message ? { message } : undefined);

function issueOf(report: RunReport): Issue | undefined {
  const { id: run, status, nodes, unresolved } = report;
  if (report.dismissed || isActive(report) || status === 'done') return undefined;
  if (status === 'cancelled' && !unresolved) return undefined;
  const failed = nodes.find(({ error }) => error);
  const error = failed?.error ?? errorOf(report.error);
  if (status === 'failed' || (status === 'partial' && failed)) return { kind: 'failed', run, node: failed?.id, error };
  const rows = sum(nodes, (node) => refusedRows(node) + node.doubtfulRows + (node.withheldRows ?? 0));
  const gapped = nodes.find(hasGaps);
  if (rows > 0) return { kind: 'open-rows', run, rows };
  if (status !== 'partial') return { kind: 'interrupted', run };
  return { kind: 'incomplete', run, node: gapped?.id, error: errorOf(gapped?.incomplete) };
}

function refusedConnection({ nodes }: RunReport): string | undefined {
  const refused = nodes.find(({ error, needsGrant }) => needsGrant || error?.code === 'needs-grant');
  return refused?.sources?.find(({ kind }) => kind === 'connection')?.name;
}

export function factsOf(report: RunReport): RunFacts {
  const { id, status, startedAt, endedAt, unresolved, nodes } = report;
  const milliseconds = endedAt === undefined ? undefined : workingTime(report);
  const gaveUp = nodes.some((node) => gaveUpWaiting(node, catalog.find(node))) || undefined;
  return {
    summary: { id, status, startedAt, milliseconds, rows: rowsOf(report), gaveUp },
    unresolved,
    endedAt,
    issue: issueOf(report),
    refusedConnection: refusedConnection(report),
    troubled: nodes.filter((node) => node.error || hasGaps(node)).map((node) => node.id),
    part: report.only && nodes.map((node) => node.id),
  };
}

/**
 * What still needs someone, of runs that are given newest first. A later run puts an earlier one right, unless it left
 * the troubled nodes out, or the earlier one holds rows that no other run will send.
 */
export function openRuns(runs: RunFacts[]): RunFacts[] {
  const redone = new Set<string>();
  let isAllRedone = false;
  return runs.filter(({ summary, issue, unresolved, troubled, part }) => {
    if (isActive(summary)) return false;
    const isRedone = isAllRedone || (troubled.length > 0 && troubled.every((node) => redone.has(node)));
    for (const node of part ?? []) redone.add(node);
    isAllRedone ||= part === undefined;
    return issue !== undefined && (unresolved || !isRedone);
  });
}
