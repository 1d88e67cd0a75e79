import type { Gaps, NodeContext, NodeOutput } from '@penstock/engine/runtime';
import { References } from '@penstock/engine/runtime';
import { maskUrl, PenstockError, plural } from '@penstock/model';
import { type Part, RowSink } from '../../reading/row-sink.ts';
import { inOrder } from '../concurrency/in-order.ts';
import { type Dropped, READ_ONLY } from '../paging/drift.ts';
import type { Ending } from '../paging/endings.ts';
import { fragmentOf } from '../requests/query.ts';
import type { Sent } from '../requests/records.ts';
import { Sender } from '../requests/sender.ts';
import { isReadOnly } from '../settings/request.ts';
import { type FirstRequest, firstRequests, type HttpReader, type RequestContext } from './first-requests.ts';
import { Proof, type Proved } from './proof.ts';
import { ReplyJournal } from './reply-journal.ts';
import { WindowRepeats } from './window-repeats.ts';
import { describeWindow, type RequestWindow } from './windows.ts';

/** One request's share of a node's work. */
export interface Step {
  sent?: Sent | undefined;
  part?: Part | undefined;
  error?: PenstockError;
  /** `earlier`: from an earlier attempt, which never fails the run, as it can only be settled by hand. */
  doubt?: 'now' | 'earlier' | undefined;
  /** With the last page of a first request. */
  paging?: Omit<Proved, 'ground'> & { ending: Ending };
  /** For each of the latest parts, this step's too, the rows that stay out after all. */
  revised?: Dropped[] | undefined;
  /** The parts of this first request may yet be revised, so a limit must not cut it short. */
  isUnsettled?: boolean;
  /** The window that it is a step of. */
  asked?: RequestWindow | undefined;
  /** With the last step of a window. */
  window?: RequestWindow | undefined;
  /** Ends the node without a table. */
  skip?: string;
}

export interface CollectContext extends RequestContext {
  replies: ReplyJournal;
}

interface Strategy {
  /** How many first requests are worked on at once. */
  atOnce: number;
  steps(collector: CollectContext, first: FirstRequest, halt: AbortSignal): AsyncIterable<Step>;
}

const HELD_REQUESTS = 100;

/** What collectors and sensors share: a first request for each driving row, and one table of all the replies. */
export function collect(context: NodeContext<HttpReader>, strategy: Strategy): Promise<NodeOutput> {
  return Sender.use(context, async (sender) => {
    const references = await References.load(context);
    const requester = { context, sender, references, sink: new RowSink(context, references) };
    if (context.run.mode !== 'run' && !isReadOnly(context.node)) return holdBack(requester);
    return ReplyJournal.use(context, sender, (replies) => collectRows({ ...requester, replies }, strategy));
  });
}

async function holdBack(requester: RequestContext): Promise<NodeOutput> {
  const { context, sender } = requester;
  for await (const { first } of firstRequests(requester)) {
    if (first instanceof PenstockError) throw first;
    sender.log.add({ ...sender.describe(await sender.encode(first.draft)), firstRow: 0, rowCount: 0 });
    if (sender.log.count >= HELD_REQUESTS) break;
  }
  context.report.held = true;
  context.report.skipped = `its ${context.node.method} may change something; set readOnly if it only reads`;
  context.report.fixes = [READ_ONLY];
  return {};
}

async function collectRows(collector: CollectContext, strategy: Strategy): Promise<NodeOutput> {
  const { context, sender, sink, replies } = collector;
  const { node, run, report } = context;
  const steps = inOrder(firstRequests(collector), {
    concurrency: strategy.atOnce,
    signal: run.stop,
    bytesOf: ({ step }: { row: number; step: Step }) => (step.part && step.sent?.replyBytes) ?? 0,
    async *produce({ row, first }, halt) {
      if (first instanceof PenstockError) yield { row, step: { error: first } };
      else for await (const step of strategy.steps(collector, first, halt)) yield { row, step };
    },
  });
  /** For each logged request, whether it added a part to the table. */
  const gaveRows: boolean[] = [];
  const gaps: Gaps = { drivingRows: [], partly: false };
  const isWindowed = 'window' in node && node.window !== undefined;
  const proof = new Proof(isWindowed);
  let lastGiving = -1;
  let repeats: { row: number; filter: WindowRepeats } | undefined;
  for await (const { row, step: given } of sink.isFull ? [] : steps) {
    if (isWindowed && node.key?.length !== 0 && repeats?.row !== row)
      repeats = { row, filter: new WindowRepeats(node.key) };
    const step = repeats ? await repeats.filter.apply(given) : given;
    const { sent, part, error } = step;
    if (sent) {
      const message = error && run.secrets.redact(error.message);
      sender.log.add({ ...sent, error: message, firstRow: report.rows, rowCount: part?.count ?? 0 });
      gaveRows.push(part !== undefined);
    }
    if (step.skip !== undefined) {
      report.skipped = step.skip;
      return {};
    }
    if (error) noteFailure(context, step, error);
    if (part) {
      report.pages++;
      if (part.count !== 0) lastGiving = row;
      await sink.add(part);
    }
    if (step.revised) sink.revise(step.revised);
    if (step.paging) {
      notePaging(context, step.paging, step);
      proof.add({ ...step.paging, ground: step.paging.ending.ground });
    }
    if (step.window) noteWindow(context, step.window, row);
    if ((error || step.paging?.ending.inDoubt) && gaps.drivingRows.at(-1) !== row) gaps.drivingRows.push(row);
    gaps.partly ||= lastGiving === row && gaps.drivingRows.at(-1) === row;
    if (!sink.isFull || step.isUnsettled) continue;
    report.pagingEnd = report.cut ? 'the preview had enough rows' : 'the limit was reached';
    break;
  }
  const { partRows, ...output } = await sink.finish().catch((error: unknown) => {
    if (error instanceof PenstockError && !run.stop.aborted && isReadOnly(node)) replies.forget();
    throw error;
  });
  if (node.type === 'http-collector' && gaps.drivingRows.length === 0) {
    const isNarrowed = node.filter !== undefined || node.incremental !== undefined;
    if (report.cut) report.proof = 'the first rows only, for a preview';
    else if (sink.isFull) report.proof = 'the first rows only, up to the limit';
    else report.proof = proof.words(isNarrowed ? undefined : output.table?.rowCount, node.paging?.ignore);
  }
  let part = 0;
  await sender.log.settleRows(gaveRows.map((gave) => (gave ? (partRows[part++] ?? 0) : 0)));
  return { ...output, gaps: gaps.drivingRows.length > 0 ? gaps : undefined };
}

function noteFailure({ node, report, io }: NodeContext<HttpReader>, { doubt }: Step, error: PenstockError): void {
  if (doubt) report.doubtfulRows++;
  else report.failedRows++;
  if (node.onError === 'fail' && doubt !== 'earlier') throw error;
  io.warn(error.message);
  report.fixes ??= error.fixes;
  if (error.code === 'needs-grant') report.needsGrant = true;
  report.incomplete = `${plural(report.failedRows + report.doubtfulRows, 'request')} failed${report.doubtfulRows ? ' or ended in doubt' : ''}`;
}

function notePaging(
  { report, driving }: NodeContext<HttpReader>,
  { ending, total }: NonNullable<Step['paging']>,
  { sent, window }: Step,
): void {
  if (total !== undefined) report.statedTotal = (report.statedTotal ?? 0) + total;
  if (ending.inDoubt) {
    const remedy = ending.remedy ? `. ${ending.remedy.replace(/\.$/, '')}` : '';
    const subject = driving && sent ? maskUrl(sent.url) : window && describeWindow(window);
    report.incomplete ??= `paging${subject ? ` of ${subject}` : ''} ended in doubt: ${ending.why}${remedy}`;
    if (ending.fixes?.length) report.fixes ??= ending.fixes;
  }
  if (ending.inDoubt || !report.incomplete) report.pagingEnd = ending.why;
}

function noteWindow(
  { report, driving }: NodeContext<HttpReader>,
  { range, end, share }: RequestWindow,
  row: number,
): void {
  report.windows = {
    done: (report.windows?.done ?? 0) + 1,
    reached: range.label(end),
    end: range.label(range.end),
    share: (row + share) / (driving?.table.rowCount ?? 1),
  };
}

/** The name that a reply's format may be told from: where it came from, unless only the first URL has an extension. */
export function nameOfReply(first: FirstRequest, url: string): string {
  const [address = ''] = (/\.\w+$/.test(url.split(/[?#]/, 1)[0] ?? '') ? url : first.draft.url).split('#', 1);
  return address + fragmentOf(first.draft.url);
}
