import { setTimeout as sleep } from 'node:timers/promises';
import type { NodeRunner } from '@penstock/engine/runtime';
import { hashParts } from '@penstock/engine/runtime';
import { hasCode, maskUrl, PenstockError } from '@penstock/model';
import type { Page } from '@penstock/tables';
import { rowsOfPart } from '../../reading/row-sink.ts';
import { afterWrites } from '../concurrency/turns.ts';
import { DriftDetector, type Dropped, type Kept } from '../paging/drift.ts';
import { AT_LIMIT, AT_MARK, type Ending } from '../paging/endings.ts';
import { NewestFirst } from '../paging/newest-first.ts';
import { Pager } from '../paging/pager.ts';
import { isScroll } from '../paging/paginators.ts';
import { Shapes } from '../paging/shape.ts';
import { type Draft, identityOf } from '../requests/draft.ts';
import { judge } from '../requests/judge.ts';
import { asRequestError, type Delivery } from '../requests/sender.ts';
import type { HttpCollector } from '../settings/nodes.ts';
import { isIdempotent, isIdempotentAcrossRuns, isReadOnly } from '../settings/request.ts';
import { CapDetector } from './caps.ts';
import { type CollectContext, collect, nameOfReply, type Step } from './collect.ts';
import { conclusionOf } from './conclusion.ts';
import type { FirstRequest } from './first-requests.ts';
import { Prefetcher } from './prefetch.ts';
import type { TakenReply } from './reply-journal.ts';
import { type Cap, halving } from './windows.ts';

export const runHttpCollector: NodeRunner<HttpCollector> = (context) => {
  const { node, rowLimit } = context;
  // Requests that stand ready keep the wire busy while replies are read. Not where order or each request counts.
  const keepsReady = isReadOnly(node) && node.concurrency > 1 && node.limit === undefined && !Number.isFinite(rowLimit);
  return collect(context, {
    atOnce: node.concurrency * (keepsReady ? 2 : 1),
    steps: (collector, first, halt) => halving(first, (request) => new Pages(collector, node, request, halt).steps()),
  });
};

const isRefusal = (status: number): boolean => status >= 400 && status < 500 && status !== 408 && status !== 429;

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

/** A step after which a pass may go on, or end. */
interface PageStep extends Omit<Step, 'paging'> {
  ending?: Ending | undefined;
  /** Why the pass is given up for a new one. */
  startsOver?: 'ties' | 'scroll';
  cap?: Cap | undefined;
}

/**
 * The pages of one first request, from the journal where an earlier attempt took them and otherwise from the server.
 * They are read once, unless that pass cannot be trusted.
 */
class Pages {
  private pager: Pager;
  private pass = 0;
  /** The pages of this pass that gave parts. */
  private kept: Kept[] = [];
  private received = 0;
  /** Of all passes. */
  private readonly keys: string[] = [];
  private drift: DriftDetector;
  private readonly shapes: Shapes;
  private readonly caps: CapDetector | undefined;
  private order: NewestFirst | undefined;
  private isWatched = false;
  private tiedSize: number | undefined;

  constructor(
    private readonly collector: CollectContext,
    private readonly node: HttpCollector,
    private readonly first: FirstRequest,
    private readonly halt: AbortSignal,
  ) {
    this.pager = this.newPager();
    this.drift = new DriftDetector(node, isReadOnly(node));
    this.shapes = new Shapes(node.rootPath);
    this.caps = first.window && new CapDetector(first.window, isReadOnly(node) || isIdempotentAcrossRuns(node));
  }

  async *steps(): AsyncGenerator<Step, Cap | undefined> {
    for (;;) {
      const { ending, startsOver, cap, ...step } = yield* this.readPass();
      const reached = cap ? this.caps?.endingAt(cap) : ending;
      const last = startsOver || cap?.isHalved || !reached ? undefined : await this.conclude(step, reached);
      if (last || step.error) {
        yield { ...(last ?? step), window: this.first.window };
        return cap;
      }
      yield { ...step, revised: this.kept.map((): Dropped => 'all'), isUnsettled: true };
      if (cap?.isHalved) return cap;
      if (startsOver) this.drift = new DriftDetector(this.node, isReadOnly(this.node));
      if (startsOver === 'ties') this.tiedSize = this.pager.ties?.largest;
      if (startsOver === 'scroll') {
        this.collector.context.report.retries++;
        await sleep(Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.pass), undefined, { signal: this.halt });
      }
      this.pass++;
      this.kept = [];
      this.received = 0;
      this.pager = this.newPager();
    }
  }

  private newPager(): Pager {
    const { run, io } = this.collector.context;
    const { draft, draftAt, window, scope } = this.first;
    const { incremental } = this.node;
    this.order = incremental?.newestFirst && scope ? new NewestFirst(incremental.field, scope) : undefined;
    const tools = {
      evaluator: run.evaluator,
      warn: io.warn,
      draftAt,
      tiedSize: this.tiedSize,
      isWindowed: window !== undefined,
    };
    return new Pager(this.node, draft, { ...tools, earlierPages: () => this.earlierPages() });
  }

  private async *earlierPages(): AsyncGenerator<Page> {
    for (const { open } of this.kept) yield await open();
  }

  /** Gives back the turn that ends the pass. */
  private async *readPass(): AsyncGenerator<Step, PageStep> {
    const { pager, node, drift } = this;
    const { wanted } = this.collector.sink;
    const ahead = new Prefetcher((request, signal) => this.fetch(request, signal), this.halt);
    const readsAll =
      isReadOnly(node) && !this.order && !this.caps && node.check === undefined && !Number.isFinite(wanted);
    try {
      for (;;) {
        const guesses = isReadOnly(node) && !this.order?.mayStop ? pager.guesses(node.concurrency - 1, wanted) : [];
        const turn = await this.nextStep(async () => {
          const delivery = await ahead.take(pager.request, guesses);
          const next = readsAll && !delivery.failure && pager.foresee(delivery.reply);
          if (!next) return delivery;
          // The server makes the next page while this one is read.
          ahead.start(next);
          await afterWrites();
          return delivery;
        });
        if (turn.error || turn.startsOver || turn.cap) return turn;
        const cap = turn.ending ? this.caps?.detect(pager, turn.ending) : this.caps?.foresee(pager);
        if (turn.ending || cap) return { ...turn, cap };
        if (this.received >= wanted) return { ...turn, ending: { why: 'enough rows had come', ground: 'limit' } };
        yield { ...turn, isUnsettled: drift.isSuspected || (pager.isPositional && pager.account.totals.hasChanged) };
      }
    } finally {
      await ahead.close();
    }
  }

  /** The last step of this first request, or undefined where its pages are to be read again. */
  private async conclude(step: Step, reached: Ending): Promise<Step | undefined> {
    const { pager, drift, node } = this;
    const { account } = pager;
    const totals = pager.isPositional ? account.totals : undefined;
    const verdict = this.isWatched
      ? await drift.judge(totals, reached.ground === 'limit' || reached === AT_MARK)
      : undefined;
    if (verdict?.is === 'again') return undefined;
    const paging = conclusionOf(node, { pager, drift, verdict, reached });
    // A resume asks again for what left a doubt, in case the server has more by then.
    if (paging.ending.inDoubt && isIdempotent(node)) {
      const isInAnyPage = verdict?.is === 'incomplete' || account.hasPartialPage;
      for (const key of this.keys.slice(isInAnyPage ? 0 : -1)) this.collector.replies.noteVoid(key);
    }
    const revised = verdict && 'dropped' in verdict ? verdict.dropped : undefined;
    return { ...step, revised, paging };
  }

  private keyOf(request: Draft): string {
    const { first, pass } = this;
    // The requests of a scroll may all be the same.
    if (isScroll(this.node.paging))
      return hashParts(first.key, this.collector.context.run.lease.number, pass, this.pager.pages);
    if (pass > 0) return hashParts(first.key, identityOf(request), pass);
    return request === first.draft ? first.key : hashParts(first.key, identityOf(request));
  }

  private async fetch(request: Draft, halt: AbortSignal): Promise<Delivery> {
    const { sender, replies } = this.collector;
    const { node, pager } = this;
    const key = this.keyOf(request);
    const earlier = replies.earlier(key);
    if (earlier) return earlier;
    // A request that is not idempotent is retried only where it had no effect.
    const guard =
      isIdempotent(node) || isScroll(node.paging)
        ? {}
        : { beforeSend: () => replies.noteSending(key, request), onRetry: () => replies.noteVoid(key) };
    const accepts = (status: number): boolean => this.isEmpty(status) || pager.endsAt(status);
    const options = { halt, accepts, movesCursor: isScroll(node.paging) && pager.pages > 0, ...guard };
    return sender.send(sender.withKey(await sender.encode(request), sender.keyFor(key)), options);
  }

  private isEmpty(status: number): boolean {
    return this.pager.pages === 0 && this.node.emptyStatus.includes(status);
  }

  private async nextStep(fetchDue: () => Promise<Delivery>): Promise<PageStep> {
    const { pager, node } = this;
    const { replies } = this.collector;
    const { request, pages, hasTotal } = pager;
    const { saysLast } = pager.account;
    const key = this.keyOf(request);
    if (replies.isInDoubt(key) && !isIdempotent(node)) {
      const message = `${request.method} ${maskUrl(request.url)} is in doubt: an earlier try may have taken effect. Check with the server, then make it again with --resend.`;
      return { error: new PenstockError(message), doubt: 'earlier' };
    }
    let delivery: Delivery | undefined;
    try {
      delivery = await fetchDue();
      if (delivery.failure) throw delivery.failure;
      const turn = await this.read(delivery);
      // The server has moved a scroll on, so a resume can only start it over.
      if (!isScroll(node.paging)) {
        replies.noteTaken(key, delivery);
        this.keys.push(key);
      }
      return turn;
    } catch (thrown) {
      const error = asRequestError(thrown, this.halt);
      if (error.code === 'not-stored' && this.collector.context.report.cut)
        return { ending: { why: 'the replies in hand had been read', ground: 'limit' } };
      const { sent, reply, failure } = delivery ?? {};
      if (isScroll(node.paging) && pages > 0 && failure?.retryable && this.pass < node.retries)
        return { sent, startsOver: 'scroll' };
      if (failure?.inDoubt) return { sent, error, doubt: 'now' };
      replies.noteVoid(key);
      const refused =
        reply !== undefined && (failure ? isRefusal(reply.status) : hasCode(error, 'reply-rejected', 'rows-not-found'));
      const hasShrunk = pager.isPositional && pager.account.totals.isLatest(pager.account.rows);
      if (refused && (hasTotal || hasShrunk || (saysLast && failure))) return { sent, ending: pager.endedByRefusal() };
      if (!refused || !failure || pages === 0) return { sent, error };
      const cap = this.caps?.detect(pager, 'refused');
      if (cap) return { sent, cap };
      const hint = `If that is how the server says that there are no more pages, add ${reply.status} to paging.endStatus.`;
      const set = { 'paging.endStatus': [...(node.paging?.endStatus ?? []), reply.status] };
      const fixes = [401, 403].includes(reply.status) ? undefined : [{ label: `End at a ${reply.status}`, set }];
      return { sent, error: new PenstockError(`${error.message} ${hint}`, { ...error, field: 'paging', fixes }) };
    }
  }

  private async read({ sent, reply }: TakenReply): Promise<PageStep> {
    const { pager, node, first } = this;
    const { sender, sink, context } = this.collector;
    if (this.isEmpty(reply.status)) {
      if (pager.triesPageOne()) return { sent };
      return { sent, ending: { why: `the server answered ${reply.status}`, ground: 'status' } };
    }
    if (pager.endsAt(reply.status)) return { sent, ending: await pager.endedByStatus(reply.status) };
    const name = nameOfReply(first, reply.url);
    const page = await sender.openPage(reply, name);
    const answer = { ...reply, page };
    await judge(context.run.evaluator, node, answer);
    if (node.check === undefined) await this.shapes.check(page);
    const part = await sink.prepare(answer, reply.bytes.size, first.carried);
    const rows = this.order && (await rowsOfPart(part));
    const stopAt = (overlap: number): Ending | undefined => {
      if (rows && this.order?.take(rows, pager.isPositional)) return AT_MARK;
      return this.received + (part.count ?? 0) - overlap >= (node.limit ?? Number.POSITIVE_INFINITY)
        ? AT_LIMIT
        : undefined;
    };
    const { keep, repeated = [], ending } = await pager.take(reply, page, stopAt);
    if (!keep) return { sent, ending };

    const kept = { open: this.opener(sent.reply, reply.headers['content-type'], name), overlap: repeated };
    // Under a cursor only a total makes a repeat matter: it would stand in for a row that never came.
    if (this.kept.length === 0)
      this.isWatched ||=
        pager.isPositional || (!ending && isReadOnly(node) && !isScroll(node.paging) && pager.total !== undefined);
    if (this.isWatched)
      await this.drift.watch(page, kept, pager.account.evidence.wrapped !== undefined && node.filter !== undefined);
    this.kept.push(kept);
    this.received += Math.max(0, (part.count ?? 0) - repeated.length);
    const turn = { sent, ending, part: { ...part, repeated, scope: first.scope } };
    const { ties, account } = pager;
    const canStepBack = ties?.canStepBack && isReadOnly(node) && node.filter === undefined;
    return canStepBack && ties.mayHaveLostRows && !account.matchesTotal ? { ...turn, startsOver: 'ties' } : turn;
  }

  /** Holds on to where the reply lies on the disk, and to nothing else of it. */
  private opener(spooled: TakenReply['sent']['reply'], type: string | undefined, name: string): Kept['open'] {
    const { sender } = this.collector;
    const headers: Record<string, string> = type === undefined ? {} : { 'content-type': type };
    const none = { size: 0, buffer: new Uint8Array() };
    return () => sender.openPage({ bytes: spooled ? sender.spool.bytesOf(spooled) : none, headers }, name);
  }
}
