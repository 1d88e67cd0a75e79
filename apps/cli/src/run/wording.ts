import { catalog } from '@penstock/connectors';
import {
  describeColumns,
  describeMark,
  describePlan,
  describeRows,
  describeWindows,
  formatBytes,
  formatCount,
  formatDuration,
  type NodeReport,
  plural,
  quoteList,
  type RunReport,
  sendsRows,
  workingTime,
} from '@penstock/model';

const present = (parts: (string | false | 0 | undefined)[]): string[] =>
  parts.filter((part) => typeof part === 'string');

function costsOf(node: NodeReport): string[] {
  return present([
    node.pages > 1 && plural(node.pages, 'page'),
    node.requests > 0 && `${plural(node.requests, 'request')}${node.held ? ' held back' : ''}`,
    node.retries > 0 && plural(node.retries, 'retry', 'retries'),
    node.bytes > 0 && formatBytes(node.bytes),
  ]);
}

function rowsOf({ rows, statedTotal, expectedRows, status, proof }: NodeReport): string {
  if (statedTotal !== undefined && proof === undefined)
    return `${plural(rows, 'row')} of ${formatCount(statedTotal)} stated`;
  return expectedRows !== undefined && status !== 'done'
    ? `${formatCount(rows)} of ${plural(expectedRows, 'row')} sent`
    : plural(rows, 'row');
}

export function waitOf({ waiting }: NodeReport): string | undefined {
  const left = waiting?.until ? ` ${formatDuration(Math.max(0, Date.parse(waiting.until) - Date.now()))}` : '';
  return waiting && `waiting${left} (${waiting.reason})`;
}

/** A node that has been running for `seconds`. */
export function runningLine(node: NodeReport, seconds: number): string {
  const rate = seconds >= 1 && node.rows > 0 && `${formatCount(Math.round(node.rows / seconds))} rows/s`;
  return `${node.id}: ${present([node.windows && describeWindows(node.windows), rowsOf(node), ...costsOf(node), rate, waitOf(node)]).join(', ')}`;
}

/** What there is to say of a node that has ended. */
export function endedLines(node: NodeReport): string[] {
  const { id, status, failedRows, doubtfulRows } = node;
  if (status === 'skipped') return [`${id}: skipped, as ${node.skipped}`];
  const unit = sendsRows(catalog.find(node)) ? 'row' : 'request';
  const facts = present([
    status === 'done' ? false : status,
    (status === 'done' || node.requests > 0) && rowsOf(node),
    ...costsOf(node),
    failedRows > 0 && `${plural(failedRows, unit)} failed`,
    doubtfulRows > 0 && `${plural(doubtfulRows, unit)} in doubt`,
    node.withheldRows && `${plural(node.withheldRows, 'changed row')} not sent`,
    node.held && node.requests === 0 && 'nothing written',
    node.file && `written to ${node.fileCount ? plural(node.fileCount, 'file') : node.file}`,
    formatDuration(node.milliseconds),
  ]);
  const pagingEnd = node.pagingEnd && node.requests > 1 && !node.incomplete && `paging ended as ${node.pagingEnd}`;
  return present([
    `${id}: ${present([facts.join(', '), node.proof ?? pagingEnd]).join('; ')}`,
    node.mark && node.rows === 0 && status === 'done' && `${id}: ${describeMark(node.mark)}`,
    node.plan && `${id}: ${node.held ? 'plan: ' : ''}${describePlan(node.plan)}`,
    ...(node.plan?.changes ?? []).map(
      ({ key, cells }) =>
        `${id}:   ${key}${cells.map(({ column, from, to }, at) => `${at ? ',' : ':'} ${column} ${from} → ${to}`).join('')}`,
    ),
    ...(node.load ?? []).map((table) => {
      const parts = present([describeRows(table, node.held), describeColumns(table)]);
      return `${id}: ${node.held ? 'plan: ' : ''}${table.table}: ${parts.join('; ')}`;
    }),
    ...(node.load ? (node.fixes ?? []) : []).map(
      ({ label, node: source, set }) => `${id}: hint: ${label}: give "${source}" ${JSON.stringify(set).slice(1, -1)}`,
    ),
    node.incomplete && `${id}: warning: the table is incomplete: ${node.incomplete}`,
    node.error && `${id}: error: ${node.error.message}`,
  ]);
}

export function summaryOf(report: RunReport): string {
  const { status, nodes, mode, error } = report;
  const took = formatDuration(workingTime(report));
  const failed = nodes.flatMap((node) => (node.status === 'failed' ? node.id : []));
  const gaps =
    failed.length > 0 ? `done, but ${quoteList(failed)} failed${report.attempts > 1 ? '' : ','}` : 'done with gaps';
  const outcome = status === 'partial' ? gaps : status;
  const gaveUp = nodes.filter((node) => node.status === 'skipped' && catalog.find(node)?.waits && node.requests > 0);
  const isOpen = mode === 'run' && status !== 'done';
  const isWorthResuming =
    status === 'partial'
      ? failed.length > 0 || nodes.some(({ failedRows, incomplete }) => failedRows > 0 || incomplete)
      : status !== 'failed' || report.delivered || nodes.some(({ pages, status }) => pages > 0 || status === 'done');
  return present([
    error && !nodes.some((node) => node.error?.message === error) && `error: ${error}\n`,
    `${mode === 'run' ? 'Run' : 'Dry run'}${report.environment === undefined ? '' : ` in ${report.environment}`} ${outcome}${report.attempts > 1 ? ` (attempt ${report.attempts})` : ` after ${took}`}.`,
    gaveUp.length > 0 && ` ${quoteList(gaveUp.map(({ id }) => id))} gave up waiting, so what follows was skipped.`,
    isOpen &&
      (report.stall?.rereads && !report.superseded
        ? ' Add --resume to read the sources again, and send what is new or corrected.'
        : isWorthResuming &&
          ` Add --resume to ${status === 'partial' ? 'try what failed again' : 'continue where it stopped'}.`),
    isOpen &&
      nodes.some(({ doubtfulRows }) => doubtfulRows > 0) &&
      ' What is in doubt may have taken effect: check with the receiver before you add --resend.',
  ]).join('');
}
